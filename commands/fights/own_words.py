"""The parts of a declaration that are its player's own words, which the muted cannot give."""

from collections.abc import Iterable

from maple_shade.rules.combat.state import Action
from maple_shade.world.kernel import mutes
from maple_shade.world.kernel.actors import Actor


def refuse_if_muted(actor: Actor, actions: Iterable[Action]) -> None:
    if any(one.text or (one.casting and one.casting.description) for one in actions):
        mutes.refuse(actor.body, "describe an action in your own words")
