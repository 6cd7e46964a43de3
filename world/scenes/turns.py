"""Whose pose is next. It is advice: nobody has to wait for their turn."""

from dataclasses import dataclass

from django.db.models import Max

from maple_shade.world.kernel import lingering
from maple_shade.world.kernel.actors import in_sight
from maple_shade.world.models import LineKind, Scene, SceneLine


@dataclass(frozen=True, slots=True)
class Poser:
    name: str
    sheet_id: int
    last: SceneLine | None
    link_down: bool = False


def pose_order(scene: Scene) -> list[Poser]:
    """Those in its room, or a slow scene's members: whoever has waited longest first."""
    if scene.is_slow:
        last = _last_poses(scene, "member_id")
        playing = (member for member in scene.roll_call if member.is_playing)
        posers = [Poser(one.name, one.sheet_id, last.get(one.pk)) for one in playing]
    else:
        last = _last_poses(scene, "author")
        posers = [
            Poser(
                sheet.shown_name,
                sheet.pk,
                last.get(sheet.shown_name),
                link_down=not sheet.mask and lingering.is_lingering(sheet),
            )
            for sheet in in_sight(scene.room)
            if sheet.shown_name in last or not (sheet.npc or sheet.mask)
        ]
    return sorted(posers, key=lambda poser: poser.last.pk if poser.last else 0)


def _last_poses(scene: Scene, by: str) -> dict[object, SceneLine]:
    poses = scene.lines.filter(kind=LineKind.POSE, withdrawn=False)
    latest = poses.values(by).annotate(last=Max("id")).values("last")
    return {getattr(line, by): line for line in SceneLine.objects.filter(pk__in=latest)}


def next_up(scene: Scene) -> Poser | None:
    """In a running slow scene. Nobody is, while one who has posted waits for company."""
    order = pose_order(scene) if scene.is_slow and scene.is_running else []
    return order[0] if order[1:] or (order and not order[0].last) else None
