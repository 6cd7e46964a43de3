"""Where a storyteller reads the sheets that wait, and rules on them."""

from collections.abc import Sequence
from secrets import token_urlsafe

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from maple_shade.rules.chargen import spending_of
from maple_shade.rules.refusal import Refusal
from maple_shade.web.acting import act, form_digest, keeping_drafts, unsent
from maple_shade.web.markup import as_html
from maple_shade.web.visitors import Visitor, for_storytellers
from maple_shade.wording.creation import builder, chargen
from maple_shade.wording.creation.backgrounds import length
from maple_shade.wording.kernel import sheets as sheet_wording
from maple_shade.wording.player_text import LONGEST_LINE, retyped, spoken
from maple_shade.world.creation import approval, review, rulings
from maple_shade.world.creation.backgrounds import background_of
from maple_shade.world.kernel import clock, sheets
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.models import SentForm, Sheet

_NOT_WAITING = "That sheet is not waiting. It may have been withdrawn, or ruled on already."
_LINES = {"approve": "+approve", "force": "+approve/force", "reject": "+reject"}


@for_storytellers
def queue(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    waiting = [
        (sheet, length(background_of(sheet)), spending_of(sheet.character).problems)
        for sheet in approval.waiting()
    ]
    return render(request, "maple/approvals.html", {"waiting": waiting})


@keeping_drafts
@for_storytellers
def one(request: HttpRequest, visitor: Visitor, number: int) -> HttpResponse:
    refusals: Sequence[str] = ()
    if request.method == "POST":
        try:
            messages.success(request, _rule(request, visitor, number))
            return redirect("approvals")
        except Refusal as refusal:
            refusals = refusal.reasons
    if not (sheet := approval.waiting().filter(pk=number).first()):
        return unsent(request, _NOT_WAITING, 404, "Not waiting")
    who, background = sheet.character, background_of(sheet)
    spending = spending_of(who)
    context = {
        "sheet": sheet,
        "problems": refusals,
        "changes": as_html(chargen.changes(sheet.name, review.unseen_changes(visitor, sheet))),
        "body": as_html(sheet_wording.sheet(who, "submitted", clock.state().reached)),
        "background": background,
        "spending": spending,
        "freebies": builder.freebies(spending),
        "seen": review.fingerprint(who, background),
        "ticket": token_urlsafe(12),
        "draft": request.POST.get("draft", ""),
    }
    return render(request, "maple/approval.html", context, status=409 if refusals else 200)


def _rule(request: HttpRequest, visitor: Visitor, number: int) -> str:
    """Returns what to tell them."""
    verb, seen, typed = (request.POST.get(name, "") for name in ("do", "seen", "draft"))
    if verb not in _LINES:
        raise Refusal("The form did not say what to do.")
    why = spoken(retyped(typed)).strip()
    if verb == "reject" and not why:
        raise Refusal("Say why it is sent back, so that its player knows what to change.")
    if verb == "reject" and len(why) > LONGEST_LINE:
        raise Refusal(f"A reason can be at most {LONGEST_LINE:,} characters, not {len(why):,}.")
    if not (name := Sheet.objects.filter(pk=number).values_list("name", flat=True).first()):
        raise Refusal(_NOT_WAITING)
    digest = form_digest(visitor, request.POST, (number, verb, seen, why))

    def unless_done(actor: Actor) -> None:
        if not SentForm.objects.get_or_create(digest=digest)[1]:
            return
        if not approval.waiting().filter(pk=number).exists():
            raise Refusal(_NOT_WAITING)
        sheet = sheets.by_id(number)
        if verb == "reject":
            rulings.send_back(actor, sheet, why)
        elif seen == review.fingerprint(sheet.character, background_of(sheet)):
            rulings.approve(actor, sheet, force=verb == "force")
        else:
            raise Refusal("It is not approved: it changed while you read. Here it is as it is now.")

    act(visitor, f"{_LINES[verb]} {name} (on the site)", unless_done)
    return f"{name}'s sheet is {'sent back' if verb == 'reject' else 'approved'}."
