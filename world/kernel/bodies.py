"""Keeping Evennia's objects in step with the tables, which have the last word."""

from collections.abc import Iterator

from django.conf import settings
from evennia.objects.models import ObjectDB
from evennia.objects.objects import DefaultObject
from evennia.utils.create import create_object

from maple_shade.world import recording
from maple_shade.world.kernel import storing
from maple_shade.world.models import Entity, Move, Placeholder, Sheet
from maple_shade.world.models.sheets import existing, thing

_PLACEHOLDER = "maple_shade.typeclasses.placeholders.MaplePlaceholder"
_NPCS = "maple_shade.typeclasses.npcs"


@storing.all_or_nothing()
def reconcile() -> None:
    """Run at start-up, after an outage, and after whatever makes, retires or undoes an NPC."""
    npcs = Sheet.objects.filter(npc=True)
    for sheet in npcs.filter(retired=True, body__db_location__isnull=False):
        # Put away and not deleted, so that +undo brings back its description too.
        existing(sheet.puppet).location = None
    for _ in embodying():
        pass
    _stand_placeholders()
    _make_moves()


def embodying() -> Iterator[None]:
    """Put each NPC in its room, pausing after each, since Evennia is slow to make an object."""
    absent = Sheet.objects.filter(npc=True, retired=False, body__db_location__isnull=True)
    for sheet_id in list(absent.values_list("id", flat=True)):
        if sheet := absent.filter(pk=sheet_id).first():
            _embody(sheet)
            yield


@storing.all_or_nothing()
def _embody(sheet: Sheet) -> None:
    if sheet.puppet:
        sheet.puppet.location = _home(sheet)
    else:
        is_entity = Entity.objects.filter(sheet=sheet).exists()
        typeclass = f"{_NPCS}.MapleEntity" if is_entity else f"{_NPCS}.MapleNPC"
        create_object(typeclass, key=sheet.name, location=_home(sheet))


def _stand_placeholders() -> None:
    wanted = {one.name: one.room for one in Placeholder.objects.all()}
    for body in list(ObjectDB.objects.filter(db_typeclass_path=_PLACEHOLDER)):
        if body.key in wanted:
            body.location = wanted.pop(body.key)
        else:
            body.delete()
    for name, room in wanted.items():
        # Put in place afterwards, so that the room is not told of an arrival.
        create_object(_PLACEHOLDER, key=name, nohome=True).location = room


def send(sheet: Sheet, room: DefaultObject) -> None:
    """Move someone by the rules' own hand, which no exit or ward can refuse."""
    Move(sheet=sheet, from_id=sheet.room.id if sheet.room else None, to_id=room.id).save()
    recording.after_commit(_make_moves)


@storing.all_or_nothing()
def _make_moves() -> None:
    for move in Move.objects.filter(done=False).order_by("id"):
        body, room = move.sheet.puppet, thing(move.to_id)
        source = body.location if body else None
        move.change(done=True)
        if body and source and room and source is not room:
            body.location = room
            body.at_post_move(source, move_type="teleport")


def _home(sheet: Sheet) -> DefaultObject:
    return thing(sheet.home_id) or default_home()


def default_home() -> DefaultObject:
    return existing(thing(int(str(settings.DEFAULT_HOME).lstrip("#"))))
