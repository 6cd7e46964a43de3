"""Stuns and a taser's penalty, in a fight and across its start and end."""

from dataclasses import replace

from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.events import Note
from maple_shade.rules.combat.state import Fighter, Shock
from maple_shade.rules.durations import MINUTE
from maple_shade.rules.effects import Affects, Effect, Origin, RollKind, Source
from maple_shade.rules.terms import Topic

BOTCH_TURNS = 5
BOTCH_MINUTES = 5
SHOCK_DICE = 2


def stun(draft: FightDraft, victim: int, turns: int, lasting: bool = False) -> None:
    if not draft.who(victim).fighting:
        _stun_on_the_clock(draft, victim, turns)
        return
    fighter = draft.fighters[victim]
    # What is left of a round in which they have acted does not count as a turn lost.
    rounds = turns + fighter.turn.acted
    lasts = max(fighter.lasting_stun, rounds if lasting else 0)
    draft.change(victim, stun=max(fighter.stun, rounds), lasting_stun=lasts)
    draft.lose_aim(victim)


def _stun_on_the_clock(draft: FightDraft, victim: int, minutes: int) -> None:
    who, now = draft.who(victim), draft.context.now
    until = max(who.stunned_until or 0, now + minutes * MINUTE)
    draft.put(replace(who, stunned_until=until, brief_stun=who.brief_stun or not who.stunned_until))
    draft.note(Note.STUNNED_AWHILE, victim, number=-(-(until - now) // MINUTE))


def stunned_through(fighter: Fighter, round_now: int) -> int:
    return max(1, round_now) + fighter.stun - 1


def shock(draft: FightDraft, victim: int, unsoaked: int) -> Shock:
    per_level = draft.who(victim).book.settings.taser_penalty == "per_level"
    dice = SHOCK_DICE * (unsoaked if per_level else 1)
    given = Shock(dice, draft.round + 1, draft.round + unsoaked)
    draft.change(victim, shocks=(*draft.fighters[victim].shocks, given))
    return given


def shocks_felt(fighter: Fighter, round_now: int) -> tuple[Source, ...]:
    """A taser's penalty in this round, if there is one. Of several, the worst holds."""
    felt = [shock.dice for shock in fighter.shocks if shock.first <= round_now <= shock.last]
    if not felt:
        return ()
    penalty = Effect(Affects.DICE, -max(felt), rolls=(RollKind.ALL,))
    return (Source("tasered", Origin.TASER, Topic.TASER, (penalty,)),)


def wear_off(draft: FightDraft, victim: int) -> None:
    """A round has ended."""
    fighter = draft.fighters[victim]
    if fighter.stun or fighter.shocks:
        draft.change(
            victim,
            stun=max(0, fighter.stun - 1),
            lasting_stun=max(0, fighter.lasting_stun - 1),
            shocks=tuple(shock for shock in fighter.shocks if shock.last > draft.round),
        )
    if fighter.stun == 1 and not draft.is_down(victim):
        draft.note(Note.RECOVERED, victim)


def take_off_the_clock(draft: FightDraft, victim: int) -> None:
    who = draft.who(victim)
    if who.stunned_until is None:
        return
    draft.put(replace(who, stunned_until=None, brief_stun=False))
    left = who.stunned_until - draft.context.now
    if left > 0:
        stun(draft, victim, -(-left // MINUTE), lasting=not who.brief_stun)


def put_on_the_clock(draft: FightDraft, victim: int) -> None:
    if draft.fighters[victim].lasting_stun:
        until = draft.context.now + BOTCH_MINUTES * MINUTE
        draft.put(replace(draft.who(victim), stunned_until=until))
        draft.note(Note.STILL_STUNNED, victim, number=BOTCH_MINUTES)
