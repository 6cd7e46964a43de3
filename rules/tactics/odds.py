"""The exact chance of each outcome, for a whole team."""

from collections import defaultdict
from dataclasses import replace
from functools import lru_cache

from maple_shade.rules.odds import odds_of
from maple_shade.rules.planning import plan_unchecked
from maple_shade.rules.plans import MOST_DICE, Plan, Switches, System, Verdict
from maple_shade.rules.tactics.catalog import opposition
from maple_shade.rules.tactics.performing import dice_lent, judged, opposing_plan, request_for
from maple_shade.rules.tactics.team import Participant, Team
from maple_shade.rules.terms import Tally, Term, Topic

# Added dice make the count of help endless; what is cut off is far below what is shown.
_NEGLIGIBLE = 1e-10


def team_odds(team: Team) -> dict[Verdict, float]:
    foe = opposing_plan(team)
    resistance = odds_of(foe).counts if foe else (1.0,)
    lead = _plan(team, team.primary)
    chances: dict[Verdict, float] = defaultdict(float)
    for lent, of_help in _help(team).items():
        dice = min(lead.dice.total + lent, MOST_DICE)
        for own, successes, of_roll in _outcomes(dice, lead.switches, lead.automatic):
            beaten = sum(resistance[:successes])
            matched = judged(own, successes, successes, lead.switches.dramatic)
            chances[own] += of_help * of_roll * beaten
            chances[matched] += of_help * of_roll * max(0.0, 1 - beaten)
    return chances


def _plan(team: Team, actor: Participant) -> Plan:
    request = replace(request_for(team, actor), foreseen=not team.foe_is_known)
    return plan_unchecked(actor.who, request)


@lru_cache(maxsize=1024)
def _outcomes(
    dice: int, switches: Switches, automatic: Tally
) -> tuple[tuple[Verdict, int, float], ...]:
    """Kept, since weighing a team with and without each helper asks for the same pools again."""
    pool = Tally.of(Term(dice, "", Topic.TACTICS))
    plan = Plan(System.CHRONICLES, "", pool, switches=switches, automatic=automatic)
    return tuple(outcome for outcome in odds_of(plan).outcomes() if outcome[2] > _NEGLIGIBLE)


def _help(team: Team) -> dict[int, float]:
    """The chance of each number of dice that the secondaries lend."""
    total = {0: 1.0}
    for actor in team.secondaries:
        plan = _plan(team, actor)
        grown: dict[int, float] = defaultdict(float)
        for verdict, successes, chance in _outcomes(plan.dice.total, plan.switches, plan.automatic):
            lent = dice_lent(team, verdict, successes)
            for dice, so_far in total.items():
                grown[dice + lent] += so_far * chance
        total = {dice: chance for dice, chance in grown.items() if chance > _NEGLIGIBLE}
    return total


def supposing(team: Team, figure: int) -> Team:
    """With a guess in place of the foe's secret: its pool if it rolls, and else its Rank."""
    foe = team.target
    if opposition(team.book, team.tactic) and foe.entity:
        return replace(team, foe=replace(foe, supposed_dice=figure))
    return replace(team, foe=replace(foe, rank=figure))
