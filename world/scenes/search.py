"""Searching the scenes that one may read."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.apps import AppConfig
from django.db.models import Q, QuerySet

from maple_shade.wording.player_text import unbracketed
from maple_shade.wording.scenes.searching import Phrase, excerpt
from maple_shade.world.models import LineKind, Scene, SceneLine, text_index
from maple_shade.world.scenes.access import SceneReader

MOST_LINES = 2000
"""So that a search for a common word does not hold up the game."""


@dataclass(frozen=True, slots=True)
class SceneFound:
    scene: Scene
    count: int
    """How many of its lines hold the words."""
    line_id: int | None
    """The first of them."""
    excerpt: str


def install(sender: AppConfig, using: str, **_: object) -> None:
    if sender.label == Scene._meta.app_label:
        for model in (Scene, SceneLine):
            text_index.install(model, using)


class SceneSearch:
    """It is not ranked, since a ranking would depend on the scenes that they may not read."""

    def __init__(self, reader: SceneReader, phrases: Sequence[Phrase]) -> None:
        self._reader, self._phrases = reader, phrases
        lines = reader.lines().filter(text_index.holding(SceneLine, phrases)).order_by("-id")
        latest = list(lines.values_list("scene_id", "id")[: MOST_LINES + 1])
        self.cut_short = len(latest) > MOST_LINES
        self._line_ids: dict[int, list[int]] = {}
        for scene_id, line_id in reversed(latest[:MOST_LINES]):
            self._line_ids.setdefault(scene_id, []).append(line_id)

    def scenes(self) -> QuerySet[Scene]:
        """Latest first."""
        described = self._reader.whole().filter(text_index.holding(Scene, self._phrases))
        return self._reader.scenes().filter(Q(pk__in=self._line_ids) | Q(pk__in=described))

    def found_in(self, scene: Scene) -> SceneFound:
        line_ids = self._line_ids.get(scene.pk, [])
        first, text = line_ids[0] if line_ids else None, scene.summary
        if first:
            line = SceneLine.objects.get(pk=first)
            text = line.text if line.kind == LineKind.POSE else unbracketed(line.text)
        return SceneFound(scene, len(line_ids), first, excerpt(text, self._phrases))
