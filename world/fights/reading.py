"""How much of a fight each player reads."""

from django.conf import settings
from evennia.objects.objects import DefaultObject

from maple_shade.world.kernel import roles

_CHOICE = "fights_in_full"


def choose(body: DefaultObject, in_full: bool) -> None:
    roles.player_of(body).attributes.add(_CHOICE, in_full)


def reads_in_full(body: DefaultObject) -> bool:
    usual = getattr(settings, "MAPLE_FIGHTS_IN_FULL", False)
    return bool(roles.player_of(body).attributes.get(_CHOICE, default=usual))
