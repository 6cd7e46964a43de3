"""Gathering for a Tactic, and the ways that a gathering breaks up."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from evennia.objects.objects import DefaultObject

from maple_shade.rules.durations import when_words
from maple_shade.rules.plans import Switches
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.rules.tactics import prerequisites
from maple_shade.rules.tactics.performing import idle_claims
from maple_shade.rules.tactics.team import Ritual
from maple_shade.wording.tactics import gathering as wording
from maple_shade.world import fights, recording
from maple_shade.world.kernel import clock, journal, messages, sheets
from maple_shade.world.models import Attempt, Sheet
from maple_shade.world.models.sheets import as_json, existing
from maple_shade.world.tactics import cells, fighting, teams
from maple_shade.world.tactics.teams import TeamPlace


def attempt_in(room: DefaultObject) -> Attempt | None:
    return Attempt.objects.filter(room_id=room.id).first()


def here(room: DefaultObject) -> Attempt:
    if attempt := attempt_in(room):
        return attempt
    raise Refusal("Nobody has opened a Tactic here. +tactic lists those that your cell knows.")


def gathering(room: DefaultObject) -> Attempt:
    attempt = here(room)
    if attempt.completes_at:
        raise Refusal(f"The {attempt.tactic} here has already begun. +tactic shows when it ends.")
    return attempt


def _hidden(sheet: Sheet) -> list[str]:
    return ["You cannot take part from hiding. First: /cnpc/remove"] if sheet.mask else []


def open_attempt(attempt: Attempt, primary: Sheet, switches: Switches) -> None:
    fights.refuse_unless_able(primary, fights.Demand.HANDS)
    if other := attempt_in(existing(attempt.room)):
        raise Refusal(
            f"{sheets.by_id(other.actor_ids[0]).name} has already opened {other.tactic} here. "
            "It must be performed or cancelled first."
        )
    alike = Attempt.objects.filter(cell=attempt.cell, tactic=attempt.tactic, foe=attempt.foe)
    if not attempt.area and (rival := alike.first()):
        raise Refusal(
            f"{attempt.cell.name} already has that {attempt.tactic} open in "
            f"{existing(rival.room).key}. It must be performed or cancelled first."
        )
    attempt.parts = as_json([TeamPlace(primary.pk, switches)])
    fighting.refuse_if_under_way(attempt)
    team = teams.team_of(attempt)
    # A helper who has yet to join may bring the sample, or be the second actor.
    hoped_for = replace(team, actors=(team.primary, *prerequisites.possible_helpers(team)))
    refuse_if_any(
        [
            *_hidden(primary),
            *prerequisites.unfit(team, team.primary),
            *idle_claims(team, team.primary),
            *prerequisites.unmet_by_team(hoped_for),
            *teams.misplaced(attempt),
        ]
    )
    attempt.save()
    messages.announce(attempt.room, *wording.opened(team))
    if fighting.is_aimed_blind(attempt):
        messages.tell(primary, wording.out_of_sight(team))
    if target := teams.awaited_leave(attempt):
        messages.send(messages.connected([primary, target]), wording.leave_wanted(team))


def join(attempt: Attempt, sheet: Sheet, switches: Switches) -> None:
    """Joining again changes one's switches, and keeps one's place."""
    fights.refuse_unless_able(sheet, fights.Demand.HANDS)
    parts = teams.parts_of(attempt)
    if sheet.pk == parts[0].id:
        raise Refusal("You are the primary actor. When all have joined: +tactic/perform")
    fighting.refuse_if_under_way(attempt)
    again = sheet.pk in attempt.actor_ids
    parts = [replace(part, switches=switches) if part.id == sheet.pk else part for part in parts]
    parts += [] if again else [TeamPlace(sheet.pk, switches)]
    team = teams.team_of(attempt, parts)
    joiner = next(actor for actor in team.actors if actor.who.id == sheet.pk)
    refuse_if_any(
        [
            *_hidden(sheet),
            *prerequisites.unfit(team, joiner),
            *prerequisites.crowded(team),
            *idle_claims(team, joiner),
        ]
    )
    attempt.change(parts=as_json(parts))
    messages.announce(attempt.room, *wording.joined(team, joiner, again))


def choose(attempt: Attempt, sheet_id: int, switches: Switches) -> None:
    """Change an actor's switches, or their claims, or both. What they do not name stays."""
    parts = teams.parts_of(attempt)
    place = attempt.actor_ids.index(sheet_id)
    before = parts[place].switches
    flags = switches if replace(switches, using=()) != Switches() else before
    parts[place] = replace(
        parts[place], switches=replace(flags, using=switches.using or before.using)
    )
    if switches.using:
        team = teams.team_of(attempt, parts)
        refuse_if_any(idle_claims(team, team.actors[place]))
    attempt.change(parts=as_json(parts))


