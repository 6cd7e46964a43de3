"""Applying results to someone, in a fight or apart from one."""

from collections.abc import Sequence

from maple_shade.rules import health, resulting, toughness
from maple_shade.rules.combat import damage, rolling, stun
from maple_shade.rules.combat.blows import Injury
from maple_shade.rules.combat.draft import Context, FightDraft, StepResult
from maple_shade.rules.combat.events import Aside, Note, Rolled, Told
from maple_shade.rules.combat.state import Fighter, FightState
from maple_shade.rules.effects import KnownTo, RollKind
from maple_shade.rules.planning import RollRequest
from maple_shade.rules.pools import Pool
from maple_shade.rules.resulting import Cause, PoolMoved
from maple_shade.rules.results import Damage, Harm, Lasts, Result, Stunning, Telling
from maple_shade.rules.terms import Term, Topic


def apart(people: Sequence[int]) -> FightState:
    """A stage for what happens outside any fight. Nobody on it is `fighting`."""
    return FightState(tuple(map(Fighter, dict.fromkeys(people))))


def apply_results(
    fight: FightState, context: Context, target: int, results: Sequence[Result], cause: Cause
) -> StepResult:
    draft = FightDraft(fight, context)
    draft.require(target)
    apply(draft, target, results, cause)
    return draft.result()


def mark_wound(
    fight: FightState, context: Context, target: int, harm: Harm, levels: int
) -> StepResult:
    """Damage just as it is given, which stuns only in a fight."""
    draft = FightDraft(fight, context)
    draft.put(victim := health.hurt(draft.who(target), harm, levels))
    if health.is_down(victim):
        draft.break_grips(target)
    elif victim.fighting and levels >= toughness.stunned_at(victim):
        _stun(draft, target, 1)
    return draft.result()


def apply(draft: FightDraft, target: int, results: Sequence[Result], cause: Cause) -> None:
    now, lasts = draft.context.now, [one for one in results if isinstance(one, Lasts)]
    for result in results:
        match result:
            case Damage():
                _deal(draft, target, result, cause)
            case Stunning(turns):
                _stun(draft, target, turns.at(cause.successes))
            case Telling(text):
                draft.events.append(Told(cause.user, target, cause.name, text))
            case Lasts():
                who, affected = resulting.affect(draft.who(target), lasts, cause, now)
                draft.put(who)
                hidden = cause.known_to is KnownTo.STORYTELLERS
                draft.events += [Aside(one) if hidden else one for one in affected]
                lasts = []
            case _:
                who, settled = resulting.settle(draft.who(target), result, cause, now)
                draft.put(who)
                # Which pools someone has would tell what they are.
                telling = isinstance(settled, PoolMoved) and settled.pool != "Willpower"
                # A power that only heals would otherwise be paid for in silence.
                only_heals = isinstance(settled, resulting.Healed) and len(results) == 1
                if cause.is_ruling or only_heals or not resulting.is_idle(settled):
                    draft.events.append(Aside(settled) if telling else settled)
    if draft.is_down(target):
        draft.break_grips(target)


def _stun(draft: FightDraft, target: int, turns: int) -> None:
    if not turns:
        return
    stun.stun(draft, target, turns)
    draft.release(target)
    if draft.who(target).fighting:
        through = stun.stunned_through(draft.fighters[target], draft.round)
        draft.note(Note.STUNNED, target, number=through)


def _deal(draft: FightDraft, target: int, result: Damage, cause: Cause) -> None:
    dealer = None if cause.is_ruling else cause.user
    injury = Injury.of(draft.who(target), result.harm, result.qualities, dealer)
    amount = result.amount.at(cause.successes)
    rolled = _roll_damage(draft, injury, amount, cause) if result.rolled else None
    damage.suffer(draft, injury, rolled.successes if rolled else amount, rolled)


def _roll_damage(draft: FightDraft, injury: Injury, dice: int, cause: Cause) -> Rolled:
    request = RollRequest(
        Pool(()),
        difficulty=rolling.standard(Topic.DAMAGE),
        extra=(Term(dice, cause.cover or cause.name, Topic.RESULTS),),
        purpose=f"for {injury.seems} damage",
        title=cause.cover or cause.name,
        kinds=(RollKind.DAMAGE,),
        opponent=draft.who(injury.target),
        can_botch=False,
    )
    # A storyteller only throws the dice, and their own sheet has no part in it.
    return rolling.roll_reflexive(draft, cause.user, request, bare=cause.is_ruling)
