"""What the room is told of a Tactic that has been performed."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from maple_shade.rules import conditions, health
from maple_shade.rules.phrases import counted, listed
from maple_shade.rules.plans import Roll
from maple_shade.rules.tactics.outcome import (
    Banished,
    Consequence,
    Enraged,
    Gained,
    Harmed,
    Outcome,
    Supported,
    Warded,
    WillpowerChanged,
    Withheld,
)
from maple_shade.rules.tactics.team import Team
from maple_shade.wording.player_text import inline
from maple_shade.wording.rolls.lines import verdict_words


def account(team: Team, outcome: Outcome, numbers: Mapping[int, str]) -> list[str]:
    """`numbers` is each roller's roll number."""
    result = " ".join([f"{outcome.verdict.capitalize()}.", *_on_the_world(team, outcome)])
    lines = [
        *_rolls(team, outcome, numbers),
        result,
        *_on_people(outcome),
        *_practice(team, outcome),
    ]
    return [f"[{team.tactic}] {line}" for line in lines]


def revelation(team: Team, readers: Sequence[str], text: str) -> str:
    of = f", of {team.foe.name}" if team.foe else ""
    return f"[{team.tactic}] To {listed(readers)}{of}: {inline(text, 'What is told', len(text))}"


def _scored(roll: Roll, number: str) -> str:
    score = counted(roll.successes, "success") if roll.successes else verdict_words(roll.throw)
    return f"{score.lower()} ({number}{', loaded' if roll.loaded else ''})"


def _rolls(team: Team, outcome: Outcome, numbers: Mapping[int, str]) -> Iterator[str]:
    for helper in outcome.helpers:
        lends = f", which lends {counted(helper.dice, 'die')}" if helper.dice else ""
        name = outcome.people[helper.who].name
        yield f"{name} helps: {_scored(helper.roll, numbers[helper.who])}{lends}."
    assert outcome.lead
    primary = team.primary.who
    yield f"{primary.name} leads: {_scored(outcome.lead, numbers[primary.id])}."
    if outcome.opposing and (entity := team.target.entity):
        tied = ", and a tie fails" if 0 < outcome.successes == outcome.opposing.successes else ""
        yield f"{entity.name} resists: {_scored(outcome.opposing, numbers[entity.id])}{tied}."


def _days(days: int, outcome: Outcome) -> str:
    weeks = days != outcome.successes
    return f"{counted(days // 7, 'week')} ({days} days)" if weeks else counted(days, "day")


def _on_the_world(team: Team, outcome: Outcome) -> Iterator[str]:
    for effect in outcome.effects:
        match effect:
            case Banished(days, bane_days):
                yield f"{team.target.name} is driven out, and banished for {_days(days, outcome)}."
                if bane_days:
                    yield f"{team.primary.who.name} is its bane for {counted(bane_days, 'day')}."
            case Warded(days):
                circle = not team.book.areas[team.area].rooms
                foe = team.target
                like = " and its like" if foe.entity else f" with that bane up to Rank {foe.rank}"
                yield (
                    f"{'A circle' if circle else 'This place'} is warded against "
                    f"{foe.name}{like} for {_days(days, outcome)}."
                )
                if circle:
                    yield "To stand in it: +wards/enter"
            case Enraged():
                noticer = team.target.name if team.target.entity else "Something"
                yield f"{noticer} has noticed, and is enraged."


def _befell(effect: Consequence, outcome: Outcome) -> tuple[int, str] | None:
    match effect:
        case Gained(who, condition):
            return who, f"now {conditions.described(condition)}"
        case Harmed(who, harm, levels):
            victim = outcome.people[who]
            down = f", and {health.seen_state(victim)}" if health.is_down(victim) else ""
            return who, f"{levels} {harm} damage{down}"
        case WillpowerChanged(who, points):
            return who, f"{abs(points)} Willpower {'regained' if points > 0 else 'lost'}"
        case Withheld(who, until):
            return who, f"too soon for another reward, which can come {until}"
        case Supported(who, points, defends):
            uses = "+resist or +hunt/defend" if defends else "+resist"
            return who, f"{counted(points, 'point')} for the hunt, to spend with {uses}"
    return None


def _on_people(outcome: Outcome) -> Iterator[str]:
    """Those who fared alike share a line."""
    fared: dict[int, dict[str, None]] = defaultdict(dict)
    for effect in outcome.effects:
        if befell := _befell(effect, outcome):
            fared[befell[0]][befell[1]] = None
    alike: dict[str, list[str]] = defaultdict(list)
    for who, things in fared.items():
        alike["; ".join(things)].append(outcome.people[who].name)
    for fate, names in alike.items():
        yield f"{listed(names)}: {fate}."


def _practice(team: Team, outcome: Outcome) -> Iterator[str]:
    if outcome.penalty:
        yield f"{team.cell.name} is learning: next time it costs {counted(outcome.penalty, 'die')}."
    elif team.cell.penalties[team.tactic]:
        yield f"The Tactic is no longer new to {team.cell.name}."
