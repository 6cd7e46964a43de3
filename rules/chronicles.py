"""Chronicles dice: 8 or more succeeds, and high faces add dice."""

from maple_shade.rules.dice import Dice
from maple_shade.rules.plans import Plan, Throw, Verdict
from maple_shade.rules.terms import Tally, Term, Topic

TARGET = 8
EXCEPTIONAL = 5
WILLPOWER_DICE = 3


def is_chance(plan: Plan) -> bool:
    """Steadfast makes an ordinary die of a chance die."""
    return plan.dice.total < 1 and not plan.switches.steadfast


def dice_thrown(plan: Plan) -> int:
    return max(1, plan.dice.total)


def target_of(plan: Plan) -> int:
    return 10 if is_chance(plan) else TARGET


def adds_die(plan: Plan, face: int) -> bool:
    return not is_chance(plan) and 0 < plan.switches.again <= face


def verdict_of(successes: int) -> Verdict:
    if successes >= EXCEPTIONAL:
        return Verdict.EXCEPTIONAL
    return Verdict.SUCCESS if successes else Verdict.FAILURE


def adjusted(plan: Plan, count: Tally) -> Tally:
    return count.plus(*plan.automatic.terms).at_least(0, Topic.CHRONICLES)


def may_fumble(plan: Plan) -> bool:
    return is_chance(plan) and plan.automatic.total <= 0


def throw(plan: Plan, dice: Dice) -> Throw:
    target = target_of(plan)
    faces = dice.throw(dice_thrown(plan))
    rerolls = dice.throw(sum(face < target for face in faces)) if plan.switches.rote else ()
    again: tuple[int, ...] = ()
    latest = faces + rerolls
    while latest := dice.throw(sum(adds_die(plan, face) for face in latest)):
        again += latest
    hits = sum(face >= target for face in faces + rerolls + again)
    label = "at 10, on a chance die" if is_chance(plan) else f"at {TARGET} or more"
    count = adjusted(plan, Tally((Term(hits, label, Topic.CHRONICLES),)))
    fumbled = may_fumble(plan) and (rerolls or faces) == (1,)
    verdict = Verdict.DRAMATIC_FAILURE if fumbled else verdict_of(count.total)
    return Throw(verdict, count, faces, rerolls, again)
