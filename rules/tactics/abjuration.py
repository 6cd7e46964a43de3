"""What Exorcism and Warding have in common."""

from collections.abc import Iterator

from maple_shade.rules.character import Character, HeldCondition
from maple_shade.rules.phrases import listed
from maple_shade.rules.plans import Verdict
from maple_shade.rules.tactics.outcome import Outcome
from maple_shade.rules.tactics.tactic import TacticRules
from maple_shade.rules.tactics.team import Participant, Team
from maple_shade.rules.terms import Term, Topic

RESEARCH_PER_RANK = 3


def rank_of(entity: Character) -> int:
    return max(entity.rating("Rank"), entity.rating("Supernatural Potency"))


def research_needed(entity: Character) -> int:
    return RESEARCH_PER_RANK * max(1, rank_of(entity))


class WithABane(TacticRules):
    """The part of an abjuration that no table can say."""

    has_foe = True

    def unmet(self, team: Team) -> Iterator[str]:
        foe = team.target
        if any(actor.who.id in foe.living_banes for actor in team.actors):
            return
        if not foe.known_banes:
            how = f"+research {foe.name}" if foe.entity else "+research of one such entity"
            yield f"{team.cell.name} knows no bane of {foe.name}. Find one with {how}."
        elif team.sampled_bane is None:
            yield (
                f"One of the actors needs a sample of {listed(foe.known_banes, 'or')}: "
                f"+buy sample of {foe.known_banes[0]}"
            )

    def modifiers(self, team: Team, roller: Participant) -> Iterator[Term]:
        table = team.table
        integrity = min(max(roller.who.value("Integrity"), 1), len(table.integrity_dice))
        yield Term(table.integrity_dice[integrity - 1], "for Integrity", Topic.ABJURATION)
        if team.leads(roller) and len(team.secondaries) > table.free_secondaries:
            crowd = f"for more than {table.free_secondaries} helpers"
            yield Term(table.crowd_dice, crowd, Topic.ABJURATION)


class Abjuration(WithABane):
    """For a host's own: it also does what the tables of Exorcism and Warding say alike."""

    def dice_lent(self, verdict: Verdict, successes: int) -> int:
        return successes

    def after_secondary(self, outcome: Outcome, who: int, verdict: Verdict) -> None:
        if verdict is Verdict.DRAMATIC_FAILURE:
            outcome.change_willpower(who, -1)
            outcome.give(who, HeldCondition("Disquieted"))
        elif verdict is Verdict.EXCEPTIONAL:
            outcome.give(who, HeldCondition("Steadfast"))

    def conclude(self, team: Team, outcome: Outcome) -> None:
        if outcome.verdict is Verdict.FAILURE:
            outcome.give(team.primary.who.id, team.aim.marking("Frustrated"))


def days_won(outcome: Outcome) -> int:
    """A day for each success, or a week if they were exceptional."""
    return outcome.successes * (7 if outcome.verdict is Verdict.EXCEPTIONAL else 1)
