"""A practice yard: a stand-in to play, so that trying the rules touches nobody's own sheet."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.conf import settings
from evennia.objects.objects import DefaultObject
from evennia.utils.create import create_object
from evennia.utils.search import search_tag

from maple_shade.rules import chargen, templates
from maple_shade.rules.character import Item
from maple_shade.rules.gear import receive
from maple_shade.rules.names import fold
from maple_shade.rules.tactics.entities import Description
from maple_shade.world import fights, house_rules, tactics
from maple_shade.world.kernel import npcs, presence, schedule, sheets
from maple_shade.world.kernel.landmarks import CATEGORY
from maple_shade.world.models import Cell, Entity, Lore, Membership, Sheet
from maple_shade.world.models.sheets import existing

_TAG = "practice_yard"
_WISP = Description("ghost", ["salt"], {"Rank": 1, "Power": 1, "Resistance": 1})


@dataclass(frozen=True, slots=True)
class Yard:
    room: DefaultObject
    trainee_id: int

    @property
    def trainee(self) -> DefaultObject:
        return existing(sheets.by_id(self.trainee_id).puppet)

    @property
    def has_trainee(self) -> bool:
        trainee = sheets.by_id(self.trainee_id)
        return bool(trainee.puppet and not trainee.retired)

    def name_of(self, part: str) -> str:
        """What to type for its Wisp or its Dummy: in full, if someone else goes by that word."""
        taken = Sheet.objects.filter(folded=fold(part), retired=False).exists()
        return f"{part} {self.room.id}" if taken else part


def open_yard() -> Yard:
    """Its people have no bodies until bodies.embodying() has run."""
    room = create_object(settings.BASE_ROOM_TYPECLASS, key="Practice Yard", nohome=True)
    room.tags.add(_TAG, CATEGORY)
    room.db.desc = "A fenced yard with a straw man in it. Nothing that happens here lasts."
    book = house_rules.book()
    with schedule.happening(None, "a practice yard is set up") as now:
        trainee = npcs.create(f"Trainee {room.id}", room, embody=False)
        exorcist = chargen.ready_made(trainee.character, book.ready_made["exorcist"])
        sheets.update(trainee, receive(exorcist, Item("sample", "salt")))
        dummy = npcs.create(f"Dummy {room.id}", room, embody=False)
        sheets.update(dummy, templates.made_from(dummy.character, book.templates["bystander"]))
        wisp = tactics.create_entity(f"Wisp {room.id}", room, _WISP, embody=False)
        cell = Cell(name=f"Practice {room.id}", folded=_cell_key(room), leader=trainee)
        cell.change(tactics={"Exorcism": 0})
        Membership(cell=cell, sheet=trainee, joined_at=now).save()
        Lore(cell=cell, subject=wisp.sheet, kind=wisp.kind, banes=wisp.banes).save()
    return Yard(room, trainee.pk)


def _cell_key(room: DefaultObject) -> str:
    """No name that a player can give folds to this."""
    return f"#practice {room.id}"


def call_off_fights(yard: Yard) -> None:
    with schedule.happening(None, "a practice bout ends"):
        for fight in fights.fights_in(yard.room):
            fights.end(fight)


def closing(room: DefaultObject) -> Iterator[None]:
    """It pauses before each object that it deletes."""
    with schedule.happening(None, "a practice yard is cleared"):
        cast = _disband(room)
    for body in filter(None, (sheet.puppet for sheet in cast)):
        yield
        body.delete()
    yield
    room.delete()


def room_deleted(room: DefaultObject) -> None:
    """A builder can delete a yard, whose people would then be sent into the town."""
    if room.tags.has(_TAG, CATEGORY):
        _disband(room)


def _disband(room: DefaultObject) -> list[Sheet]:
    cast = list(Sheet.objects.filter(npc=True, home_id=room.id))
    for sheet in sheets.by_ids(sheet.pk for sheet in cast if not sheet.retired):
        presence.retire(sheet)
    for cell in Cell.objects.filter(folded=_cell_key(room)):
        for entity in Entity.objects.filter(banished_by=cell):
            entity.change(banished_by=None, banished_until=None, living_banes={})
        for row in (*cell.lore.all(), *cell.memberships.all(), *cell.hunts.all(), cell):
            row.delete()
    return cast


def yards() -> list[DefaultObject]:
    return list(search_tag(_TAG, CATEGORY))
