"""Hunting, and feeding from a herd."""

from collections.abc import Iterator

from maple_shade.rules import planning
from maple_shade.rules.blood import feeding
from maple_shade.rules.planning import RollRequest
from maple_shade.rules.plans import Verdict
from maple_shade.rules.refusal import refuse_if_any
from maple_shade.wording.blood import lines
from maple_shade.world import recording, rolls
from maple_shade.world.blood.telling import confide, in_the_know
from maple_shade.world.kernel import messages, sheets
from maple_shade.world.kernel.actors import Actor, unapproved
from maple_shade.world.models import Place


def hunt(actor: Actor, request: RollRequest) -> None:
    sheet, now = actor.sheet, recording.now()
    who = rolls.roller(sheet)
    reasons = [
        *_obstacles(actor),
        *feeding.hunt_objections(who, now),
        *planning.objections(who, request, now),
    ]
    refuse_if_any(dict.fromkeys(reasons))
    made = rolls.roll_freely(sheet, request, in_the_know(sheet), alone=False)
    before = sheet.character
    sheets.update(sheet, feeding.hunted(before, made.successes, now))
    if made.successes:
        confide(sheet, lines.fed(before, sheet.character, "hunts"))
        return
    botched = made.verdict is Verdict.BOTCH
    confide(sheet, lines.hunt_failed(sheet.character, botched, now))
    if botched:
        messages.alert_storytellers(
            f"[Blood] {sheet.name} botched a hunt in {actor.here().key}. "
            "What went wrong is yours to say."
        )


def feed_from_herd(actor: Actor) -> None:
    sheet, now = actor.sheet, recording.now()
    before = sheet.character
    refuse_if_any([*_obstacles(actor), *feeding.herd_objections(before, now)])
    sheets.update(sheet, feeding.fed_from_herd(before, now))
    confide(sheet, lines.fed(before, sheet.character, f"feeds from the {before.kind.feeding.herd}"))


def _obstacles(actor: Actor) -> Iterator[str]:
    yield from unapproved(actor.sheet)
    if Place.of(actor.here()).ooc:
        yield "There is no feeding in an OOC room."
