"""Performing a Tactic, and making the world obey the result."""

from dataclasses import replace

from maple_shade.rules import conditions
from maple_shade.rules.character import HeldCondition
from maple_shade.rules.combat.state import Action, Kind
from maple_shade.rules.durations import DAY, when_words
from maple_shade.rules.plans import Switches
from maple_shade.rules.refusal import refuse_if_any
from maple_shade.rules.tactics import performing, prerequisites
from maple_shade.rules.tactics.outcome import (
    Banished,
    Consequence,
    Enraged,
    Outcome,
    SupportTried,
    Warded,
)
from maple_shade.rules.tactics.team import Team
from maple_shade.rules.tactics.warding import EntityType
from maple_shade.wording.tactics.account import account
from maple_shade.world import fights, recording, rolls
from maple_shade.world.kernel import consents, lingering, messages, sheets, signals
from maple_shade.world.kernel.audiences import Audience
from maple_shade.world.models import Attempt, StoredRoll, Ward
from maple_shade.world.models.sheets import as_json, existing
from maple_shade.world.rolls import dice_for
from maple_shade.world.tactics import (
    attempts,
    entities,
    fighting,
    hunts,
    places,
    results,
    teams,
    wards,
)


def perform(attempt: Attempt, switches: Switches, by_storyteller: bool = False) -> None:
    attempts.choose(attempt, attempt.actor_ids[0], switches)
    if by_storyteller and teams.awaited_leave(attempt):
        primary, *others = teams.parts_of(attempt)
        attempt.change(parts=as_json([replace(primary, by_ruling=True), *others]))
    refuse_if_any(teams.obstacles(attempt))
    if fight := fighting.fight_around(attempt):
        # With every action declared already, new switches are all that is asked.
        if switches == Switches() or fighting.undeclared(attempt, fight):
            fighting.declare_for_all(attempt, fight)
        else:
            fights.declare(fight, {attempt.actor_ids[0]: [Action(Kind.TACTIC)]})
        return
    actors = sheets.by_ids(attempt.actor_ids)
    pay(attempt)
    if not fighting.takes(attempt):
        resolve(attempt)
        return
    attempt.change(completes_at=(ends := recording.now() + fighting.takes(attempt)))
    if attempt.foe_id:
        consents.keep_until(sheets.by_id(attempt.foe_id), actors[0], ends + 1)
    messages.announce(
        attempt.room,
        f"[{attempt.tactic}] The work begins. The dice are thrown "
        f"{when_words(ends, recording.now())}. Whoever leaves before then drops out.",
    )


def pay(attempt: Attempt) -> None:
    for who in performing.after_paying(teams.team_of(attempt)):
        sheets.update(sheets.by_id(who.id), who)


def fall_due(attempt: Attempt) -> None:
    action = recording.current()
    action.room, action.final, action.line = attempt.room, False, f"{attempt.tactic} is finished"
    attempts.continue_step(attempt)
    team = teams.team_of(attempt)
    for actor in team.secondaries:
        sheet = sheets.by_id(actor.who.id)
        gone = lingering.room_held(sheet) is not attempt.room
        if gone or any(prerequisites.unfit(team, actor, paid=True)):
            attempts.drop(attempt, sheet, "could not see it through")
    if obstacles := teams.obstacles(attempt, paid=True):
        attempts.abandon(attempt, "it could not be finished")
        # Only to the actors, since a missing sample names the bane.
        reasons = (f"[{attempt.tactic}] {obstacle}" for obstacle in obstacles)
        messages.tell(sheets.by_ids(attempt.actor_ids), *reasons)
    else:
        resolve(attempt)