def judge_ritual(attempt: Attempt, sheet: Sheet, ritual: Ritual) -> None:
    if not teams.team_of(attempt).table.ritual_dice:
        raise Refusal(f"A ritual makes no difference to {attempt.tactic}.")
    if sheet.pk not in attempt.actor_ids:
        raise Refusal(f"{sheet.name} is not taking part.")
    parts = teams.parts_of(attempt)
    attempt.change(
        parts=as_json([replace(one, ritual=ritual) if one.id == sheet.pk else one for one in parts])
    )


def continue_step(attempt: Attempt) -> None:
    """What follows the start of a warding is undone together with that start."""
    if attempt.completes_at:
        recording.current().continues = journal.last_to_set(attempt, "completes_at")


def abandon(attempt: Attempt, why: str) -> None:
    continue_step(attempt)
    cost = "Nothing was paid or thrown."
    if attempt.completes_at:
        cost = "No dice were thrown, and any Willpower paid stays spent."
    line = f"[{attempt.tactic}] The attempt ends: {why}. {cost}"
    messages.announce(attempt.room, line, also=sheets.by_ids(attempt.actor_ids))
    attempt.delete()


def drop(attempt: Attempt, sheet: Sheet, deed: str) -> None:
    if sheet.pk == attempt.actor_ids[0]:
        abandon(attempt, f"{sheet.name}, the primary actor, {deed}")
        return
    continue_step(attempt)
    attempt.change(parts=[part for part in attempt.parts if part["id"] != sheet.pk])
    line = f"[{attempt.tactic}] {sheet.name} {deed}, and so takes no part."
    messages.announce(attempt.room, line, also=[sheet])


def joined_by(sheet: Sheet) -> list[Attempt]:
    return list(Attempt.linked_to(sheet.pk, Attempt.parts))


def reminders(sheet: Sheet) -> Iterator[str]:
    """For one who has come back."""
    for attempt in joined_by(sheet):
        if attempt.completes_at:
            ends = when_words(attempt.completes_at, clock.read())
            yield f"[{attempt.tactic}] Your {attempt.tactic} goes on. The dice are thrown {ends}."
        else:
            yield f"[{attempt.tactic}] You are still taking part. +tactic shows who else is."


def drop_from_any(sheet: Sheet, deed: str) -> None:
    for attempt in joined_by(sheet):
        drop(attempt, sheet, deed)


def note_move(sheet: Sheet) -> None:
    for attempt in joined_by(sheet):
        if sheet.room is not attempt.room:
            drop(attempt, sheet, "has left the room")


def break_off_in(rooms: Sequence[DefaultObject]) -> None:
    """Work that has begun does not outlast the coming of a fight to those who are at it."""
    action = recording.current()
    continues = action.continues
    for attempt in filter(None, map(attempt_in, rooms)):
        caught = [one for one in fighting.concerned(attempt) if one.fighting]
        if not (attempt.completes_at and caught):
            continue
        if vital := next((one for one in caught if one.pk not in attempt.actor_ids[1:]), None):
            abandon(attempt, f"{vital.name} is in a fight")
            continue
        for sheet in caught:
            drop(attempt, sheet, "is in a fight")
    # Undoing the fight gives the work back, and does not undo its start as well.
    action.continues = continues


def leave_cell(sheet: Sheet) -> None:
    membership = cells.must_belong(sheet)
    drop_from_any(sheet, "has left the cell")
    cells.tell(membership.cell, f"[Cell] {sheet.name} leaves {membership.cell.name}.")
    cells.depart(membership)


def lose_member(sheet: Sheet, betrayed: bool) -> None:
    drop_from_any(sheet, "is lost to the cell")
    cells.record_loss(sheet, betrayed)
