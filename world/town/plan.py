"""A town as its data file gives it."""

import tomllib
from collections.abc import Iterator
from importlib.resources import files
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from maple_shade.rules.ambush.directions import read_direction
from maple_shade.rules.book import Rulebook
from maple_shade.rules.refusal import Refusal, refuse_if_any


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


class Plan(_Strict, frozen=True):
    ooc_lounge: str
    ic_start: str
    rooms: dict[str, Room]
    entities: dict[str, Haunter] = {}


def built_in() -> bytes:
    return files("maple_shade.world.town").joinpath("town.toml").read_bytes()


def read_plan(content: bytes, book: Rulebook) -> Plan:
    try:
        plan = msgspec.convert(tomllib.loads(content.decode("utf-8-sig")), Plan)
    except (UnicodeDecodeError, tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise Refusal(f"{error}.") from None
    refuse_if_any(_faults(plan, book))
    return plan


def _faults(plan: Plan, book: Rulebook) -> Iterator[str]:
    named = {"ooc_lounge": [plan.ooc_lounge], "ic_start": [plan.ic_start]}
    for name, room in plan.rooms.items():
        named[f"rooms.{name}"] = [*room.exits.values(), *room.sightlines]
        if room.visibility not in book.visibility:
            yield f'rooms.{name}: there is no visibility "{room.visibility}".'
        for line in room.sightlines.values():
            if not read_direction(line.direction):
                yield f'rooms.{name}: "{line.direction}" is no direction.'
    for name, entity in plan.entities.items():
        named[f"entities.{name}"] = [entity.room]
        for condition in set(entity.manifestations) - set(book.manifestations):
            yield f'entities.{name}: there is no manifestation "{condition}".'
    for where, rooms in named.items():
        yield from (f'{where}: there is no room "{one}".' for one in rooms if one not in plan.rooms)
