"""Gaining and ending Conditions."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from maple_shade.rules import lasting, traits
from maple_shade.rules.character import Character, HeldCondition
from maple_shade.rules.durations import DAY
from maple_shade.rules.limits import beat_from


@dataclass(frozen=True, slots=True)
class TacticAim:
    """A Tactic and what it is tried on, by what they are and not by how they were named."""

    tactic: str
    name: str = ""
    target_id: int | None = None
    room_ids: tuple[int, ...] = ()
    """Of a Tactic on a place: the room that it is tried in, then the others of that place."""
    entity_type: str = ""

    def marking(self, condition: str) -> HeldCondition:
        held = HeldCondition(condition, self.target_id, self.name, self.tactic)
        return replace(held, room_id=next(iter(self.room_ids), None), entity_type=self.entity_type)

    def repeats(self, held: HeldCondition) -> bool:
        if held.tactic != self.tactic or held.room_id not in (None, *self.room_ids):
            return False
        if held.source_id is None and not held.entity_type:
            return held.source == self.name
        same_target = held.source_id is not None and held.source_id == self.target_id
        return same_target or (bool(held.entity_type) and held.entity_type == self.entity_type)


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


def resolve(who: Character, ended: Iterable[HeldCondition], now: int) -> Character:
    """End them, for a Beat from each kind that has not given one within an IC day."""
    ended = list(ended)
    who = remove(who, ended) if ended else who
    for limit in map(beat_from, dict.fromkeys(held.name for held in ended)):
        if limit.left(who, now):
            who = traits.earn_beats(limit.use(who, now))
    return who


def unrewarded(before: Character, after: Character) -> Character:
    """As `after`, less the Beats for what was resolved in between, which can still be earned."""
    if (after.beats, after.experience) == (before.beats, before.experience):
        return after
    limits = {beat_from(held.name).name for held in before.conditions}
    uses = {name: used for name, used in after.uses.items() if name not in limits}
    uses |= {name: used for name, used in before.uses.items() if name in limits}
    return replace(after, beats=before.beats, experience=before.experience, uses=uses)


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
