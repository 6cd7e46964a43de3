"""Reading an effect from a phrase such as "+1 die per dot to soak", and printing it back."""

import re
from collections.abc import Collection
from dataclasses import replace

from maple_shade.rules.effects import IN_ROLLS, INCOMING, OF_CHRONICLES, Affects, Effect, RollKind
from maple_shade.rules.names import fold, nearest, whole_number
from maple_shade.rules.phrases import counted, listed, quoted
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.vocabulary import (
    NAMED_ROLLS,
    Names,
    Vocabulary,
    WordsLeft,
    refuse_if_overlong,
    same_word,
    unknown,
)

LARGEST = 20
_COUNTED = (Affects.DICE, Affects.SUCCESSES, Affects.HEALTH_LEVELS, Affects.EXTRA_ACTIONS)
_NUMBERED = Names[str]((*_COUNTED, Affects.DIFFICULTY, Affects.INITIATIVE))
_GRANTED = Names[str](
    (
        Affects.IGNORE_WOUNDS,
        *OF_CHRONICLES,
        Affects.INVISIBILITY,
        Affects.BLUR,
        Affects.DANGER_SENSE,
        Affects.WEAPONS,
    )
)
_NUMBER = re.compile(r" *([-+\N{MINUS SIGN}]?) *([0-9][0-9.]*)(?![0-9.-]| *again)", re.IGNORECASE)
_TIMES = ("in a fight", "in lupus form", "in forest", "at night", "against vampire", "if claimed")
_A_SLIP = 0.8


def read_effect(phrase: str, known: Vocabulary) -> Effect:
    """From `<±n> <what> [per dot] [to <rolls>] [<when>...]`."""
    refuse_if_overlong(phrase)
    number = _NUMBER.match(phrase)
    if re.search(r"(blur|\bis) *[-\N{MINUS SIGN}] *[0-9]", phrase, re.IGNORECASE):
        raise Refusal('That number takes no sign, as in "blur 2" or "Appearance is 0".')
    words = WordsLeft(phrase[number.end() :] if number else phrase)
    effect = _change(words, number, known) if number else _grant(words, known)
    if words.take("per dot"):
        effect = replace(effect, per_dot=True)
    if words.take("to"):
        effect = replace(effect, rolls=_rolls(words, known))
    elif effect.affects in IN_ROLLS:
        effect = replace(effect, rolls=(RollKind.ALL,))
    while words.left:
        effect = _when(words, effect, known)
    _refuse_if_idle(effect, known)
    return effect


def read_undotted(phrase: str, known: Vocabulary) -> Effect:
    """The effect of anything but a trait."""
    effect = read_effect(phrase, known)
    if effect.per_dot or effect.if_allowed:
        raise Refusal('"per dot" and "if allowed" are only for the effects of a trait.')
    return effect


def has_a_number(effect: Effect) -> bool:
    return effect.affects is Affects.TRAIT or effect.affects in _NUMBERED.all


def _change(words: WordsLeft, number: re.Match[str], known: Vocabulary) -> Effect:
    sign, digits = number.groups()
    if not sign:
        raise Refusal(f"{quoted(digits)} needs a + or a - before it.")
    size = whole_number(digits, "The number", 1, LARGEST)
    amount = size if sign == "+" else -size
    what = words.one_of(
        _NUMBERED,
        known.changeable,
        noun="something that an effect can change",
        hint="Choose from dice, difficulty, successes, initiative, health levels, extra actions "
        "or a trait.",
    )
    if isinstance(what, Affects):
        return Effect(what, amount)
    return Effect(Affects.TRAIT, amount, what)


def _grant(words: WordsLeft, known: Vocabulary) -> Effect:
    if "is" in words.left:
        hint = "Choose an Attribute, an Ability or a power."
        trait = words.one_of(known.changeable, noun="a trait that an effect can set", hint=hint)
        if not words.take("is"):
            raise unknown(words.clause(), ["is"], "understood there", f'Write "{trait} is 0".')
        return Effect(Affects.FIXED_TRAIT, whole_number(words.clause(), trait, 0, LARGEST), trait)
    hint = f'Begin with a number, as in "+1 die", or write {listed(_GRANTED.all, "or")}.'
    granted = Affects(words.one_of(_GRANTED, noun="an effect", hint=hint))
    if granted is Affects.BLUR and words.left and words.left[0].isdigit():
        return Effect(granted, whole_number(words.left.pop(0), "A blur", 1, 10))
    return Effect(granted)


def _rolls(words: WordsLeft, known: Vocabulary) -> tuple[str, ...]:
    hint = f"Choose from {', '.join(NAMED_ROLLS)}, a trait, a Tactic or a power."
    rolls: list[str] = []
    while not rolls or words.take("or"):
        rolls.append(words.one_of(known.rolls, noun="a kind of roll", hint=hint))
        words.take("rolls")
    if words.left[:1] in (["and"], [","]):
        raise Refusal('Join kinds of roll with "or".')
    return tuple(dict.fromkeys(rolls))


def _when(words: WordsLeft, effect: Effect, known: Vocabulary) -> Effect:
    if words.take("in a fight"):
        return replace(effect, in_a_fight=True)
    if words.take("if allowed"):
        return replace(effect, if_allowed=True)
    if words.take("if claimed"):
        return replace(effect, if_claimed=True)
    if words.take("at night"):
        return _in_a_place(effect, "night", known)
    if words.take("against"):
        beings = list(effect.against)
        while len(beings) == len(effect.against) or words.take("or"):
            beings.append(_open_name(words.clause(), known.beings, "a creature", "entity_kinds"))
        return replace(effect, against=tuple(dict.fromkeys(beings)))
    if words.left[1:] and words.take("in"):
        place = words.clause()
        if place.endswith(" form"):
            return _in_a_form(effect, place.removesuffix(" form"), known)
        return _in_a_place(effect, place, known)
    if words.take("per dot"):
        raise Refusal('"per dot" comes before "to" and any time, as in "+1 die per dot to soak".')
    hint = f'After "+1 die per dot to soak" can come {listed(map(quoted, _TIMES), "or")}.'
    raise unknown(words.clause(), ["per dot", "if allowed", *_TIMES], "understood there", hint)


