"""From a stored attempt to the team that the rules judge."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import msgspec

from maple_shade.rules.names import fold
from maple_shade.rules.plans import Switches
from maple_shade.rules.tactics import prerequisites
from maple_shade.rules.tactics.abjuration import rank_of
from maple_shade.rules.tactics.catalog import RULES
from maple_shade.rules.tactics.team import Foe, Participant, Ritual, Team
from maple_shade.world import recording
from maple_shade.world.kernel import lingering, sheets
from maple_shade.world.models import Attempt, Entity
from maple_shade.world.models.sheets import existing
from maple_shade.world.rolls import roller
from maple_shade.world.tactics import cells, places, research


@dataclass(frozen=True, slots=True)
class TeamPlace:
    """One actor's place in an attempt, as it is stored."""

    id: int
    switches: Switches = field(default_factory=Switches)
    ritual: Ritual = Ritual.NONE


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
    return Team(attempt.tactic, cell, actors, recording.now(), _foe(attempt), attempt.area)


def _foe(attempt: Attempt) -> Foe | None:
    def chosen(banes: list[str]) -> tuple[str, ...]:
        return tuple(bane for bane in banes if fold(attempt.bane) in ("", fold(bane)))

    if entity := entity_of(attempt):
        who = roller(entity.sheet)
        known = chosen(research.known_banes(attempt.cell, entity))
        return Foe(who.name, rank_of(who), known, who, tuple(map(int, entity.living_banes)))
    if attempt.rank is None:
        return None
    known = chosen(research.banes_of_kind(attempt.cell, attempt.kind))
    return Foe(f"any {attempt.kind}", attempt.rank, known, rank_is_secret=False)


def misplaced(attempt: Attempt) -> Iterator[str]:
    """Whatever is not where the attempt needs it."""
    room = existing(attempt.room)
    for sheet in sheets.by_ids(attempt.actor_ids):
        if lingering.room_held(sheet) is not room:
            yield f"{sheet.name} is not here."
    if attempt.area:
        yield from places.too_big(room, attempt.area)
    entity = entity_of(attempt)
    if entity and not RULES[attempt.tactic].has_area and not entity.can_be_faced_in(room):
        yield f"{entity.sheet.name} is not here."


def obstacles(attempt: Attempt, paid: bool = False) -> list[str]:
    return [*prerequisites.unmet(team_of(attempt), paid), *misplaced(attempt)]
