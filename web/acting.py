"""Changing the game from the site. Views run in threads, and the game only on the reactor."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import wraps
from hashlib import sha256
from typing import Any, Concatenate

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views import csrf
from evennia.utils import logger
from twisted.internet import reactor
from twisted.internet.defer import Deferred
from twisted.internet.threads import blockingCallFromThread

from maple_shade.rules.refusal import OUR_FAULT, Refusal
from maple_shade.web.visitors import Visitor
from maple_shade.wording.player_text import LONGEST_LINE, plain, retyped, spoken
from maple_shade.world.kernel import durability, outage, schedule
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.models import SentForm
from maple_shade.world.models.sheets import existing, thing


def act[Result](visitor: Visitor, line: str, work: Callable[[Actor], Result]) -> Result:
    """As one action of their character's, as a command is. `line` is for the journal.

    Whatever goes wrong, nothing is changed and Refusal is raised.
    """

    if visitor.sheet.retired:
        raise Refusal(f"{visitor.sheet.name} is retired, and can only read.")

    def as_an_action() -> Result:
        try:
            with schedule.acting(existing(thing(visitor.sheet.body_id)), line) as actor:
                return work(replace(visitor, body=actor.body, sheet=actor.sheet))
        except Refusal:
            raise
        except Exception:
            logger.log_trace(f"{visitor.sheet.name} on the site")
            raise Refusal(OUR_FAULT) from None
        finally:
            outage.announce()

    if threading.current_thread() is threading.main_thread():
        return as_an_action()
    result: Result = blockingCallFromThread(reactor, _safely, as_an_action)  # type: ignore[no-untyped-call]
    return result


def _safely[Result](work: Callable[[], Result]) -> Deferred[Result]:
    """Its result, once what it stored is on the disk."""
    result, answer = work(), Deferred[Result]()
    durability.when_safe(lambda: answer.callback(result))
    return answer


def form_digest(visitor: Visitor, form: Mapping[str, object], *asked: object) -> str:
    """For a SentForm. It is the same when a second tap or a reload sends the same form again."""
    if not (ticket := form.get("ticket")):
        raise Refusal("The form was incomplete. Send it again.")
    return sha256(ascii((visitor.sheet.pk, ticket, *asked)).encode()).hexdigest()


def act_once(visitor: Visitor, form: QueryDict, line: str, work: Callable[[Actor], str]) -> str:
    """As act, however often the same form is sent. Returns what to tell them."""
    fields = sorted((name, value) for name, value in form.items() if name != "csrfmiddlewaretoken")
    digest = form_digest(visitor, form, line, fields)

    def unless_done(actor: Actor) -> str:
        fresh = SentForm.objects.get_or_create(digest=digest)[1]
        return work(actor) if fresh else "That was done already."

    return act(visitor, f"{line} (on the site)", unless_done)


def line_from(form: QueryDict, name: str) -> str:
    """A field, as a command would read it."""
    if len(typed := str(form.get(name, ""))) > LONGEST_LINE:
        raise Refusal(f"A field can hold at most {LONGEST_LINE:,} characters.")
    return plain(typed)


def written(form: Mapping[str, Any], name: str) -> str:
    """The prose in one of a form's boxes, within the limits of a line typed in the game."""
    # A browser sends each new line as two characters.
    if len(text := form.get(name, "").replace("\r\n", "\n")) > LONGEST_LINE:
        raise Refusal(f"That can be at most {LONGEST_LINE:,} characters long, not {len(text):,}.")
    return spoken(retyped(text)).strip()


def keeping_drafts[**P](
    view: Callable[Concatenate[HttpRequest, P], HttpResponse],
) -> Callable[Concatenate[HttpRequest, P], HttpResponse]:
    """Hand back what a signed-out visitor sent, which the way to the sign-in page would lose."""

    @wraps(view)
    def guarded(request: HttpRequest, /, *args: P.args, **options: P.kwargs) -> HttpResponse:
        if request.POST.get("draft") and not request.user.is_authenticated:
            return unsent(request, "You are signed out. Sign in, and send it again.", 403)
        return view(request, *args, **options)

    return guarded


def unsent(request: HttpRequest, why: str, status: int, title: str = "") -> HttpResponse:
    """For a form that could not be taken at all. It hands back what was written."""
    context = {"title": title, "why": why, "draft": request.POST.get("draft", "")}
    return render(request, "maple/unsent.html", context, status=status)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if not request.POST.get("draft"):
        return csrf.csrf_failure(request, reason)
    why = "The form is from before you last signed in, or from another site."
    return unsent(request, why, 403)
