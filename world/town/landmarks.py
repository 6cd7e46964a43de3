"""The two rooms that the game must be able to find."""

from evennia.utils.search import search_tag

from maple_shade.world import bodies
from maple_shade.world.recording import Thing

CATEGORY = "maple_shade"
OOC_LOUNGE = "ooc_lounge"
IC_START = "ic_start"


def tagged(tag: str) -> Thing:
    return search_tag(tag, CATEGORY).first()


def ooc_lounge() -> Thing:
    return tagged(OOC_LOUNGE) or bodies.default_home()


def ic_start() -> Thing:
    return tagged(IC_START) or bodies.default_home()
