"""Matching what people type to the names and numbers that the game knows."""

import difflib
import heapq
import re
import unicodedata
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from itertools import filterfalse, takewhile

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


class NameTable[Row](dict[str, Row]):
    """A table that never changes, whose names are found without going through them all."""

    @cached_property
    def _places(self) -> dict[str, int]:
        return {name: place for place, name in enumerate(self)}

    @cached_property
    def _alphabetical(self) -> list[tuple[str, str]]:
        return sorted((fold(name), name) for name in self)

    @cached_property
    def by_word(self) -> Mapping[str, list[str]]:
        found = defaultdict(list)
        for name in self:
            for word in set(fold(name).split()):
                found[word].append(name)
        return dict(found)

    def beginning(self, typed: str) -> list[str]:
        """In alphabetical order."""
        start, names = fold(typed), self._alphabetical
        following = map(names.__getitem__, range(bisect_left(names, (start,)), len(names)))
        return [name for _, name in takewhile(lambda one: one[0].startswith(start), following)]

    def in_order(self, names: Iterable[str]) -> list[str]:
        """As the table has them."""
        return sorted(names, key=self._places.__getitem__)


def beginning(typed: str, names: Iterable[str]) -> list[str]:
    if not (start := fold(typed)):
        return []
    if isinstance(names, NameTable):
        return names.in_order(names.beginning(start))
    return [name for name in names if fold(name).startswith(start)]


def matching(typed: str, names: Iterable[str]) -> list[str]:
    """The name typed in full, or else every name that it begins."""
    start, found = fold(typed), beginning(typed, names)
    return [name for name in found if fold(name) == start] or found


def spelt(typed: str, names: Iterable[str]) -> str | None:
    """The name that is typed in full, if one is."""
    return next((name for name in beginning(typed, names) if fold(name) == fold(typed)), None)


def with_word(typed: str, names: Iterable[str]) -> list[str]:
    """The names that have `typed` as a whole word, as Follower of Set has "set"."""
    word = fold(typed)
    if isinstance(names, NameTable):
        return list(names.by_word.get(word, ()))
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
    known = names if isinstance(names, NameTable) else list(names)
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
        hint = f"Choose from {listed(known, 'or')}." if len(known) > 1 else f"Choose {min(known)}."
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
