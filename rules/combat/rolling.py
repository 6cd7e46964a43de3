"""Throwing a fight's rolls, and keeping them in its draft."""

from collections.abc import Iterator
from dataclasses import replace

from maple_shade.rules import classic, planning, rolls
from maple_shade.rules.character import Character
from maple_shade.rules.combat import stun
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.events import Rolled
from maple_shade.rules.combat.state import NO_SWITCHES
from maple_shade.rules.planning import RollRequest
from maple_shade.rules.plans import Plan, Roll, Switches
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
    return planning.plan_unchecked(as_roller(draft, roller), _made_good(draft, roller, request))


def roll(draft: FightDraft, roller: int, request: RollRequest) -> Rolled:
    dice, request = draft.context.dice_for(roller), _made_good(draft, roller, request)
    made, who = rolls.roll(as_roller(draft, roller), request, dice, draft.context.now)
    draft.put(who)
    if made.spent_willpower or made.kept_willpower:
        draft.change_turn(roller, spent_willpower=True)
    return _recorded(draft, roller, made, request.target_id)


def roll_willpower(
    draft: FightDraft, roller: int, purpose: str, rule: Topic, using: Switches
) -> Rolled:
    request = RollRequest(_WILLPOWER, difficulty=standard(rule), switches=using, purpose=purpose)
    return roll(draft, roller, request)


def roll_reflexive(
    draft: FightDraft, roller: int, request: RollRequest, bare: bool = False
) -> Rolled:
    """A roll that costs the roller nothing and ends no Condition. If `bare`, no effect counts."""
    who = Character(draft.who(roller).book) if bare else as_roller(draft, roller)
    planned = planning.plan_unchecked(who, _made_good(draft, roller, request))
    made = rolls.throw_plan(planned, draft.context.dice_for(roller))
    return _recorded(draft, roller, made)


def standard(rule: Topic) -> Tally:
    return Tally.of(Term(classic.STANDARD.total, "standard", rule))


def _recorded(draft: FightDraft, roller: int, made: Roll, target: int | None = None) -> Rolled:
    rolled = Rolled(len(draft.rolls), roller, made, target, draft.unlocated(roller))
    draft.rolls.append(rolled)
    return rolled


def as_roller(draft: FightDraft, roller: int) -> Character:
    """With what the fight imposes on them."""
    who, fighter = draft.who(roller), draft.fighters.get(roller)
    shocks = stun.shocks_felt(fighter, draft.round) if fighter else ()
    return who if who.imposed == shocks else replace(who, imposed=shocks)


def _made_good(draft: FightDraft, roller: int, request: RollRequest) -> RollRequest:
    """So that it cannot be refused: without whatever has run out since it was declared."""
    switches = request.switches
    for name in _ONE_BY_ONE:
        alone = NO_SWITCHES.setting([name], getattr(switches, name))
        if any(switch_objections(draft, roller, alone)):
            switches = switches.setting([name], False)
    return replace(request, switches=switches, cut_to_limit=True)
