"""Reading a result from a phrase such as "1 die per success lethal", and printing it back."""

import re
from dataclasses import replace

from maple_shade.rules.durations import LONGEST, TURN, UNITS
from maple_shade.rules.effect_phrases import has_a_number, phrase_of, read_undotted
from maple_shade.rules.names import whole_number
from maple_shade.rules.phrases import counted, listed
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.results import (
    Affliction,
    Amount,
    Damage,
    Harm,
    Healing,
    Lasts,
    PoolChange,
    Quality,
    Relief,
    Result,
    Span,
    Stunning,
    Telling,
)
from maple_shade.rules.vocabulary import (
    Names,
    Vocabulary,
    WordsLeft,
    refuse_if_overlong,
    same_word,
    unknown,
)

MOST = 100
MOST_TURNS = 1000
LONGEST_TELLING = 1000
TOLD_SOMETHING = "its user is told something"
"""In place of a `tell`, for those who only read the rule."""
_HARMS, _QUALITIES, _UNITS = Names(Harm), Names(Quality), Names(["turn", *UNITS])
_SHORT_HARMS = {"b": Harm.BASHING, "l": Harm.LETHAL, "a": Harm.AGGRAVATED, "agg": Harm.AGGRAVATED}
_VERBS = ("heal", "gain", "lose", "stun", "end", "tell")
_EXAMPLES = (
    'Write it like "3 lethal", "heal 2", "lose 1 Willpower", "stun 1 turn", "Shaken" or '
    '"-2 dice for 3 turns".'
)
_TELLING = re.compile(r""" *tell\b *(?:(["'])(.*)\1 *$)?""", re.IGNORECASE | re.DOTALL)
_SPAN = re.compile(r"(.*) for (.*)", re.IGNORECASE)
_STACKS = re.compile(r",? +(?:and +)?stacks\b,?", re.IGNORECASE)
_PER_SUCCESS = re.compile(r" +per +success(?:es)?\b", re.IGNORECASE)
_AN_EFFECT = re.compile(r" *(?:[-+\N{MINUS SIGN}]|[89][- ]*again)", re.IGNORECASE)


def read_result(phrase: str, known: Vocabulary) -> Result:
    if telling := _TELLING.match(phrase):
        return _telling(telling[2] or "")
    refuse_if_overlong(phrase)
    if condition := _condition_named(phrase, known):
        return Affliction(condition)
    words = _words(phrase)
    if words.take("end"):
        if condition := _condition_named(" ".join(words.left), known):
            return Relief(condition)
        raise unknown(
            " ".join(words.left), known.conditions, "a Condition", "See +rule conditions."
        )
    first = "".join(words.left[:1])
    if first in _VERBS or (first[:1].isdigit() and not _is_lasting(phrase)):
        _refuse_signs(phrase)
        return _finished(words, _deed(words, known))
    if _is_lasting(phrase) or _is_effect(phrase, known):
        return _lasting(phrase, known)
    if words.left[1:] and words.left[1].isdigit():
        raise unknown(first, _VERBS, "a result", _EXAMPLES)
    raise unknown(" ".join(words.left), known.conditions, "a result", _EXAMPLES)


def read_damage(phrase: str) -> Damage:
    refuse_if_overlong(phrase)
    _refuse_signs(phrase)
    words = _words(phrase)
    return _finished(words, _damage(words))


def read_span(phrase: str) -> Span:
    """From `3 turns`, `2 days`, `1 turn per success` or `the scene`."""
    _refuse_signs(phrase)
    words = _words(phrase)
    if any(map(words.take, ("the scene", "a scene", "1 scene", "scene"))):
        return _finished(words, Span())
    hint = 'Write it like "for 3 turns", "for the scene" or "for 2 days".'
    if not (words.left and (words.left[0] in ("a", "an") or words.left[0][0].isdigit())):
        raise unknown(words.clause(), ["the scene"], "a duration", hint)
    amount = Amount(1) if words.take("a") or words.take("an") else _amount(words, MOST_TURNS)
    unit = words.one_of(_UNITS, noun="a unit of time", hint=hint)
    if amount.number * UNITS.get(unit, TURN) > LONGEST:
        raise Refusal("An effect can last at most 10 years.")
    return _finished(words, Span(_perhaps_per_success(words, amount), unit))


def is_telling(phrase: str) -> bool:
    return bool((found := _TELLING.match(phrase)) and found[2])


def cut_stacks(phrase: str) -> tuple[str, bool]:
    """The phrase without its `stacks`, and whether it had one."""
    return _STACKS.sub("", phrase, count=1), bool(_STACKS.search(phrase))


def _words(phrase: str) -> WordsLeft:
    return WordsLeft(re.sub(r"(?<=[0-9])(?=[^\W\d_])", " ", phrase))


def _refuse_signs(phrase: str) -> None:
    if re.search(r"[-+\N{MINUS SIGN}] *[0-9]", phrase):
        raise Refusal(
            'Only an effect\'s number takes a sign. Write it like "3 lethal" or "heal 2".'
        )


def _finished[Read](words: WordsLeft, read: Read) -> Read:
    if words.left:
        raise unknown(" ".join(words.left), ["per success"], "understood there", "Leave it out.")
    return read


