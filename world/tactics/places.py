"""Rooms as the Tactics see them: which form one area, and which is nearest."""

from collections import deque
from collections.abc import Collection, Iterator

from evennia.objects.objects import DefaultObject

from maple_shade.rules import traits
from maple_shade.rules.names import fold
from maple_shade.rules.refusal import refuse_if_any
from maple_shade.world import house_rules
from maple_shade.world.models import Area
from maple_shade.world.models.sheets import thing


def outward_from(
    room: DefaultObject, within: Collection[DefaultObject] | None = None
) -> Iterator[DefaultObject]:
    """The room, then every other that its exits lead to, nearest first."""
    seen, waiting = {room}, deque([room])
    while waiting:
        yield (nearest := waiting.popleft())
        for way in sorted(nearest.exits, key=lambda way: way.id):
            beyond = way.destination
            if beyond and beyond not in seen and (within is None or beyond in within):
                seen.add(beyond)
                waiting.append(beyond)


def area_of(room: DefaultObject) -> Area | None:
    return next(iter(Area.linked_to(room.id, Area.room_ids)), None)


def rooms_of(area: Area) -> list[DefaultObject]:
    return [room for room in map(thing, area.room_ids) if room]


def extent(room: DefaultObject) -> tuple[str, list[DefaultObject]]:
    """The name and the rooms of the place that a room is part of."""
    area = area_of(room)
    return (area.name, rooms_of(area)) if area else (room.key, [room])


def too_big(room: DefaultObject, size: str) -> list[str]:
    name, rooms = extent(room)
    most = house_rules.book().areas[size].rooms
    if not 0 < most < len(rooms):
        return []
    return [f"{name} has {len(rooms)} rooms, and a ward of the size {size} covers at most {most}."]


def define_area(name: str, rooms: list[DefaultObject]) -> None:
    most = max(size.rooms for size in house_rules.book().areas.values())
    area = next((one for one in Area.objects.all() if fold(one.name) == fold(name)), None)
    problems = [
        f"{room.key} is already part of {other.name}."
        for room in rooms
        if (other := area_of(room)) and other != area
    ]
    if len(rooms) > most:
        problems.append(f"An area has at most {most} rooms, and that is {len(rooms)}.")
    elif not any(len(list(outward_from(room, rooms))) == len(rooms) for room in rooms):
        problems.append("Those rooms are not all connected by exits.")
    refuse_if_any(problems)
    area = area or Area()
    area.change(name=traits.label(name, "An area's name"), room_ids=[room.id for room in rooms])
