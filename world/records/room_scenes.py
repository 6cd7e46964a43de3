"""The scenes that were logged in a room, which hold all that is kept of what was said there."""

from dataclasses import dataclass

from django.db.models import OuterRef, Subquery

from maple_shade.wording.records.queries import EntryKind, RecordQuery
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.models import Scene, SceneLine
from maple_shade.world.records import finding
from maple_shade.world.records.sifting import Timeline, first_from
from maple_shade.world.scenes import SceneReader

MOST_SCENES = 10
_TIMELINE = Timeline(SceneLine, real=first_from(SceneLine, "made"))


@dataclass(frozen=True, slots=True)
class SceneThere:
    scene: Scene
    line_id: int
    """Its first line in the period."""


def scenes_there(reader: Actor, query: RecordQuery[EntryKind]) -> list[SceneThere]:
    """The latest few, for a query that asks about a room and a period. Otherwise none."""
    room = "here" if query.is_local else query.room
    if not (room and query.period.words):
        return []
    within = _TIMELINE.ids_in(query.period)
    lines = SceneLine.objects.filter(id__gte=within.start, id__lt=within.stop).order_by("id")
    first = Subquery(lines.filter(scene=OuterRef("pk")).values("id")[:1])
    there = SceneReader.of(reader).scenes().filter(room_id=finding.room_number(reader, room))
    found = there.annotate(line_id=first).filter(line_id__isnull=False)[:MOST_SCENES]
    return [SceneThere(scene, scene.line_id) for scene in found]
