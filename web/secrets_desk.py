"""Where a storyteller sees who knows what, and writes and tells secrets."""

from collections.abc import Sequence
from hashlib import sha256
from secrets import token_urlsafe

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from maple_shade.rules.durations import date_words
from maple_shade.rules.names import whole_number
from maple_shade.rules.refusal import Refusal
from maple_shade.web.acting import act_once, keeping_drafts, line_from, unsent, written
from maple_shade.web.visitors import Visitor, for_storytellers
from maple_shade.world import tactics
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.models import Secret, Sheet
from maple_shade.world.secrets import knowing, writing

_PER_PAGE = 50
_GONE = "There is no such secret. It may have been deleted."


@keeping_drafts
@for_storytellers
def index(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    problems: Sequence[str] = ()
    if request.method == "POST":
        try:
            messages.success(request, _write(request.POST, visitor))
            return redirect("secrets-desk")
        except Refusal as refusal:
            problems = refusal.reasons
    words, knower = request.GET.get("q", ""), request.GET.get("knower", "")
    every = list(writing.every())
    knowers = {one.sheet for secret in every for one in secret.known.all()}
    found = [
        secret
        for secret in every
        if knowing.mentions(secret, words)
        and (not knower or knower in (str(one.sheet_id) for one in secret.known.all()))
    ]
    page = Paginator(found, _PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "secrets": [(secret, _knowers(secret)) for secret in page],
        "page": page,
        "words": words,
        "knower": knower,
        "knowers": sorted(knowers, key=lambda sheet: sheet.folded),
        "problems": problems,
        "sent": request.POST,
        "ticket": token_urlsafe(12),
    }
    return render(request, "maple/secrets/desk.html", context, status=409 if problems else 200)


def _knowers(secret: Secret) -> list[tuple[object, str]]:
    return [(one, date_words(one.learnt_at)) for one in secret.known.all()]


def _write(form: QueryDict, visitor: Visitor) -> str:
    title, names, text = line_from(form, "title"), line_from(form, "names"), written(form, "draft")

    def write(actor: Actor) -> str:
        secret = writing.write(actor.sheet, title, text)
        told = knowing.tell(actor.sheet, secret, actor.find_all(names)) if names else ""
        return f"It is written. {told or 'Nobody knows it yet.'}"

    return act_once(visitor, form, f"+secret/add {title}", write)


@keeping_drafts
@for_storytellers
def one(request: HttpRequest, visitor: Visitor, number: int) -> HttpResponse:
    problems: Sequence[str] = ()
    if not (secret := writing.every().filter(pk=number).first()):
        return unsent(request, _GONE, 404, "Not found")
    if request.method == "POST":
        verb = line_from(request.POST, "do")
        try:
            line = f"+secret/{verb} {secret.title}"
            done = act_once(visitor, request.POST, line, lambda a: _change(a, number, request.POST))
            messages.success(request, done)
            return redirect("secrets-desk" if verb == "delete" else request.path)
        except Refusal as refusal:
            problems = refusal.reasons
    context = {
        "secret": secret,
        "written": date_words(secret.written_at),
        "knowers": _knowers(secret),
        "entities": [entity.sheet for entity in tactics.existing_entities()],
        "most_successes": writing.MOST_SUCCESSES,
        "seen": _fingerprint(secret),
        "problems": problems,
        "sent": request.POST,
        "ticket": token_urlsafe(12),
    }
    return render(request, "maple/secrets/one.html", context, status=409 if problems else 200)


def _fingerprint(secret: Secret) -> str:
    return sha256(ascii((secret.title, secret.text)).encode()).hexdigest()


def _change(actor: Actor, number: int, form: QueryDict) -> str:
    """Returns what to tell them."""
    if not (secret := Secret.fetch(number)):
        raise Refusal(_GONE)
    match form.get("do"):
        case "tell":
            return knowing.tell(actor.sheet, secret, actor.find_all(line_from(form, "names")))
        case "forget":
            return knowing.forget(secret, [_chosen(form)])
        case "attach":
            typed = line_from(form, "successes")
            successes = whole_number(typed, "The successes", 1, writing.MOST_SUCCESSES)
            return writing.attach(secret, _chosen(form), successes)
        case "detach":
            return writing.detach(secret, _chosen(form))
        case "edit":
            if form.get("seen") != _fingerprint(secret):
                raise Refusal("Someone changed it while you wrote. Read it, and save again.")
            writing.rename(secret, line_from(form, "title"))
            writing.rewrite(secret, written(form, "draft"))
            return "It is saved."
        case "delete":
            writing.delete(secret)
            return f"{secret.title} is deleted."
    raise Refusal("The form did not say what to do.")


def _chosen(form: QueryDict) -> Sheet:
    key = whole_number(line_from(form, "sheet"), "The form's choice", 1, 2**31 - 1)
    if sheet := Sheet.fetch(key):
        return sheet
    raise Refusal("There is no such character.")
