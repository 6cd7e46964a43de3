"""The panel's account of the Tactic that is open in a room."""

from collections.abc import Iterator

from maple_shade.rules.tactics import prerequisites
from maple_shade.rules.tactics.team import Participant, Team
from maple_shade.wording.block_data import Data
from maple_shade.wording.tactics import gathering as wording
from maple_shade.world import tactics
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.models import Attempt


def part(actor: Actor, attempt: Attempt) -> Data:
    team = tactics.team_of(attempt)
    # What stands in the way names traits and banes, so it is for the cell alone, as in +tactic.
    knows = attempt.cell == tactics.cell_of(actor.sheet) or actor.is_storyteller
    obstacles = tactics.obstacles(attempt) if knows and not attempt.completes_at else []
    actions = [*_actions(actor, attempt, team, not obstacles)] if knows else []
    if tactics.awaited_leave(attempt) == actor.sheet:
        actions.insert(0, (f"Allow {attempt.tactic}", f"+allow {team.primary.who.name}"))
    return {
        "open": True,
        "title": wording.title(team),
        "actors": [
            {
                "actor": row.name,
                "role": row.role,
                "willpower cost": row.cost,
                "choices": row.choices,
            }
            for row in wording.actor_rows(team)
        ],
        "obstacles": obstacles,
        "completes_at": attempt.completes_at,
        "actions": [{"label": label, "command": command} for label, command in actions],
    }


def _actions(actor: Actor, attempt: Attempt, team: Team, ready: bool) -> Iterator[tuple[str, str]]:
    me, gathering = actor.sheet, not attempt.completes_at
    if me.pk == attempt.actor_ids[0]:
        if gathering and ready and not tactics.is_declared(attempt):
            yield f"Perform {attempt.tactic}", "+tactic/perform"
        yield "Cancel", "+tactic/cancel"
    elif me.pk in attempt.actor_ids:
        yield "Step back", "+tactic/leave"
    elif gathering and not me.mask and prerequisites.can_join(team, Participant(me.character)):
        yield f"Join {attempt.tactic}", "+tactic/join"
    yield "Team odds", "+tactic/odds"
