"""One's own sheet, ledger and rolls. No address names a character, so none reaches another's."""

from dataclasses import replace

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from maple_shade.rules.durations import date_words
from maple_shade.rules.money import dollars, signed_dollars
from maple_shade.rules.refusal import Refusal
from maple_shade.web import filters
from maple_shade.web.markup import as_html
from maple_shade.web.visitors import Visitor, personal
from maple_shade.wording.blocks import Block, Table
from maple_shade.wording.kernel import sheets
from maple_shade.wording.kernel.time import timer_list
from maple_shade.wording.money import gear
from maple_shade.wording.records.queries import StoredRollKind
from maple_shade.world import records
from maple_shade.world.creation.backgrounds import background_of
from maple_shade.world.kernel import clock
from maple_shade.world.models import Sheet, StoredRoll
from maple_shade.world.panel import timers

_PER_PAGE = 25


def sheet_blocks(row: Sheet) -> list[Block]:
    # Reading the clock can write to it. This is never more than an IC minute behind.
    now = clock.state().reached
    who = row.character
    return [
        *sheets.sheet(who, row.standing, now),
        *sheets.health_track(who, now),
        *(sheets.condition_list(who, now) if who.conditions else ()),
        *gear.carried(who),
        *timer_list(who.name, timers.timers_of(row), now),
    ]


@personal
def sheet(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    row = visitor.sheet
    context = {"body": as_html(sheet_blocks(row)), "background": background_of(row), "sheet": row}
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
    fields, number = (
        filters.filled_in(request, filters.OWN_FILTERS),
        filters.given(request, "number"),
    )
    kinds = [kind for kind in StoredRollKind if kind is not StoredRollKind.SECRET]
    context: dict[str, object] = {"fields": fields, "kinds": kinds, "number": number}
    try:
        if stored := filters.roll_named(visitor, number):
            context["rolls"] = [filters.dated(records.past_roll(visitor, stored))]
        else:
            query = replace(filters.query_of(fields, StoredRollKind), character="me")
            found = records.find_rolls(
                visitor, query, _PER_PAGE, _before(request, visitor), with_secret=False
            )
            context |= {
                "found": found,
                "rolls": [*map(filters.dated, found.items)],
                "narrowed": query.is_narrowed,
            }
    except Refusal as refusal:
        context["problems"] = refusal.reasons
        return render(request, "maple/rolls.html", context, status=404 if number else 400)
    return render(request, "maple/rolls.html", context)


def _before(request: HttpRequest, visitor: Visitor) -> StoredRoll | None:
    """An older release's links give a page's number instead."""
    page = filters.given(request, "page")
    if not (page.isdecimal() and len(page) < 8 and int(page) > 1):
        return filters.roll_named(visitor, filters.given(request, "before"))
    mine = StoredRoll.objects.filter(sheet=visitor.sheet, secret=False).order_by("-id")
    return mine[(int(page) - 1) * _PER_PAGE - 1 :].first()
