"""Gaining and ending Conditions."""

from collections.abc import Iterable
from dataclasses import replace

from maple_shade.rules import lasting, traits
from maple_shade.rules.character import Character, HeldCondition
from maple_shade.rules.durations import DAY


def gain(who: Character, held: HeldCondition, now: int) -> Character:
    """Gaining again one that does not stack only renews it."""
    condition = who.book.conditions[held.name]
    per_source = condition.needs_source or condition.against_source or condition.same_tactic

    def renewed(other: HeldCondition) -> bool:
        return other.name == held.name and (not per_source or _about(other) == _about(held))

    def given_a_source(other: HeldCondition) -> bool:
        return other.name == held.name and bool(held.source) and not other.source

    kept = tuple(
        other
        for other in who.conditions
        if not given_a_source(other) and (condition.stacks or not renewed(other))
    )
    if condition.for_the_scene:
        return replace(who, conditions=(*kept, lasting.for_a_scene(held, now)))
    until = now + condition.days * DAY if condition.days else None
    return replace(who, conditions=(*kept, replace(held, until=until)))


def _about(held: HeldCondition) -> tuple[int | str, str]:
    # A source can be renamed, so its name counts only where it has no ID.
    return held.source if held.source_id is None else held.source_id, held.tactic


def is_among(held: HeldCondition, others: Iterable[HeldCondition]) -> bool:
    """One that is for the scene is still the same when it starts or stops waiting for its end."""
    if held.for_the_scene:
        return any(replace(other, until=held.until) == held for other in others)
    return held in others


def remove(who: Character, ended: Iterable[HeldCondition]) -> Character:
    kept = list(who.conditions)
    for held in ended:
        kept.remove(held)
    return replace(who, conditions=tuple(kept))


def resolve(who: Character, ended: Iterable[HeldCondition]) -> Character:
    """End them for a Beat each. A stack is one Condition, and earns one."""
    ended = list(ended)
    if not ended:
        return who
    distinct = {replace(held, until=None) for held in ended}
    return traits.earn_beats(remove(who, ended), len(distinct))


def ended_by(who: Character, event: str, other_id: int | None = None) -> list[HeldCondition]:
    """The Conditions that an event ends. One with a source needs the event to be about it."""
    return [
        held
        for held in who.conditions
        if event in (condition := who.book.conditions[held.name]).ended_by
        and (not condition.against_source or (other_id is not None and held.source_id == other_id))
    ]


def described(held: HeldCondition) -> str:
    about = ": ".join(filter(None, [held.tactic, held.source]))
    return f"{held.name} ({about})" if about else held.name
