"""What someone may know of their own part in an ambush, for their panel."""

from dataclasses import dataclass

from maple_shade.world.ambush import ambushes, openings, senses
from maple_shade.world.models import Sheet


@dataclass(frozen=True, slots=True)
class Outlook:
    mask: str = ""
    """The placeholder that they are hidden behind."""
    target: str = ""
    """Whom they lie in wait for, by the name that they see."""
    turns_left: int = 0
    aimed: int = 0
    free_turns: int = 0
    """Each is one +declare."""
    may_spot: bool = False


def outlook_of(sheet: Sheet) -> Outlook:
    """It changes nothing, and holds nothing that is kept from them."""
    free_turns = senses.free_turns_of(sheet)
    if sheet.fighting or not (ambush := ambushes.under_way(sheet)):
        return Outlook(sheet.mask, free_turns=free_turns, may_spot=openings.may_spot(sheet))
    state = ambushes.state_of(ambush)
    return Outlook(sheet.mask, ambush.target.shown_name, state.turns_left, state.aimed, free_turns)
