"""Laying a cancelled ambush again, with the dice that were thrown for it."""

from dataclasses import replace

from maple_shade.rules import classic
from maple_shade.rules.ambush import contest
from maple_shade.rules.ambush.setup import Setup
from maple_shade.rules.ambush.stages import AmbushState
from maple_shade.rules.character import Character
from maple_shade.rules.planning import plan_unchecked
from maple_shade.rules.rolls import steadfast_rescues


def laid_again(
    kept: AmbushState, setup: Setup, ambusher: Character, target: Character
) -> AmbushState:
    """The same faces are read at the new difficulties, if that is worse for the ambusher.

    Or one could hide at 400 yards, and carry that margin up to 25.
    """
    state = replace(kept, setup=setup, aimed=0, cancelled=False)
    if setup == kept.setup or not (kept.hiding and kept.noticing):
        return state
    request = contest.stealth_request(ambusher, setup, kept.hiding.plan.switches, target)
    hiding = plan_unchecked(ambusher, request)
    faces = kept.hiding.throw.faces[: max(0, hiding.dice.total)]
    stealth = max(classic.judge(hiding, faces).successes, int(steadfast_rescues(hiding)))
    difficulty = contest.detection_difficulty(ambusher, setup)
    watching = contest.detection_plan(target, difficulty, setup, ambusher)
    detection = classic.judge(watching, kept.noticing.throw.faces).successes
    return replace(
        state,
        stealth=min(stealth, kept.hiding.successes),
        detection=max(detection, kept.noticing.successes),
        difficulty=difficulty,
    )
