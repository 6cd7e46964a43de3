"""The two rooms that the game must be able to find."""

from evennia.objects.objects import DefaultObject
from evennia.utils.search import search_tag

from maple_shade.world.kernel import bodies

CATEGORY = "maple_shade"
OOC_LOUNGE = "ooc_lounge"
IC_START = "ic_start"


def tagged(tag: str) -> DefaultObject | None:
    return next(iter(search_tag(tag, CATEGORY).order_by("id")), None)


def ooc_lounge() -> DefaultObject:
    return tagged(OOC_LOUNGE) or bodies.default_home()


def ic_start() -> DefaultObject:
    return tagged(IC_START) or bodies.default_home()
