"""All that decides an attempt at a Tactic, but the dice."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from maple_shade.rules.book import Rulebook
from maple_shade.rules.character import Character
from maple_shade.rules.conditions import TacticAim
from maple_shade.rules.durations import HOUR
from maple_shade.rules.limits import Limit
from maple_shade.rules.names import fold
from maple_shade.rules.plans import Switches
from maple_shade.rules.tables import HowOften, Tactic
from maple_shade.rules.tactic_rows import ReadTactic


class Ritual(StrEnum):
    NONE = "none"
    VIRTUE = "virtue"
    VICE = "vice"


class HuntResult(StrEnum):
    VICTORY = "victory"
    DEFEAT = "defeat"


@dataclass(frozen=True, slots=True)
class Participant:
    who: Character
    switches: Switches = field(default_factory=Switches)
    ritual: Ritual = Ritual.NONE


@dataclass(frozen=True, slots=True)
class Loss:
    """A member who died or turned, or both; `at` is the later."""

    name: str
    at: int
    traitor: bool


@dataclass(frozen=True, slots=True)
class CellRecord:
    name: str
    members: tuple[Character, ...]
    joined_at: Mapping[int, int]
    penalties: Mapping[str, int]
    """The Tactics that it knows, and how new each still is."""
    leader_id: int | None = None
    last_hunt: HuntResult | None = None
    losses: tuple[Loss, ...] = ()
    supported: bool = False
    """Moral Support has been tried for the present or coming hunt."""
    supported_at: int | None = None


@dataclass(frozen=True, slots=True)
class Foe:
    """What a Tactic is aimed at: one character or entity, or a kind up to a stated Rank."""

    name: str
    rank: int
    known_banes: tuple[str, ...]
    entity: Character | None = None
    living_banes: tuple[int, ...] = ()
    rank_is_secret: bool = True
    supposed_dice: int | None = None
    """A guess at what it rolls, for odds."""
    kind: str = ""
    """Of an entity, or of those that a general warding is against."""
    banished: bool = False
    runner_id: int | None = None
    """The player whose NPC it is."""


@dataclass(frozen=True, slots=True)
class Team:
    tactic: str
    cell: CellRecord
    actors: tuple[Participant, ...]
    """The primary, then the secondaries in the order that they joined."""
    now: int
    foe: Foe | None = None
    area: str = ""
    foe_is_known: bool = False
    """Its odds are for someone who may know what the target is."""
    room_ids: tuple[int, ...] = ()
    """With an area: the room that it is tried in, then the others of that place."""

    @property
    def primary(self) -> Participant:
        return self.actors[0]

    @property
    def secondaries(self) -> tuple[Participant, ...]:
        return self.actors[1:]

    @property
    def book(self) -> Rulebook:
        return self.primary.who.book

    @property
    def table(self) -> Tactic:
        return self.book.tactics[self.tactic]

    @property
    def target(self) -> Foe:
        assert self.foe, "Only a Tactic with a foe asks for one."
        return self.foe

    @property
    def target_id(self) -> int | None:
        return self.foe.entity.id if self.foe and self.foe.entity else None

    @property
    def sampled_bane(self) -> str | None:
        """The first known bane of which an actor carries a sample."""
        samples = {fold(item.of) for actor in self.actors for item in actor.who.gear}
        return next((bane for bane in self.target.known_banes if fold(bane) in samples), None)

    @property
    def aim(self) -> TacticAim:
        if not self.foe:
            return TacticAim(self.tactic)
        bane = self.sampled_bane if self.area else None
        entity_type = fold(f"{self.foe.kind} with {bane}") if bane else ""
        return TacticAim(self.tactic, self.foe.name, self.target_id, self.room_ids, entity_type)

    @property
    def is_staged(self) -> bool:
        """Its target is an NPC that one of its actors runs."""
        return any(self.foe and self.foe.runner_id == actor.who.id for actor in self.actors)

    @property
    def read(self) -> ReadTactic:
        return self.book.read_tactics[self.tactic]

    def limit(self, on: str, allowance: HowOften) -> Limit | None:
        """Kept on each sheet, so that changing cells or primaries does not get round it."""
        seconds = allowance.hours * HOUR
        return Limit(f"{self.tactic}: {on}", allowance.times, seconds) if seconds else None

    def leads(self, actor: Participant) -> bool:
        return actor.who.id == self.primary.who.id
