"""Working out which characters a player has named, at a cost that no line can raise far."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from evennia.objects.objects import DefaultObject

from maple_shade.rules.names import LONGEST_FOLDED, choose, fold, matching
from maple_shade.rules.phrases import counted, listed, quoted
from maple_shade.rules.refusal import Refusal
from maple_shade.world.kernel import sheets
from maple_shade.world.models import Sheet

MOST_NAMES = 100
_MOST_WORDS = 4 * MOST_NAMES
_MOST_WORDS_IN_A_NAME = 4
"""Of one that stands among others with no commas between them."""
_MOST_EXPLAINED = 5
_NEIGHBORS = 50
_ONESELF = ("me", "self", "myself")
_MASKS_BEGIN = "sni"
_HOW_MANY = f"Name from 1 to {MOST_NAMES} characters, with commas between them."

type _Ids = Mapping[str, int]
"""Sheets' ids, by name. A sheet is slow to load, so only those that are meant are loaded."""
type _Named = tuple[str, int]


@dataclass(frozen=True, slots=True)
class Addressee:
    """A character, with the name to answer with: a reply never links a sniper to their mask."""

    name: str
    sheet: Sheet

    @property
    def masked(self) -> bool:
        return self.name == self.sheet.mask


class Directory:
    """The characters that someone can name. It serves one line, and asks nothing twice."""

    def __init__(
        self,
        asker: Sheet,
        room: DefaultObject | None,
        near: Mapping[str, Sheet],
        *,
        npcs_anywhere: bool,
        masks: bool,
    ) -> None:
        self._asker, self._room, self._near, self._with_masks = asker, room, near, masks
        everyone = Sheet.objects.filter(retired=False)
        self._far = everyone if npcs_anywhere else everyone.filter(npc=False)
        self._fetched: dict[str, dict[str, int]] = {}
        self._near_by_fold: dict[str, dict[str, int]] = {}
        for name, sheet in near.items():
            self._near_by_fold.setdefault(fold(name), {})[name] = sheet.pk

    def one(self, typed: str) -> Addressee:
        """A full name anywhere; else the start of one, with those in the room first."""
        name, sheet_id = self._one(typed)
        return Addressee(name, sheets.by_id(sheet_id))

    def several(self, typed: str) -> list[Addressee]:
        """From names with commas, quotes or only spaces between them."""
        pieces = [piece.strip() for piece in typed.replace('"', ",").split(",") if piece.strip()]
        if not 0 < len(pieces) <= MOST_NAMES or len(typed.split()) > _MOST_WORDS:
            raise Refusal(_HOW_MANY)
        self._fetch(map(fold, pieces))
        spaced = [piece.split() for piece in pieces if not self._in_full(fold(piece))]
        self._fetch(
            key for words in spaced for at in range(len(words)) for key in _spans(words, at)
        )
        found, problems = list[_Named](), list[str]()
        for piece in dict.fromkeys(pieces):
            try:
                found += self._piece(piece, suggest=len(problems) < _MOST_EXPLAINED)
            except Refusal as refusal:
                problems.append(str(refusal))
        if unexplained := problems[_MOST_EXPLAINED:]:
            more = f"The game cannot place {counted(len(unexplained), 'more name')} either."
            raise Refusal(*problems[:_MOST_EXPLAINED], more)
        if problems:
            raise Refusal(*problems)
        if len(found := list(dict.fromkeys(found))) > MOST_NAMES:
            raise Refusal(_HOW_MANY)
        loaded = sheets.by_ids(sheet_id for _, sheet_id in found)
        return [Addressee(name, sheet) for (name, _), sheet in zip(found, loaded, strict=True)]

    def opening(self, words: Sequence[str]) -> dict[Addressee, int]:
        """Those whose full name the words begin with, and how many words each name takes."""
        keys = _spans(words, 0)
        self._fetch(keys)
        return {
            Addressee(name, sheets.by_id(sheet_id)): length
            for length, key in enumerate(keys, 1)
            for name, sheet_id in self._in_full(key).items()
        }

    def _one(self, typed: str, suggest: bool = True) -> _Named:
        start = fold(typed)
        if start in _ONESELF:
            return self._asker.name, self._asker.pk
        if not start:
            raise Refusal("Name a character.")
        named = self._in_full(start) or self._begun_here(start) or self._begun_anywhere(start)
        if typed in named:
            return typed, named[typed]
        known = named or (self._like(start) if suggest else ())
        name = choose(typed, known, "character", "Check the name with look or who.")
        return name, named[name]

    def _piece(self, typed: str, suggest: bool) -> list[_Named]:
        """One name, or several. Each of several must be in full, or a slip could reach anyone."""
        start, words = fold(typed), typed.split()
        if len(words) == 1 or self._in_full(start):
            return [self._one(typed, suggest)]
        readings = self._readings(words)
        begun = self._begun_here(start) or self._begun_anywhere(start)
        if len(readings) == 1 and not begun:
            return readings[0]
        if readings:
            ways = [listed(name for name, _ in reading) for reading in readings] + [*begun][:1]
            raise Refusal(
                f"{quoted(typed)} could be {', or else '.join(ways)}. "
                "Give each name in full, with commas between them."
            )
        strangers = [word for word in words if not self._in_full(fold(word))]
        if not begun and 0 < len(strangers) < len(words) and suggest:
            meant, _ = self._one(strangers[0])
            raise Refusal(
                f"If {quoted(strangers[0])} is {meant}, give the name in full, "
                "or put commas between the names."
            )
        return [self._one(typed, suggest)]

    def _readings(self, words: Sequence[str]) -> list[list[_Named]]:
        """Up to two ways to read all of the words as full names."""
        onward: dict[int, list[list[_Named]]] = {len(words): [[]]}
        for at in reversed(range(len(words))):
            onward[at] = [
                [named, *rest]
                for length, key in enumerate(_spans(words, at), 1)
                for named in self._in_full(key).items()
                for rest in onward[at + length]
            ][:2]
        return onward[0]

    def _fetch(self, keys: Iterable[str]) -> None:
        new = {key for key in keys if key not in self._fetched and key not in self._near_by_fold}
        self._fetched |= {key: {} for key in new}
        if wanted := [key for key in new if len(key) <= LONGEST_FOLDED]:
            found = self._far.filter(folded__in=wanted).values_list("folded", "name", "id")
            for folded, name, sheet_id in found:
                self._fetched[folded][name] = sheet_id

    def _in_full(self, key: str) -> _Ids:
        if masked := self._masks_for(key).get(key):
            return {masked.mask: masked.pk}
        self._fetch([key])
        return self._near_by_fold.get(key) or self._fetched[key]

    def _begun_here(self, start: str) -> _Ids:
        masked = self._masks_for(start).values()
        masks = {sheet.mask: sheet for sheet in masked if sheet.room is self._room}
        if len(found := matching(start, masks)) == 1:
            return {found[0]: masks[found[0]].pk}
        return {name: self._near[name].pk for name in matching(start, self._near)}

    def _begun_anywhere(self, start: str) -> _Ids:
        at = bisect_left(self._index, (start,))
        following = self._index[at : at + _NEIGHBORS]
        return {name: key for folded, name, key in following if folded.startswith(start)}

    def _like(self, start: str) -> list[str]:
        """What a misspelling is compared with: those here, and its neighbors in the alphabet."""
        at = bisect_left(self._index, (start,))
        around = self._index[max(0, at - _NEIGHBORS) : at + _NEIGHBORS]
        return [*self._near, *(name for folded, name, _ in around if folded[:1] == start[0])]

    def _masks_for(self, start: str) -> Mapping[str, Sheet]:
        return self._masks if self._with_masks and start.startswith(_MASKS_BEGIN) else {}

    @cached_property
    def _masks(self) -> Mapping[str, Sheet]:
        masked = Sheet.objects.filter(retired=False).exclude(mask="")
        return {fold(sheet.mask): sheet for sheet in masked}

    @cached_property
    def _index(self) -> list[tuple[str, str, int]]:
        # Sorted here, since each database has an alphabet of its own.
        return sorted(self._far.values_list("folded", "name", "id"))


def _spans(words: Sequence[str], at: int) -> list[str]:
    """The first word from there on, the first two, and so on, each folded."""
    folded = map(fold, words[at : at + _MOST_WORDS_IN_A_NAME])
    return list(accumulate(folded, lambda span, word: f"{span} {word}"))
