from evennia.objects.objects import DefaultRoom

from maple_shade.typeclasses.mixins import RoomMixin
from maple_shade.typeclasses.objects import PlainDescription


class MapleRoom(RoomMixin, PlainDescription, DefaultRoom):
    pass
