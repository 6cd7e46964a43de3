"""The pages that anyone can read: the front page and the rules."""

from collections.abc import Callable, Sequence

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import render
from django.utils.text import slugify

from maple_shade.rules.book import Rulebook
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.terms import Topic
from maple_shade.syntax.scenes import read_search
from maple_shade.web.filters import given
from maple_shade.web.markup import anchor_of, as_html
from maple_shade.web.rule_links import page_linker, slug_of
from maple_shade.web.visitors import holds, not_found
from maple_shade.wording.amendments.pages import HOUSE, HOUSE_SUMMARY, house_page
from maple_shade.wording.blocks import Block, Heading
from maple_shade.wording.kernel import named_pages, rule_pages, rule_search
from maple_shade.wording.kernel.rule_pages import Paragraph
from maple_shade.world import house_rules
from maple_shade.world.kernel.roles import Role


def front(request: HttpRequest) -> HttpResponse:
    host, _ = split_domain_port(request.get_host())
    context = {"host": host, "port": settings.TELNET_PORTS[0]}
    if settings.MAPLE_TLS_CERTIFICATE:
        context["tls_port"] = settings.SSL_PORTS[0]
    return render(request, "maple/front.html", context)


def _topics() -> list[dict[str, str]]:
    written = [
        {"slug": slugify(topic), "name": topic.capitalize(), "summary": rule_pages.summary(topic)}
        for topic in rule_pages.written_topics()
    ]
    return [*written, {"slug": HOUSE, "name": "House rules", "summary": HOUSE_SUMMARY}]


def _shelves(
    book: Rulebook, wanted: Callable[[Topic, list[str]], bool] = lambda topic, names: True
) -> list[dict[str, object]]:
    return [
        {
            "topic": group or topic,
            "pages": [{"slug": slug_of(name), "name": name} for name in names],
        }
        for (topic, group), names in named_pages.contents(book).items()
        if wanted(topic, names)
    ]


def rules(request: HttpRequest) -> HttpResponse:
    book, typed = house_rules.book(), given(request, "q")
    context: dict[str, object] = {"topics": _topics(), "shelves": _shelves(book), "typed": typed}
    if typed:
        try:
            storyteller = holds(request, Role.STORYTELLER)
            found = rule_search.search(book, read_search(typed), for_storyteller=storyteller)
            context["found"] = [(slug_of(one.name), one) for one in found]
            context["nothing"] = rule_search.NO_RULE_FOUND
        except Refusal as refusal:
            context["problems"] = refusal.reasons
    return render(request, "maple/rules.html", context)


def rule(request: HttpRequest, slug: str) -> HttpResponse:
    book = house_rules.book()
    topic = next((one for one in rule_pages.written_topics() if slugify(one) == slug), None)
    named = named_pages.pages(book, lambda name: slug_of(name) == slug)
    parts: Sequence[Block | Paragraph]
    if topic:
        name, parts = str(topic), [*rule_pages.parts(book, topic), *named]
    elif slug == HOUSE:
        page = house_page(book, for_storyteller=holds(request, Role.STORYTELLER))
        name, parts = "house rules", [*page, *named]
    elif named and isinstance(heading := named[0], Heading):
        name, parts = heading.text, named[1:]
    else:
        return not_found(request, "There is no rule by that name.")
    shelves = _shelves(book, lambda shelf, names: shelf is topic or slug in map(slug_of, names))
    context = {
        "topics": _topics(),
        "slug": slug,
        "topic": name,
        "body": as_html(parts, page_linker(book, slug)),
        "sections": [(anchor_of(one.text), one.text) for one in parts if isinstance(one, Heading)],
        "shelves": shelves,
    }
    return render(request, "maple/rule.html", context)
