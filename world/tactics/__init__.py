"""Cells, entities, Tactics and wards."""

from maple_shade.world.tactics.attempts import attempt_in, lose_member
from maple_shade.world.tactics.cells import cell_of, is_missed, members, membership_of
from maple_shade.world.tactics.entities import create_entity, existing_entities
from maple_shade.world.tactics.events import register
from maple_shade.world.tactics.fighting import is_declared
from maple_shade.world.tactics.places import define_area, extent
from maple_shade.world.tactics.research import researched
from maple_shade.world.tactics.teams import awaited_leave, obstacles, team_of

__all__ = [
    "attempt_in",
    "awaited_leave",
    "cell_of",
    "create_entity",
    "define_area",
    "existing_entities",
    "extent",
    "is_declared",
    "is_missed",
    "lose_member",
    "members",
    "membership_of",
    "obstacles",
    "register",
    "researched",
    "team_of",
]
