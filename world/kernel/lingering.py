"""Asking who has lost their link, and who is within the grace. grace.py changes the answers."""

from collections.abc import Iterable

from django.conf import settings
from evennia.objects.objects import DefaultObject

from maple_shade.rules.durations import MINUTE
from maple_shade.world.models import Absence, Sheet
from maple_shade.world.models.statements import Prepared

_of_body = Prepared(lambda body_id: Absence.objects.filter(sheet__body_id=body_id))
_everyone = Prepared(
    lambda: Sheet.objects.filter(
        pk__in=Absence.objects.filter(lingers=True).values("sheet_id")
    ).order_by("id")
)
_lingering = Prepared(
    lambda: Absence.objects.filter(lingers=True).values_list("sheet__body_id", flat=True)
)


def grace_seconds() -> int:
    return int(getattr(settings, "MAPLE_GRACE_SECONDS", 10 * MINUTE))


def absence_of(body_id: int | None) -> Absence | None:
    return _of_body.first(body_id) if body_id else None


def is_lingering(sheet: Sheet) -> bool:
    """Whether their link is down, and their body waits in its room for them."""
    absence = absence_of(sheet.body_id)
    return bool(absence and absence.lingers)


def in_grace(sheet: Sheet) -> bool:
    """Whether they went, by a dropped link or otherwise, too lately to count as having left."""
    return absence_of(sheet.body_id) is not None


def everyone() -> list[Sheet]:
    """All who are lingering."""
    return _everyone()


def body_ids() -> set[int | None]:
    return set(_lingering())


def among(things: Iterable[DefaultObject]) -> list[DefaultObject]:
    """The bodies that are lingering. It asks the database only about those that might be."""
    unplayed = (one for one in things if getattr(one, "lingers", False) and not one.has_account)
    return [body for body in unplayed if (absence := absence_of(body.id)) and absence.lingers]


def room_held(sheet: Sheet) -> DefaultObject | None:
    """Where the rules take them to be: within the grace, even the room that they logged out in."""
    if sheet.room or not (sheet.puppet and in_grace(sheet)):
        return sheet.room
    left: DefaultObject | None = sheet.puppet.db.prelogout_location
    return left
