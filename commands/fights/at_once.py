"""Giving first aid, pulling a stake out or reloading, when not in a fight."""

from collections.abc import Iterator
from functools import partial

from maple_shade.commands.fights.power_use import read_use
from maple_shade.rules.combat.actions import do_at_once
from maple_shade.rules.combat.state import Kind
from maple_shade.rules.plans import Switches
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.world import fights
from maple_shade.world.kernel import sheets
from maple_shade.world.kernel.actors import Actor, unapproved
from maple_shade.world.models import Place, Sheet


def do(actor: Actor, typed: str, switches: Switches) -> None:
    me, (_, _, (action, *more)) = actor.sheet, read_use(actor, typed, switches)
    if more:
        raise Refusal("Outside a fight, do one thing at a time.")
    others = [] if action.target in (None, me.pk) else sheets.by_ids([action.target or 0])
    refuse_if_any(reason for other in others for reason in _obstacles(actor, other))
    tag = "[Gear]" if action.kind is Kind.RELOAD else "[Health]"
    fights.play(partial(do_at_once, actor=me.pk, action=action), [me, *others], tag)


def _obstacles(actor: Actor, other: Sheet) -> Iterator[str]:
    yield from unapproved(actor.sheet)
    if actor.sheet.mask:
        yield "From hiding, you can tend only yourself. First: /cnpc/remove"
    if Place.of(actor.here()).ooc:
        yield "In an OOC room, you can tend only yourself."
    if other.fighting:
        yield f"{other.shown_name} is in a fight. To act on them there: +combat/join"
