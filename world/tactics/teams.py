"""From a stored attempt to the team that the rules judge."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import msgspec
from evennia.objects.objects import DefaultObject

from maple_shade.rules.names import fold
from maple_shade.rules.plans import Switches
from maple_shade.rules.tactics import prerequisites
from maple_shade.rules.tactics.abjuration import rank_of
from maple_shade.rules.tactics.catalog import rules_of
from maple_shade.rules.tactics.team import Foe, Participant, Ritual, Team
from maple_shade.world import recording
from maple_shade.world.kernel import consents, lingering, npcs, sheets
from maple_shade.world.kernel.actors import in_sight
from maple_shade.world.models import Attempt, Entity, Place, Sheet
from maple_shade.world.models.sheets import existing
from maple_shade.world.rolls import roller
from maple_shade.world.tactics import cells, fighting, places, research


@dataclass(frozen=True, slots=True)
class TeamPlace:
    """One actor's place in an attempt, as it is stored."""

    id: int
    switches: Switches = field(default_factory=Switches)
    ritual: Ritual = Ritual.NONE
    by_ruling: bool = False
    """Of the primary: a storyteller performed it, and so its target need not agree."""


def parts_of(attempt: Attempt) -> list[TeamPlace]:
    return msgspec.convert(attempt.parts, list[TeamPlace])


def entity_of(attempt: Attempt) -> Entity | None:
    return Entity.objects.filter(sheet_id=attempt.foe_id).first() if attempt.foe_id else None


def team_of(attempt: Attempt, parts: list[TeamPlace] | None = None) -> Team:
    actors = tuple(
        Participant(roller(sheets.by_id(part.id)), part.switches, part.ritual)
        for part in parts or parts_of(attempt)
    )
    cell = cells.record(attempt.cell)
    team = Team(attempt.tactic, cell, actors, recording.now(), _foe(attempt), attempt.area)
    if not attempt.area:
        return team
    place = places.extent(attempt.room)[1] if attempt.room else []
    return replace(team, room_ids=(attempt.room_id, *(room.id for room in place)))


def _foe(attempt: Attempt) -> Foe | None:
    def chosen(banes: list[str]) -> tuple[str, ...]:
        return tuple(bane for bane in banes if fold(attempt.bane) in ("", fold(bane)))

    if entity := entity_of(attempt):
        who = roller(entity.sheet)
        known = chosen(research.known_banes(attempt.cell, entity))
        living, banished = tuple(map(int, entity.living_banes)), bool(entity.banished_until)
        return Foe(who.name, rank_of(who), known, who, living, kind=entity.kind, banished=banished)
    if attempt.foe_id:
        who = roller(sheets.by_id(attempt.foe_id))
        return Foe(who.name, rank_of(who), (), who, runner_id=npcs.runner_of(who.id))
    if attempt.rank is None:
        return None
    known = chosen(research.banes_of_kind(attempt.cell, attempt.kind))
    return Foe(f"any {attempt.kind}", attempt.rank, known, rank_is_secret=False, kind=attempt.kind)


def misplaced(attempt: Attempt) -> Iterator[str]:
    """Whatever is not where the attempt needs it."""
    room = existing(attempt.room)
    for sheet in sheets.by_ids(attempt.actor_ids):
        if lingering.room_held(sheet) is not room:
            yield f"{sheet.name} is not here."
    if attempt.area:
        yield from places.too_big(room, attempt.area)
    if attempt.foe_id and not _target_is_in(attempt, sheets.by_id(attempt.foe_id), room):
        yield f"{sheets.by_id(attempt.foe_id).name} is not here."
    if attempt.foe_id and not rules_of(attempt.tactic).has_foe and Place.of(room).ooc:
        yield "In an OOC room, a Tactic can have no target."


def _target_is_in(attempt: Attempt, target: Sheet, room: DefaultObject) -> bool:
    """Of an entity that a class aims at, nothing is asked: the answer would find its host."""
    if entity_of(attempt):
        return rules_of(attempt.tactic).has_foe or target in in_sight(room)
    return lingering.room_held(target) is room and not target.mask


def finds_nothing(attempt: Attempt) -> bool:
    entity = None if attempt.area else entity_of(attempt)
    return entity is not None and not entity.can_be_faced_in(existing(attempt.room))


def awaited_leave(attempt: Attempt) -> Sheet | None:
    """Its target, if that is a player who has yet to agree. In a fight nobody need."""
    if not attempt.foe_id or fighting.fight_around(attempt) or parts_of(attempt)[0].by_ruling:
        return None
    primary, target = sheets.by_id(attempt.actor_ids[0]), sheets.by_id(attempt.foe_id)
    # Only a storyteller can have an NPC perform one.
    return None if target.npc or primary.npc or consents.allows(target, primary) else target


def _unwilling(attempt: Attempt) -> Iterator[str]:
    if target := awaited_leave(attempt):
        primary = sheets.by_id(attempt.actor_ids[0])
        yield (
            f"Outside a fight, {target.name} must agree first, with +allow {primary.name}. "
            "A storyteller can agree for them."
        )


def obstacles(attempt: Attempt, paid: bool = False) -> list[str]:
    return [
        *prerequisites.unmet(team_of(attempt), paid),
        *misplaced(attempt),
        *fighting.hindrances(attempt),
        *_unwilling(attempt),
    ]
