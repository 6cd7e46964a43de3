"""The exact chance of each outcome, for a whole team."""

from collections import defaultdict
from dataclasses import replace

from maple_shade.rules.character import Character
from maple_shade.rules.odds import odds_of
from maple_shade.rules.planning import plan_unchecked
from maple_shade.rules.plans import Verdict
from maple_shade.rules.tactics.catalog import RULES
from maple_shade.rules.tactics.performing import judged, opposing_plan, request_for
from maple_shade.rules.tactics.team import Team
from maple_shade.rules.terms import Term, Topic

# Added dice make the count of help endless; what is cut off is far below what is shown.
_NEGLIGIBLE = 1e-12


def team_odds(team: Team) -> dict[Verdict, float]:
    plan = opposing_plan(team)
    opposition = odds_of(plan).counts if plan else (1.0,)
    primary = team.primary
    chances: dict[Verdict, float] = defaultdict(float)
    for dice, of_help in _help(team).items():
        request = request_for(team, primary, (Term(dice, "help", Topic.TACTICS),))
        for own, successes, of_roll in odds_of(plan_unchecked(primary.who, request)).outcomes():
            beaten = sum(opposition[:successes])
            matched = judged(own, successes, successes, primary.switches.dramatic)
            chances[own] += of_help * of_roll * beaten
            chances[matched] += of_help * of_roll * max(0.0, 1 - beaten)
    return chances


def _help(team: Team) -> dict[int, float]:
    """The chance of each number of dice that the secondaries lend."""
    total = {0: 1.0}
    for actor in team.secondaries:
        outcomes = odds_of(plan_unchecked(actor.who, request_for(team, actor))).outcomes()
        grown: dict[int, float] = defaultdict(float)
        for verdict, successes, chance in outcomes:
            lent = RULES[team.tactic].dice_lent(verdict, successes)
            for dice, so_far in total.items():
                grown[dice + lent] += so_far * chance
        total = {dice: chance for dice, chance in grown.items() if chance > _NEGLIGIBLE}
    return total


def supposing(team: Team, figure: int) -> Team:
    """With a guess in place of the foe's secret: its pool if it rolls, and else its Rank."""
    foe = team.target
    if not (RULES[team.tactic].opposed_by and foe.entity):
        return replace(team, foe=replace(foe, rank=figure))
    blank = Character(team.book, foe.entity.id, foe.name, ratings={"Power": figure})
    return replace(team, foe=replace(foe, entity=blank))
