"""Searching the rules: the written pages, those that rows have, and the house's changes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from maple_shade.rules.book import Rulebook
from maple_shade.wording.amendments.pages import HOUSE, house_page
from maple_shade.wording.blocks import Block, Fields, Table
from maple_shade.wording.kernel import named_pages, rule_pages
from maple_shade.wording.scenes.searching import Phrase, excerpt, words_in

_ENDING = re.compile(r"(?<=....)(?:ies|ing|ed|es|y|s)$")
NO_RULE_FOUND = "No page of the rules has all of those words."


@dataclass(frozen=True, slots=True)
class RuleFound:
    name: str
    """As +rule takes it."""
    excerpt: str


@dataclass(frozen=True, slots=True)
class _Passage:
    text: str
    words: str
    """Folded, with a space before and after each."""

    @classmethod
    def of(cls, text: str) -> "_Passage":
        return cls(text, f" {' '.join(words_in(text))} ")

    def holding(self, phrases: Sequence[Phrase]) -> list[Phrase]:
        def spelt(phrase: Phrase) -> str:
            return f" {' '.join(phrase.words)}{'' if phrase.open_ended else ' '}"

        return [phrase for phrase in phrases if spelt(phrase) in self.words]


type _Pages = dict[str, list[_Passage]]


def search(book: Rulebook, phrases: Sequence[Phrase], *, for_storyteller: bool) -> list[RuleFound]:
    """The pages that hold every phrase: first by their names, then by how closely and often."""
    phrases, ranked = [*map(_stemmed, phrases)], []
    for name, passages in (_pages(book) | _house(book, for_storyteller)).items():
        title, *held = [passage.holding(phrases) for passage in passages]
        if all(phrase in title or any(phrase in some for some in held) for phrase in phrases):
            most, best = max(zip(held, passages[1:], strict=True), key=lambda pair: len(pair[0]))
            rank = (-len(title), -len(most), -sum(map(len, held)))
            ranked.append((rank, RuleFound(name, excerpt(best.text, most or phrases))))
    return [found for _, found in sorted(ranked, key=lambda pair: pair[0])]


def _stemmed(phrase: Phrase) -> Phrase:
    """So that "penalties" finds "penalty", and "dodging" finds "dodge"."""
    *others, last = phrase.words
    stem = _ENDING.sub("", last) if phrase.open_ended else last
    return Phrase([*others, stem], phrase.open_ended)


@lru_cache(maxsize=1)
def _pages(book: Rulebook) -> _Pages:
    """Each begins with its name. Those that share a name are one page, as +rule shows them."""
    found: _Pages = {}
    spelling: dict[str, str] = {}
    written = ((str(topic), rule_pages.page(book, topic)) for topic in rule_pages.written_topics())
    named = (
        (name, shelf.page(book, name))
        for shelf in named_pages.SHELVES
        for name in shelf.names(book)
    )
    for name, blocks in (*written, *named):
        heading, *rest = map(_Passage.of, _texts(blocks))
        title = _Passage.of(f"{name} {heading.text}")
        found.setdefault(spelling.setdefault(name.casefold(), name), [title]).extend(rest)
    return found


@lru_cache(maxsize=2)
def _house(book: Rulebook, for_storyteller: bool) -> _Pages:
    page = house_page(book, for_storyteller=for_storyteller)
    return {HOUSE: [*map(_Passage.of, ["house rules", *_texts(page)])]}


def _texts(blocks: Iterable[Block]) -> Iterator[str]:
    for block in blocks:
        if isinstance(block, Table | Fields):
            yield from (
                f"{row[0]}: {', '.join(filter(None, row[1:]))}"
                for row in block.rows
                if any(row[1:])
            )
        elif text := block if isinstance(block, str) else block.text:
            yield text
