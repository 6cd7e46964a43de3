"""Fights as they are stored, stepped and told."""

from maple_shade.world.fights.challenges import offered_in
from maple_shade.world.fights.conduct import Demand, refuse_unless_able
from maple_shade.world.fights.departures import lately_faced, lately_unlocated_by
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
from maple_shade.world.fights.results import apply_to, play, stage, witnesses_of
from maple_shade.world.fights.roster import (
    arriving,
    draw_out,
    end,
    fight_seen_by,
    is_engaged,
    objections_to_fighting,
    refuse_if_pinned,
    was_taken_away,
)
from maple_shade.world.fights.steps import audience_of, stepped, take_step
from maple_shade.world.fights.telling import concerned_with
from maple_shade.world.fights.trials import trial_fight
from maple_shade.world.fights.turns import (
    declare,
    declare_in_short,
    declaring_tactic,
    free_turn_notice,
    grant_free_turns,
    tactic_cued,
)

__all__ = [
    "Demand",
    "apply_to",
    "arriving",
    "attack_barriers",
    "audience_of",
    "concerned_with",
    "context_of",
    "declare",
    "declare_in_short",
    "declaring_tactic",
    "draft_of",
    "draw_out",
    "end",
    "fight_of",
    "fight_seen_by",
    "fights_in",
    "free_turn_notice",
    "grant_free_turns",
    "is_engaged",
    "lately_faced",
    "lately_unlocated_by",
    "objections_to_fighting",
    "offered_in",
    "play",
    "refuse_if_pinned",
    "refuse_unless_able",
    "register",
    "sniping_in",
    "stage",
    "state_of",
    "stepped",
    "tactic_cued",
    "take_step",
    "trial_fight",
    "was_taken_away",
    "witnesses_of",
]
