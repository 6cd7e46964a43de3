"""Searching the scenes that one may read."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.apps import AppConfig
from django.db.models import Count, Min, Q, QuerySet

from maple_shade.wording.scenes.searching import Phrase, excerpt
from maple_shade.world.models import Scene, SceneLine, text_index
from maple_shade.world.scenes.access import SceneReader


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


def _lines(reader: SceneReader, phrases: Sequence[Phrase]) -> QuerySet[SceneLine]:
    return reader.lines().filter(text_index.holding(SceneLine, phrases))


def scenes_holding(reader: SceneReader, phrases: Sequence[Phrase]) -> QuerySet[Scene]:
    """Latest first. A ranking would depend on the scenes that they may not read."""
    in_the_log = Q(pk__in=_lines(reader, phrases).values("scene_id"))
    return reader.scenes().filter(in_the_log | text_index.holding(Scene, phrases))


def found_in(
    scenes: Iterable[Scene], reader: SceneReader, phrases: Sequence[Phrase]
) -> list[SceneFound]:
    scenes = list(scenes)
    tallies = _lines(reader, phrases).filter(scene__in=scenes).values_list("scene_id")
    firsts = {key: rest for key, *rest in tallies.annotate(count=Count("id"), first=Min("id"))}
    lines = SceneLine.objects.in_bulk([first for _, first in firsts.values()])
    found = []
    for scene in scenes:
        count, first = firsts.get(scene.pk, (0, None))
        text = lines[first].text if first else scene.summary
        found.append(SceneFound(scene, count, first, excerpt(text, phrases)))
    return found