def resolve(attempt: Attempt) -> None:
    team = teams.team_of(attempt)
    if teams.finds_nothing(attempt):
        line = (
            f"[{attempt.tactic}] Nothing answers. No dice are thrown, and what was paid is spent."
        )
        messages.announce(attempt.room, line, also=sheets.by_ids(attempt.actor_ids))
        attempt.delete()
        return
    if attempt.foe_id and team.read.is_hostile:
        for actor in sheets.by_ids(attempt.actor_ids):
            consents.note_attack(actor, sheets.by_id(attempt.foe_id))
    outcome = performing.perform(team, lambda sheet_id: dice_for(sheets.by_id(sheet_id)))
    attempt.delete()
    attempt.cell.change(tactics={**attempt.cell.tactics, attempt.tactic: outcome.penalty})
    stored = _stored_rolls(attempt, team, outcome)
    told = account(team, outcome, {who: roll.label for who, roll in stored.items()})
    changed = [
        sheet
        for sheet in sheets.by_ids(outcome.people)
        if sheet.character != outcome.people[sheet.pk]
    ]
    messages.announce(
        attempt.room,
        *told,
        also=[*sheets.by_ids(attempt.actor_ids), *changed],
        rolls=list(stored.values()),
    )
    for sheet in changed:
        sheets.update_and_credit(sheet, outcome.people[sheet.pk])
    for effect in outcome.effects:
        _apply(attempt, team, effect)
    results.apply(team, outcome, existing(attempt.room))
    signals.send(
        signals.tactic_resolved,
        cell=attempt.cell,
        tactic=attempt.tactic,
        room=attempt.room,
        outcome=outcome,
    )


def _stored_rolls(attempt: Attempt, team: Team, outcome: Outcome) -> dict[int, StoredRoll]:
    """By roller."""
    made = {helper.who: helper.roll for helper in outcome.helpers}
    others = ((team.primary.who.id, outcome.lead), (attempt.foe_id, outcome.opposing))
    made |= {who: roll for who, roll in others if who and roll}
    audience = Audience.everyone_in(attempt.room)
    return {who: rolls.store(sheets.by_id(who), roll, audience) for who, roll in made.items()}


def _apply(attempt: Attempt, team: Team, effect: Consequence) -> None:
    """Effects on sheets are in the outcome's characters already. These are the others."""
    match effect:
        case Banished() if entity := teams.entity_of(attempt):
            primary = sheets.by_id(team.primary.who.id)
            entities.banish(entity, attempt.cell, primary, existing(attempt.room), effect)
            fighting.drive_out(entity.sheet)
        case Warded(days):
            wards.raise_ward(_ward(attempt, team, days))
        case Enraged():
            _enrage(attempt, team)
        case SupportTried():
            hunts.support_tried(attempt.cell)


def _type_warded(attempt: Attempt, team: Team) -> EntityType:
    bane = team.sampled_bane
    if entity := teams.entity_of(attempt):
        return EntityType(entity.kind, bane or entity.banes[0])
    return EntityType(attempt.kind, bane or "", attempt.rank)


def _ward(attempt: Attempt, team: Team, days: int) -> Ward:
    barred = _type_warded(attempt, team)
    circle = not team.book.areas[attempt.area].rooms
    centre = existing(attempt.room)
    place, rooms = places.extent(centre)
    ward = Ward(
        cell=attempt.cell,
        place=f"a circle in {centre.key}" if circle else place,
        circle=circle,
        against=team.target.name,
        kind=barred.kind,
        bane=barred.bane,
        bane_known=team.sampled_bane is not None,
        highest_rank=barred.highest_rank,
        until=team.now + days * DAY,
    )
    ward.room_ids = [attempt.room_id] if circle else [room.id for room in rooms]
    return ward


def _enrage(attempt: Attempt, team: Team) -> None:
    any_rank = replace(_type_warded(attempt, team), highest_rank=None)
    entity = teams.entity_of(attempt) or entities.nearest(existing(attempt.room), any_rank)
    hunted = HeldCondition("Hunted", source=f"an unknown {attempt.kind}")
    if entity:
        entity.change(enraged_by=attempt.cell.name)
        hunted = HeldCondition("Hunted", entity.sheet_id, entity.sheet.name)
    line = f"[{attempt.tactic}] Every actor is {conditions.described(hunted)}."
    messages.announce(attempt.room, line)
    for sheet in sheets.by_ids(attempt.actor_ids):
        sheets.update(sheet, conditions.gain(sheet.character, hunted, team.now))
