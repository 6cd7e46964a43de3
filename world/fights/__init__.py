"""Fights as they are stored, stepped and told."""

from maple_shade.world.fights.events import register
from maple_shade.world.fights.records import (
    context_of,
    draft_of,
    fight_of,
    fights_in,
    shelters,
    sniping_in,
    state_of,
)
from maple_shade.world.fights.roster import end, forbidden, has_left, refuse_if_pinned, watched_by
from maple_shade.world.fights.steps import take_step, watchers
from maple_shade.world.fights.trials import trial_fight
from maple_shade.world.fights.turns import (
    awaiting_free_turn,
    declare,
    grant_free_turns,
)
from maple_shade.world.fights.upkeep import take_up_actions

__all__ = [
    "awaiting_free_turn",
    "context_of",
    "declare",
    "draft_of",
    "end",
    "fight_of",
    "fights_in",
    "forbidden",
    "grant_free_turns",
    "has_left",
    "refuse_if_pinned",
    "register",
    "shelters",
    "sniping_in",
    "state_of",
    "take_step",
    "take_up_actions",
    "trial_fight",
    "watched_by",
    "watchers",
]
