"""What lasts some turns: 10 IC minutes each, or a round each in a fight."""

from dataclasses import replace

from maple_shade.rules.character import Character, HeldCondition, Lasting, PowerEffect, RunningPower
from maple_shade.rules.durations import TURN
from maple_shade.rules.names import fold
from maple_shade.rules.refusal import Refusal

MOST_POWERS = 20


def start(who: Character, power: RunningPower, now: int) -> Character:
    """Starting one that is running begins it afresh."""
    others = tuple(other for other in who.powers if fold(other.name) != fold(power.name))
    if len(others) >= MOST_POWERS:
        raise Refusal(f"At most {MOST_POWERS} powers can run at once. End one with +power/end.")
    started = (replace(power, until=None),)
    return replace(who, powers=others + (started if who.fighting else on_the_clock(started, now)))


def end(who: Character, power: RunningPower) -> Character:
    return replace(who, powers=tuple(other for other in who.powers if other != power))


def turns_left(timed: RunningPower | Lasting, now: int) -> int:
    """Only a whole 10 minutes costs a turn."""
    return timed.turns if timed.until is None else -(-(timed.until - now) // TURN)


def enter_fight(who: Character, now: int) -> Character:
    powers, lasting = off_the_clock(who.powers, now), off_the_clock(who.lasting, now)
    ambient = off_the_clock(who.ambient, now)
    return replace(who, fighting=True, powers=powers, lasting=lasting, ambient=ambient)


def new_turn(who: Character) -> Character:
    """With the whole of each limit a turn to spend."""
    return replace(who, spent_this_turn={}) if who.spent_this_turn else who


def end_round(who: Character) -> Character:
    lasting, ambient = a_round_on(who.lasting), a_round_on(who.ambient)
    return replace(who, powers=a_round_on(who.powers), lasting=lasting, ambient=ambient)


def leave_fight(who: Character, now: int) -> Character:
    who = leave_scene(who, now)
    powers, lasting = on_the_clock(who.powers, now), on_the_clock(who.lasting, now)
    return replace(new_turn(who), fighting=False, powers=powers, lasting=lasting)


def off_the_clock[Timed: (RunningPower, Lasting)](
    timed: tuple[Timed, ...], now: int
) -> tuple[Timed, ...]:
    return tuple(
        replace(one, turns=turns_left(one, now), until=None) if one.turns else one
        for one in timed
        if not one.turns or turns_left(one, now) > 0
    )


def a_round_on[Timed: (RunningPower, Lasting)](timed: tuple[Timed, ...]) -> tuple[Timed, ...]:
    return tuple(
        replace(one, turns=one.turns - 1) if one.turns else one for one in timed if one.turns != 1
    )


def on_the_clock[Timed: (RunningPower, Lasting)](
    timed: tuple[Timed, ...], now: int
) -> tuple[Timed, ...]:
    return tuple(
        replace(one, until=now + one.turns * TURN) if one.turns and one.until is None else one
        for one in timed
    )


def leave_scene(who: Character, now: int) -> Character:
    lasting, conditions = due_again(who.lasting, now), due_again(who.conditions, now)
    return replace(who, lasting=lasting, conditions=conditions)


def due_again[Timed: (Lasting, HeldCondition)](
    lasting: tuple[Timed, ...], now: int
) -> tuple[Timed, ...]:
    """Have the clock look again at what was waiting for a scene to end."""
    return tuple(
        replace(one, until=now) if one.for_the_scene and one.until is None else one
        for one in lasting
    )


def effect_words(power: RunningPower) -> str:
    match power.effect:
        case PowerEffect.NONE:
            return ""
        case PowerEffect.TRAIT:
            return f"{power.trait} {power.amount:+}"
        case PowerEffect.BLUR:
            return f"blur {power.amount}"
    return power.effect.value
