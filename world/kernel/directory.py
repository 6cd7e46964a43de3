"""Working out which characters a player has named, at a cost that no line can raise far."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q
from evennia.objects.objects import DefaultObject

from maple_shade.rules.name_finder import HOW_MANY, MOST_NAMES, Ids, Named, NameFinder, spans
from maple_shade.rules.names import LONGEST_FOLDED, fold, matching
from maple_shade.rules.phrases import quoted
from maple_shade.rules.refusal import Refusal
from maple_shade.world.kernel import sheets
from maple_shade.world.models import Placeholder, Sheet

_NEIGHBORS = 50
_MASKS_BEGIN = "sni"

type Groups = Mapping[str, Sequence[Sheet]]
"""Words that stand for several people in a list of names."""


@dataclass(frozen=True, slots=True)
class Addressee:
    """A character, with the name to answer with: a reply never links a sniper to their mask."""

    name: str
    sheet: Sheet

    @property
    def masked(self) -> bool:
        return self.name == self.sheet.mask


class Directory(NameFinder):
    """The characters that someone can name. It serves one line, and asks nothing twice.

    Given `groups`, a list may hold those, and `Thug*` for their members who begin so.
    """

    def __init__(
        self,
        asker: Sheet,
        room: DefaultObject | None,
        near: Mapping[str, Sheet],
        *,
        npcs_anywhere: bool,
        masks: bool,
        groups: Groups | None = None,
    ) -> None:
        ids = {name: sheet.pk for name, sheet in near.items()}
        super().__init__(
            ids, (asker.name, asker.pk), "character", "Check the name with look or who."
        )
        self._room, self._with_masks, self._groups = room, masks, groups
        self._by_staff = npcs_anywhere
        everyone = Sheet.objects.filter(retired=False)
        self._far = everyone if npcs_anywhere else everyone.filter(npc=False)
        self._fetched: dict[str, dict[str, int]] = {}

    def one(self, typed: str) -> Addressee:
        """A full name anywhere; else the start of one, with those in the room first."""
        name, sheet_id = self.find(typed)
        return Addressee(name, sheets.by_id(sheet_id))

    def several(self, typed: str) -> list[Addressee]:
        if len(found := self.find_all(typed)) > MOST_NAMES:
            raise Refusal(HOW_MANY)
        loaded = sheets.by_ids(sheet_id for _, sheet_id in found)
        return [Addressee(name, sheet) for (name, _), sheet in zip(found, loaded, strict=True)]

    def opening(self, words: Sequence[str]) -> dict[Addressee, int]:
        """Those whose full name the words begin with, and how many words each name takes."""
        keys = spans(words, 0)
        self._expect(keys)
        return {
            Addressee(name, sheets.by_id(sheet_id)): length
            for length, key in enumerate(keys, 1)
            for name, sheet_id in self._in_full(key).items()
        }

    def find(self, typed: str, suggest: bool = True) -> Named:
        if not fold(typed):
            raise Refusal("Name a character.")
        return super().find(typed, suggest)

    def _piece(self, typed: str, suggest: bool) -> list[Named]:
        if self._groups:
            members = dict.fromkeys(one for group in self._groups.values() for one in group)
            if group := _group(typed, members, self._groups):
                return group
            if fold(typed) in self._groups:
                raise Refusal(f"Nobody here fits {quoted(typed)}.")
        return super()._piece(typed, suggest)

    def _expect(self, keys: Iterable[str]) -> None:
        new = {key for key in keys if key not in self._fetched and key not in self._by_fold}
        self._fetched |= {key: {} for key in new}
        if wanted := [key for key in new if len(key) <= LONGEST_FOLDED]:
            found = self._far.filter(folded__in=wanted).values_list("folded", "name", "id")
            for folded, name, sheet_id in found:
                self._fetched[folded][name] = sheet_id

    def _in_full(self, key: str) -> Ids:
        if masked := self._masks_for(key).get(key):
            return {masked.mask: masked.pk}
        self._expect([key])
        return self._by_fold.get(key) or self._fetched[key]

    def _begun(self, start: str) -> Ids:
        masked = self._masks_for(start).values()
        masks = {sheet.mask: sheet for sheet in masked if sheet.room is self._room}
        if len(found := matching(start, masks)) == 1:
            return {found[0]: masks[found[0]].pk}
        return super()._begun(start) or self._begun_anywhere(start)

    def _begun_anywhere(self, start: str) -> Ids:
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
        """For a player, those here or in a fight: any other could be found by guessing names."""
        masked = Sheet.objects.filter(retired=False).exclude(mask="")
        if not self._by_staff:
            here = Placeholder.objects.filter(room_id=self._room.id if self._room else 0)
            masked = masked.filter(Q(fighting=True) | Q(pk__in=here.values("sheet_id")))
        return {fold(sheet.mask): sheet for sheet in masked}

    @cached_property
    def _index(self) -> list[tuple[str, str, int]]:
        # Sorted here, since each database has an alphabet of its own.
        return sorted(self._far.values_list("folded", "name", "id"))


class Lineup(NameFinder):
    """A closed set of characters, such as a fight's, known by the names that the room sees.

    Those `unmasked` answer to their own names too. In a list, `Thug*` stands for all that begin so,
    and each of the `groups` for its members.
    """

    def __init__(
        self,
        asker: Sheet,
        people: Sequence[Sheet],
        noun: str,
        hint: str = "",
        *,
        unmasked: Collection[Sheet] = (),
        unlisted: Ids | None = None,
        groups: Groups | None = None,
    ) -> None:
        near = {sheet.shown_name: sheet.pk for sheet in people}
        near |= {sheet.name: sheet.pk for sheet in people if sheet in unmasked}
        me = (asker.name, asker.pk) if asker in people else None
        super().__init__(near, me, noun, hint, unlisted)
        self._people, self._groups = {sheet.pk: sheet for sheet in people}, groups or {}

    def one(self, typed: str) -> Sheet:
        return self._people[self.find(typed)[1]]

    def several(self, typed: str) -> list[Sheet]:
        return list(dict.fromkeys(self._people[key] for _, key in self.find_all(typed)))

    def _piece(self, typed: str, suggest: bool) -> list[Named]:
        return _group(typed, self._people.values(), self._groups) or super()._piece(typed, suggest)


def _group(typed: str, people: Iterable[Sheet], groups: Groups) -> list[Named]:
    """Empty if it is to be read as a name."""
    group = groups.get(fold(typed), ())
    if typed.endswith("*"):
        start = fold(typed.rstrip("*"))
        group = [one for one in people if fold(one.shown_name).startswith(start)]
        # "Wolf*" is the pack of Wolf 1 and Wolf 2, and not a player called Wolfe.
        if any(fold(one.shown_name).removeprefix(f"{start} ").isdigit() for one in group):
            group = [one for one in group if f"{fold(one.shown_name)} ".startswith(f"{start} ")]
        if not group:
            raise Refusal(f"Nobody's name fits {quoted(typed)}.")
    return [(one.shown_name, one.pk) for one in group]
