"""Reading town.toml."""

from collections.abc import Collection, Iterator

import msgspec
from msgspec.structs import replace

from maple_shade.rules.book import Rulebook
from maple_shade.rules.character import Character
from maple_shade.rules.names import nearest
from maple_shade.rules.refusal import refuse_if_any
from maple_shade.rules.toml_file import KeyPath, TomlFile, shape_of
from maple_shade.rules.town import Room, TownPlan, WrittenTown
from maple_shade.syntax.ambush import must_be_direction, read_direction
from maple_shade.syntax.tactics import read_description


def read_plan(content: bytes, book: Rulebook) -> TownPlan:
    """The town, or a Refusal that gives the key and the line of each fault."""
    file = TomlFile(content)
    refuse_if_any(file.misfits((), file.tables, shape_of(WrittenTown)))
    plan = msgspec.convert({**file.tables, "file": file}, TownPlan)
    refuse_if_any(file.fault(path, cause) for path, cause in _faults(plan, book))
    described = {}
    for name, entity in plan.entities.items():
        with plan.faults_at("entities", name, "traits"):
            blank = Character(book, name=name)
            described[name] = read_description(blank, entity.traits, whole=True)
    rooms = {name: _with_directions(room) for name, room in plan.rooms.items()}
    return replace(plan, rooms=rooms, described=described)


def _with_directions(room: Room) -> Room:
    lines = {
        beyond: replace(line, direction=must_be_direction(line.direction))
        for beyond, line in room.sightlines.items()
    }
    return replace(room, sightlines=lines)


def _faults(plan: TownPlan, book: Rulebook) -> Iterator[tuple[KeyPath, str]]:
    for path, noun, name, known in _references(plan, book):
        if name not in known:
            close = nearest(name, known)
            hint = f' Did you mean "{close}"?' if close else ""
            yield path, f'there is no {noun} "{name}".{hint}'
    for name, room in plan.rooms.items():
        for beyond, line in room.sightlines.items():
            if not read_direction(line.direction):
                yield ("rooms", name, "sightlines", beyond), f'"{line.direction}" is no direction.'


def _references(
    plan: TownPlan, book: Rulebook
) -> Iterator[tuple[KeyPath, str, str, Collection[str]]]:
    """Each name in the file that must be one of several: where it stands, and what it names."""
    yield ("ooc_lounge",), "room", plan.ooc_lounge, plan.rooms
    yield ("ic_start",), "room", plan.ic_start, plan.rooms
    for name, room in plan.rooms.items():
        yield ("rooms", name, "visibility"), "visibility", room.visibility, book.visibility
        for way, beyond in room.exits.items():
            yield ("rooms", name, "exits", way), "room", beyond, plan.rooms
        for beyond in room.sightlines:
            yield ("rooms", name, "sightlines"), "room", beyond, plan.rooms
    for name, entity in plan.entities.items():
        yield ("entities", name, "room"), "room", entity.room, plan.rooms
        for shown in entity.manifestations:
            yield ("entities", name, "manifestations"), "manifestation", shown, book.manifestations
