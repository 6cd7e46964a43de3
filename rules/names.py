"""Matching what people type to the names and numbers that the game knows."""

import difflib
import heapq
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import filterfalse

from maple_shade.rules.phrases import listed, quoted
from maple_shade.rules.refusal import Refusal

LONGEST_FOLDED = 255
"""No name that the game stores is longer."""
NAMING = "a name is up to 40 letters, digits, spaces and hyphens."
_MOST_LISTED = 12
_MOST_COMPARED = 8
_LONGEST_COMPARED = 60


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """A name without case, accents, hyphens or spare spaces. Overlong text is cut short."""
    bare = unicodedata.normalize("NFKD", name[: LONGEST_FOLDED + 1].casefold())
    if not bare.isascii():
        bare = "".join(filterfalse(unicodedata.combining, bare))
    return " ".join(bare.replace("-", " ").replace("_", " ").split())


def matching(typed: str, names: Iterable[str]) -> list[str]:
    """The name typed in full, or else every name that it begins."""
    start = fold(typed)
    found = [name for name in names if start and fold(name).startswith(start)]
    return [name for name in found if fold(name) == start] or found


def with_word(typed: str, names: Iterable[str]) -> list[str]:
    """The names that have `typed` as a whole word, as Follower of Set has "set"."""
    word = fold(typed)
    return [name for name in names if word in fold(name).split()]


def nearest(typed: str, names: Iterable[str], likeness: float = 0.7) -> str | None:
    """The name that `typed` is most likely a slip for, if any is like enough."""
    slip = fold(typed)[:_LONGEST_COMPARED]
    by_fold, letters = {fold(name): name for name in names}, set(slip)
    # difflib is slow, so it sees only those that are spelt with much the same letters.
    likely = heapq.nsmallest(
        _MOST_COMPARED,
        by_fold,
        key=lambda name: len(letters.symmetric_difference(name)) + abs(len(name) - len(slip)) / 2,
    )
    close = difflib.get_close_matches(slip, likely, n=1, cutoff=likeness)
    return by_fold[close[0]] if close else None


def is_a_name(text: str) -> bool:
    return bool(re.fullmatch(r"[^\W_][\w '-]{0,39}", text))


def no_such(name: str, known: Iterable[str]) -> str:
    """For a name in a file, which must be spelt in full."""
    close = nearest(name, known)
    return f'there is no "{name}".' + (f' Did you mean "{close}"?' if close else "")


def choose(typed: str, names: Iterable[str], noun: str, hint: str = "") -> str:
    """The one name that `typed` stands for. `hint` says where to find them all."""
    known = list(names)
    found = matching(typed, known)
    if len(found) == 1:
        return found[0]
    if found:
        shown = sorted(found)[:_MOST_LISTED]
        raise Refusal(f"{quoted(typed)} could be {listed(shown, 'or')}. Type more of it.")
    problem = f"No {noun} {quoted(typed)}." if typed else f"Name the {noun}."
    if close := nearest(typed, known):
        raise Refusal(f"{problem} Did you mean {close}?")
    if not hint and 0 < len(known) <= _MOST_LISTED:
        hint = f"Choose from {listed(known, 'or')}." if known[1:] else f"Choose {known[0]}."
    raise Refusal(f"{problem} {hint}".strip())


def pick[T](typed: str, options: Mapping[str, T], noun: str, hint: str = "") -> T:
    return options[choose(typed, options, noun, hint)]


def pick_own_first[T](
    typed: str, own: Mapping[str, T], others: Mapping[str, T], noun: str, hint: str = ""
) -> T:
    """As pick. None of the others takes a short form away from one's own."""
    in_full = any(fold(name) == fold(typed) for name in others)
    options = own if matching(typed, own) and not in_full else {**own, **others}
    return pick(typed, options, noun, hint)


def told_apart[T](named: Iterable[tuple[str, T]], taken: Iterable[str] = ()) -> dict[str, T]:
    """By name, with namesakes as Vigil #1 and Vigil #2. Only these, and the `taken`, count."""
    pairs = list(named)
    used = Counter(fold(name.partition(" #")[0]) for name in taken)
    shared = used + Counter(fold(name) for name, _ in pairs)
    apart = {}
    for name, thing in pairs:
        used[fold(name)] += 1
        apart[f"{name} #{used[fold(name)]}" if shared[fold(name)] > 1 else name] = thing
    return apart


def whole_number(typed: str, what: str, low: int, high: int) -> int:
    text = typed.replace(" ", "") if re.fullmatch(r" *[+-]? *[0-9]+ *", typed) else typed
    if not re.fullmatch(r"[+-]?[0-9]{1,12}", text) or not low <= int(text) <= high:
        given = f", not {quoted(typed.strip())}" if typed.strip() else ""
        raise Refusal(f"{what} must be a whole number from {low} to {high}{given}.")
    return int(text)
