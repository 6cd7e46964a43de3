"""Who may take which part in a Tactic."""

import re
from collections.abc import Iterator
from dataclasses import replace

from maple_shade.rules import health, traits
from maple_shade.rules.character import Character
from maple_shade.rules.names import fold
from maple_shade.rules.phrases import counted, listed
from maple_shade.rules.pools import PRESENCE
from maple_shade.rules.tables import Need, SharedNeed, Tactic
from maple_shade.rules.tactics.catalog import is_aimed, rules_of
from maple_shade.rules.tactics.team import Participant, Team


def sheet_name(trait: str) -> str:
    return "Charisma" if trait == PRESENCE else trait


def need_words(need: Need) -> str:
    names = (f"{name} (Charisma)" if name == PRESENCE else name for name in need.traits)
    words = f"{listed(names, 'or')} {need.rating}"
    if not need.specialties:
        return words
    return f"{words}, or {need.rating - 1} with a {listed(need.specialties, 'or')} specialty"


def shared_need_words(need: SharedNeed) -> str:
    return f"{counted(need.actors, 'actor')} with {need_words(need)}"


def _meets(who: Character, need: Need) -> bool:
    # The dots on the sheet: a power that lasts some turns qualifies nobody.
    return any(
        who.rating(trait) >= need.rating - _is_specialised(who, trait, need)
        for trait in map(sheet_name, need.traits)
    )


def _is_specialised(who: Character, trait: str, need: Need) -> bool:
    return any(
        re.search(rf"(?<!\w){re.escape(fold(wanted))}(?!\w)", fold(text))
        for text in who.specialties.get(trait, ())
        for wanted in need.specialties
    )


def lacking(who: Character, table: Tactic, primary: bool) -> list[Need]:
    needs = table.all_need + table.primary_needs if primary else table.all_need
    return [need for need in needs if not _meets(who, need)]


def willpower_cost(team: Team, actor: Participant) -> int:
    return actor.switches.willpower + (0 if team.leads(actor) else team.table.secondary_willpower)


def unfit(team: Team, actor: Participant, paid: bool = False) -> Iterator[str]:
    who = actor.who
    if who.id not in team.cell.joined_at:
        yield f"{who.name} is not in {team.cell.name}."
    yield from health.unable(health.as_seen(who))
    for need in lacking(who, team.table, team.leads(actor)):
        yield f"{who.name} needs {need_words(need)}."
    if who.id == team.target_id:
        yield f"{who.name} is its target, and so cannot be an actor."
    if not paid:
        tries = team.limit("tries", team.table.try_limit)
        if tries and tries.left(who, team.now) < 1:
            yield f"{who.name} can next take part in {team.tactic} {tries.next_use(who, team.now)}."
        yield from traits.short_of(who, "Willpower", willpower_cost(team, actor))
        if actor.switches.steadfast and not who.has("Steadfast"):
            yield f"{who.name} is not Steadfast."


def crowded(team: Team) -> Iterator[str]:
    most = team.table.most_actors
    if most and len(team.actors) > most:
        yield f"{team.tactic} takes at most {counted(most, 'actor')}."


def can_join(team: Team, actor: Participant) -> bool:
    larger = replace(team, actors=(*team.actors, actor))
    return not any((*unfit(larger, actor), *crowded(larger)))


def unequipped(team: Team) -> Iterator[str]:
    """What the table wants some of the actors to be or to bring, and too few do."""
    people = [actor.who for actor in team.actors]
    for need in team.table.some_need:
        if sum(_meets(who, need) for who in people) < need.actors:
            yield f"{team.tactic} takes {shared_need_words(need)}."
    for items in team.table.gear_needed:
        if not any(who.carries(name) for who in people for name in items):
            sold = [name for name in items if not team.book.gear[name].unique]
            how = f": +buy {sold[0]}" if sold else "."
            yield f"One of the actors must carry the {listed(items, 'or')}{how}"


def can_spare(team: Team, actor: Participant) -> bool:
    smaller = replace(team, actors=tuple(one for one in team.actors if one is not actor))
    enough = len(smaller.actors) >= team.table.fewest_actors
    return enough and [*unequipped(smaller)] == [*unequipped(team)]


def possible_helpers(team: Team) -> list[Participant]:
    apart = (team.primary.who.id, team.target_id)
    return [Participant(who) for who in team.cell.members if who.id not in apart]


def outdated(team: Team) -> Iterator[str]:
    """Its row can be changed while it is open."""
    if is_aimed(team.book, team.tactic) and not team.foe:
        yield f"{team.tactic} now takes a target. Cancel it, and open it again."


def _already_down(team: Team) -> Iterator[str]:
    """As with an attack or a power. A class that aims at entities has its own say."""
    target = team.foe.entity if team.foe and not rules_of(team.tactic).has_foe else None
    if target and team.read.is_hostile and health.is_down(target):
        yield f"{target.name} is already down ({health.seen_state(target)})."


def unmet_by_team(team: Team) -> Iterator[str]:
    name = team.tactic
    yield from outdated(team)
    yield from _already_down(team)
    if name not in team.cell.penalties:
        yield f"{team.cell.name} does not know {name}. To learn it: +tactic/buy {name}"
    if len(team.actors) < team.table.fewest_actors:
        yield f"{name} takes at least {team.table.fewest_actors} actors."
    yield from unequipped(team)
    yield from rules_of(name).unmet(team)


def unmet(team: Team, paid: bool = False) -> Iterator[str]:
    """Everything that stands in the way of performing it now."""
    for actor in team.actors:
        yield from unfit(team, actor, paid)
    yield from crowded(team)
    yield from unmet_by_team(team)
