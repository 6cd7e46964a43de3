"""A town, as it is written in its file and as it is to be built."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from msgspec import Meta, Struct

from maple_shade.rules.refusal import Refusal
from maple_shade.rules.tables import Difficulty
from maple_shade.rules.tactics.entities import Description
from maple_shade.rules.toml_file import TomlFile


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
    hunting: Difficulty | None = None
    exits: dict[str, str] = {}
    """Where each `name;alias;alias` leads."""
    sightlines: dict[str, Line] = {}


class Haunter(_Strict, frozen=True):
    room: str
    description: str
    traits: str
    """As +entity/create takes them."""
    manifestations: tuple[str, ...] = ()


class WrittenTown(_Strict, frozen=True):
    ooc_lounge: str
    ic_start: str
    rooms: dict[str, Room]
    entities: dict[str, Haunter] = {}


class TownPlan(WrittenTown, frozen=True, kw_only=True):
    described: dict[str, Description] = {}
    """Each entity's `traits`, once they are read."""
    file: TomlFile
    """For the line of a fault that shows only as the town is built."""

    @contextmanager
    def faults_at(self, *path: str) -> Iterator[None]:
        """Put down to this key of the file whatever is refused meanwhile."""
        try:
            yield
        except Refusal as refusal:
            raise Refusal(*(self.file.fault(path, why) for why in refusal.reasons)) from None
