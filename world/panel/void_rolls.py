"""Telling a client which of the rolls that it has shown were since undone."""

from collections.abc import Iterable, Sequence

from django.db.models import Q
from evennia.objects.objects import DefaultObject

from maple_shade.world.kernel import roles
from maple_shade.world.models import StoredRoll
from maple_shade.world.recording import Touched

MOST_ASKED = 500


def voided_by(touched: Iterable[Touched]) -> list[StoredRoll]:
    rolls = (row for row in touched if row.table == StoredRoll.table())
    ids = [row.row_id for row in rolls if row.after and row.after["void"]]
    return list(StoredRoll.objects.filter(pk__in=ids).order_by("id")) if ids else []


def among(numbers: Sequence[tuple[int, bool]]) -> list[StoredRoll]:
    """Each is a roll's number, and whether it is secret."""
    asked = Q()
    for secret in (False, True):
        asked |= Q(secret__in=[secret], number__in=[one for one, its in numbers if its is secret])
    return list(StoredRoll.objects.filter(asked, void=True).order_by("id"))


def seen_by(body: DefaultObject, rolls: Iterable[StoredRoll]) -> list[str]:
    sees_all = roles.holds(body, roles.Role.STORYTELLER)
    return [roll.label for roll in rolls if sees_all or f",{body.id}," in roll.witnesses]
