"""Fights as they are stored, stepped and told."""

from maple_shade.world.fights.events import register
from maple_shade.world.fights.records import (
    attack_barriers,
    context_of,
    draft_of,
    fight_of,
    fights_in,
    sniping_in,
    state_of,
)
from maple_shade.world.fights.results import apply_to, concerned_with, play, stage, witnesses_of
from maple_shade.world.fights.roster import (
    end,
    fight_seen_by,
    objections_to_fighting,
    refuse_if_pinned,
    was_taken_away,
)
from maple_shade.world.fights.steps import audience_of, stepped, take_step
from maple_shade.world.fights.trials import trial_fight
from maple_shade.world.fights.turns import (
    declare,
    declaring_tactic,
    free_turn_notice,
    grant_free_turns,
    tactic_cued,
)
from maple_shade.world.fights.upkeep import spend_actions_on

__all__ = [
    "apply_to",
    "attack_barriers",
    "audience_of",
    "concerned_with",
    "context_of",
    "declare",
    "declaring_tactic",
    "draft_of",
    "end",
    "fight_of",
    "fight_seen_by",
    "fights_in",
    "free_turn_notice",
    "grant_free_turns",
    "objections_to_fighting",
    "play",
    "refuse_if_pinned",
    "register",
    "sniping_in",
    "spend_actions_on",
    "stage",
    "state_of",
    "stepped",
    "tactic_cued",
    "take_step",
    "trial_fight",
    "was_taken_away",
    "witnesses_of",
]
