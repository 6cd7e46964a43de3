"""One page of a table that only grows, at a cost that its size does not raise.

Candidates are read from an index, newest first, and only they are tested against the filters.
"""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Case, Model, Q, QuerySet, When

from maple_shade.wording.records.queries import Period
from maple_shade.world.models.statements import Prepared

FURTHER_LOOKS = (300, 3000)
"""How many more candidates are tried, in turn, when the first do not fill a page."""

type Trail = Callable[[range, int], list[int]]
"""Gives at least so many of the highest ids that an index has within a range, or else all."""
type Route = Sequence[Trail]
"""Between them its trails pass every row that is wanted."""


def trail(rows: QuerySet[Any], column: str = "id") -> Trail:
    def highest(within: range, count: int) -> list[int]:
        bounds = {f"{column}__gte": within.start, f"{column}__lt": within.stop}
        ids = rows.filter(**bounds).order_by(f"-{column}").values_list(column, flat=True)
        return list((ids if column == "id" else ids.distinct())[:count])

    return highest


def unindexed(condition: Q) -> Case:
    """The same test, which no database will try to answer from an index of its own choosing."""
    return Case(When(condition, then=True), default=False)


@dataclass(frozen=True, slots=True)
class Sifted[Row]:
    rows: list[Row]
    stopped_at: Row | None = None
    """The next page begins below it."""
    gave_up: bool = False
    """The page is not full, though there are older candidates."""


def sift[Row: Model](
    model: type[Row], routes: Sequence[Route], wanted: Q, within: range, size: int
) -> Sifted[Row]:
    every, found = model._default_manager.order_by("-id"), list[Row]()
    matching = every.filter(unindexed(wanted)) if wanted else every
    for count in (size + 1, *FURTHER_LOOKS):
        along = [_along(route, within, count) for route in routes or [[trail(every)]]]
        # The route that gets furthest back with so many has the fewest that are unwanted.
        candidates = min(along, key=lambda ids: ids[-1] if len(ids) == count else 0)
        found += matching.filter(pk__in=candidates)[: size + 1 - len(found)]
        if len(found) > size:
            return Sifted(found[:size], found[size - 1])
        if len(candidates) < count:
            return Sifted(found)
        within = range(within.start, candidates[-1])
    return Sifted(found, every.get(pk=within.stop), gave_up=len(found) < size)


def _along(route: Route, within: range, count: int) -> list[int]:
    return sorted({row_id for one in route for row_id in one(within, count)}, reverse=True)[:count]


def first_from(model: type[Model], column: str) -> Prepared[Any]:
    """A column of the first row from an id on."""
    rows = model._default_manager.order_by("id")
    return Prepared(lambda row_id: rows.filter(id__gte=row_id).values_list(column, flat=True)[:1])


class Timeline:
    """Ids rise with both clocks, so a date is found by halving, and no write pays for an index."""

    def __init__(self, model: type[Model], real: Prepared[Any]) -> None:
        rows = model._default_manager.filter(id__gt=0).order_by("-id")
        self._last_id = Prepared(lambda: rows.values_list("id", flat=True)[:1])
        self._real, self._ic = real, first_from(model, "moment")

    def ids_in(self, period: Period, before: int | None = None) -> range:
        ids = range((self._last_id.first() or 0) + 1)
        times = self._ic if period.ic else self._real

        def time_at(row_id: int) -> int:
            found = times.first(row_id)
            return int(found.timestamp()) if isinstance(found, datetime) else found or 0

        start = 0 if period.start is None else bisect_left(ids, period.start, key=time_at)
        stop = ids.stop if period.end is None else bisect_left(ids, period.end, key=time_at)
        return range(start, min(stop, before or stop))
