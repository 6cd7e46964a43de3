"""Which entry of the journal a bare +undo means."""

from evennia.objects.objects import DefaultObject

from maple_shade.rules.refusal import Refusal
from maple_shade.world import fights
from maple_shade.world.kernel import journal
from maple_shade.world.models import Entry


def next_to_undo(room: DefaultObject) -> Entry:
    """A fight across a line of fire is here, whichever end its last step was typed at."""
    last = [journal.last_to_set(fight, "state") for fight in fights.fights_in(room)]
    steps = [journal.numbered(number) for number in last if number]
    try:
        return max([journal.last_in(room), *steps], key=lambda entry: entry.pk)
    except Refusal:
        if not steps:
            raise
        return steps[-1]
