"""Powers that last some turns: 10 IC minutes each, or a round each in a fight."""

import re
from dataclasses import replace

from maple_shade.rules import traits
from maple_shade.rules.book import Rulebook
from maple_shade.rules.character import Character, Power, PowerEffect
from maple_shade.rules.durations import TURN
from maple_shade.rules.names import fold, matching, pick, whole_number
from maple_shade.rules.phrases import quoted
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.tables import ABILITIES

MOST_TURNS = 1000
MOST_POWERS = 20
_NAMED_EFFECTS = (PowerEffect.INVISIBILITY, PowerEffect.BLUR, PowerEffect.DANGER_SENSE)


def parse_power(book: Rulebook, name: str, typed: str) -> Power:
    """From `3 turns[, <effect>]`."""
    if not name:
        raise Refusal("Name the power.")
    length, _, effect = (part.strip() for part in typed.partition(","))
    number = re.fullmatch(r"(\S+?) *(?:t|turns?)?", length, re.IGNORECASE)
    turns = whole_number(number[1] if number else length, "The number of turns", 1, MOST_TURNS)
    power = Power(traits.label(name, "A power's name"), turns, None)
    if not effect:
        return power
    if boost := re.fullmatch(r"(.*?\S) *([+-] *[0-9]+)", effect):
        if fold(boost[1]) != PowerEffect.BLUR:
            return _boosting(book, power, boost[1], boost[2])
        effect = f"blur {boost[2].lstrip('+ ')}"
    word, strength = re.split(r" *(?=-?[0-9]|$)", effect, maxsplit=1)
    found = matching(word, _NAMED_EFFECTS)
    if len(found) != 1 or (strength and found[0] != PowerEffect.BLUR):
        raise Refusal(
            f"No effect {quoted(effect)}. Choose from invisibility, blur [n], "
            "danger sense or <trait> +n."
        )
    if found[0] != PowerEffect.BLUR:
        return replace(power, effect=PowerEffect(found[0]))
    return replace(
        power, effect=PowerEffect.BLUR, amount=whole_number(strength or "1", "A blur", 1, 10)
    )


def _boosting(book: Rulebook, power: Power, typed: str, amount: str) -> Power:
    trait = book.traits[book.trait_name(typed)]
    if trait.kind not in ("attribute", "power", "core", *ABILITIES):
        raise Refusal(f"A power can change Attributes, Abilities and powers, but not {trait.name}.")
    change = whole_number(amount, "The change", -10, 10)
    return replace(power, effect=PowerEffect.TRAIT, trait=trait.name, amount=change)


def start(who: Character, power: Power, now: int) -> Character:
    """Starting one that is running begins it afresh."""
    others = tuple(other for other in who.powers if fold(other.name) != fold(power.name))
    if len(others) >= MOST_POWERS:
        raise Refusal(f"At most {MOST_POWERS} powers can run at once. End one with +power/end.")
    power = replace(power, until=None)
    return replace(who, powers=(*others, power if who.fighting else _on_the_clock(power, now)))


def running(who: Character, typed: str) -> Power:
    if not who.powers:
        raise Refusal(f"{who.name} has no power running.")
    return pick(typed, {power.name: power for power in who.powers}, "running power")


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
