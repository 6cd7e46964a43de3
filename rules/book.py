"""The settings and tables that one game plays by."""

from dataclasses import dataclass

from maple_shade.rules.effects import TableSources
from maple_shade.rules.tables import (
    AreaSize,
    Budget,
    Condition,
    Creature,
    Form,
    Gear,
    HealthLevel,
    Income,
    Manifestation,
    ReadyMade,
    Settings,
    Tactic,
    Template,
    Threat,
    Trait,
    VisibilityKind,
)

PRESENCE = "Presence"
"""No trait of its own: the Chronicles name for Charisma."""


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Rulebook:
    settings: Settings
    traits: dict[str, Trait]
    forms: dict[str, Form]
    creatures: dict[str, Creature]
    health: dict[str, HealthLevel]
    conditions: dict[str, Condition]
    resources: dict[str, Income]
    gear: dict[str, Gear]
    templates: dict[str, Template]
    tactics: dict[str, Tactic]
    areas: dict[str, AreaSize]
    manifestations: dict[str, Manifestation]
    visibility: dict[str, VisibilityKind]
    threats: dict[str, Threat]
    budgets: dict[str, Budget]
    ready_made: dict[str, ReadyMade]
    sources: TableSources

    def traits_of(self, *kinds: str) -> list[Trait]:
        return [trait for trait in self.traits.values() if trait.kind in kinds]
