"""A Tactic before it is performed: who qualifies, who has joined, and the odds."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from maple_shade.rules.book import Rulebook
from maple_shade.rules.durations import when_words
from maple_shade.rules.phrases import counted, listed
from maple_shade.rules.plans import Verdict
from maple_shade.rules.tables import Tactic
from maple_shade.rules.tactics.catalog import rules_of
from maple_shade.rules.tactics.prerequisites import lacking, willpower_cost
from maple_shade.rules.tactics.team import CellRecord, Participant, Ritual, Team
from maple_shade.rules.terms import Topic
from maple_shade.wording.blocks import Block, Fields, Heading, Prompt, Table
from maple_shade.wording.rolls.odds import percent
from maple_shade.wording.tactics.pages import how_to_open, table_rows


def title(team: Team) -> str:
    words = team.tactic
    if foe := team.foe:
        hostile = rules_of(team.tactic).has_foe or team.read.is_hostile
        words += f" {'against' if hostile else 'on'} {foe.name}"
        if not foe.rank_is_secret:
            words += f" up to Rank {foe.rank}"
    return f"{words} ({team.area})" if team.area else words


def opened(team: Team) -> list[Block]:
    cost = team.table.secondary_willpower
    return [
        f"[{team.tactic}] {team.primary.who.name} opens {title(team)}.",
        Prompt(
            f"[{team.tactic}] Others in {team.cell.name} can help"
            f"{f', for {cost} Willpower' if cost else ''}: +tactic/join"
        ),
        Prompt(f"[{team.tactic}] Then {team.primary.who.name} types: +tactic/perform"),
    ]


def out_of_sight(team: Team) -> str:
    return (
        f"[{team.tactic}] {team.target.name} is not in sight. Unless it is hidden in this room, "
        "nothing will answer, and any Willpower paid will be lost."
    )


def leave_wanted(team: Team) -> Prompt:
    return Prompt(
        f"[{team.tactic}] Outside a fight it reaches {team.target.name} only if they agree, with: "
        f"+allow {team.primary.who.name}"
    )


def _choices(actor: Participant) -> str:
    chosen = {
        "spending Willpower": actor.switches.willpower,
        "using Steadfast": actor.switches.steadfast,
        f"claiming {listed(actor.switches.using)}": bool(actor.switches.using),
        "risking a dramatic failure": actor.switches.dramatic,
        f"with a ritual tied to their {actor.ritual.capitalize()}": actor.ritual is not Ritual.NONE,
    }
    return listed(words for words, applies in chosen.items() if applies)


def joined(team: Team, actor: Participant, again: bool) -> list[Block]:
    choices, table = _choices(actor), team.table
    crowd = ""
    if len(team.secondaries) > table.free_secondaries and table.crowd_dice:
        crowd = f"So many cost the primary {counted(-table.crowd_dice, 'die')}: see +tactic/odds. "
    return [
        f"[{team.tactic}] {actor.who.name} {'stays in' if again else 'joins'}"
        f"{f', {choices}' if choices else ''}.",
        Prompt(
            f"[{team.tactic}] {crowd}When all are ready, "
            f"{team.primary.who.name} types: +tactic/perform"
        ),
    ]


class ActorRow(NamedTuple):
    name: str
    role: str
    cost: str
    choices: str


def actor_rows(team: Team) -> list[ActorRow]:
    return [
        ActorRow(
            actor.who.name,
            "primary" if team.leads(actor) else "secondary",
            str(willpower_cost(team, actor)),
            _choices(actor),
        )
        for actor in team.actors
    ]


def gathering(
    team: Team, obstacles: Sequence[str], completes_at: int | None, declared: bool = False
) -> list[Block]:
    if completes_at:
        next_step = [f"The dice are thrown {when_words(completes_at, team.now)}."]
    elif declared and not obstacles:
        next_step = [f"It is declared, and comes at {team.primary.who.name}'s place in the order."]
    else:
        next_step = [*obstacles] or [f"It is ready for {team.primary.who.name}'s +tactic/perform."]
    return [
        Heading(f"Open here: {title(team)}"),
        Table(("Actor", "Role", "Willpower cost", "Choices"), actor_rows(team)),
        *next_step,
    ]


def _qualified(cell: CellRecord, table: Tactic, primary: bool) -> str:
    return listed(who.name for who in cell.members if not lacking(who, table, primary)) or "nobody"


def overview(
    book: Rulebook, name: str, cell: CellRecord | None, cost: str, whole: bool
) -> list[Block]:
    table = book.tactics[name]
    standing = f"not known; {cost}"
    if cell and table.name in cell.penalties:
        penalty = cell.penalties[table.name]
        standing = f"known, and new: -{counted(penalty, 'die')}" if penalty else "known, no penalty"
    rows = [("About", table.about), ("Open it", how_to_open(book, name))]
    if cell:
        rows += [("Can lead", _qualified(cell, table, True))]
        rows += [("Can help", _qualified(cell, table, False))]
    if whole:
        topic = rules_of(name).topic
        rows += table_rows(book, name)
        rows += [("The rule", f"+rule {name.lower() if topic is Topic.TACTICS else topic}")]
    return [Heading(f"{table.name}: {standing}"), Fields(rows)]


def _any_success(chances: Mapping[Verdict, float]) -> str:
    return percent(chances[Verdict.SUCCESS] + chances[Verdict.EXCEPTIONAL])


def odds(
    team: Team,
    supposed: str,
    chances: Mapping[Verdict, float],
    otherwise: Mapping[str, Mapping[Verdict, float]],
) -> list[Block]:
    shown = (Verdict.EXCEPTIONAL, Verdict.SUCCESS, Verdict.FAILURE, Verdict.DRAMATIC_FAILURE)
    rows = [("Supposing", supposed), ("Any success", _any_success(chances))]
    rows += [(verdict.capitalize(), percent(chances[verdict])) for verdict in shown]
    changes = [(change, _any_success(other)) for change, other in otherwise.items()]
    return [
        Heading(f"Odds for {title(team)}"),
        Fields(rows),
        *([Table(("The team", "Any success"), changes)] if changes else []),
    ]
