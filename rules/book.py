"""The settings and tables that one game plays by."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from maple_shade.rules.creature_index import CreatureIndex
from maple_shade.rules.creature_tables import Budget, Choice, Creature, Form, ReadyMade, Template
from maple_shade.rules.effects import TableSources
from maple_shade.rules.names import NameTable
from maple_shade.rules.power_rows import Power
from maple_shade.rules.tables import (
    AreaSize,
    Condition,
    Gear,
    HealthLevel,
    Income,
    ManeuverRow,
    Manifestation,
    PowerRow,
    Settings,
    Tactic,
    Threat,
    Trait,
    VisibilityKind,
)
from maple_shade.rules.tactic_rows import ReadTactic
from maple_shade.rules.trait_index import TraitIndex
from maple_shade.rules.vocabulary import Vocabulary


@dataclass(frozen=True, eq=False, repr=False)
class Rulebook:
    settings: Settings
    traits: NameTable[Trait]
    forms: NameTable[Form]
    creatures: NameTable[Creature]
    choices: NameTable[Choice]
    health: NameTable[HealthLevel]
    conditions: NameTable[Condition]
    resources: NameTable[Income]
    gear: NameTable[Gear]
    maneuvers: NameTable[ManeuverRow]
    templates: NameTable[Template]
    tactics: NameTable[Tactic]
    powers: NameTable[PowerRow]
    areas: NameTable[AreaSize]
    manifestations: NameTable[Manifestation]
    visibility: NameTable[VisibilityKind]
    threats: NameTable[Threat]
    budgets: NameTable[Budget]
    ready_made: NameTable[ReadyMade]
    # These are no tables. They are what the loader made of the tables' phrases.
    sources: TableSources
    vocabulary: Vocabulary
    read_powers: Mapping[str, Power]
    read_tactics: Mapping[str, ReadTactic]
    specialised: frozenset[str]
    """The names that only a creature's file gives. Others win a tie of prefixes."""

    @cached_property
    def trait_index(self) -> TraitIndex:
        return TraitIndex(self.traits)

    @cached_property
    def creature_index(self) -> CreatureIndex:
        return CreatureIndex(self.creatures, self.traits)

    def traits_of(self, *kinds: str) -> list[Trait]:
        return self.trait_index.of_kinds(kinds)
