"""Blood, feeding, frenzy and degeneration."""

from maple_shade.world import fights
from maple_shade.world.blood import frenzies, nights
from maple_shade.world.kernel import hooks, schedule
from maple_shade.world.models import Hunger

__all__ = ["register"]


def register() -> None:
    schedule.handle(Hunger, nights.fall_due)
    hooks.logged_in.add(nights.logged_in)
    hooks.carrying_on.add(lambda actor: frenzies.reminder(actor.sheet))
    hooks.became.add(nights.became)
    fights.stepped.add(frenzies.prompt_fighters)
