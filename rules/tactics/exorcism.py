"""Exorcism: driving an entity out of a place or a body."""

from collections.abc import Iterator

from maple_shade.rules.character import Harm, HeldCondition
from maple_shade.rules.plans import Verdict
from maple_shade.rules.tactics.abjuration import WithABane, days_won
from maple_shade.rules.tactics.outcome import Banished, Outcome
from maple_shade.rules.tactics.team import Participant, Ritual, Team
from maple_shade.rules.terms import Term, Topic


def backlash_harm(rank: int) -> Harm:
    return Harm.BASHING if rank <= 2 else Harm.LETHAL if rank <= 5 else Harm.AGGRAVATED


class Exorcism(WithABane):
    topic = Topic.EXORCISM

    def unmet(self, team: Team) -> Iterator[str]:
        yield from super().unmet(team)
        if team.target.banished:
            yield f"{team.target.name} is banished already, and so cannot be exorcised."

    def modifiers(self, team: Team, roller: Participant) -> Iterator[Term]:
        yield from super().modifiers(team, roller)
        sign = {Ritual.NONE: 0, Ritual.VIRTUE: 1, Ritual.VICE: -1}[roller.ritual]
        label = f"for a ritual tied to their {roller.ritual.capitalize()}"
        yield Term(sign * team.table.ritual_dice, label, self.topic)

    def conclude(self, team: Team, outcome: Outcome) -> None:
        primary = team.primary.who.id
        match outcome.verdict:
            case Verdict.DRAMATIC_FAILURE:
                _backlash(team, outcome)
            case Verdict.FAILURE:
                outcome.hurt(primary, backlash_harm(team.target.rank), 1)
            case Verdict.SUCCESS:
                outcome.effects.append(Banished(days_won(outcome)))
            case Verdict.EXCEPTIONAL:
                outcome.effects.append(Banished(days_won(outcome), outcome.successes))
                outcome.refill_willpower(primary)


def _backlash(team: Team, outcome: Outcome) -> None:
    net = max(0, outcome.against - outcome.successes)
    rounds, left_over = divmod(net, len(team.actors))
    cowed = HeldCondition("Cowed", team.target_id, team.target.name)
    # The sort is stable, so ties keep the order of joining, with the primary first.
    for place, actor in enumerate(sorted(team.actors, key=lambda one: one.who.value("Integrity"))):
        outcome.give(actor.who.id, cowed)
        levels = 1 + rounds + (place < left_over)
        outcome.hurt(actor.who.id, backlash_harm(team.target.rank), levels)
