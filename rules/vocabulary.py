"""The names that a phrase may use, and using up a phrase's words."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property, lru_cache

from maple_shade.rules.effects import RollKind
from maple_shade.rules.names import fold, matching, nearest
from maple_shade.rules.phrases import quoted
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.tables import ABILITIES, UNROLLED, Trait

NAMED_ROLLS = tuple(RollKind)[: tuple(RollKind).index(RollKind.BULLET_DODGE)]
LONGEST_PHRASE = 200
_CHANGEABLE = ("attribute", "power", "core", *ABILITIES)
_JOINTS = ("per", "to", "or", "in", "at", "if", "against", "is")
_PLURALS = {"die": "dice", "werewolf": "werewolves"}


def _stem(word: str) -> str:
    """Only a key, under which a word's singular and plural are both found."""
    return next((one for one, many in _PLURALS.items() if many == word), word).rstrip("es")


class Names[Name: str]:
    """Indexed by first word, since a game can have thousands, and a phrase for each."""

    def __init__(self, names: Iterable[Name]) -> None:
        self.all = list(dict.fromkeys(names))
        self._by_stem: dict[str, list[Name]] = defaultdict(list)
        for name in self.all:
            self._by_stem[_stem(fold(name).partition(" ")[0])].append(name)

    def beginning(self, word: str) -> list[Name]:
        return self._by_stem.get(_stem(word), [])


@dataclass(frozen=True)
class Vocabulary:
    """The names that one game's phrases may use."""

    traits: Mapping[str, Trait]
    forms: Collection[str] = ()
    tactics: Collection[str] = ()
    powers: Collection[str] = ()
    conditions: Collection[str] = ()
    visibilities: Collection[str] = ()
    terrains: Collection[str] = ()
    beings: Collection[str] = ()
    """Creatures, and kinds of entity."""
    usual_kinds: Mapping[str, str] = field(default_factory=dict)
    """A trait also counts as its built-in kind, so that the phrases which ship still read."""

    def _traits(self, fits: Callable[[str], bool]) -> Names[str]:
        return Names(
            name
            for name, trait in self.traits.items()
            if fits(trait.kind) or fits(self.usual_kinds.get(name, trait.kind))
        )

    @cached_property
    def changeable(self) -> Names[str]:
        return self._traits(lambda kind: kind in _CHANGEABLE)

    @cached_property
    def rolled(self) -> Names[str]:
        return self._traits(lambda kind: kind not in UNROLLED)

    @cached_property
    def pools(self) -> Names[str]:
        return self._traits(lambda kind: kind == "pool")

    @cached_property
    def rolls(self) -> Names[str]:
        return Names([*NAMED_ROLLS, *self.tactics, *self.powers, *self.rolled.all])


class WordsLeft:
    """A phrase, used up from the left."""

    def __init__(self, phrase: str) -> None:
        self.left = fold(phrase).replace(",", " , ").split()

    def take(self, wanted: str) -> bool:
        """Use these words up if they come next, in the singular or the plural."""
        *first, last = fold(wanted).split()
        words = self.left[: len(first) + 1]
        found = len(words) > len(first) and words[-1] in _forms(last) and words[:-1] == first
        if found:
            del self.left[: len(words)]
        return found

    def any_of[Name: str](self, *lists: Names[Name]) -> Name | None:
        """The longest name that comes next; of equals, our own word, then one spelt exactly."""
        rest = " ".join(self.left) + " "

        def fit(name: str) -> tuple[int, bool, bool]:
            exact = rest.startswith(f"{fold(name)} ")
            return -len(fold(name).split()), not isinstance(name, StrEnum), not exact

        likely = (name for names in lists for name in names.beginning(rest.partition(" ")[0]))
        return next((name for name in sorted(likely, key=fit) if self.take(name)), None)

    def one_of[Name: str](self, *lists: Names[Name], noun: str, hint: str) -> Name:
        if found := self.any_of(*lists):
            return found
        raise unknown(self.clause(), [name for names in lists for name in names.all], noun, hint)

    def clause(self) -> str:
        """Use up the words as far as the next that joins two parts."""
        taken = self.left[:1]
        del self.left[:1]
        while self.left and self.left[0] not in (*_JOINTS, ","):
            taken.append(self.left.pop(0))
        return " ".join(taken)


@lru_cache(maxsize=1024)
def _forms(word: str) -> tuple[str, ...]:
    plural = _PLURALS.get(word, f"{word}es" if word.endswith("s") else f"{word}s")
    return (word, plural, word.removesuffix("s")) if len(word) > 2 else (word,)


def same_word(one: str, other: str) -> bool:
    """In any letter case, singular or plural."""
    return fold(other) in _forms(fold(one)) or fold(one) in _forms(fold(other))


def unknown(typed: str, names: Collection[str], noun: str, hint: str) -> Refusal:
    if not typed:
        return Refusal(f"It ends before {noun}. {hint}")
    close = next(iter(matching(typed, names)), None) or nearest(typed, names)
    advice = f'Did you mean "{close}"?' if close else hint
    return Refusal(f"{quoted(typed)} is not {noun}. {advice}")


def refuse_if_overlong(phrase: str) -> None:
    if len(phrase) > LONGEST_PHRASE:
        raise Refusal(f"A phrase is at most {LONGEST_PHRASE} characters.")
