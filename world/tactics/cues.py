"""Answering a fight, when a Tactic is declared in it and when its moment comes."""

from dataclasses import replace

from maple_shade.rules.combat import teamwork
from maple_shade.rules.combat.events import Cued
from maple_shade.rules.combat.state import Action
from maple_shade.rules.plans import Switches
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.rules.tactics import prerequisites
from maple_shade.world import fights, rolls
from maple_shade.world.kernel import messages, sheets
from maple_shade.world.models import Sheet
from maple_shade.world.models.sheets import as_json
from maple_shade.world.tactics import attempts, fighting, performing, teams, wards


def declared(sheet: Sheet, action: Action) -> Action:
    """What `+declare tactic` means for this fighter. Any switches become those of their part."""
    attempt = next(iter(attempts.joined_by(sheet)), None)
    if not attempt or teamwork.is_entering_circle(action):
        return action
    if action.tactic not in ("", attempt.tactic):
        raise Refusal(f"{sheet.name} has joined {attempt.tactic}. For that: +declare tactic")
    chosen = action.switches
    if replace(chosen, willpower=False, steadfast=False, using=()) != Switches():
        raise Refusal("Of the switches of +declare, a Tactic takes only /wp and /steadfast.")
    attempts.choose(attempt, sheet.pk, chosen)
    team, place = teams.team_of(attempt), attempt.actor_ids.index(sheet.pk)
    own = (*prerequisites.unfit(team, team.actors[place]), *fighting.hindrances(attempt))
    refuse_if_any(own if place else teams.obstacles(attempt))
    return fighting.action_for(attempt, team.actors[place].switches.willpower)


def on_cue(cue: Cued) -> None:
    """At the primary's place. It refuses nothing, since that would leave the round stuck."""
    primary, tag = sheets.by_id(cue.actors[0]), f"[{cue.action.tactic}]"
    if teamwork.is_entering_circle(cue.action):
        _enter_circle(primary)
        return
    attempt = next(iter(attempts.joined_by(primary)), None)
    if not (attempt and fighting.is_part_of(attempt, cue.action)):
        messages.announce(primary.room, f"{tag} It was called off, so {primary.name} does nothing.")
        return
    ready = [_affordable(part) for part in teams.parts_of(attempt) if part.id in cue.actors]
    team = teams.team_of(attempt, ready)
    unfit = {one.who.id for one in team.secondaries if any(prerequisites.unfit(team, one))}
    ready = [part for part in ready if part.id not in unfit]
    if obstacles := [*prerequisites.unmet(teams.team_of(attempt, ready))]:
        messages.announce(attempt.room, f"{tag} It comes to nothing this round, and stays open.")
        messages.tell(sheets.by_ids(attempt.actor_ids), *(f"{tag} {one}" for one in obstacles))
        return
    kept = {part.id for part in ready}
    for sheet in sheets.by_ids(key for key in attempt.actor_ids if key not in kept):
        attempts.drop(attempt, sheet, "is not ready")
    attempt.change(parts=as_json(ready))
    for sheet in sheets.by_ids(part.id for part in ready if part.switches.willpower):
        rolls.spending_willpower(sheet)
    performing.pay(attempt)
    performing.resolve(attempt)


def _enter_circle(sheet: Sheet) -> None:
    if obstacles := wards.kept_from_circle(sheet):
        messages.send(fights.concerned_with(sheet), f"[Ward] {sheet.shown_name} stays outside.")
        messages.tell(sheet, *(f"[Ward] {one}" for one in obstacles))
    else:
        wards.step_in(sheet)


def _affordable(part: teams.TeamPlace) -> teams.TeamPlace:
    """Without any switch that has run out since it was declared, as with any other action."""
    sheet, switches = sheets.by_id(part.id), part.switches
    who, fight = sheet.character, fights.fight_of(sheet)
    spent = fight is not None and fighting.turns_in(fight)[part.id].spent_willpower
    willpower = switches.willpower and who.points("Willpower") > 0 and not spent
    steadfast = switches.steadfast and who.has("Steadfast")
    return replace(part, switches=replace(switches, willpower=willpower, steadfast=steadfast))
