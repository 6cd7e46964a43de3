from evennia.objects.objects import DefaultExit

from maple_shade.typeclasses.mixins import ExitMixin
from maple_shade.typeclasses.objects import PlainDescription


class MapleExit(ExitMixin, PlainDescription, DefaultExit):
    pass
