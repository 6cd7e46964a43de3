"""Dealing out the results that a Tactic's table gives for each verdict."""

from maple_shade.rules import conditions, resulting
from maple_shade.rules.book import Rulebook
from maple_shade.rules.character import Character, HeldCondition
from maple_shade.rules.plans import Verdict
from maple_shade.rules.results import Affliction, Healing, PoolChange, Result, Telling, scaled
from maple_shade.rules.tables import Tactic
from maple_shade.rules.tactic_rows import Results, Whom
from maple_shade.rules.tactics.catalog import RULES
from maple_shade.rules.tactics.outcome import Befalls, Outcome, Revealed, Withheld
from maple_shade.rules.tactics.team import Team
from maple_shade.rules.terms import Topic


def cause_of(team: Team) -> resulting.Cause:
    return resulting.Cause(team.tactic, Topic.TACTICS, team.primary.who.id)


def after_secondary(team: Team, outcome: Outcome, who: int, verdict: Verdict, scored: int) -> None:
    _deal(team, outcome, [who], [who], team.read.secondary[verdict], max(1, scored))


def conclude(team: Team, outcome: Outcome) -> None:
    if outcome.succeeded:
        _end_frustration(team, outcome)
    # A lost contest can leave the primary with successes, which make nothing worse.
    successes = outcome.successes if outcome.succeeded else 1
    for whom, results in team.read.verdicts[outcome.verdict].items():
        people = _people(team, whom)
        readers = [team.primary.who.id] if whom is Whom.TARGET else people
        _deal(team, outcome, people, readers, results, successes)


def _end_frustration(team: Team, outcome: Outcome) -> None:
    about = (team.tactic, team.foe.name if team.foe else "")
    for key in _people(team, Whom.ACTORS):
        ended = conditions.ended_by(outcome.people[key], "success")
        if eased := [held for held in ended if (held.tactic, held.source) == about]:
            # Failing can cost nothing, so the Beat is a reward like any other.
            earns = team.tactic in RULES or _may_gain(team, outcome, key)
            end = conditions.resolve if earns else conditions.remove
            outcome.people[key] = end(outcome.people[key], eased)


def _people(team: Team, whom: Whom) -> list[int]:
    actors = [actor.who.id for actor in team.actors]
    return {
        Whom.TARGET: [] if team.target_id is None else [team.target_id],
        Whom.PRIMARY: actors[:1],
        Whom.SECONDARIES: actors[1:],
        Whom.ACTORS: actors,
        Whom.CELL: [member.id for member in team.cell.members],
    }[whom]


def _deal(
    team: Team,
    outcome: Outcome,
    people: list[int],
    readers: list[int],
    results: Results,
    successes: int,
) -> None:
    for result in (scaled(one, successes) for one in results) if people else ():
        if isinstance(result, Telling):
            outcome.effects.append(Revealed(tuple(readers), result.text))
            continue
        for who in people:
            if not _is_a_gain(team, outcome.people[who], result) or _may_gain(team, outcome, who):
                _befall(team, outcome, who, result)


def _befall(team: Team, outcome: Outcome, who: int, result: Result) -> None:
    match result:
        case Affliction(name):
            outcome.give(who, _held(team, who, name))
        case PoolChange(amount, "Willpower", gained):
            outcome.change_willpower(who, amount.number if gained else -amount.number)
        case _:
            outcome.effects.append(Befalls(who, result))


def _held(team: Team, who: int, name: str) -> HeldCondition:
    """Where a Condition has a source, it is the other side: the target, or else the primary."""
    row, primary = team.book.conditions[name], team.primary.who
    if not (row.needs_source or row.against_source or row.same_tactic):
        return HeldCondition(name)
    tactic = team.tactic if row.same_tactic else ""
    if who == team.target_id:
        return HeldCondition(name, primary.id, primary.name, tactic)
    return HeldCondition(name, team.target_id, team.foe.name if team.foe else "", tactic)


def is_reward(book: Rulebook, table: Tactic, result: Result) -> bool:
    """Whether it could be stored up, and this Tactic does not give it without end."""
    if table.reward_limit is None:
        return isinstance(result, PoolChange) and result.gained and result.pool == "Willpower"
    match result:
        case Affliction(name):
            sources = book.sources.conditions.get(name, ())
            effects = [effect for source in sources for effect in source.effects]
            return name == "Steadfast" or (bool(effects) and not any(e.hinders for e in effects))
        case PoolChange():
            return result.gained
    return isinstance(result, Healing)


def _is_a_gain(team: Team, who: Character, result: Result) -> bool:
    """A reward that would do nothing for them does not count against the limit."""
    if not is_reward(team.book, team.table, result):
        return False
    if isinstance(result, Affliction):
        return team.book.conditions[result.condition].stacks or not who.has(result.condition)
    assert isinstance(result, Healing | PoolChange)
    return not resulting.is_idle(resulting.settle(who, result, cause_of(team), team.now)[1])


def _may_gain(team: Team, outcome: Outcome, key: int) -> bool:
    """All that one attempt gives someone counts as one reward."""
    limit, who = team.limit("rewards", team.table.rewards_come), outcome.people[key]
    if limit and key not in outcome.rewarded:
        outcome.rewarded[key] = limit.left(who, team.now) > 0
        if outcome.rewarded[key]:
            outcome.people[key] = limit.use(who, team.now)
        else:
            outcome.effects.append(Withheld(key, limit.next_use(who, team.now)))
    return outcome.rewarded.get(key, True)
