"""Whether a pressed button still stands."""

from evennia.objects.objects import DefaultObject

from maple_shade.world.kernel import schedule
from maple_shade.world.panel import buttons, feed, parts


def accept(body: DefaultObject | None, command: str, stamp: str) -> bool:
    """Only if a panel built at this moment has the very same button, which is then used up."""
    if body is None:
        return False
    schedule.catch_up()
    offered = (one for part in parts.afresh(body).values() for one in part.get("actions", ()))
    stands = any((one["command"], one["stamp"]) == (command, stamp) for one in offered)
    if stands:
        buttons.use_up(body, command)
    feed.redraw(body)
    return stands
