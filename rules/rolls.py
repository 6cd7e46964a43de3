"""Throwing a plan, and what that costs and earns the roller."""

from dataclasses import replace

from maple_shade.rules import chronicles, classic, conditions, traits
from maple_shade.rules.character import Character, HeldCondition
from maple_shade.rules.dice import Dice
from maple_shade.rules.limits import LUCKY, SELF_CONFIDENT
from maple_shade.rules.planning import RollRequest, effects_in, out_of_luck, plan_roll
from maple_shade.rules.plans import Plan, Roll, System, Throw, Verdict
from maple_shade.rules.refusal import refuse_if_any
from maple_shade.rules.terms import Term, Topic

CONFIDENT_FROM = 6


def roll(
    who: Character, request: RollRequest, dice: Dice, now: int, at_own_npc: bool = False
) -> tuple[Roll, Character]:
    """The roll, and the roller as it leaves them."""
    plan = plan_roll(who, request, now)
    made = throw_plan(plan, dice)
    if made.before_luck:
        who = LUCKY.use(who, now)
    unrolled = plan.system is System.CLASSIC and plan.dice.total < 1
    if request.switches.willpower and not unrolled:
        made, who = _pay_willpower(made, who, now)
    ended = _conditions_ended(who, request, made, at_own_npc)
    names = {conditions.described(held): held.name for held in ended}
    made = replace(made, resolved=tuple(names), resolved_names=tuple(names.values()))
    return made, conditions.resolve(who, ended, now)


def reroll(who: Character, failed: Roll, dice: Dice, now: int) -> tuple[Roll, Character]:
    """Lucky, called for after the roll. Its Willpower point still counts."""
    refuse_if_any([*_beyond_luck(failed), *out_of_luck(who, now)])
    loaded = dice.loaded
    made = Roll(failed.plan, classic.throw(failed.plan, dice), failed.throw, loaded)
    who = LUCKY.use(who, now)
    if failed.spent_willpower and _keeps_willpower(made, who, now):
        who = SELF_CONFIDENT.use(traits.regain(who, "Willpower"), now)
        return replace(made, kept_willpower=True), who
    return replace(made, spent_willpower=failed.spent_willpower), who


def throw_plan(plan: Plan, dice: Dice) -> Roll:
    loaded = dice.loaded
    before_luck = None
    if plan.switches.shaken:
        thrown = Throw(Verdict.FAILURE)
    elif plan.system is System.CHRONICLES:
        thrown = chronicles.throw(plan, dice)
    else:
        thrown = classic.throw(plan, dice)
        if plan.switches.lucky and thrown.faces and not thrown.successes:
            before_luck, thrown = thrown, classic.throw(plan, dice)
    if thrown.verdict is Verdict.FAILURE:
        if steadfast_rescues(plan):
            count = thrown.count.plus(_STEADFAST)
            thrown = replace(thrown, verdict=Verdict.SUCCESS, count=count)
        elif plan.switches.dramatic:
            thrown = replace(thrown, verdict=Verdict.DRAMATIC_FAILURE)
    return Roll(plan, thrown, before_luck, loaded and bool(thrown.faces))


_STEADFAST = Term(1, "Steadfast", Topic.CONDITIONS)


def steadfast_rescues(plan: Plan) -> bool:
    """Whether a failure becomes a success. On a chance die Steadfast has done its work already."""
    return plan.switches.steadfast and (plan.system is System.CLASSIC or plan.dice.total >= 1)


def used_steadfast(made: Roll) -> bool:
    rescued = _STEADFAST in made.throw.count.terms
    return rescued or (made.plan.switches.steadfast and not steadfast_rescues(made.plan))


def _beyond_luck(failed: Roll) -> list[str]:
    if failed.plan.system is not System.CLASSIC:
        return ["Your last roll was a Chronicles roll, and Lucky rerolls only classic ones."]
    if failed.before_luck:
        return ["Lucky has already rerolled your last roll, and works once per roll."]
    if failed.successes:
        return ["Your last roll succeeded, and Lucky rerolls only a failure or a botch."]
    return [] if failed.throw.faces else ["Your last roll threw no dice to reroll."]


def _pay_willpower(made: Roll, who: Character, now: int) -> tuple[Roll, Character]:
    if _keeps_willpower(made, who, now):
        return replace(made, kept_willpower=True), SELF_CONFIDENT.use(who, now)
    return replace(made, spent_willpower=True), traits.spend(who, "Willpower")


def confidence_applies(made: Roll, who: Character) -> bool:
    """Whether Self-Confident keeps this roll's point, given a use to spare."""
    plan = made.plan
    if not who.rating(SELF_CONFIDENT.name) or plan.system is not System.CLASSIC:
        return False
    if plan.difficulty.total < CONFIDENT_FROM:
        return False
    unaided = replace(plan, switches=replace(plan.switches, willpower=False))
    # Where the point bought dice and not a success, those dice were thrown last.
    faces = made.throw.faces[: max(0, plan.dice.total - plan.willpower_dice)]
    return classic.judge(unaided, faces).successes > 0


def _keeps_willpower(made: Roll, who: Character, now: int) -> bool:
    return confidence_applies(made, who) and SELF_CONFIDENT.left(who, now) > 0


def _conditions_ended(
    who: Character, request: RollRequest, made: Roll, at_own_npc: bool
) -> list[HeldCondition]:
    brief = [held for held in who.conditions if "roll" in who.book.conditions[held.name].ended_by]
    counted = effects_in(who, request) if brief else []
    ended = [on.held for on in counted if on.held and on.held in brief and not on.effect.trait]
    if made.successes and "Intimidation" in request.pool.traits and not at_own_npc:
        ended += conditions.ended_by(who, "intimidating", request.target_id)
    for name, used in (("Steadfast", used_steadfast(made)), ("Shaken", request.switches.shaken)):
        if used:
            ended.append(next(held for held in who.conditions if held.name == name))
    return [held for held in who.conditions if held in ended]
