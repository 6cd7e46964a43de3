"""One's own sheet, ledger and rolls. No address names a character, so none reaches another's."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from maple_shade.rules.durations import date_words
from maple_shade.rules.money import dollars, signed_dollars
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.rolls import read_roll_number
from maple_shade.web.markup import as_html, explained
from maple_shade.web.visitors import Visitor, not_found, personal
from maple_shade.wording.blocks import Table
from maple_shade.wording.kernel import sheets
from maple_shade.wording.kernel.time import timer_list
from maple_shade.wording.money import gear
from maple_shade.wording.player_text import plain
from maple_shade.world.creation.backgrounds import background_of
from maple_shade.world.kernel import clock
from maple_shade.world.models import StoredRoll
from maple_shade.world.panel import timers
from maple_shade.world.rolls import throwing as stored_rolls

_PER_PAGE = 25


@personal
def sheet(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    # Reading the clock can write to it. This is never more than an IC minute behind.
    row, now = visitor.sheet, clock.state().reached
    who = row.character
    blocks = [
        *sheets.sheet(who, row.standing, now),
        *sheets.health_track(who, now),
        *(sheets.condition_list(who, now) if who.conditions else ()),
        *gear.carried(who),
        *timer_list(who.name, timers.timers_of(row), now),
    ]
    context = {"body": as_html(blocks), "background": background_of(row), "sheet": row}
    return render(request, "maple/sheet.html", context)


@personal
def ledger(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    lines = visitor.sheet.ledger.filter(void=False).order_by("-id")
    page = Paginator(lines, _PER_PAGE).get_page(request.GET.get("page"))
    rows = [(date_words(line.moment), signed_dollars(line.cents), line.reason) for line in page]
    context = {
        "name": visitor.sheet.name,
        "balance": dollars(visitor.sheet.balance),
        "body": as_html([Table(("When", "Amount", "For"), rows)] if rows else []),
        "page": page,
    }
    return render(request, "maple/ledger.html", context)


@personal
def rolls(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    if typed := plain(request.GET.get("number", "")):
        try:
            found = stored_rolls.numbered(visitor, *read_roll_number(typed))
        except Refusal as refusal:
            return not_found(request, str(refusal))
        return render(request, "maple/rolls.html", {"rolls": [explained(found)], "number": typed})
    # No secret ones: even their count would tell of a Danger Sense roll that failed.
    mine = StoredRoll.objects.filter(sheet=visitor.sheet, secret=False).order_by("-id")
    numbers = mine.values_list("number", flat=True)
    page = Paginator(numbers, _PER_PAGE).get_page(request.GET.get("page"))
    shown = [explained(stored_rolls.numbered(visitor, number)) for number in page]
    return render(request, "maple/rolls.html", {"rolls": shown, "page": page})
