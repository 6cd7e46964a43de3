"""The rolls that a storyteller makes for other people."""

from collections.abc import Sequence

from maple_shade.rules import planning, rolls
from maple_shade.rules.planning import RollRequest
from maple_shade.rules.plans import Plan, Roll
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.wording.blocks import MessageKind
from maple_shade.wording.rolls.lines import roll_line
from maple_shade.world import recording
from maple_shade.world.kernel import messages
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.kernel.audiences import Audience
from maple_shade.world.models import Sheet
from maple_shade.world.rolls import throwing
from maple_shade.world.rolls.dice import dice_for
from maple_shade.world.rolls.rollers import roller
from maple_shade.world.rolls.throwing import RollDraft


def roll_for(
    caller: Actor, people: Sequence[Sheet], request: RollRequest, aimed_at: str, secret: bool
) -> list[str]:
    """Roll for each who can. Returns why the others could not, which is for the caller alone."""
    refuse_if_any(planning.misfits(request))
    plans: dict[Sheet, Plan] = {}
    passed_over: list[str] = []
    for sheet in people:
        try:
            plans[sheet] = planning.plan_roll(roller(sheet), request, recording.now())
        except Refusal as refusal:
            passed_over.append(f"No roll for {sheet.name}: {refusal}")
    if not plans:
        raise Refusal(*passed_over)
    for sheet, plan in plans.items():
        if secret:
            _in_secret(caller, sheet, plan, aimed_at)
        else:
            _openly(caller, sheet, request, aimed_at)
    return passed_over


def _openly(caller: Actor, sheet: Sheet, request: RollRequest, aimed_at: str) -> None:
    """It is seen where they are, as a roll of their own would be."""
    audience = Audience.everyone_in(sheet.room, also=[caller.player])
    roll_before(audience, sheet, request, caller.player.key, aimed_at)


def roll_before(
    audience: Audience, sheet: Sheet, request: RollRequest, called_by: str, aimed_at: str = ""
) -> Roll:
    """A roll that +lucky cannot call back. With nobody that it is `called_by`, it is their own."""
    made = throwing.throw(sheet, request, public=not audience.private)
    draft = RollDraft(sheet, made, aimed_at, called_by=called_by)
    (stored,) = throwing.store_all([draft], audience)
    throwing.show(stored, audience)
    news = f"[Roll] {called_by} rolled for you. To see it: +why {stored.number}"
    messages.keep_for_login([sheet] if called_by else [], [news])
    return made


def _in_secret(caller: Actor, sheet: Sheet, plan: Plan, aimed_at: str) -> None:
    """Their sheet is left as it is, since a spent Condition or a Beat would tell them."""
    audience = Audience([caller.player], caller.room, private=True, secret=True)
    made = rolls.throw_plan(plan, dice_for(sheet))
    draft = RollDraft(sheet, made, aimed_at, called_by=caller.player.key)
    (stored,) = throwing.store_all([draft], audience)
    line = roll_line(throwing.as_known_to(None, True, stored))
    messages.send(audience, line, kind=MessageKind.ROLL, rolls=[stored])