def _condition_named(typed: str, known: Vocabulary) -> str | None:
    alike = (name for name in known.conditions if typed.strip() and same_word(name, typed))
    return min(alike, key=lambda name: abs(len(name) - len(typed.strip())), default=None)


def _telling(text: str) -> Telling:
    if not text.strip():
        raise Refusal('Put what is told in quotes, as in: tell "The door is warded."')
    if len(text) > LONGEST_TELLING:
        raise Refusal(f"What is told can be at most {LONGEST_TELLING} characters.")
    return Telling(" ".join(text.split()))


def _is_lasting(phrase: str) -> bool:
    return bool(_SPAN.fullmatch(phrase) or _AN_EFFECT.match(phrase))


def _is_effect(phrase: str, known: Vocabulary) -> bool:
    try:
        return bool(read_undotted(phrase, known))
    except Refusal:
        return False


def _lasting(phrase: str, known: Vocabulary) -> Lasts:
    phrase, stacks = cut_stacks(phrase)
    parts = _SPAN.fullmatch(phrase)
    typed, per_success = _PER_SUCCESS.subn("", parts[1] if parts else phrase, count=1)
    if _condition_named(typed, known):
        raise Refusal("A Condition ends by its own rule, so it takes no duration.")
    if re.fullmatch(rf" *[-+]? *[0-9]+ *(?:dice |die )?(?:{'|'.join(Harm)})\b.*", typed.lower()):
        raise Refusal('Damage takes no sign and no duration. Write it like "3 lethal".')
    effect = read_undotted(typed, known)
    if not parts:
        raise Refusal(f'Say how long it lasts, as in "{phrase_of(effect)} for 3 turns".')
    if per_success and not has_a_number(effect):
        raise Refusal(f'"per success" does not go with {phrase_of(effect)}.')
    return Lasts(effect, read_span(parts[2]), bool(per_success), stacks)


def _deed(words: WordsLeft, known: Vocabulary) -> Result:
    if words.take("heal"):
        amount = _amount(words)
        words.take("level")
        amount = _perhaps_per_success(words, amount)
        harm = _harm(words) if words.left else None
        return Healing(_perhaps_per_success(words, amount), harm)
    if words.take("stun"):
        words.take("for")
        amount = _amount(words)
        words.one_of(Names(["turn"]), noun="a stun's length", hint='Write "stun 1 turn".')
        return Stunning(_perhaps_per_success(words, amount))
    if (gained := words.take("gain")) or words.take("lose"):
        amount = _amount(words)
        words.take("point of") or words.take("points of")
        hint = f"Choose from {listed(known.pools.all, 'or')}."
        pool = words.one_of(known.pools, noun="a pool", hint=hint)
        return PoolChange(_perhaps_per_success(words, amount), pool, gained)
    return _damage(words)


def _amount(words: WordsLeft, most: int = MOST) -> Amount:
    typed = words.left.pop(0) if words.left else ""
    return _perhaps_per_success(words, Amount(whole_number(typed, "The number", 1, most)))


def _perhaps_per_success(words: WordsLeft, amount: Amount) -> Amount:
    return replace(amount, per_success=amount.per_success or words.take("per success"))


def _harm(words: WordsLeft) -> Harm:
    if words.left and words.left[0] in _SHORT_HARMS:
        return _SHORT_HARMS[words.left.pop(0)]
    hint = f"Choose from {listed(Harm, 'or')}."
    return words.one_of(_HARMS, noun="a type of damage", hint=hint)


def _damage(words: WordsLeft) -> Damage:
    amount = _amount(words)
    rolled = words.take("die")
    words.take("level")
    amount = _perhaps_per_success(words, amount)
    words.take("of")
    harm = _harm(words)
    words.take("damage")
    amount, qualities = _perhaps_per_success(words, amount), set[Quality]()
    while words.left:
        words.take(",")
        hint = f"After a comma can come {listed(Quality, 'or')}."
        qualities.add(words.one_of(_QUALITIES, noun="something that damage can be", hint=hint))
    return Damage(amount, harm, rolled, tuple(one for one in Quality if one in qualities))


def result_phrase(result: Result) -> str:
    """The one standard way to write it."""
    match result:
        case Damage(amount, harm, rolled, qualities):
            size = _amount_words(amount, "die" if rolled else "")
            return ", ".join([f"{size} {harm}", *qualities])
        case Healing(amount, harm):
            return f"heal {_amount_words(amount)} {harm or ''}".strip()
        case PoolChange(amount, pool, gained):
            each = " per success" if amount.per_success else ""
            return f"{'gain' if gained else 'lose'} {amount.number} {pool}{each}"
        case Stunning(turns):
            return f"stun {_amount_words(turns, 'turn')}"
        case Affliction(condition):
            return condition
        case Relief(condition):
            return f"end {condition}"
        case Lasts(effect, span, per_success, stacks):
            lasts = f"{phrase_of(effect, per_success)} {span_words(span)}"
            return f"{lasts}, stacks" if stacks else lasts
    return f'tell "{result.text}"'


def span_words(span: Span | None) -> str:
    if span is None:
        return "until it is ended"
    return f"for {_amount_words(span.amount, span.unit) if span.unit else 'the scene'}"


def _amount_words(amount: Amount, noun: str = "") -> str:
    words = counted(amount.number, noun) if noun else str(amount.number)
    return f"{words} per success" if amount.per_success else words