def _in_a_form(effect: Effect, typed: str, known: Vocabulary) -> Effect:
    if effect.form:
        raise Refusal("An effect can name only one form. Write one effect for each.")
    if form := next((name for name in known.forms if same_word(name, typed)), None):
        return replace(effect, form=form)
    raise unknown(typed, known.forms, "a form", f"Choose from {listed(known.forms, 'or')}.")


def _in_a_place(effect: Effect, typed: str, known: Vocabulary) -> Effect:
    places = [*known.visibilities, *known.terrains]
    others = ["a fight", *(f"{form} form" for form in known.forms)]
    slip = typed in ("fight", "combat", *map(fold, known.forms)) or nearest(typed, others, _A_SLIP)
    if slip and typed not in map(fold, places):
        raise unknown(typed, others, "a time at which this can count", 'Try "in a fight".')
    place = _open_name(typed, places, "a terrain or visibility", "terrains")
    seen = place in known.visibilities
    if any((other in known.visibilities) == seen for other in effect.surroundings):
        raise Refusal("An effect can name one terrain and one visibility. Write one for each.")
    return replace(effect, surroundings=(*effect.surroundings, place))


def _open_name(typed: str, names: Collection[str], noun: str, setting: str) -> str:
    """Staff name terrains and entities as they go, so only a slip for a known one is refused."""
    bare = re.sub(r"^(?:(?:an?|the) )+", "", typed)
    if found := next((name for name in names if typed and _either(name, typed, bare)), None):
        return found
    plain = re.fullmatch(r"[^\W\d_]+(?: [^\W\d_]+){0,2}", bare) and not bare.endswith(" form")
    if not plain or set(bare.split()) & {"and", "for", "or", "to", "in", "at", "if", "against"}:
        raise unknown(typed, names, noun, f"Try {listed([*names][:3], 'or')}.")
    if close := nearest(bare, names, _A_SLIP):
        raise Refusal(
            f'{quoted(typed)} is not {noun}. Did you mean "{close}"? '
            f"If not, add it to the setting {setting}."
        )
    return bare


def _either(name: str, *typed: str) -> bool:
    return any(same_word(name, one) for one in typed)


def _refuse_if_idle(effect: Effect, known: Vocabulary) -> None:
    """Each part is understood, but together they could never do what they say."""
    affects = effect.affects
    if effect.depends_on_the_roll and affects not in (*IN_ROLLS, Affects.TRAIT):
        raise Refusal(
            f'"to", "against" and "if claimed" are for what changes a roll, '
            f"and not for {_what_words(effect)}."
        )
    if effect.per_dot and not has_a_number(effect):
        raise Refusal(f'"per dot" does not go with {_what_words(effect)}.')
    if affects is Affects.HEALTH_LEVELS and effect.amount < 0:
        raise Refusal("An effect can add health levels, but not take them away.")
    if affects is Affects.HEALTH_LEVELS and effect.surroundings:
        raise Refusal("Health levels cannot depend on where one is.")
    if effect.if_allowed and effect.rolls != (RollKind.DANGER_SENSE,):
        raise Refusal('"if allowed" goes only with "to danger sense".')
    if effect.if_claimed and any(roll in INCOMING for roll in effect.rolls):
        raise Refusal("Only a roller can claim an effect, so it cannot be for incoming rolls.")
    if affects is Affects.SUCCESSES and effect.amount > 0 and RollKind.AMBUSH in effect.rolls:
        raise Refusal("No ambush is automatic, so it takes no automatic successes. Give it dice.")
    if affects is not Affects.DIFFICULTY:
        return
    if tactics := [name for name in effect.rolls if name in known.tactics]:
        raise Refusal(f"{tactics[0]} takes Chronicles dice, which have no difficulty.")
    if effect.amount < 0 and RollKind.DANGER_SENSE in effect.rolls:
        raise Refusal("Only a storyteller can lower the difficulty of Danger Sense.")


def phrase_of(effect: Effect, per_success: bool = False) -> str:
    """The one standard way to write it."""
    words = [_what_words(effect)]
    if effect.per_dot or per_success:
        words.append("per success" if per_success else "per dot")
    if effect.rolls and (effect.rolls != (RollKind.ALL,) or effect.affects not in IN_ROLLS):
        words.append(f"to {' or '.join(effect.rolls)}")
    if effect.form:
        words.append(f"in {effect.form} form")
    words += ["at night" if place == "night" else f"in {place}" for place in effect.surroundings]
    if effect.in_a_fight:
        words.append("in a fight")
    if effect.against:
        words.append(f"against {' or '.join(effect.against)}")
    if effect.if_claimed:
        words.append("if claimed")
    if effect.if_allowed:
        words.append("if allowed")
    return " ".join(words)


def _what_words(effect: Effect) -> str:
    if effect.affects is Affects.BLUR:
        return f"blur {effect.amount}"
    if effect.affects is Affects.FIXED_TRAIT:
        return f"{effect.trait} is {effect.amount}"
    if not has_a_number(effect):
        return effect.affects
    if effect.affects in _COUNTED:
        return ("+" if effect.amount > 0 else "-") + counted(abs(effect.amount), effect.affects)
    return f"{effect.amount:+} {effect.trait or effect.affects}"
