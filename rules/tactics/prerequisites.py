"""Who may take which part in a Tactic."""

from collections.abc import Iterator

from maple_shade.rules import health, traits
from maple_shade.rules.character import Character
from maple_shade.rules.names import fold
from maple_shade.rules.phrases import listed
from maple_shade.rules.pools import PRESENCE
from maple_shade.rules.tables import Need, Tactic
from maple_shade.rules.tactics.catalog import RULES
from maple_shade.rules.tactics.team import Participant, Team


def sheet_name(trait: str) -> str:
    return "Charisma" if trait == PRESENCE else trait


def need_words(need: Need) -> str:
    names = (f"{name} (Charisma)" if name == PRESENCE else name for name in need.traits)
    words = f"{listed(names, 'or')} {need.rating}"
    if not need.specialties:
        return words
    return f"{words}, or {need.rating - 1} with a {listed(need.specialties, 'or')} specialty"


def _meets(who: Character, need: Need) -> bool:
    held = [fold(text) for texts in who.specialties.values() for text in texts]
    eased = any(fold(wanted) in text for wanted in need.specialties for text in held)
    # The dots on the sheet: a power that lasts some turns qualifies nobody.
    return any(who.rating(sheet_name(name)) >= need.rating - eased for name in need.traits)


def lacking(who: Character, table: Tactic, primary: bool) -> list[Need]:
    needs = table.all_need + table.primary_needs if primary else table.all_need
    return [need for need in needs if not _meets(who, need)]


def willpower_cost(team: Team, actor: Participant) -> int:
    return actor.switches.willpower + (0 if team.leads(actor) else team.table.secondary_willpower)


def unfit(team: Team, actor: Participant, paid: bool = False) -> Iterator[str]:
    who = actor.who
    if who.id not in team.cell.joined_at:
        yield f"{who.name} is not in {team.cell.name}."
    yield from health.unable(who)
    for need in lacking(who, team.table, team.leads(actor)):
        yield f"{who.name} needs {need_words(need)}."
    if not paid:
        yield from traits.short_of(who, "Willpower", willpower_cost(team, actor))
        if actor.switches.steadfast and not who.has("Steadfast"):
            yield f"{who.name} is not Steadfast."


def possible_helpers(team: Team) -> list[Participant]:
    return [Participant(who) for who in team.cell.members if who.id != team.primary.who.id]


def unmet_by_team(team: Team) -> Iterator[str]:
    name = team.tactic
    if name not in team.cell.penalties:
        yield f"{team.cell.name} does not know {name}. To learn it: +tactic/buy {name}"
    if len(team.actors) < team.table.fewest_actors:
        yield f"{name} takes at least {team.table.fewest_actors} actors."
    yield from RULES[name].unmet(team)


def unmet(team: Team, paid: bool = False) -> Iterator[str]:
    """Everything that stands in the way of performing it now."""
    for actor in team.actors:
        yield from unfit(team, actor, paid)
    yield from unmet_by_team(team)
