"""A character as they roll: their sheet, and what bears on them from outside it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from maple_shade.rules.character import Character
from maple_shade.rules.effects import Source
from maple_shade.world.kernel import hooks
from maple_shade.world.models import Entity, Place, Sheet
from maple_shade.world.models.statements import Prepared

imposed_on: hooks.Hook[[Sheet], Sequence[Source]] = hooks.Hook()
"""What bears on someone's rolls that neither their sheet nor their room holds."""

_kind = Prepared(
    lambda sheet_id: Entity.objects.filter(sheet_id=sheet_id).values_list("kind", flat=True)
)


def roller(sheet: Sheet) -> Character:
    """The character to plan a roll for."""
    (who,), imposed = placed([sheet]), tuple(chain(*imposed_on(sheet)))
    return replace(who, imposed=imposed) if imposed else who


def placed(people: Sequence[Sheet]) -> list[Character]:
    """With their surroundings. A fight adds what it imposes by itself."""
    places = {room: Place.of(room) for room in {sheet.room for sheet in people} if room}
    found = []
    for sheet in people:
        place = places[sheet.room] if sheet.room else Place()
        found.append(
            replace(
                sheet.character,
                ambient=place.lasting,
                surroundings=(place.terrain, place.visibility),
                entity_kind=(_kind.first(sheet.pk) or "") if sheet.npc else "",
            )
        )
    return found


def is_veiled(sheet: Sheet) -> bool:
    """An entity's traits are secret, and the number of its dice would give them away."""
    return sheet.npc and bool(_kind(sheet.pk))
