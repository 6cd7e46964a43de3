"""A town as its data file gives it."""

from collections.abc import Collection, Iterator
from importlib.resources import files
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from maple_shade.rules.ambush.directions import read_direction
from maple_shade.rules.book import Rulebook
from maple_shade.rules.names import nearest
from maple_shade.rules.refusal import refuse_if_any
from maple_shade.rules.toml_file import KeyPath, TomlFile, shape_of


class _Strict(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Line(_Strict, frozen=True):
    yards: Annotated[int, Meta(ge=1, le=20_000)]
    direction: str


class Room(_Strict, frozen=True):
    description: str
    ooc: bool = False
    area: str = ""
    terrain: str = ""
    visibility: str = "clear"
    exits: dict[str, str] = {}
    """Where each `name;alias;alias` leads."""
    sightlines: dict[str, Line] = {}


class Haunter(_Strict, frozen=True):
    room: str
    description: str
    traits: str
    """As +entity/create takes them."""
    manifestations: tuple[str, ...] = ()


class _Written(_Strict, frozen=True):
    ooc_lounge: str
    ic_start: str
    rooms: dict[str, Room]
    entities: dict[str, Haunter] = {}


class TownPlan(_Written, frozen=True, kw_only=True):
    file: TomlFile
    """For the line of a fault that shows only as the town is built."""


def built_in() -> bytes:
    return files("maple_shade.world.town").joinpath("town.toml").read_bytes()


def read_plan(content: bytes, book: Rulebook) -> TownPlan:
    """The town, or a Refusal that gives the key and the line of each fault."""
    file = TomlFile(content)
    refuse_if_any(file.misfits((), file.tables, shape_of(_Written)))
    plan = msgspec.convert({**file.tables, "file": file}, TownPlan)
    refuse_if_any(file.fault(path, cause) for path, cause in _faults(plan, book))
    return plan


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
