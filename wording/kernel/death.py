"""What the dead are told, and how the fallen look."""

from maple_shade.rules import health
from maple_shade.rules.character import Character, Fate

STILL_OPEN = "You can still use ooc, page, channels, mail and +request."
FOR_THEIR_RUNNER = "To narrate, use your own @emit. A storyteller's +summon moves the body."


def looks(who: Character) -> str:
    """Dead, down or nothing. Torpor looks like any other fall, or it would mark a vampire."""
    if who.fate is Fate.DEAD:
        return "dead"
    return "down" if health.is_down(who) else ""
