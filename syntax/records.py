"""Reading the filters of +journal and +rolls, which the site's forms share."""

import re
from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum

from maple_shade.rules.names import pick, whole_number
from maple_shade.rules.phrases import listed, quoted
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.records.queries import Period, RecordQuery

LONGEST_FILTER = 255
_FIELDS = {
    "for": "character",
    "by": "author",
    "in": "room",
    "kind": "kind",
    "with": "words",
    "before": "before",
}
_OPEN_A_DATE = ("on", "since", "from", "until", "last")
_DAYS = ("today", "yesterday")
_WORD = re.compile(r'"[^"]*"|[^\s,]+')


def cut_filters(typed: str, name_length: Callable[[Sequence[str]], int]) -> dict[str, str]:
    """From `Ann by Sam kind money since Monday`, the fields of the site's form.

    `name_length` says how many of the first words are a name, which may hold "in" or "by" itself.
    """
    words = _WORD.findall(typed)
    named, field = name_length(words), "character"
    found = {field: words[:named]} if named else {}
    for place, word in enumerate(words[named:], named):
        # Straight after a keyword, or with nothing to follow it, a word is only a word.
        key = "" if found.get(field) == [] else word.lower()
        followed = place + 1 < len(words)
        if key == "anywhere":
            found[key] = [key]
        elif key in _FIELDS and followed:
            field = _FIELDS[key]
            if field in found:
                raise Refusal(
                    f"The {field} is given twice. Put quotes round a name with {key} in it."
                )
            found[field] = []
        else:
            field = "when" if key in _DAYS or (key in _OPEN_A_DATE and followed) else field
            found.setdefault(field, []).append(word.strip('"'))
    fields = {field: " ".join(words) for field, words in found.items()}
    if fields.get("before") and not is_roll_number(fields["before"]):
        raise Refusal('"before" takes a number, for the next page. For a date, write "until".')
    return fields


def is_roll_number(typed: str) -> bool:
    """Such as 41, #S7 or roll 41."""
    return bool(re.fullmatch(r"(?:roll *)?#? *s?[0-9]{1,15}", typed, re.IGNORECASE))


def as_typed(fields: Mapping[str, str]) -> str:
    """What `cut_filters` would make these fields of."""

    def guarded(text: str) -> str:
        return text if re.fullmatch(r"[#\w]+", text) else f'"{text}"'

    parts = [f"{key} {guarded(fields[name])}" for key, name in _FIELDS.items() if name in fields]
    return " ".join(filter(None, [fields.get("anywhere"), fields.get("when"), *parts]))


def read_query[Kind: StrEnum](
    fields: Mapping[str, str], kinds: type[Kind], period: Period, *, anywhere: bool = True
) -> RecordQuery[Kind]:
    if any(len(text) > LONGEST_FILTER for text in fields.values()):
        raise Refusal(f"A filter can be at most {LONGEST_FILTER} characters.")
    known, typed = {kind.value: kind for kind in kinds}, fields.get("kind")
    return RecordQuery(
        fields.get("character", ""),
        fields.get("author", ""),
        fields.get("room", ""),
        pick(typed, known, "kind", f"Choose from {listed(known, 'or')}.") if typed else None,
        period,
        fields.get("words", ""),
        anywhere,
    )


def read_entry_number(typed: str) -> int:
    return whole_number(typed.removeprefix("#"), "A journal entry", 1, 10**12 - 1)


def read_record(typed: str) -> tuple[str, int]:
    """A table's name and a row's number, from `cell-3`."""
    if found := re.fullmatch(r"([a-z]{1,40})-([0-9]{1,12})", typed):
        return found[1], int(found[2])
    raise Refusal(f"{quoted(typed)} names no record.")
