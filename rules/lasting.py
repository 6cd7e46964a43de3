"""Putting lasting effects on someone or on a room, and their running out."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from maple_shade.rules.character import HeldCondition, Lasting
from maple_shade.rules.durations import LONGEST, SCENE, TURN, UNITS
from maple_shade.rules.effects import UNSEEN, Effect, KnownTo
from maple_shade.rules.names import fold
from maple_shade.rules.results import Lasts, Span

UNNAMED = "a ruling"
"""Two of these are the same source only if they do the same."""
MOST_STACKED = 20
"""Of one source. Beyond that, the oldest ends."""


def made(
    blank: Lasting, results: Sequence[Lasts], successes: int, now: int, fighting: bool
) -> tuple[Lasting, ...]:
    """One for each length of time. `blank` has their name and rule, and who may know of them."""
    alike: dict[tuple[Span | None, bool], list[Effect]] = defaultdict(list)
    for result in results:
        effect, span = result.effect, result.span
        if result.per_success:
            effect = replace(effect, amount=effect.amount * successes)
        if successes or not (result.per_success or (span and span.amount.per_success)):
            alike[span, result.stacks].append(effect)
    return tuple(
        replace(_timed(blank, span, successes, now, fighting), effects=(*effects,), stacks=stacks)
        for (span, stacks), effects in alike.items()
    )


def _timed(blank: Lasting, span: Span | None, successes: int, now: int, fighting: bool) -> Lasting:
    if span is None:
        return blank
    if not span.unit:
        return for_a_scene(blank, now)
    count = span.amount.at(successes)
    if span.unit in UNITS:
        return replace(blank, until=now + min(count * UNITS[span.unit], LONGEST))
    return replace(blank, turns=count, until=None if fighting else now + count * TURN)


def for_a_scene[Timed: (Lasting, HeldCondition)](timed: Timed, now: int) -> Timed:
    return replace(timed, until=now + SCENE, for_the_scene=True)


def added(held: tuple[Lasting, ...], new: tuple[Lasting, ...]) -> tuple[Lasting, ...]:
    """`new` is of one source. It takes the place of what that left before, unless it stacks."""
    if not new:
        return held
    mixed = len({one.stacks for one in new}) > 1
    kept, room = [], MOST_STACKED - len(new)
    for one in reversed(held):
        same = (fold(one.name), one.rule) == (fold(new[0].name), new[0].rule)
        same &= one.name != UNNAMED or any(one.effects == other.effects for other in new)
        renewed = not any(other.stacks for other in new) or (mixed and not one.stacks)
        if not same or (room > 0 and not renewed):
            kept.append(one)
            room -= same
    return (*reversed(kept), *new)


def without(held: tuple[Lasting, ...], name: str) -> tuple[Lasting, ...]:
    return tuple(one for one in held if fold(one.name) != fold(name))


def still_on[Timed: (Lasting, HeldCondition)](
    held: tuple[Timed, ...], now: int, in_a_scene: bool
) -> tuple[Timed, ...]:
    """When its hour is up, what is for the scene waits for a running one to end."""
    running = (one for one in held if not _is_due(one, now) or (one.for_the_scene and in_a_scene))
    return tuple(replace(one, until=None) if _is_due(one, now) else one for one in running)


def _is_due(lasting: Lasting | HeldCondition, now: int) -> bool:
    return lasting.until is not None and lasting.until <= now


def ended(before: tuple[Lasting, ...], after: tuple[Lasting, ...]) -> list[Lasting]:
    """Of each source, one of those that are gone."""
    left = [(one.name, one.effects) for one in after]
    gone = []
    for one in before:
        if (one.name, one.effects) in left:
            left.remove((one.name, one.effects))
        else:
            gone.append(one)
    return list({one.name: one for one in gone}.values())


def shown_name(name: str, known_to: KnownTo, storyteller: bool = False) -> str:
    """To its bearer, or to a storyteller."""
    return UNSEEN if known_to is KnownTo.STORYTELLERS and not storyteller else name
