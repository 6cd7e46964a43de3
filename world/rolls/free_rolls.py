"""The rolls that people call for themselves: plain, contested and extended."""

from collections.abc import Iterator
from dataclasses import replace

from maple_shade.rules import health, plain_dice, planning
from maple_shade.rules.extended import DISASTERS, roll_toward
from maple_shade.rules.phrases import counted
from maple_shade.rules.planning import RollRequest
from maple_shade.rules.plans import Roll
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.wording.rolls.plain_dice import plain_line
from maple_shade.world import recording
from maple_shade.world.kernel import messages
from maple_shade.world.kernel.audiences import Audience
from maple_shade.world.models import Sheet
from maple_shade.world.rolls import throwing
from maple_shade.world.rolls.rollers import roller


def roll_freely(
    sheet: Sheet, request: RollRequest, audience: Audience, aimed_at: str = "", alone: bool = True
) -> Roll:
    if request.switches.using:
        refuse_if_any(planning.idle_claims(roller(sheet), request))
    made = throwing.throw(sheet, request, public=not audience.private)
    throwing.show(
        throwing.store(sheet, made, audience, aimed_at=aimed_at, free_standing=alone), audience
    )
    return made


def add_up(sheet: Sheet, dice: plain_dice.PlainDice, purpose: str, audience: Audience) -> None:
    """It is no roll of the rules, so it has no number, and only a scene's log keeps it."""
    thrown = plain_dice.throw(dice)
    messages.send(audience, plain_line(sheet.shown_name, thrown, purpose, audience.private))


def contested(
    first: tuple[Sheet, RollRequest], second: tuple[Sheet, RollRequest], audience: Audience
) -> None:
    refuse_if_any(reason for side in (first, second) for reason in _objections(*side))
    scores = []
    for (sheet, request), (other, _) in ((first, second), (second, first)):
        purpose = request.purpose_after(f"against {other.shown_name}")
        request = replace(request, target_id=other.pk, opponent=roller(other), purpose=purpose)
        scores.append(
            (roll_freely(sheet, request, audience, alone=False).successes, sheet.shown_name)
        )
    (low, loser), (high, winner) = sorted(scores, key=lambda score: score[0])
    result = f"{winner} wins by {high - low}" if high > low else f"{loser} and {winner} tie"
    messages.send(audience, f"[Contest] {result}, {high} to {low}.")


def _objections(sheet: Sheet, request: RollRequest) -> Iterator[str]:
    as_shown = replace(health.as_seen(sheet.character), name=sheet.shown_name)
    return planning.objections(as_shown, request, recording.now())


def extended(
    sheet: Sheet,
    request: RollRequest,
    target: int,
    most: int,
    audience: Audience,
    aimed_at: str = "",
) -> None:
    if sheet.fighting and most > 1:
        raise Refusal("An extended roll takes more than a turn, and a fight leaves no time for it.")
    made = roll_toward(
        target, most, request, lambda one: roll_freely(sheet, one, audience, aimed_at, alone=False)
    )
    total, last = sum(one.successes for one in made), made[-1].verdict
    ending = f"is stopped by a {last}" if last in DISASTERS else "falls short"
    messages.send(
        audience,
        f"[Extended] {sheet.shown_name} {'gets there' if total >= target else ending}: "
        f"{total} of {counted(target, 'success')} in {counted(len(made), 'roll')}.",
    )
