"""Finding traits without going through them all, since a game may have thousands."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import takewhile

from maple_shade.rules.names import fold
from maple_shade.rules.tables import Trait


class TraitIndex:
    def __init__(self, traits: Mapping[str, Trait]) -> None:
        self._traits = traits
        self._places = {name: place for place, name in enumerate(traits)}
        self._folded = sorted((fold(name), name) for name in traits)
        self._by_kind: dict[str, list[str]] = defaultdict(list)
        for name, trait in traits.items():
            self._by_kind[trait.kind].append(name)
        self.short_forms = {trait.short: name for name, trait in traits.items() if trait.short}
        self.hyphenated = [name for name in traits if "-" in name]
        self.innate = [name for name, trait in traits.items() if trait.start]
        """Those that everyone has, with nothing on their sheet."""

    def beginning(self, typed: str) -> list[str]:
        start = fold(typed)
        places = range(bisect_left(self._folded, (start,)), len(self._folded))
        following = map(self._folded.__getitem__, places)
        return [name for _, name in takewhile(lambda one: one[0].startswith(start), following)]

    def powers_ending(self, typed: str) -> list[str]:
        """Those named "<something> of <typed>", which players call by that last part."""
        endings = (f" of {fold(typed)}", f" of the {fold(typed)}")
        return [name for name in self._by_kind.get("power", ()) if fold(name).endswith(endings)]

    def in_order(self, names: Iterable[str]) -> list[str]:
        """As the table has them."""
        return sorted(names, key=self._places.__getitem__)

    def of_kinds(self, kinds: Iterable[str]) -> list[Trait]:
        names = (name for kind in kinds for name in self._by_kind.get(kind, ()))
        return [self._traits[name] for name in self.in_order(names)]
