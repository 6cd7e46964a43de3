"""Links to the rules, from one of their pages to another and from a roll's terms."""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache

from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import slugify

from maple_shade.rules.book import Rulebook
from maple_shade.rules.terms import Topic
from maple_shade.wording.amendments.pages import HOUSE
from maple_shade.wording.kernel import named_pages, rule_pages

type Linker = Callable[[str], str]
"""From plain text to HTML."""

_EVERYDAY_WORDS = {
    *(Topic.DICE, Topic.TIME, Topic.TURNS, Topic.TRAITS, Topic.RESULTS, Topic.TOUCH, Topic.FORMS),
    *(Topic.EFFECTS, Topic.OPPONENTS, Topic.ATTACKS, Topic.DAMAGE, Topic.CREATURES, Topic.POWERS),
}
"""Too common to be links, unless a page cites them."""


def slug_of(name: str) -> str:
    return slugify(name, allow_unicode=True)


def _link(name: str, words: str) -> SafeString:
    return format_html('<a href="{}">{}</a>', reverse("rule", args=[slug_of(name)]), words)


def _linked(text: str, places: Iterable[tuple[int, int, str]]) -> SafeString:
    """Each place is a start, an end and a page's name."""
    parts, done = [], 0
    for start, end, name in places:
        parts += [escape(text[done:start]), _link(name, text[start:end])]
        done = end
    return mark_safe("".join([*parts, escape(text[done:])]))


def _any_of(names: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True)))


@cache
def _cited_topic() -> re.Pattern[str]:
    return re.compile(rf"(?<=\()(?:{_any_of(rule_pages.written_topics())})(?=\))")


def link_cited(text: str) -> SafeString:
    """The topic in brackets after each term of a roll."""
    return _linked(text, ((*found.span(), found[0]) for found in _cited_topic().finditer(text)))


@lru_cache(maxsize=1)
def _mentions(book: Rulebook) -> tuple[re.Pattern[str], frozenset[str]]:
    """What prose calls a page, and every name that a table's cell could be."""
    topics = rule_pages.written_topics()
    names = frozenset(name for name in [*topics, *named_pages.names(book), HOUSE] if slug_of(name))
    rare = {*topics, "danger sense", *book.creatures} - _EVERYDAY_WORDS - {"human"}
    pattern = rf"\+rule (?P<cited>{_any_of(names)})\b|(?<![\w+/-])(?:{_any_of(rare)})(?![\w/-])"
    return re.compile(pattern, re.IGNORECASE), names


def page_linker(book: Rulebook, own_slug: str) -> Linker:
    """For one page. It links every "+rule x", and the first mention of each other page."""
    (pattern, names), linked = _mentions(book), {own_slug}

    def places(text: str) -> Iterable[tuple[int, int, str]]:
        if text in names and slug_of(text) != own_slug:
            yield 0, len(text), text
            return
        for found in pattern.finditer(text):
            name = (found["cited"] or found[0]).lower().replace("danger sense", Topic.DANGERSENSE)
            if slug_of(name) and (found["cited"] or slug_of(name) not in linked):
                linked.add(slug_of(name))
                yield *found.span(), name

    return lambda text: _linked(text, places(text))
