"""The staff's notes on characters."""

from collections.abc import Sequence
from secrets import token_urlsafe

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from maple_shade.rules.names import whole_number
from maple_shade.rules.refusal import Refusal
from maple_shade.web.acting import act, act_once, keeping_drafts, line_from, unsent, written
from maple_shade.web.visitors import Visitor, for_storytellers
from maple_shade.wording.community.stamps import stamp_words
from maple_shade.world.models import Sheet
from maple_shade.world.secrets import notes

_PER_PAGE = 50


@for_storytellers
def index(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    problems: Sequence[str] = ()
    try:
        if name := line_from(request.GET, "name"):
            key = act(visitor, "+note (on the site)", lambda a: notes.subject_named(a, name).pk)
            return redirect("staff-notes-on", key)
    except Refusal as refusal:
        problems = refusal.reasons
    page = Paginator(notes.noted(), _PER_PAGE).get_page(request.GET.get("page"))
    noted = [(sheet, count, stamp_words(latest)) for sheet, count, latest in page]
    context = {"noted": noted, "page": page, "problems": problems}
    return render(request, "maple/secrets/notes.html", context, status=404 if problems else 200)


@keeping_drafts
@for_storytellers
def on_one(request: HttpRequest, visitor: Visitor, number: int) -> HttpResponse:
    problems: Sequence[str] = ()
    if not (sheet := Sheet.objects.filter(pk=number).first()):
        return unsent(request, "There is no such character.", 404, "Not found")
    if request.method == "POST":
        try:
            messages.success(request, _change(request.POST, visitor, sheet))
            return redirect(request.path)
        except Refusal as refusal:
            problems = refusal.reasons
    context = {
        "sheet": sheet,
        "notes": [
            (note, stamp_words(note.made), notes.may_remove(visitor, note))
            for note in notes.about(sheet)
        ],
        "problems": problems,
        "draft": request.POST.get("draft", ""),
        "ticket": token_urlsafe(12),
    }
    return render(request, "maple/secrets/notes_on.html", context, status=409 if problems else 200)


def _change(form: QueryDict, visitor: Visitor, sheet: Sheet) -> str:
    if "remove" in form:
        number = whole_number(line_from(form, "remove"), "A note's number", 1, notes.HIGHEST_NUMBER)
        return act_once(visitor, form, "+note/remove", lambda actor: notes.remove(actor, number))
    text, line = written(form, "draft"), f"+note {sheet.name}"
    return act_once(visitor, form, line, lambda actor: notes.add(actor.sheet, sheet, text))
