"""Reading lengths of time, and the powers that last for one."""

import re
from dataclasses import replace
from fractions import Fraction

from maple_shade.rules import traits
from maple_shade.rules.book import Rulebook
from maple_shade.rules.character import Character, PowerEffect, RunningPower
from maple_shade.rules.durations import DAY, HOUR, LONGEST, MINUTE, MONTH, TURN, WEEK, YEAR
from maple_shade.rules.names import fold, matching, pick, whole_number
from maple_shade.rules.phrases import quoted
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.result_phrases import MOST_TURNS
from maple_shade.rules.tables import ABILITIES
from maple_shade.syntax.sheets import trait_name

_UNITS = {
    word: seconds
    for seconds, words in {
        1: "s sec secs second seconds",
        MINUTE: "m min mins minute minutes",
        TURN: "turn turns",
        HOUR: "h hr hrs hour hours",
        DAY: "d day days",
        WEEK: "w wk wks week weeks",
        MONTH: "mo month months",
        YEAR: "y yr yrs year years",
    }.items()
    for word in words.split()
}
_PART = re.compile(r"([0-9]{1,9}(?:\.[0-9]{1,4})?|an? ) *([a-z]+)(?: *,| and\b)? *")
_EXAMPLES = "Write it like 90m, 1h30m or 2 weeks."
_NAMED_EFFECTS = (PowerEffect.INVISIBILITY, PowerEffect.BLUR, PowerEffect.DANGER_SENSE)


def parse_duration(typed: str) -> int:
    text = typed.lower().strip().removeprefix("+").strip()
    if text.startswith("-"):
        raise Refusal("Time never runs backwards, so a duration cannot be negative.")
    if not text or _PART.sub("", text):
        raise Refusal(f"{quoted(typed) if typed else 'That'} is not a duration. {_EXAMPLES}")
    seconds = Fraction()
    for number, unit in _PART.findall(text):
        if unit not in _UNITS:
            raise Refusal(f"No unit of time {quoted(unit)}. {_EXAMPLES}")
        seconds += Fraction(1 if number[0] == "a" else number) * _UNITS[unit]
    if not 1 <= seconds <= LONGEST:
        raise Refusal("A duration must be from 1 second to 10 years.")
    return round(seconds)


def parse_power(book: Rulebook, name: str, typed: str) -> RunningPower:
    """From `3 turns[, <effect>]`."""
    if not name:
        raise Refusal("Name the power.")
    length, _, effect = (part.strip() for part in typed.partition(","))
    number = re.fullmatch(r"(\S+?) *(?:t|turns?)?", length, re.IGNORECASE)
    turns = whole_number(number[1] if number else length, "The number of turns", 1, MOST_TURNS)
    power = RunningPower(traits.label(name, "A power's name"), turns, None)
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


def _boosting(book: Rulebook, power: RunningPower, typed: str, amount: str) -> RunningPower:
    trait = book.traits[trait_name(book, typed)]
    if trait.kind not in ("attribute", "power", "core", *ABILITIES):
        raise Refusal(f"A power can change Attributes, Abilities and powers, but not {trait.name}.")
    change = whole_number(amount, "The change", -10, 10)
    return replace(power, effect=PowerEffect.TRAIT, trait=trait.name, amount=change)


def running_power(who: Character, typed: str) -> RunningPower:
    if not who.powers:
        raise Refusal(f"{who.name} has no power running.")
    return pick(typed, {power.name: power for power in who.powers}, "running power")
