"""Finding traits without going through them all, since a game may have thousands."""

import re
from collections import defaultdict
from collections.abc import Iterable

from maple_shade.rules.names import NameTable, fold, with_word
from maple_shade.rules.tables import Trait

_BEFORE_A_HYPHEN = re.compile(r"(?<!\w)(\w*)-")


class TraitIndex:
    def __init__(self, traits: NameTable[Trait]) -> None:
        self._traits = traits
        self._hyphenated: dict[str, list[str]] = defaultdict(list)
        self._by_kind: dict[str, list[str]] = defaultdict(list)
        for name, trait in traits.items():
            self._by_kind[trait.kind].append(name)
            if word := _BEFORE_A_HYPHEN.search(name.lower()):
                self._hyphenated[word[1]].append(name)
        self.short_forms = {trait.short: name for name, trait in traits.items() if trait.short}
        self.innate = [name for name, trait in traits.items() if trait.start]
        """Those that everyone has, with nothing on their sheet."""

    def hyphenated_in(self, text: str) -> list[str]:
        """The names with a hyphen that this text may hold."""
        words = set(_BEFORE_A_HYPHEN.findall(text.lower()))
        return self._traits.in_order(
            name for word in words for name in self._hyphenated.get(word, ())
        )

    def powers_ending(self, typed: str) -> list[str]:
        """Those named "<something> of <typed>", which players call by that last part."""
        endings = (f" of {fold(typed)}", f" of the {fold(typed)}")
        alike = with_word(fold(typed).rpartition(" ")[2], self._traits)
        return [
            name
            for name in alike
            if self._traits[name].kind == "power" and fold(name).endswith(endings)
        ]

    def of_kinds(self, kinds: Iterable[str]) -> list[Trait]:
        names = (name for kind in kinds for name in self._by_kind.get(kind, ()))
        return [self._traits[name] for name in self._traits.in_order(names)]
