"""Exact chances, by multiplying out what each die can show."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from maple_shade.rules import chronicles, classic
from maple_shade.rules.plans import Plan, System, Verdict
from maple_shade.rules.rolls import steadfast_rescues
from maple_shade.rules.terms import Tally, Term, Topic

_FACES = range(1, 11)
# Added dice make the count endless; what is cut off is below a float's precision.
_NEGLIGIBLE = 1e-18

type Spread = list[float]
"""The chance of 0, 1, 2... of something."""


@dataclass(frozen=True, slots=True)
class Odds:
    counts: tuple[float, ...]
    """The chance of each number of successes, from 0."""
    disaster: float
    """The part of counts[0] that is a botch or a dramatic failure."""
    system: System

    @property
    def success(self) -> float:
        return sum(self.counts[1:])

    def at_least(self, successes: int) -> float:
        return sum(self.counts[successes:])

    def outcomes(self) -> list[tuple[Verdict, int, float]]:
        """Every verdict and count that can come, with its chance."""
        is_classic = self.system is System.CLASSIC
        found = [
            (Verdict.BOTCH if is_classic else Verdict.DRAMATIC_FAILURE, 0, self.disaster),
            (Verdict.FAILURE, 0, self.counts[0] - self.disaster),
        ]
        for count, chance in enumerate(self.counts[1:], 1):
            found.append(
                (Verdict.SUCCESS if is_classic else chronicles.verdict_of(count), count, chance)
            )
        return [outcome for outcome in found if outcome[2] > 0]

    def of(self, verdict: Verdict) -> float:
        return sum(chance for found, _, chance in self.outcomes() if found is verdict)


def odds_of(plan: Plan) -> Odds:
    if plan.switches.shaken:
        counts, disaster = [1.0], 0.0
    elif plan.system is System.CLASSIC:
        counts, disaster = _classic(plan)
    else:
        counts, disaster = _chronicles(plan)
    if plan.switches.lucky and not plan.switches.shaken:
        failed = counts[0]
        counts = [failed * failed, *(chance * (1 + failed) for chance in counts[1:])]
        disaster *= failed
    if steadfast_rescues(plan):
        counts = [disaster, counts[0] - disaster + sum(counts[1:2]), *counts[2:]]
    return Odds(tuple(counts), counts[0] if plan.switches.dramatic else disaster, plan.system)


def _classic(plan: Plan) -> tuple[Spread, float]:
    dice = plan.dice.total
    if dice < 1:
        return [1.0], 0.0
    worths = [classic.worth(plan, face) for face in _FACES]
    # Each worth is shifted up by one, so that a cancelling 1 has a place in the list.
    shifted = _sum_of(dice, _spread((value + 1, 0.1) for value in worths))
    counts = _spread(
        (classic.adjusted(plan, Tally.of(Term(index - dice, "", Topic.DICE))).total, chance)
        for index, chance in enumerate(shifted)
    )
    misses = sum(value <= 0 for value in worths)
    botch = (misses / 10) ** dice - ((misses - 1) / 10) ** dice
    return counts, min(botch, counts[0]) if classic.may_botch(plan) else 0.0


def _chronicles(plan: Plan) -> tuple[Spread, float]:
    miss = (chronicles.target_of(plan) - 1) / 10
    adds = sum(chronicles.adds_die(plan, face) for face in _FACES) / 10
    die = [miss, 1 - miss - adds + adds * miss]
    while die[-1] * adds > _NEGLIGIBLE:
        die.append(die[-1] * adds)
    fumble = 0.1 if chronicles.may_fumble(plan) else 0.0
    if plan.switches.rote:
        die = [miss * miss, *(chance * (1 + miss) for chance in die[1:])]
        fumble *= miss
    hits, more = enumerate(_sum_of(chronicles.dice_thrown(plan), die)), plan.automatic.total
    return _spread((max(0, count + more), chance) for count, chance in hits), fumble


def _spread(chances: Iterable[tuple[int, float]]) -> Spread:
    totals: dict[int, float] = defaultdict(float)
    for value, chance in chances:
        totals[value] += chance
    return [totals[value] for value in range(max(totals) + 1)]


def _sum_of(dice: int, die: Spread) -> Spread:
    if dice == 1:
        return die
    half = _sum_of(dice // 2, die)
    doubled = _added(half, half)
    return _added(doubled, die) if dice % 2 else doubled


def _added(left: Spread, right: Spread) -> Spread:
    total = [0.0] * (len(left) + len(right) - 1)
    for low, chance in enumerate(left):
        for index, other in enumerate(right, low):
            total[index] += chance * other
    while total[-1] < _NEGLIGIBLE:
        total.pop()
    return total
