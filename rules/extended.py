"""Rolling again and again toward a total."""

from collections.abc import Callable
from dataclasses import replace

from maple_shade.rules.odds import Odds
from maple_shade.rules.planning import RollRequest
from maple_shade.rules.plans import Roll, Verdict

MOST_ROLLS = 20
MOST_SUCCESSES = 1000
DISASTERS = (Verdict.BOTCH, Verdict.DRAMATIC_FAILURE)


def after_the_first(request: RollRequest) -> RollRequest:
    """What costs something is spent on the first roll alone."""
    costly = ("willpower", "lucky", "steadfast", "shaken")
    return replace(request, switches=request.switches.setting(costly, False))


def roll_toward(
    goal: int, most: int, request: RollRequest, throw: Callable[[RollRequest], Roll]
) -> list[Roll]:
    """Until the goal is reached, the rolls run out or one ends in disaster."""
    made: list[Roll] = []
    while len(made) < most and sum(one.successes for one in made) < goal:
        purpose = request.purpose_after(f"roll {len(made) + 1} toward {goal}")
        made.append(throw(replace(request, purpose=purpose)))
        if made[-1].verdict in DISASTERS:
            break
        request = after_the_first(request)
    return made


def chances(goal: int, most: int, first: Odds, later: Odds) -> tuple[float, float]:
    """Of reaching the goal, and of being stopped by a disaster."""
    reached = stopped = 0.0
    going = {0: 1.0}
    for odds in (first, *[later] * (most - 1)):
        stopped += sum(going.values()) * odds.disaster
        counts = (odds.counts[0] - odds.disaster, *odds.counts[1:])
        after: dict[int, float] = {}
        for so_far, chance in going.items():
            for count, likelihood in enumerate(counts):
                at = min(goal, so_far + count)
                after[at] = after.get(at, 0.0) + chance * likelihood
        reached += after.pop(goal, 0.0)
        going = after
    return reached, stopped
