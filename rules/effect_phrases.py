"""Reading an effect from a phrase such as "+1 die per dot to soak", and printing it back."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum

from maple_shade.rules.effects import Affects, Effect, RollKind
from maple_shade.rules.names import fold, matching, nearest, whole_number
from maple_shade.rules.phrases import counted, listed, quoted
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.tables import ABILITIES, Trait

LARGEST = 20
LONGEST = 200
NAMED_ROLLS = tuple(RollKind)[: tuple(RollKind).index(RollKind.BULLET_DODGE)]
_COUNTED = (Affects.DICE, Affects.HEALTH_LEVELS, Affects.EXTRA_ACTIONS)
_NUMBERED = (*_COUNTED, Affects.DIFFICULTY, Affects.INITIATIVE)
_GRANTED = (Affects.INVISIBILITY, Affects.BLUR, Affects.DANGER_SENSE)
_IN_ROLLS = (Affects.DICE, Affects.DIFFICULTY)
_CHANGEABLE = ("attribute", "power", "core", *ABILITIES)
_JOINTS = ("per", "to", "or", "in", "at", "if", "against")


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """The names that one game's phrases may use."""

    traits: Mapping[str, Trait]
    forms: Collection[str]
    tactics: Collection[str]


class _Words:
    """A phrase, used up from the left."""

    def __init__(self, phrase: str) -> None:
        self.left = fold(phrase).replace(",", " and ").split()

    def take(self, wanted: str) -> bool:
        """Use these words up if they come next, in the singular or the plural."""
        *first, last = fold(wanted).split()
        endings = (last, f"{last}s", last.removesuffix("s"), "dice" if last == "die" else last)
        found = any(self.left[: len(first) + 1] == [*first, ending] for ending in endings)
        if found:
            del self.left[: len(first) + 1]
        return found

    def one_of[Name: str](self, names: Collection[Name], noun: str, hint: str) -> Name:
        """The longest name that comes next; of equals, our own word, then one spelt exactly."""
        rest = " ".join(self.left) + " "

        def fit(name: str) -> tuple[int, bool, bool]:
            exact = rest.startswith(f"{fold(name)} ")
            return -len(fold(name).split()), not isinstance(name, StrEnum), not exact

        for name in sorted(names, key=fit):
            if self.take(name):
                return name
        raise _unknown(self.clause(), names, noun, hint)

    def clause(self) -> str:
        """Use up the words as far as the next that joins two parts."""
        taken = self.left[:1]
        del self.left[:1]
        while self.left and self.left[0] not in _JOINTS:
            taken.append(self.left.pop(0))
        return " ".join(taken)


def _unknown(typed: str, names: Collection[str], noun: str, hint: str) -> Refusal:
    if not typed:
        return Refusal(f"It ends before {noun}. {hint}")
    close = next(iter(matching(typed, names)), None) or nearest(typed, names)
    advice = f'Did you mean "{close}"?' if close else hint
    return Refusal(f"{quoted(typed)} is not {noun}. {advice}")


def read_effect(phrase: str, known: Vocabulary) -> Effect:
    """From `<±n> <what> [per dot] [to <rolls>] [<when>...]`."""
    if len(phrase) > LONGEST:
        raise Refusal(f"A phrase is at most {LONGEST} characters.")
    number = re.match(r" *([-+\N{MINUS SIGN}]?) *([0-9][0-9.]*)(?![0-9.-])", phrase)
    if re.search(r"blur *- *[0-9]", phrase, re.IGNORECASE):
        raise Refusal('A blur takes no sign, as in "blur 2".')
    words = _Words(phrase[number.end() :] if number else phrase)
    effect = _change(words, number, known) if number else _grant(words)
    if words.take("per dot"):
        effect = replace(effect, per_dot=True)
    if words.take("to"):
        effect = replace(effect, rolls=_rolls(words, known))
    elif effect.affects in _IN_ROLLS:
        effect = replace(effect, rolls=(RollKind.ALL,))
    while words.left:
        effect = _when(words, effect, known)
    _refuse_if_idle(effect, known)
    return effect


def _change(words: _Words, number: re.Match[str], known: Vocabulary) -> Effect:
    sign, digits = number.groups()
    if not sign:
        raise Refusal(f"{quoted(digits)} needs a + or a - before it.")
    size = whole_number(digits, "The number", 1, LARGEST)
    amount = size if sign == "+" else -size
    traits = [name for name, trait in known.traits.items() if trait.kind in _CHANGEABLE]
    hint = "Choose from dice, difficulty, initiative, health levels, extra actions or a trait."
    what = words.one_of([*_NUMBERED, *traits], "something that an effect can change", hint)
    if isinstance(what, Affects):
        return Effect(what, amount)
    return Effect(Affects.TRAIT, amount, what)


