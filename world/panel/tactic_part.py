"""The panel's account of the Tactic that is open in a room."""

from collections.abc import Iterator

from maple_shade.rules.tactics import prerequisites
from maple_shade.rules.tactics.team import Participant, Team
from maple_shade.wording.block_data import Data
from maple_shade.wording.tactics import gathering as wording
from maple_shade.world import tactics
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.models import Attempt
from maple_shade.world.panel import buttons
from maple_shade.world.panel.buttons import Button

_LOST = "The time put in is lost, and any Willpower paid stays spent."


def part(actor: Actor, attempt: Attempt) -> Data:
    team = tactics.team_of(attempt)
    # What stands in the way names traits and banes, so it is for the cell alone, as in +tactic.
    knows = attempt.cell == tactics.cell_of(actor.sheet) or actor.is_storyteller
    obstacles = tactics.obstacles(attempt) if knows and not attempt.completes_at else []
    actions = [*_actions(actor, attempt, team, not obstacles)] if knows else []
    if tactics.awaited_leave(attempt) == actor.sheet:
        leave = Button(f"Allow {attempt.tactic}", f"+allow {team.primary.who.name}", (attempt.pk,))
        actions.insert(0, leave)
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
        "actions": buttons.drawn(actor, actions),
    }


def _actions(actor: Actor, attempt: Attempt, team: Team, ready: bool) -> Iterator[Button]:
    me, gathering, name = actor.sheet, not attempt.completes_at, attempt.tactic
    stage = (attempt.pk, attempt.completes_at)
    if me.pk == attempt.actor_ids[0]:
        if gathering and ready and not tactics.is_declared(attempt):
            yield Button(f"Perform {name}", "+tactic/perform", (*stage, *attempt.actor_ids))
        question = "" if gathering else f"Cancel the {name}? {_LOST}"
        yield Button("Cancel", "+tactic/cancel", stage, question=question)
    elif me.pk in attempt.actor_ids:
        question = "" if gathering else f"Step back from the {name}? You cannot rejoin. {_LOST}"
        yield Button("Step back", "+tactic/leave", stage, question=question)
    elif gathering and not me.mask and prerequisites.can_join(team, Participant(me.character)):
        yield Button(f"Join {name}", "+tactic/join", stage)
    yield Button("Team odds", "+tactic/odds", stage)
