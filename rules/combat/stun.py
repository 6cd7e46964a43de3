"""Stuns and a taser's penalty, in a fight and across its start and end."""

from dataclasses import replace

from maple_shade.rules.combat.bout import Bout
from maple_shade.rules.combat.events import Note
from maple_shade.rules.combat.state import Fighter, Shock
from maple_shade.rules.durations import MINUTE
from maple_shade.rules.terms import Term, Topic

BOTCH_TURNS = 5
BOTCH_MINUTES = 5
SHOCK_DICE = 2


def stun(bout: Bout, victim: int, turns: int, lasting: bool = False) -> None:
    fighter = bout.fighters[victim]
    # What is left of a round in which they have acted does not count as a turn lost.
    rounds = turns + fighter.turn.acted
    lasts = max(fighter.lasting_stun, rounds if lasting else 0)
    bout.change(victim, stun=max(fighter.stun, rounds), lasting_stun=lasts)
    bout.lose_aim(victim)


def stunned_through(fighter: Fighter, round_now: int) -> int:
    return max(1, round_now) + fighter.stun - 1


def shock(bout: Bout, victim: int, unsoaked: int) -> Shock:
    per_level = bout.who(victim).book.settings.taser_penalty == "per_level"
    dice = SHOCK_DICE * (unsoaked if per_level else 1)
    given = Shock(dice, bout.round + 1, bout.round + unsoaked)
    bout.change(victim, shocks=(*bout.fighters[victim].shocks, given))
    return given


def shock_penalty(fighter: Fighter, round_now: int) -> Term:
    felt = (shock.dice for shock in fighter.shocks if shock.first <= round_now <= shock.last)
    return Term(-max(felt, default=0), "tasered", Topic.TASER)


def wear_off(bout: Bout, victim: int) -> None:
    """A round has ended."""
    fighter = bout.fighters[victim]
    if fighter.stun or fighter.shocks:
        bout.change(
            victim,
            stun=max(0, fighter.stun - 1),
            lasting_stun=max(0, fighter.lasting_stun - 1),
            shocks=tuple(shock for shock in fighter.shocks if shock.last > bout.round),
        )
    if fighter.stun == 1 and not bout.is_down(victim):
        bout.note(Note.RECOVERED, victim)


def take_off_the_clock(bout: Bout, victim: int) -> None:
    who = bout.who(victim)
    if who.stunned_until is None:
        return
    bout.put(replace(who, stunned_until=None))
    left = who.stunned_until - bout.context.now
    if left > 0:
        stun(bout, victim, -(-left * BOTCH_TURNS // (BOTCH_MINUTES * MINUTE)), lasting=True)


def put_on_the_clock(bout: Bout, victim: int) -> None:
    if bout.fighters[victim].lasting_stun:
        until = bout.context.now + BOTCH_MINUTES * MINUTE
        bout.put(replace(bout.who(victim), stunned_until=until))
        bout.note(Note.STILL_STUNNED, victim, number=BOTCH_MINUTES)
