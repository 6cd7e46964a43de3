"""What a storyteller says of an entity."""

from dataclasses import dataclass

from maple_shade.rules.traits import SheetValues


@dataclass(frozen=True, slots=True)
class Description:
    """An empty kind, or no banes, leaves the entity's own as they are."""

    kind: str
    banes: list[str]
    traits: SheetValues
