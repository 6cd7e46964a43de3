"""What someone may know of their own part in an ambush, for their panel."""

from dataclasses import dataclass
from typing import Literal

from maple_shade.rules.ambush.contest import Result
from maple_shade.world.ambush import ambushes, openings, senses
from maple_shade.world.models import Sheet


@dataclass(frozen=True, slots=True)
class Outlook:
    mask: str = ""
    """The placeholder that they are hidden behind."""
    target: str = ""
    """Whom they lie in wait for, by the name that they see."""
    stage: Literal["", "unseen", "tie"] = ""
    turns_left: int = 0
    aimed: int = 0
    free_turns: int = 0
    """Each is one +declare."""
    choices: tuple[tuple[str, str], ...] = ()
    """Each is a label and a command."""


def outlook_of(sheet: Sheet) -> Outlook:
    """It changes nothing, and holds nothing that is kept from them."""
    free_turns = senses.free_turns_of(sheet)
    if sheet.fighting or not (ambush := ambushes.under_way(sheet)):
        spot = (("Spot the shooter", "+spot"),) if openings.may_spot(sheet) else ()
        return Outlook(sheet.mask, free_turns=free_turns, choices=spot)
    state = ambushes.state_of(ambush)
    aim = [("Aim", "+ambush/aim")] if state.turns_left else []
    return Outlook(
        sheet.mask,
        ambush.target.shown_name,
        "tie" if state.result is Result.TIE else "unseen",
        state.turns_left,
        state.aimed,
        free_turns,
        (*aim, ("Fire", "+ambush/fire"), ("Cancel the ambush", "+ambush/cancel")),
    )
