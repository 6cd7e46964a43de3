"""What a room and its sightlines give an ambush."""

from collections.abc import Callable

from evennia.objects.objects import DefaultObject

from maple_shade.rules.ambush.directions import opposite
from maple_shade.rules.ambush.setup import Setup, Visibility
from maple_shade.rules.durations import SCENE
from maple_shade.world import recording, tactics
from maple_shade.world.models import Ambush, Place, Scene, Sense, Sightline
from maple_shade.world.models.sheets import thing


def sightlines_from(room: DefaultObject) -> dict[DefaultObject, Sightline]:
    lines = Sightline.objects.filter(from_id=room.id).order_by("id")
    return {there: line for line in lines if (there := thing(line.to_id))}


def overlooks(hideout: DefaultObject | None, there: DefaultObject) -> bool:
    return hideout is not None and (hideout is there or there in sightlines_from(hideout))


def setup_between(hideout: DefaultObject, there: DefaultObject) -> Setup:
    near, far = Place.of(hideout), Place.of(there)
    worse = max(far, near, key=lambda place: place.obscurity)
    seen = Visibility(worse.visibility, worse.obscurity)
    surroundings = (near.terrain, near.visibility)
    if line := sightlines_from(hideout).get(there):
        return Setup(
            line.yards, opposite(line.direction), visibility=seen, surroundings=surroundings
        )
    return Setup(visibility=seen, surroundings=surroundings)


def scene_ends() -> int:
    return recording.now() + SCENE


def same_area(room: DefaultObject | None, room_id: int) -> bool:
    """Whether a room is in the area of another, or a scene still runs in that other."""
    if Scene.running_in(room_id):
        return True
    return room is not None and any(one.id == room_id for one in tactics.extent(room)[1])


def unless_in_a_scene[Row: (Ambush, Sense)](end: Callable[[Row], None]) -> Callable[[Row], None]:
    """When its hour is up, what lasts for the scene waits for a running one to stop."""

    def fall_due(row: Row) -> None:
        if Scene.running_in(row.room_id):
            row.change(until=None)
        else:
            end(row)

    return fall_due
