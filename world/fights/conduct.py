"""The one gate on what a character may do just now, outside the steps of a fight."""

from enum import Enum, auto

from maple_shade.rules import health
from maple_shade.rules.combat.declaring import sitting_out
from maple_shade.rules.refusal import refuse_if_any
from maple_shade.world.fights import records
from maple_shade.world.models import Sheet


class Demand(Enum):
    """What a deed asks of the one who does it."""

    WITS = auto()
    """They are neither down nor stunned, nor sitting a round out."""
    HANDS = auto()
    """As WITS, and nobody has hold of them."""
    LEISURE = auto()
    """As HANDS, and they are in no fight."""
    PEACE = auto()
    """Only that they are in no fight. It is the player's deed, and not the character's."""


def objections(sheet: Sheet, demand: Demand) -> list[str]:
    fight = records.fight_of(sheet)
    if fight and demand in (Demand.LEISURE, Demand.PEACE):
        return [f"{sheet.name} is in a fight, and that must wait until it is over."]
    if not fight:
        return [] if demand is Demand.PEACE else health.unable(sheet.character)
    draft = records.draft_of(fight)
    found = draft.unable(sheet.pk) or sitting_out(draft, sheet.pk)
    if demand is Demand.HANDS and (holder := draft.fighters[sheet.pk].held_by) is not None:
        found.append(f"{sheet.name} is held by {draft.name(holder)}, and must break free first.")
    return found


def refuse_unless_able(sheet: Sheet, demand: Demand) -> None:
    refuse_if_any(objections(sheet, demand))
