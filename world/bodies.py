"""Keeping Evennia's objects in step with the tables, which have the last word."""

from django.conf import settings
from evennia.utils.create import create_object

from maple_shade.world.models import Sheet
from maple_shade.world.models.sheets import thing
from maple_shade.world.recording import Thing

NPC_TYPECLASS = "maple_shade.typeclasses.npcs.MapleNPC"


def reconcile() -> None:
    """Run at start-up, and after whatever makes, retires or undoes an NPC."""
    npcs = Sheet.objects.filter(npc=True)
    for sheet in npcs.filter(retired=True, body__db_location__isnull=False):
        # Put away and not deleted, so that +undo brings back its description too.
        sheet.puppet.location = None
    for sheet in npcs.filter(retired=False, body__db_location__isnull=True):
        if sheet.puppet:
            sheet.puppet.location = _home(sheet)
        else:
            create_object(NPC_TYPECLASS, key=sheet.name, location=_home(sheet))


def _home(sheet: Sheet) -> Thing:
    return thing(sheet.home_id) or thing(int(str(settings.DEFAULT_HOME).lstrip("#")))
