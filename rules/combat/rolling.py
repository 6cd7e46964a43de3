"""Making rolls in a fight, with what every roll there has in common."""

from collections.abc import Iterator
from dataclasses import replace

from maple_shade.rules import classic, planning, rolls
from maple_shade.rules.character import Character
from maple_shade.rules.combat import stun
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.events import Rolled
from maple_shade.rules.combat.state import NO_SWITCHES
from maple_shade.rules.planning import RollRequest
from maple_shade.rules.plans import MOST_DICE, Plan, Roll, Switches
from maple_shade.rules.pools import Pool
from maple_shade.rules.terms import Tally, Term, Topic

_WILLPOWER = Pool.of("Willpower")
_ONE_BY_ONE = ("willpower", "lucky", "steadfast", "shaken")


def switch_objections(draft: FightDraft, roller: int, switches: Switches) -> Iterator[str]:
    if switches == NO_SWITCHES:
        return
    request = RollRequest(_WILLPOWER, switches=switches)
    yield from planning.objections(draft.who(roller), request, draft.context.now)
    if switches.willpower and draft.fighters[roller].turn.spent_willpower:
        yield f"{draft.name(roller)} has already spent Willpower on a roll this turn."


def better(who: Character, abilities: tuple[str, ...], chosen: str = "") -> str:
    return chosen if chosen in abilities else max(abilities, key=who.value)


def plan(draft: FightDraft, roller: int, request: RollRequest) -> Plan:
    return planning.plan_unchecked(draft.who(roller), _completed(draft, roller, request))


def roll(
    draft: FightDraft, roller: int, request: RollRequest, claims: tuple[str, ...] = ()
) -> Rolled:
    context = draft.context
    request = _completed(draft, roller, request)
    made, who = rolls.roll(draft.who(roller), request, context.dice_for(roller), context.now)
    draft.put(who)
    if made.spent_willpower or made.kept_willpower:
        draft.change_turn(roller, spent_willpower=True)
    if claims:
        made = replace(made, plan=replace(made.plan, claims=(*made.plan.claims, *claims)))
    return _recorded(draft, roller, made, request.target_id)


def roll_willpower(
    draft: FightDraft, roller: int, purpose: str, rule: Topic, using: Switches
) -> Rolled:
    request = RollRequest(_WILLPOWER, difficulty=standard(rule), switches=using, purpose=purpose)
    return roll(draft, roller, request)


def roll_effect(
    draft: FightDraft, roller: int, request: RollRequest, title: str = "", can_botch: bool = False
) -> Rolled:
    """A damage or soak roll, which feels no wounds and has its own rule for 1s."""
    planned = plan(draft, roller, replace(request, ignores_wounds=True))
    planned = replace(
        planned,
        title=title or planned.title,
        ones_cancel=draft.who(roller).book.settings.ones_cancel_damage,
        can_botch=can_botch,
    )
    return _recorded(draft, roller, rolls.throw_plan(planned, draft.context.dice_for(roller)))


def standard(rule: Topic) -> Tally:
    return Tally.of(Term(classic.STANDARD.total, "standard", rule))


def _recorded(draft: FightDraft, roller: int, made: Roll, target: int | None = None) -> Rolled:
    rolled = Rolled(len(draft.rolls), roller, made, target, draft.unlocated(roller))
    draft.rolls.append(rolled)
    return rolled


def _completed(draft: FightDraft, roller: int, request: RollRequest) -> RollRequest:
    who, rolled = draft.who(roller), request.pool.traits
    extra = list(request.extra)
    if "Strength" in rolled:
        extra.append(Term(who.value("Potence"), "Potence", Topic.DAMAGE))
    if not request.ignores_wounds and set(rolled) != {"Willpower"}:
        extra.append(stun.shock_penalty(draft.fighters[roller], draft.round))
    switches = _affordable(draft, roller, request.switches)
    return _within_limit(who, replace(request, extra=tuple(extra), switches=switches))


def _affordable(draft: FightDraft, roller: int, switches: Switches) -> Switches:
    """Without whatever has run out since the action was declared."""
    for name in _ONE_BY_ONE:
        if getattr(switches, name) and any(
            switch_objections(draft, roller, Switches(**{name: True}))
        ):
            switches = replace(switches, **{name: False})
    return switches


def _within_limit(who: Character, request: RollRequest) -> RollRequest:
    """Planning refuses too large a pool, which would leave the round stuck, so it is cut."""
    offset = Term(-1_000_000, "", Topic.DICE)
    counted = planning.plan_unchecked(who, replace(request, extra=(*request.extra, offset)))
    over = counted.dice.total - offset.amount - MOST_DICE
    if over <= 0:
        return request
    cut = Term(-over, f"as it stops at {MOST_DICE}", Topic.DICE)
    return replace(request, extra=(*request.extra, cut))
