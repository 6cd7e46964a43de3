"""The pages that anyone can read: the front page and the rules."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import render
from django.utils.text import slugify

from maple_shade.rules.book import Rulebook
from maple_shade.rules.terms import Topic
from maple_shade.web.markup import as_html
from maple_shade.web.visitors import holds, not_found
from maple_shade.wording.amendments.pages import HOUSE, HOUSE_SUMMARY, house_page
from maple_shade.wording.blocks import Heading
from maple_shade.wording.kernel import named_pages, rule_pages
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


def _slug(name: str) -> str:
    return slugify(name, allow_unicode=True)


def _shelves(
    book: Rulebook, wanted: Callable[[Topic, list[str]], bool] = lambda topic, names: True
) -> list[dict[str, object]]:
    return [
        {"topic": group or topic, "pages": [{"slug": _slug(name), "name": name} for name in names]}
        for (topic, group), names in named_pages.contents(book).items()
        if wanted(topic, names)
    ]


def rules(request: HttpRequest) -> HttpResponse:
    context = {"topics": _topics(), "shelves": _shelves(house_rules.book())}
    return render(request, "maple/rules.html", context)


def rule(request: HttpRequest, slug: str) -> HttpResponse:
    book = house_rules.book()
    topic = next((one for one in rule_pages.written_topics() if slugify(one) == slug), None)
    named = named_pages.pages(book, lambda name: _slug(name) == slug)
    if topic:
        name, body = str(topic), as_html([*rule_pages.parts(book, topic), *named])
    elif slug == HOUSE:
        page = house_page(book, for_storyteller=holds(request, Role.STORYTELLER))
        name, body = "house rules", as_html([*page, *named])
    elif named and isinstance(heading := named[0], Heading):
        name, body = heading.text, as_html(named[1:])
    else:
        return not_found(request, "There is no rule by that name.")
    shelves = _shelves(book, lambda shelf, names: shelf is topic or slug in map(_slug, names))
    context = {"topics": _topics(), "slug": slug, "topic": name, "body": body, "shelves": shelves}
    return render(request, "maple/rule.html", context)
