"""A fight's steps for tests that give a declaration in words, read as its command would read it."""

from maple_shade.rules import combat
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.state import NO_SWITCHES
from maple_shade.syntax.fights import declarations
from maple_shade.syntax.fights.targets import Targets


def declare(fight, context, fighters, typed, switches=NO_SWITCHES, extra=False):
    orders = declarations.read_orders(FightDraft(fight, context), fighters, typed, switches, extra)
    return combat.declare(fight, context, orders, extra)


def retarget(fight, context, fighter, typed, *rest, **given):
    target = Targets(FightDraft(fight, context), fighter).one(typed)
    return combat.retarget(fight, context, fighter, target, *rest, **given)


def _after(read, step):
    def read_and_step(fight, context, fighter, typed, switches=NO_SWITCHES, **given):
        chosen = read(FightDraft(fight, context), fighter, typed, switches)
        return step(fight, context, fighter, chosen, **given)

    return read_and_step


abort = _after(declarations.read_abort, combat.abort)
set_reflex = _after(declarations.read_reflex, combat.set_reflex)
free_turn = _after(declarations.read_actions, combat.free_turn)
chance_to_hit = _after(declarations.read_actions, combat.chance_to_hit)
opening_attack = _after(declarations.read_action, combat.opening_attack)
