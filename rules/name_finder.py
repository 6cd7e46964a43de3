"""The one way to tell which characters a name, or a list of names, stands for."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate

from maple_shade.rules.names import choose, fold, matching
from maple_shade.rules.phrases import counted, listed, quoted
from maple_shade.rules.refusal import Refusal, refuse_if_any

MOST_NAMES = 100
HOW_MANY = f"Name from 1 to {MOST_NAMES} characters, with commas between them."
_MOST_WORDS = 4 * MOST_NAMES
_MOST_WORDS_IN_A_NAME = 4
"""Of one that stands among others with no commas between them."""
_MOST_EXPLAINED = 5
_ONESELF = ("me", "self", "myself")

type Ids = Mapping[str, int]
"""Characters' ids, by name."""
type Named = tuple[str, int]


class NameFinder:
    """Finds characters among those who are `near`. A subclass may look further afield.

    An `unlisted` name counts only in full, and no refusal offers it.
    """

    def __init__(
        self, near: Ids, asker: Named | None, noun: str, hint: str = "", unlisted: Ids | None = None
    ) -> None:
        self._near, self._asker, self._noun, self._hint = near, asker, noun, hint
        self._by_fold: dict[str, dict[str, int]] = {}
        for name, key in {**near, **(unlisted or {})}.items():
            self._by_fold.setdefault(fold(name), {})[name] = key

    def is_full_name(self, typed: str) -> bool:
        return bool(self._in_full(fold(typed)))

    def find(self, typed: str, suggest: bool = True) -> Named:
        """By a full name, or else by the start of one."""
        start = fold(typed)
        if start in _ONESELF and self._asker:
            return self._asker
        named = self._in_full(start) or self._begun(start)
        if typed in named:
            return typed, named[typed]
        known = named or (self._like(start) if suggest else ())
        name = choose(typed, known, self._noun, self._hint)
        return name, named[name]

    def name_before(self, word: str, typed: str) -> tuple[str, str] | None:
        """The two parts of `<name> [<word> <rest>]`, by the longest name that is there in full."""
        readings = [(typed, ""), *reversed([*cuts(word, typed)])]
        return next((cut for cut in readings if self.is_full_name(cut[0])), None)

    def find_all(self, typed: str) -> list[Named]:
        """From names with commas, quotes or only spaces between them."""
        pieces = [piece.strip() for piece in typed.replace('"', ",").split(",") if piece.strip()]
        if not 0 < len(pieces) <= MOST_NAMES or len(typed.split()) > _MOST_WORDS:
            raise Refusal(HOW_MANY)
        self._expect(map(fold, pieces))
        spaced = [piece.split() for piece in pieces if not self.is_full_name(piece)]
        self._expect(
            key for words in spaced for at in range(len(words)) for key in spans(words, at)
        )
        found, problems = list[Named](), list[str]()
        for piece in dict.fromkeys(pieces):
            try:
                found += self._piece(piece, suggest=len(problems) < _MOST_EXPLAINED)
            except Refusal as refusal:
                problems.append(str(refusal))
        if unexplained := problems[_MOST_EXPLAINED:]:
            more = f"The game cannot place {counted(len(unexplained), 'more name')} either."
            problems[_MOST_EXPLAINED:] = [more]
        refuse_if_any(problems)
        return list(dict.fromkeys(found))

    def _piece(self, typed: str, suggest: bool) -> list[Named]:
        """One name, or several. Each of several must be in full, or a slip could reach anyone."""
        words = typed.split()
        if len(words) == 1 or self.is_full_name(typed):
            return [self.find(typed, suggest)]
        readings, begun = self._readings(words), self._begun(fold(typed))
        if len(readings) == 1 and not begun:
            return readings[0]
        if readings:
            ways = [listed(name for name, _ in reading) for reading in readings] + [*begun][:1]
            raise Refusal(
                f"{quoted(typed)} could be {', or else '.join(ways)}. "
                "Give each name in full, with commas between them."
            )
        strangers = [word for word in words if not self.is_full_name(word)]
        if not begun and 0 < len(strangers) < len(words) and suggest:
            meant, _ = self.find(strangers[0])
            raise Refusal(
                f"If {quoted(strangers[0])} is {meant}, give the name in full, "
                "or put commas between the names."
            )
        return [self.find(typed, suggest)]

    def _readings(self, words: Sequence[str]) -> list[list[Named]]:
        """Up to two ways to read all of the words as full names."""
        onward: dict[int, list[list[Named]]] = {len(words): [[]]}
        for at in reversed(range(len(words))):
            onward[at] = [
                [named, *rest]
                for length, key in enumerate(spans(words, at), 1)
                for named in self._meant_by(key)
                for rest in onward[at + length]
            ][:2]
        return onward[0]

    def _meant_by(self, key: str) -> Iterable[Named]:
        return [self._asker] if key in _ONESELF and self._asker else self._in_full(key).items()

    def _expect(self, keys: Iterable[str]) -> None:
        """A chance to fetch at once the folded names that are about to be asked for."""

    def _in_full(self, key: str) -> Ids:
        return self._by_fold.get(key, {})

    def _begun(self, start: str) -> Ids:
        return {name: self._near[name] for name in matching(start, self._near)}

    def _like(self, start: str) -> list[str]:
        """What a misspelling is compared with."""
        return list(self._near)


def cuts(word: str, typed: str) -> Iterator[tuple[str, str]]:
    """What comes before and after each use of a word, from the first to the last."""
    for found in re.finditer(rf"(?<![^ ]){word} ", typed, re.IGNORECASE):
        yield typed[: found.start()].strip(", "), typed[found.end() :]


def spans(words: Sequence[str], at: int) -> list[str]:
    """The first word from there on, the first two, and so on, each folded."""
    folded = map(fold, words[at : at + _MOST_WORDS_IN_A_NAME])
    return list(accumulate(folded, lambda span, word: f"{span} {word}"))
