"""Powers that last some turns: 10 IC minutes each, or a round each in a fight."""

from dataclasses import replace

from maple_shade.rules.character import Character, Power, PowerEffect
from maple_shade.rules.durations import TURN
from maple_shade.rules.names import fold
from maple_shade.rules.refusal import Refusal

MOST_TURNS = 1000
MOST_POWERS = 20


def start(who: Character, power: Power, now: int) -> Character:
    """Starting one that is running begins it afresh."""
    others = tuple(other for other in who.powers if fold(other.name) != fold(power.name))
    if len(others) >= MOST_POWERS:
        raise Refusal(f"At most {MOST_POWERS} powers can run at once. End one with +power/end.")
    power = replace(power, until=None)
    return replace(who, powers=(*others, power if who.fighting else _on_the_clock(power, now)))


def end(who: Character, power: Power) -> Character:
    return replace(who, powers=tuple(other for other in who.powers if other != power))


def turns_left(power: Power, now: int) -> int:
    """Only a whole 10 minutes costs a turn."""
    return power.turns if power.until is None else -(-(power.until - now) // TURN)


def enter_fight(who: Character, now: int) -> Character:
    """Take the powers off the clock, until leave_fight hands them back."""
    counted = (replace(power, turns=turns_left(power, now), until=None) for power in who.powers)
    return replace(who, fighting=True, powers=tuple(power for power in counted if power.turns > 0))


def end_round(who: Character) -> Character:
    shorter = (replace(power, turns=power.turns - 1) for power in who.powers)
    return replace(who, powers=tuple(power for power in shorter if power.turns > 0))


def leave_fight(who: Character, now: int) -> Character:
    powers = tuple(_on_the_clock(power, now) for power in who.powers)
    return replace(who, fighting=False, powers=powers)


def _on_the_clock(power: Power, now: int) -> Power:
    return replace(power, until=now + power.turns * TURN) if power.until is None else power


def effect_words(power: Power) -> str:
    match power.effect:
        case PowerEffect.NONE:
            return ""
        case PowerEffect.TRAIT:
            return f"{power.trait} {power.amount:+}"
        case PowerEffect.BLUR:
            return f"blur {power.amount}"
    return power.effect.value
