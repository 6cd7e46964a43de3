from evennia.objects.objects import DefaultRoom

from maple_shade.typeclasses.objects import PlainDescription
from maple_shade.world import presence


class MapleRoom(PlainDescription, DefaultRoom):
    keeps_log = True

    def at_object_delete(self) -> bool:
        presence.room_deleted(self)
        return True
