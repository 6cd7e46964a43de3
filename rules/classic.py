"""Classic dice: d10s against a difficulty, with thresholds above 10."""

from maple_shade.rules.dice import Dice
from maple_shade.rules.phrases import counted
from maple_shade.rules.plans import Plan, Throw, Verdict
from maple_shade.rules.terms import Tally, Term, Topic

STANDARD = Tally.of(Term(6, "standard", Topic.DICE))
LOWEST_DIFFICULTY = 2
HIGHEST_ROLLED = 9


def threshold_at(difficulty: int, threshold_from: int) -> int:
    return difficulty - HIGHEST_ROLLED if difficulty >= threshold_from else 0


def rolled_at(plan: Plan) -> int:
    return min(plan.difficulty.total, HIGHEST_ROLLED)


def worth(plan: Plan, face: int) -> int:
    """What one face adds to the count."""
    if face == 1:
        return -1 if plan.ones_cancel else 0
    if face < rolled_at(plan):
        return 0
    return 2 if face == 10 and plan.switches.specialty else 1


def adjusted(plan: Plan, count: Tally) -> Tally:
    """From what the faces are worth to the final count, in the rulebook's order."""
    return (
        count.at_least(0, Topic.DICE)
        .plus(Term(int(plan.switches.willpower), "Willpower", Topic.DICE), *plan.automatic.terms)
        .plus(Term(-plan.threshold, "threshold", Topic.THRESHOLD))
        .at_least(0, Topic.THRESHOLD)
    )


def may_botch(plan: Plan) -> bool:
    return plan.can_botch and not plan.switches.willpower and plan.automatic.total <= 0


def judge(plan: Plan, faces: tuple[int, ...]) -> Throw:
    if not faces:
        return Throw(Verdict.FAILURE)
    worths = [worth(plan, face) for face in faces]
    hits = sum(value > 0 for value in worths)
    shown = Tally((Term(hits, f"at {rolled_at(plan)} or more", Topic.DICE),)).plus(
        Term(worths.count(2), "for 10s with a specialty", Topic.DICE),
        Term(-worths.count(-1), f"for {counted(faces.count(1), 'one')}", Topic.DICE),
    )
    count = adjusted(plan, shown)
    if count.total:
        return Throw(Verdict.SUCCESS, count, faces)
    botched = may_botch(plan) and not hits and 1 in faces
    return Throw(Verdict.BOTCH if botched else Verdict.FAILURE, count, faces)


def throw(plan: Plan, dice: Dice) -> Throw:
    return judge(plan, dice.throw(max(0, plan.dice.total)))
