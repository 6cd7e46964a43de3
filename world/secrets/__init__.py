"""Who knows what: secrets, and the staff's notes on characters."""

from maple_shade.world import tactics
from maple_shade.world.kernel import hooks
from maple_shade.world.secrets import knowing

__all__ = ["register"]


def register() -> None:
    tactics.researched.add(knowing.uncover)
    hooks.undone.add(knowing.refuse_if_shared_again)
    hooks.greeting.add(lambda actor: knowing.waiting_for(actor.sheet))
