"""The form that narrows the journal and the rolls. Its fields are the filters of +journal."""

from collections.abc import Iterable
from enum import StrEnum

from django.http import HttpRequest

from maple_shade.syntax.periods import read_period
from maple_shade.syntax.records import read_query
from maple_shade.syntax.rolls import read_roll_number
from maple_shade.web.markup import explained
from maple_shade.web.visitors import Visitor
from maple_shade.wording.player_text import LONGEST_LINE, plain
from maple_shade.wording.records.queries import RecordQuery
from maple_shade.world import records, rolls
from maple_shade.world.models import StoredRoll

PER_PAGE = 25
OWN_FILTERS = ("kind", "when", "words")
FILTERS = ("character", "author", "room", *OWN_FILTERS)


def given(request: HttpRequest, name: str) -> str:
    return plain(request.GET.get(name, "")[:LONGEST_LINE]).strip()


def filled_in(request: HttpRequest, names: Iterable[str] = FILTERS) -> dict[str, str]:
    return {name: text for name in names if (text := given(request, name))}


def query_of[Kind: StrEnum](fields: dict[str, str], kinds: type[Kind]) -> RecordQuery[Kind]:
    return read_query(fields, kinds, read_period(fields.get("when", ""), *records.times_now()))


def roll_named(visitor: Visitor, typed: str) -> StoredRoll | None:
    return rolls.stored_as(visitor, *read_roll_number(typed)) if typed else None


def dated(past: records.PastRoll) -> dict[str, object]:
    """For roll.html."""
    number = past.shown.number.removeprefix("#")
    return {**explained(past.shown), "when": past.when, "entry": past.entry, "number": number}
