"""The secrets that one's character knows. No address or form holds a secret's id."""

from collections.abc import Sequence
from contextlib import suppress
from secrets import token_urlsafe

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from maple_shade.rules.durations import date_words
from maple_shade.rules.phrases import quoted
from maple_shade.rules.refusal import Refusal
from maple_shade.web.acting import act, act_once, line_from
from maple_shade.web.visitors import Visitor, personal
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.secrets import knowing

_PER_PAGE = 25


@personal
def own(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    problems: Sequence[str] = ()
    if request.method == "POST":
        try:
            messages.success(request, _share(request, visitor))
            return redirect(request.get_full_path())
        except Refusal as refusal:
            problems = refusal.reasons
    words = request.GET.get("q", "")
    known = [one for one in knowing.known_by(visitor.sheet) if knowing.mentions(one.secret, words)]
    page = Paginator(known, _PER_PAGE).get_page(request.GET.get("page"))
    if unread := [one for one in page if not one.read]:
        # They can still read while nothing can be stored.
        with suppress(Refusal):
            act(visitor, "+secrets (on the site)", lambda _: knowing.mark_read(unread))
    context = {
        "name": visitor.sheet.name,
        "known": [(one, date_words(one.learnt_at)) for one in page],
        "page": page,
        "words": words,
        "problems": problems,
        "sent": request.POST,
        "ticket": token_urlsafe(12),
    }
    return render(request, "maple/secrets/own.html", context, status=409 if problems else 200)


def _share(request: HttpRequest, visitor: Visitor) -> str:
    title, names = line_from(request.POST, "title"), line_from(request.POST, "names")

    def share(actor: Actor) -> str:
        if not (knowledge := knowing.known_by(actor.sheet).filter(secret__title=title).first()):
            raise Refusal(f"You know no secret {quoted(title)}.")
        return knowing.share(actor, knowledge.secret, actor.find_all(names))

    return act_once(visitor, request.POST, f"+secrets/share {title}={names}", share)
