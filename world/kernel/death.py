"""The gate that keeps the dead silent and still, and who in a room has fallen."""

from evennia.objects.objects import DefaultObject

from maple_shade.rules.character import Fate
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.kernel.death import FOR_THEIR_RUNNER, STILL_OPEN, looks
from maple_shade.world.kernel import mutes
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.models import Sheet
from maple_shade.world.models.sheets import unhurt
from maple_shade.world.models.statements import Prepared

CARRIED = "carried"
"""The `move_type` of a body that a storyteller moves."""

_hurt_in = Prepared(
    lambda room_id: Sheet.objects.filter(body__db_location_id=room_id).exclude(
        fate=Fate.ALIVE.value, wounds=unhurt(), staked=False
    )
)


def refuse_speech(actor: Actor, narrating: bool = False) -> None:
    """Whatever puts words into the story asks here first."""
    mutes.refuse(actor.body)
    _refuse(actor, "speak or pose", staff_work=narrating)


def refuse_going(actor: Actor) -> None:
    _refuse(actor, "go anywhere", staff_work=True, moving=True)


def _refuse(actor: Actor, deed: str, staff_work: bool, moving: bool = False) -> None:
    if not (actor.sheet.is_dead or (moving and actor.sheet.staked)):
        return
    own = actor.player is actor.body
    # A storyteller whose own character has died still has a game to run.
    if not (staff_work and own and actor.is_storyteller):
        if not actor.sheet.is_dead:
            raise Refusal(f"{actor.sheet.name} is paralysed by a stake, and cannot {deed}.")
        advice = STILL_OPEN if own else FOR_THEIR_RUNNER
        raise Refusal(f"{actor.sheet.name} is dead, and cannot {deed}. {advice}")


def fallen_in(room: DefaultObject) -> dict[str, list[DefaultObject]]:
    """The bodies of those who are dead or down, by how they look."""
    fallen: dict[str, list[DefaultObject]] = {"dead": [], "down": []}
    for sheet in sorted(_hurt_in(room.id), key=lambda sheet: sheet.folded):
        if (seen := looks(sheet.character)) and sheet.puppet:
            fallen[seen].append(sheet.puppet)
    return fallen
