"""Moral Support: a cell steadies itself for a hunt, and spends the points that it gains."""

from collections.abc import Iterator
from dataclasses import replace

from maple_shade.rules.character import Character, HeldCondition
from maple_shade.rules.durations import DAY, MONTH, when_words
from maple_shade.rules.plans import Verdict
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.resisting import spend_support
from maple_shade.rules.tactics.outcome import Outcome, Supported, SupportTried
from maple_shade.rules.tactics.tactic import TacticRules
from maple_shade.rules.tactics.team import HuntResult, Participant, Team
from maple_shade.rules.terms import Term, Topic

_TOPIC = Topic.MORAL_SUPPORT


class MoralSupport(TacticRules):
    topic = _TOPIC

    def unmet(self, team: Team) -> Iterator[str]:
        cell = team.cell
        if cell.supported:
            yield f"{cell.name} has already tried Moral Support for this hunt."
        if cell.supported_at is not None and cell.supported_at + DAY > team.now:
            again = when_words(cell.supported_at + DAY, team.now)
            yield f"Moral Support can be tried once in an IC day, and next {again}."

    def modifiers(self, team: Team, roller: Participant) -> Iterator[Term]:
        cell, table = team.cell, team.table
        newest = max(cell.joined_at.get(actor.who.id, team.now) for actor in team.actors)
        reached = [tier for tier in table.association if team.now - newest > tier[0] * DAY]
        if reached:
            days, dice = max(reached)
            yield Term(dice, f"for over {days} days together", _TOPIC)
        if cell.last_hunt:
            sign = 1 if cell.last_hunt is HuntResult.VICTORY else -1
            yield Term(sign * table.last_hunt_dice, f"for the last hunt's {cell.last_hunt}", _TOPIC)
        for loss in cell.losses:
            if team.now - loss.at <= MONTH:
                dice = table.betrayal_dice if loss.traitor else table.death_dice
                fate = "betrayal" if loss.traitor else "death"
                yield Term(dice, f"for {loss.name}'s {fate}", _TOPIC)
        if team.primary.who.id != cell.leader_id:
            yield Term(-table.leader_dice, "as the primary is not the leader", _TOPIC)
        elif team.leads(roller):
            yield Term(table.leader_dice, "as the leader", _TOPIC)

    def conclude(self, team: Team, outcome: Outcome) -> None:
        outcome.effects.append(SupportTried())
        whole_cell = team.book.settings.support_reaches == "cell"
        reached = team.cell.members if whole_cell else [actor.who for actor in team.actors]
        failed = {helper.who for helper in outcome.helpers if not helper.roll.successes}
        for member in reached:
            if outcome.verdict is Verdict.DRAMATIC_FAILURE:
                already = member.has("Demoralized")
                outcome.give(member.id, HeldCondition("Shaken" if already else "Demoralized"))
            elif outcome.succeeded and member.id not in failed:
                _support(outcome, member.id)


def _support(outcome: Outcome, who: int) -> None:
    points, defends = outcome.successes, outcome.verdict is Verdict.EXCEPTIONAL
    outcome.people[who] = replace(outcome.people[who], support=points, support_defends=defends)
    outcome.effects.append(Supported(who, points, defends))
    if defends:
        outcome.change_willpower(who, 1)


def defend(who: Character, points: int) -> Character:
    spent = spend_support(who, points)
    if not who.support_defends:
        raise Refusal("Only the points from an exceptional Moral Support can raise Defense.")
    return replace(spent, guard=who.guard + points)


def lapsed(who: Character) -> Character:
    return replace(who, support=0, support_defends=False, guard=0)
