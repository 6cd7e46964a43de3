"""A storyteller's records: what is waiting, the journal, and every roll."""

import re
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from evennia.objects.objects import DefaultRoom

from maple_shade.rules.phrases import listed
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.records import is_roll_number, read_entry_number, read_record
from maple_shade.syntax.rolls import read_roll_number
from maple_shade.web import filters
from maple_shade.web.markup import explained
from maple_shade.web.visitors import Visitor, for_storytellers
from maple_shade.wording.records.entries import ToldEntry
from maple_shade.wording.records.queries import EntryKind, StoredRollKind
from maple_shade.world import records, rolls
from maple_shade.world.kernel import journal as stored_journal
from maple_shade.world.models import Entry, Sheet
from maple_shade.world.scenes import SceneReader

_MOST_SUGGESTED = 300


def _suggestions() -> dict[str, object]:
    """Any other name can still be typed, or the start of one."""
    sheets = Sheet.objects.filter(retired=False).order_by("-id").values_list("name", flat=True)
    rooms = DefaultRoom.objects.all_family().values_list("db_key", flat=True)
    return {
        "characters": sorted(set(sheets[:_MOST_SUGGESTED])),
        "rooms": sorted(set(rooms[:_MOST_SUGGESTED])),
    }


@for_storytellers
def index(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    context = {"groups": records.errands_of(visitor).items(), **_suggestions()}
    return render(request, "maple/records/index.html", context)


def _listing(
    request: HttpRequest, template: str, form: dict[str, Any], search: Callable[[], dict[str, Any]]
) -> HttpResponse:
    context, status = {**form, **_suggestions(), "for_staff": True}, HTTPStatus.OK
    try:
        context |= search()
    except Refusal as refusal:
        context["problems"], status = refusal.reasons, HTTPStatus.BAD_REQUEST
    return render(request, template, context, status=status)


def _card(told: ToldEntry) -> dict[str, object]:
    thrown = [{**explained(one), "number": one.number.removeprefix("#")} for one in told.rolls]
    return {"told": told, "rolls": thrown}


@for_storytellers
def journal(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    fields, sought = filters.filled_in(request), filters.given(request, "q")
    if re.fullmatch(r"#?[0-9]+", sought):
        return redirect("journal-entry", read_entry_number(sought))
    if sought:
        fields["words"] = sought

    def search() -> dict[str, Any]:
        query = filters.query_of(fields, EntryKind)
        before, record = filters.given(request, "before"), filters.given(request, "record")
        found = records.find_entries(
            visitor,
            query,
            filters.PER_PAGE,
            read_entry_number(before) if before else None,
            read_record(record) if record else None,
        )
        return {
            "found": found,
            "cards": [*map(_card, found.items)],
            "scenes": records.scenes_there(visitor, query),
            "of_a_room": query.room and query.period.words,
        }

    form = {"fields": fields, "kinds": [*EntryKind]}
    return _listing(request, "maple/records/journal.html", form, search)


@for_storytellers
def entry(request: HttpRequest, visitor: Visitor, number: int) -> HttpResponse:
    stored = stored_journal.numbered(number)
    undoing = None
    if stored.undone:
        undoing = Entry.objects.filter(undoes=stored.continues or stored.pk).first()
    context = {
        "card": _card(records.told_whole(visitor, stored)),
        "entry": stored,
        "undoing": undoing,
    }
    return render(request, "maple/records/entry.html", context)


@for_storytellers
def every_roll(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    fields, sought = filters.filled_in(request), filters.given(request, "q")
    if sought and not is_roll_number(sought):
        fields["character"] = sought
    elif sought:
        number, secret = read_roll_number(sought)
        return redirect("roll", f"{'S' if secret else ''}{number}")

    def search() -> dict[str, Any]:
        query = filters.query_of(fields, StoredRollKind)
        before = filters.roll_named(visitor, filters.given(request, "before"))
        found = records.find_rolls(visitor, query, filters.PER_PAGE, before)
        return {"found": found, "rolls": [*map(filters.dated, found.items)]}

    form = {"fields": fields, "kinds": [*StoredRollKind]}
    return _listing(request, "maple/records/rolls.html", form, search)


@for_storytellers
def roll(request: HttpRequest, visitor: Visitor, label: str) -> HttpResponse:
    stored = rolls.stored_as(visitor, *read_roll_number(label))
    past = records.past_roll(visitor, stored)
    logged = SceneReader.of(visitor).lines().filter(rolls__roll=stored).select_related("scene")
    # A room stands among the witnesses for whoever comes into it later.
    people = [one.key for one in stored.witnessing if not isinstance(one, DefaultRoom)]
    context = {
        "roll": filters.dated(past),
        "stored": stored,
        "place": records.Namer().room(stored.room_id),
        "seen_by": listed(people) if people else "nobody",
        "lines": logged,
    }
    return render(request, "maple/records/roll.html", context)
