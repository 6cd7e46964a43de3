"""Requests: a player's own, and the storytellers' queue. Each form does what +jobs does."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from secrets import token_urlsafe

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from maple_shade.rules.names import pick
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.requests import read_words
from maple_shade.web.acting import act, act_once, keeping_drafts, unsent, written
from maple_shade.web.markup import as_html
from maple_shade.web.visitors import Visitor, personal
from maple_shade.wording.community.stamps import day_words
from maple_shade.wording.player_text import plain
from maple_shade.world import creation
from maple_shade.world.community import request_reading, requests, staff
from maple_shade.world.kernel import outage
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models.community import Request

_PER_PAGE = 25
_NO_SUCH = "You have no request with that number."

type _Sent = Mapping[str, str]


def _visible(actor: Actor) -> QuerySet[Request]:
    return request_reading.visible(actor, actor.is_storyteller)


def _filtered(visitor: Visitor, asked: _Sent) -> QuerySet[Request]:
    as_staff, words = visitor.is_storyteller, read_words(plain(asked.get("q", "")))
    found = requests.with_words(_visible(visitor), words, as_staff)
    if category := plain(asked.get("category", "")):
        found = found.filter(kind=pick(category, requests.kinds(), "category"))
    if as_staff and (owner := asked.get("owner")):
        found = found.filter(assignee=visitor.sheet if owner == "me" else None)
    if status := asked.get("status"):
        found = found.filter(closed=status == "closed")
    return found.order_by("closed", "-id")


@personal
def index(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    problems: Sequence[str] = ()
    try:
        found = _filtered(visitor, request.GET.dict())
    except Refusal as refusal:
        found, problems = Request.objects.none().order_by("id"), refusal.reasons
    page = Paginator(found, _PER_PAGE).get_page(request.GET.get("page"))
    listed = Request.objects.filter(pk__in=[one.pk for one in page])
    unread = set(requests.unread(listed, visitor.sheet, visitor.is_storyteller))
    context = {
        "page": page,
        "rows": [(one, day_words(one.made), one in unread) for one in page],
        "categories": requests.kinds(),
        "problems": problems,
    }
    return render(request, "maple/requests.html", context, status=400 if problems else 200)


@keeping_drafts
@personal
def new(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    problems: Sequence[str] = ()
    if request.method == "POST":
        try:
            work = partial(_open, sent=request.POST.dict())
            messages.success(request, act_once(visitor, request.POST, "+request", work))
            return redirect("requests")
        except Refusal as refusal:
            problems = refusal.reasons
    context = {"categories": requests.categories(), "problems": problems, **_form(request)}
    return render(request, "maple/request_new.html", context, status=400 if problems else 200)


def _form(request: HttpRequest) -> dict[str, object]:
    return {"ticket": token_urlsafe(12), "sent": request.POST}


def _open(actor: Actor, sent: _Sent) -> str:
    title, text = plain(written(sent, "title")), written(sent, "draft")
    if not (title and text):
        raise Refusal("A request needs a title, and some text.")
    kind = pick(plain(sent.get("category", "general")), requests.categories(), "category")
    number = requests.open_request(actor.sheet, title, text, kind).pk
    return f"Request {number} is with the storytellers."


@keeping_drafts
@personal
def one(request: HttpRequest, visitor: Visitor, number: int) -> HttpResponse:
    problems: Sequence[str] = ()
    # The same page whether it is someone else's or was never made.
    if not (found := _visible(visitor).filter(pk=number).first()):
        return unsent(request, _NO_SUCH, 404, "No such request")
    if request.method == "POST":
        try:
            messages.success(request, _answer(visitor, number, request.POST))
            return redirect("request", number)
        except Refusal as refusal:
            problems = refusal.reasons
    as_staff = visitor.is_storyteller
    context = {
        "asked": found,
        "facts": as_html([request_reading.facts(found)]),
        "steps": list(request_reading.history(found, as_staff)),
        "owners": _owners(found) if as_staff else {},
        "categories": requests.categories() if found.kind not in requests.OWN_KINDS else {},
        "problems": problems,
        **_form(request),
    }
    news = requests.unread(Request.objects.filter(pk=number), visitor.sheet, as_staff)
    if news.exists() and not outage.current:
        with suppress(Refusal):
            act(visitor, "reads", lambda actor: requests.mark_read(found, actor.sheet))
    return render(request, "maple/request.html", context, status=400 if problems else 200)


def _owners(found: Request) -> list[str]:
    able = staff.holding(Role.ADMIN if found.admins_only else Role.STORYTELLER)
    return [sheet.name for sheet in able]


def _comment(actor: Actor, found: Request, sent: _Sent) -> None:
    if not (text := written(sent, "draft")):
        raise Refusal("There is nothing to send.")
    requests.comment(found, actor.sheet, text, staff_only=sent["do"] == "note")


def _close(actor: Actor, found: Request, sent: _Sent) -> None:
    requests.close(found, actor.sheet, text := written(sent, "draft"))
    creation.request_closed(found, actor.sheet, text)


def _reopen(actor: Actor, found: Request, sent: _Sent) -> None:
    requests.reopen(found, actor.sheet, written(sent, "draft"))
    creation.request_reopened(found, actor.sheet)


def _assign(actor: Actor, found: Request, sent: _Sent) -> None:
    name = plain(sent.get("owner", ""))
    requests.assign(found, actor.sheet, actor.find(name) if name else None)


def _refile(actor: Actor, found: Request, sent: _Sent) -> None:
    kind = pick(plain(sent.get("category", "")), requests.categories(), "category")
    requests.refile(found, actor.sheet, kind)


_ANSWERS = {
    "comment": (_comment, Role.PLAYER, "Your comment is added."),
    "close": (_close, Role.PLAYER, "It is closed."),
    "reopen": (_reopen, Role.PLAYER, "It is open again."),
    "note": (_comment, Role.STORYTELLER, "Your note is added, for the staff only."),
    "assign": (_assign, Role.STORYTELLER, "Its owner is changed."),
    "category": (_refile, Role.STORYTELLER, "Its category is changed."),
}


def _answer(visitor: Visitor, number: int, form: QueryDict) -> str:
    """Returns what to tell them."""
    sent = {name: str(form[name]) for name in form}
    if (verb := sent.get("do", "")) not in _ANSWERS:
        raise Refusal("The form did not say what to do.")
    do, role, done = _ANSWERS[verb]

    def work(actor: Actor) -> str:
        actor.must_be(role, "do that to a request")
        if not (found := _visible(actor).filter(pk=number).first()):
            raise Refusal(_NO_SUCH)
        do(actor, found, sent)
        return done

    return act_once(visitor, form, f"+jobs/{verb} {number}", work)
