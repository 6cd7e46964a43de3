"""Making rolls in a fight, with what every roll there has in common."""

from collections.abc import Iterator
from dataclasses import replace

from maple_shade.rules import classic, planning, rolls
from maple_shade.rules.character import Character
from maple_shade.rules.combat import stun
from maple_shade.rules.combat.bout import Bout
from maple_shade.rules.combat.events import Rolled
from maple_shade.rules.combat.state import NO_SWITCHES
from maple_shade.rules.planning import Request
from maple_shade.rules.plans import MOST_DICE, Plan, Roll, Switches
from maple_shade.rules.pools import Pool
from maple_shade.rules.terms import Tally, Term, Topic

_WILLPOWER = Pool.of("Willpower")
_ONE_BY_ONE = ("willpower", "lucky", "steadfast", "shaken")


def switch_objections(bout: Bout, roller: int, switches: Switches) -> Iterator[str]:
    if switches == NO_SWITCHES:
        return
    request = Request(_WILLPOWER, switches=switches)
    yield from planning.objections(bout.who(roller), request, bout.context.now)
    if switches.willpower and bout.fighters[roller].turn.spent_willpower:
        yield f"{bout.name(roller)} has already spent Willpower on a roll this turn."


def better(who: Character, abilities: tuple[str, ...], chosen: str = "") -> str:
    return chosen if chosen in abilities else max(abilities, key=who.value)


def plan(bout: Bout, roller: int, request: Request) -> Plan:
    return planning.plan_unchecked(bout.who(roller), _completed(bout, roller, request))


def roll(bout: Bout, roller: int, request: Request, claims: tuple[str, ...] = ()) -> Rolled:
    context = bout.context
    request = _completed(bout, roller, request)
    made, who = rolls.roll(bout.who(roller), request, context.dice_for(roller), context.now)
    bout.put(who)
    if made.spent_willpower or made.kept_willpower:
        bout.change_turn(roller, spent_willpower=True)
    if claims:
        made = replace(made, plan=replace(made.plan, claims=(*made.plan.claims, *claims)))
    return _recorded(bout, roller, made, request.target_id)


def roll_willpower(bout: Bout, roller: int, purpose: str, rule: Topic, using: Switches) -> Rolled:
    request = Request(_WILLPOWER, difficulty=standard(rule), switches=using, purpose=purpose)
    return roll(bout, roller, request)


def roll_effect(
    bout: Bout, roller: int, request: Request, title: str = "", can_botch: bool = False
) -> Rolled:
    """A damage or soak roll, which feels no wounds and has its own rule for 1s."""
    planned = plan(bout, roller, replace(request, ignores_wounds=True))
    planned = replace(
        planned,
        title=title or planned.title,
        ones_cancel=bout.who(roller).book.settings.ones_cancel_damage,
        can_botch=can_botch,
    )
    return _recorded(bout, roller, rolls.throw_plan(planned, bout.context.dice_for(roller)))


def standard(rule: Topic) -> Tally:
    return Tally.of(Term(classic.STANDARD.total, "standard", rule))


def _recorded(bout: Bout, roller: int, made: Roll, target: int | None = None) -> Rolled:
    rolled = Rolled(len(bout.rolls), roller, made, target, bout.unlocated(roller))
    bout.rolls.append(rolled)
    return rolled


def _completed(bout: Bout, roller: int, request: Request) -> Request:
    who, rolled = bout.who(roller), request.pool.traits
    extra = list(request.extra)
    if "Strength" in rolled:
        extra.append(Term(who.value("Potence"), "Potence", Topic.DAMAGE))
    if not request.ignores_wounds and set(rolled) != {"Willpower"}:
        extra.append(stun.shock_penalty(bout.fighters[roller], bout.round))
    switches = _affordable(bout, roller, request.switches)
    return _within_limit(who, replace(request, extra=tuple(extra), switches=switches))


def _affordable(bout: Bout, roller: int, switches: Switches) -> Switches:
    """Without whatever has run out since the action was declared."""
    for name in _ONE_BY_ONE:
        if getattr(switches, name) and any(
            switch_objections(bout, roller, Switches(**{name: True}))
        ):
            switches = replace(switches, **{name: False})
    return switches


def _within_limit(who: Character, request: Request) -> Request:
    """Planning refuses too large a pool, which would leave the round stuck, so it is cut."""
    offset = Term(-1_000_000, "", Topic.DICE)
    counted = planning.plan_unchecked(who, replace(request, extra=(*request.extra, offset)))
    over = counted.dice.total - offset.amount - MOST_DICE
    if over <= 0:
        return request
    cut = Term(-over, f"as it stops at {MOST_DICE}", Topic.DICE)
    return replace(request, extra=(*request.extra, cut))
