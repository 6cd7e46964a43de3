from evennia.objects.objects import DefaultRoom

from maple_shade.typeclasses.contents import OrderedContents
from maple_shade.typeclasses.mixins import RoomMixin
from maple_shade.typeclasses.objects import PlainDescription


class MapleRoom(RoomMixin, OrderedContents, PlainDescription, DefaultRoom):
    pass
