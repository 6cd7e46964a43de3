"""The character builder: one's own sheet, until it is approved."""

from secrets import token_urlsafe

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from maple_shade.rules import offers
from maple_shade.rules.chargen import spending_of
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.traits import LONGEST_LABEL
from maple_shade.web import builder_fields, builder_page
from maple_shade.web.acting import keeping_drafts, unsent
from maple_shade.web.builder_fields import DRAFT, Sent
from maple_shade.web.builder_saving import Saved, save
from maple_shade.web.visitors import Visitor, personal
from maple_shade.wording.creation import builder as wording
from maple_shade.world.creation import approval, backgrounds, review
from maple_shade.world.models import Sheet


@keeping_drafts
@personal
def page(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    if request.method != "POST":
        return _drawn(request, visitor.sheet, Saved())
    form = request.POST.dict()
    sent: Sent = {name: str(value) for name, value in form.items()}
    if sent.get("sheet") != str(visitor.sheet.pk):
        why = f"That form is not for {visitor.sheet.name}, whom you are playing now."
        return unsent(request, why, 409)
    try:
        saved = save(visitor, sent)
    except Refusal as refusal:
        if not Sheet.objects.get(pk=visitor.sheet.pk).approved:
            # Not drawn afresh, which would put the saved values in place of theirs.
            return unsent(request, f"{refusal} To try again, go back.", 400)
        saved = Saved(kept=sent)
    return _drawn(request, Sheet.objects.get(pk=visitor.sheet.pk), saved)


def _drawn(request: HttpRequest, sheet: Sheet, saved: Saved) -> HttpResponse:
    who, background = sheet.character, backgrounds.background_of(sheet)
    draft = saved.kept.get(DRAFT, background)
    if sheet.approved:
        lost = "" if draft.split() == background.split() else draft
        return render(request, "maple/builder/locked.html", {"sheet": sheet, "draft": lost})
    offered, spending, asked = offers.groups(who), spending_of(who), saved.asked
    # A clash lasts until they choose, whatever else they save meanwhile.
    base = asked.background.was if saved.clash and asked and asked.background else background
    touched = [*asked.values, *dict(asked.written_in)] if asked else []
    context = {
        **builder_page.parts(who, offered, spending, saved.kept),
        "sheet": sheet,
        "saved": saved,
        "standing": wording.standing(spending, touched),
        "sent_back": approval.why_sent_back(sheet),
        "background": background,
        "draft": draft,
        "longest": f"{backgrounds.LONGEST:,}",
        "longest_label": LONGEST_LABEL,
        "drawn": builder_fields.as_drawn(who, offered, base),
        "seen": review.fingerprint(who, background),
        "ticket": token_urlsafe(12),
    }
    return render(request, "maple/builder/page.html", context)
