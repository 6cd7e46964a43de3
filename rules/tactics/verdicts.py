"""Dealing out the results that a Tactic's table gives for each verdict."""

from maple_shade.rules import conditions, resulting
from maple_shade.rules.book import Rulebook
from maple_shade.rules.character import Character, HeldCondition
from maple_shade.rules.plans import Verdict
from maple_shade.rules.results import Affliction, Healing, PoolChange, Result, Telling, scaled
from maple_shade.rules.tables import Tactic
from maple_shade.rules.tactic_rows import Results, Whom
from maple_shade.rules.tactics.outcome import Befalls, Outcome, Revealed, Withheld
from maple_shade.rules.tactics.team import Team
from maple_shade.rules.terms import Topic


def cause_of(team: Team) -> resulting.Cause:
    return resulting.Cause(team.tactic, Topic.TACTICS, team.primary.who.id)


def after_secondary(team: Team, outcome: Outcome, who: int, verdict: Verdict, scored: int) -> None:
    _deal(team, outcome, [who], [who], team.read.secondary[verdict], max(1, scored))


def conclude(team: Team, outcome: Outcome) -> None:
    if outcome.succeeded and not team.is_staged:
        _end_frustration(team, outcome)
    # A lost contest can leave the primary with successes, which make nothing worse.
    successes = outcome.successes if outcome.succeeded else 1
    for whom, results in team.read.verdicts[outcome.verdict].items():
        people = _people(team, whom)
        readers = [team.primary.who.id] if whom is Whom.TARGET else people
        _deal(team, outcome, people, readers, results, successes)


def _end_frustration(team: Team, outcome: Outcome) -> None:
    for key in _people(team, Whom.ACTORS):
        eased = filter(team.aim.repeats, conditions.ended_by(outcome.people[key], "success"))
        outcome.people[key] = conditions.resolve(outcome.people[key], eased, team.now)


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
    if row.same_tactic:
        return team.aim.marking(name)
    return HeldCondition(name, team.target_id, team.aim.name)


def is_reward(book: Rulebook, table: Tactic, result: Result) -> bool:
    """Whether it could be stored up, and this Tactic does not give it without end."""
    if not (table.reward_limit and table.reward_limit.hours):
        return False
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
    allowance, who = team.table.reward_limit, outcome.people[key]
    limit = team.limit("rewards", allowance) if allowance else None
    if limit and key not in outcome.rewarded:
        outcome.rewarded[key] = limit.left(who, team.now) > 0
        if outcome.rewarded[key]:
            outcome.people[key] = limit.use(who, team.now)
        else:
            outcome.effects.append(Withheld(key, limit.next_use(who, team.now)))
    return outcome.rewarded.get(key, True)
