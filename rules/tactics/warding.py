"""Warding: forbidding a place to a type of entity."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from maple_shade.rules.names import fold
from maple_shade.rules.plans import Verdict
from maple_shade.rules.tactics.abjuration import WithABane, days_won
from maple_shade.rules.tactics.outcome import Enraged, Outcome, Warded
from maple_shade.rules.tactics.team import Participant, Team
from maple_shade.rules.terms import Term, Topic


@dataclass(frozen=True, slots=True)
class EntityType:
    kind: str
    bane: str
    highest_rank: int | None = None
    """Only a general warding has one."""

    def includes(self, kind: str, banes: Collection[str], rank: int) -> bool:
        return (
            fold(kind) == fold(self.kind)
            and fold(self.bane) in map(fold, banes)
            and (self.highest_rank is None or rank <= self.highest_rank)
        )


class Warding(WithABane):
    topic = Topic.WARDING
    has_area = True

    def modifiers(self, team: Team, roller: Participant) -> Iterator[Term]:
        yield from super().modifiers(team, roller)
        foe = team.target
        yield Term(-foe.rank, f"for Rank {foe.rank}", self.topic, secret=foe.rank_is_secret)
        if team.leads(roller):
            yield Term(team.book.areas[team.area].dice, f"for the area, {team.area}", self.topic)

    def conclude(self, team: Team, outcome: Outcome) -> None:
        if outcome.verdict is Verdict.DRAMATIC_FAILURE:
            outcome.effects.append(Enraged())
        if outcome.succeeded:
            outcome.effects.append(Warded(days_won(outcome)))
        if outcome.verdict is Verdict.EXCEPTIONAL:
            outcome.refill_willpower(team.primary.who.id)
