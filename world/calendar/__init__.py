"""Real-world events: who holds them, who is coming, and reminders."""

from maple_shade.world.calendar import hosting, listing, reminders
from maple_shade.world.kernel import hooks


def register() -> None:
    hooks.logged_in.add(reminders.logged_in)
    hooks.greeting.add(lambda _: listing.coming_up())
    hooks.retiring.add(hosting.note_retiring)
