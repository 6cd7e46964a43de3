"""Spending blood to raise an Attribute for the scene."""

from collections.abc import Iterator
from dataclasses import replace

from maple_shade.rules import health, lasting, traits
from maple_shade.rules.character import Character, Lasting
from maple_shade.rules.effects import Affects, Effect, KnownTo
from maple_shade.rules.phrases import counted
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.rules.terms import Topic


def raisable(who: Character) -> tuple[str, ...]:
    if not who.kind.boost.pool:
        raise Refusal(f"{who.name} has no blood to raise an Attribute with. See +rule blood.")
    return who.kind.boost.traits


def boosted_to(who: Character, trait: str) -> int:
    """Its dots and its boosts. Nothing else counts, so the order of buffs does not matter."""
    boosts = (on for one in who.lasting if one.rule is Topic.BLOOD for on in one.effects)
    return who.rating(trait) + sum(on.amount for on in boosts if on.trait == trait)


def boost(who: Character, trait: str, points: int, now: int) -> Character:
    """Each boost has its own hour, so that a fresh point does not renew the others."""
    refuse_if_any(_objections(who, trait, points))
    pool, raised = who.kind.boost.pool, Effect(Affects.TRAIT, points, trait)
    new = Lasting(
        f"{pool} boost", (raised,), stacks=True, rule=Topic.BLOOD, known_to=KnownTo.BEARER
    )
    held = (*who.lasting, lasting.for_a_scene(new, now))
    return replace(traits.spend(who, pool, points), lasting=held)


def _objections(who: Character, trait: str, points: int) -> Iterator[str]:
    row, reached = who.kind.boost, boosted_to(who, trait)
    yield from health.unable(who)
    if (room := row.highest - reached) < points:
        more = f"{counted(room, 'point')} more at most" if room > 0 else "no more"
        yield f"{trait} is at {reached}, and a boost stops at {row.highest}, so it takes {more}."
    yield from traits.short_of(who, row.pool, points)
