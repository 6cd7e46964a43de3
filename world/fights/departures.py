"""Remembering how each left a fight, for 10 IC minutes."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

import msgspec

from maple_shade.rules.combat.departure import REMEMBERED_FOR, Departure
from maple_shade.world import recording
from maple_shade.world.models import FightDeparture, Sheet
from maple_shade.world.models.sheets import as_json


def remember(departures: Mapping[int, Departure]) -> None:
    until = recording.now() + REMEMBERED_FOR
    for sheet_id, departure in departures.items():
        FightDeparture(sheet_id=sheet_id, record=as_json(departure), until=until).save()


def forget(sheet_ids: Collection[int]) -> None:
    """A clean slate for these, and for whoever has left a fight with any of them."""
    for row in FightDeparture.objects.all():
        if row.sheet_id in sheet_ids or {*row.record["faced"]} & {*sheet_ids}:
            row.delete()


def of(people: Iterable[Sheet]) -> dict[int, list[Departure]]:
    """By sheet, oldest first."""
    found = defaultdict(list)
    for row in FightDeparture.objects.filter(sheet__in=list(people)).order_by("id"):
        found[row.sheet_id].append(msgspec.convert(row.record, Departure))
    return dict(found)


def lately_faced(sheet: Sheet) -> set[int]:
    """Who was in a fight that they have just left, fled or agreed to end."""
    return {key for one in of([sheet]).get(sheet.pk, ()) if one.chosen for key in one.faced}


def lately_unlocated_by(sheet: Sheet) -> set[int]:
    """The snipers whom they had not located when their last fight with each was over."""
    hidden: set[int] = set()
    for one in of([sheet]).get(sheet.pk, ()):
        hidden = (hidden - set(one.faced)) | set(one.unlocated)
    return hidden