def _grant(words: _Words) -> Effect:
    hint = f'Begin with a number, as in "+1 die", or write {listed(_GRANTED, "or")}.'
    granted = words.one_of(_GRANTED, "an effect", hint)
    if granted is Affects.BLUR and words.left and words.left[0].isdigit():
        return Effect(granted, whole_number(words.left.pop(0), "A blur", 1, 10))
    return Effect(granted)


def _rolls(words: _Words, known: Vocabulary) -> tuple[RollKind | str, ...]:
    traits = [name for name, trait in known.traits.items() if trait.kind not in ("merit", "flaw")]
    names: list[RollKind | str] = [*NAMED_ROLLS, *known.tactics, *traits]
    hint = f"Choose from {', '.join(NAMED_ROLLS)}, a trait or a Tactic."
    rolls: list[RollKind | str] = []
    while not rolls or words.take("or"):
        rolls.append(words.one_of(names, "a kind of roll", hint))
        words.take("rolls")
    if words.left[:1] == ["and"]:
        raise Refusal('Join kinds of roll with "or".')
    return tuple(dict.fromkeys(rolls))


def _when(words: _Words, effect: Effect, known: Vocabulary) -> Effect:
    if words.take("in a fight"):
        return replace(effect, in_a_fight=True)
    if words.take("if allowed"):
        return replace(effect, if_allowed=True)
    if words.take("at night"):
        place = "night"
    elif words.left[1:] and words.take("in"):
        place = words.clause()
    elif words.take("per dot"):
        raise Refusal('"per dot" comes before "to" and any time, as in "+1 die per dot to soak".')
    else:
        examples = ["per dot", "in a fight", "in lupus form", "in forest", "at night", "if allowed"]
        hint = (
            'The order is "+1 die per dot to soak", then "in a fight", "in <form> form", '
            '"in <terrain>", "at night" or "if allowed".'
        )
        raise _unknown(words.clause(), examples, "understood there", hint)
    if not place.endswith(" form"):
        likely = ["a fight", *(f"{form} form" for form in known.forms)]
        # A terrain can have any name, so only these slips can be told from one.
        slip = place in ("fight", *map(fold, known.forms))
        if slip or effect.surroundings or effect.rolls != (RollKind.AMBUSH,):
            hint = 'Only an effect "to ambush" can name a terrain or visibility, and only one.'
            raise _unknown(place, likely, "a time at which this can count", hint)
        return replace(effect, surroundings=(place,))
    if effect.form:
        raise Refusal("An effect can name only one form. Write one effect for each.")
    named = _Words(place.removesuffix(" form"))
    form = named.one_of(known.forms, "a form", f"Choose from {listed(known.forms, 'or')}.")
    if named.left:
        raise _unknown(place.removesuffix(" form"), known.forms, "a form", f'Try "{form}".')
    return replace(effect, form=form)


def _refuse_if_idle(effect: Effect, known: Vocabulary) -> None:
    """Each part is understood, but together they could never do what they say."""
    if effect.rolls and effect.affects not in (*_IN_ROLLS, Affects.TRAIT):
        raise Refusal('"to" goes only with dice, difficulty or a trait.')
    if effect.per_dot and effect.affects in _GRANTED:
        raise Refusal(f'"per dot" does not go with {effect.affects}.')
    if effect.affects is Affects.HEALTH_LEVELS and effect.amount < 0:
        raise Refusal("An effect can add health levels, but not take them away.")
    if effect.if_allowed and effect.rolls != (RollKind.DANGER_SENSE,):
        raise Refusal('"if allowed" goes only with "to danger sense".')
    if effect.affects is not Affects.DIFFICULTY:
        return
    if tactics := [name for name in effect.rolls if name in known.tactics]:
        raise Refusal(f"{tactics[0]} takes Chronicles dice, which have no difficulty.")
    if effect.amount < 0 and RollKind.DANGER_SENSE in effect.rolls:
        raise Refusal("Only a storyteller can lower the difficulty of Danger Sense.")


def phrase_of(effect: Effect) -> str:
    """The one standard way to write it."""
    words = [_what_words(effect)]
    if effect.per_dot:
        words.append("per dot")
    goes_unsaid = (RollKind.ALL,) if effect.affects in _IN_ROLLS else ()
    if effect.rolls != goes_unsaid:
        words.append(f"to {' or '.join(effect.rolls)}")
    if effect.form:
        words.append(f"in {effect.form} form")
    words += ["at night" if place == "night" else f"in {place}" for place in effect.surroundings]
    if effect.in_a_fight:
        words.append("in a fight")
    if effect.if_allowed:
        words.append("if allowed")
    return " ".join(words)


def _what_words(effect: Effect) -> str:
    if effect.affects is Affects.BLUR:
        return f"blur {effect.amount}"
    if effect.affects in _GRANTED:
        return effect.affects
    if effect.affects in _COUNTED:
        return ("+" if effect.amount > 0 else "-") + counted(abs(effect.amount), effect.affects)
    return f"{effect.amount:+} {effect.trait or effect.affects}"
