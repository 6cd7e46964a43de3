"""What follows when someone comes, goes or is deleted."""

import time

from django.db import transaction
from evennia.objects.models import ObjectDB
from evennia.objects.objects import DefaultCharacter

from maple_shade.rules.chargen import spending_of
from maple_shade.wording.chargen import next_step
from maple_shade.world import bodies, chargen, house_rules, messages, recording, schedule, sheets
from maple_shade.world.actors import Actor, unapproved
from maple_shade.world.ambush import ambushes, placeholders, senses
from maple_shade.world.community import arrival
from maple_shade.world.fights import records, roster
from maple_shade.world.models import Attempt, Place, Placeholder, Scene, Sheet
from maple_shade.world.recording import Thing
from maple_shade.world.tactics import attempts, cells, entities, wards
from maple_shade.world.town import landmarks


def logged_in(body: Thing) -> None:
    with schedule.acting(body, "logs in") as actor:
        actor.sheet.change(seen_at=None)
        if chargen.left_in_town(actor.sheet):
            # No +undo in that room should bring them back.
            recording.current().room = None
            chargen.take_out_of_play(actor.sheet)
        else:
            wards.expel_if_barred(actor.sheet)
        entities.follow_host(actor.sheet)
    # Apart, so that what fell due just now is among them.
    messages.deliver_notices(actor.sheet)
    messages.send([body], *arrival.waiting_for(actor.sheet), *_welcome(actor))


def _welcome(actor: Actor) -> list[str]:
    sheet = actor.sheet
    if sheet.approved or actor.is_staff or not actor.body.needs_approval:
        return []
    who = sheet.character
    return [
        "[Welcome] +chargen guides you through making your character, +tutorial lets you try the "
        "rules, and help lists every command.",
        f"[Welcome] Next: {next_step(who, spending_of(who), sheet.submitted)}",
    ]


def created(body: Thing) -> None:
    """In a rehearsal, nobody waits in the lounge."""
    sheet, lounge = sheets.sheet_of(body), landmarks.tagged(landmarks.OOC_LOUNGE)
    if house_rules.is_rehearsal() and not sheet.npc and lounge and body.location is lounge:
        body.location = landmarks.ic_start()


def enrol_all() -> None:
    """At start-up: see that every character has a sheet, and that no sheet is stranded."""
    _give_sheets()
    if stranded := chargen.out_of_step():
        with schedule.happening(None, "approval requests are matched to their sheets"):
            for sheet in sheets.by_ids(one.pk for one in stranded):
                chargen.match_request(sheet)


def _give_sheets() -> None:
    """Give sheets to the characters that a host's game had before it had the rules."""
    enrolled = Sheet.objects.exclude(body=None).values("body_id")
    others = ObjectDB.objects.exclude(id__in=enrolled).order_by("id")
    with transaction.atomic():
        for path in set(others.values_list("db_typeclass_path", flat=True)):
            alike = others.filter(db_typeclass_path=path)
            # One of each kind is asked, so that start-up does not load every room and prop.
            if isinstance(one := alike.first(), DefaultCharacter) and _has_sheet(one):
                for body in filter(_has_sheet, alike):
                    sheets.sheet_of(body)


def _has_sheet(body: Thing) -> bool:
    return bool(getattr(body, "has_sheet", False))


def logged_out(body: Thing, room: Thing) -> None:
    if body.ndb.on_logout:
        body.ndb.on_logout()
    with schedule.acting(body, "logs out") as actor:
        recording.current().room = room
        actor.sheet.change(seen_at=time.time())
        placeholders.note_logout(actor.sheet)
        attempts.drop_from_any(actor.sheet, "has logged out")


def barred(body: Thing, destination: Thing, move_type: str) -> str:
    """Why they cannot go there, if they cannot."""
    with schedule.acting(body, "moves") as actor:
        sheet = actor.sheet
        if destination and (found := wards.barring(sheet, destination)):
            watching = [one for one in messages.storytellers_online() if one is not actor.player]
            messages.send(watching, f"[Ward] Ward {found[0].pk} turns {sheet.name} back.")
            return f"A ward bars the way: {sheet.name} cannot enter {destination.key}."
        if host := entities.host_of(sheet):
            return f"{sheet.name} is in {host.name}, and goes only where they go."
        if move_type == "teleport":
            return ""
        return _closed_to(actor, destination) or roster.pinned(sheet)


def _closed_to(actor: Actor, destination: Thing) -> str:
    if (
        not (destination and actor.body.needs_approval)
        or Place.of(destination).ooc
        or actor.is_staff
        or not unapproved(actor.sheet)
    ):
        return ""
    return "The town opens to you once a storyteller approves your sheet. Type +chargen to begin."


def moved(body: Thing, source: Thing) -> None:
    with schedule.acting(body, f"leaves {source.key}") as actor:
        # What the rules do about a move is undone with its cause, or not at all.
        recording.current().room = None
        attempts.note_move(actor.sheet)
        wards.step_out(actor.sheet)
        if actor.room is not source and not _back_in_fight(actor.sheet, source):
            roster.drop(actor.sheet)
            ambushes.note_move(actor.sheet)
        placeholders.note_move(actor.sheet)
        senses.note_move(actor.sheet)
        entities.follow_host(actor.sheet)


def _back_in_fight(sheet: Sheet, source: Thing) -> bool:
    """Whether an undo has returned them to a fight that they had been moved out of."""
    fight = records.fight_of(sheet)
    rooms = fight.room_ids if fight else ()
    return bool(sheet.room and sheet.room.id in rooms and source.id not in rooms)


def retire(sheet: Sheet) -> None:
    """Take a character out of the game, and out of all that they were part of."""
    attempts.drop_from_any(sheet, "is gone")
    for attempt in Attempt.objects.filter(foe=sheet):
        attempts.abandon(attempt, f"{sheet.name} is gone")
    if membership := cells.membership_of(sheet):
        cells.depart(membership)
    for entity in entities.existing().filter(host=sheet):
        entities.withdraw(entity, entity.hosted_by)
    wards.step_out(sheet)
    roster.drop(sheet)
    ambushes.forget(sheet)
    if placeholder := placeholders.of(sheet):
        placeholders.remove(placeholder)
    sheet.change(retired=True, home_id=sheet.room.id if sheet.room else sheet.home_id)
    if sheet.submitted:
        chargen.match_request(sheet)
    recording.after_commit(bodies.reconcile)


def body_deleted(body: Thing) -> None:
    with schedule.acting(body, "is deleted") as actor:
        recording.current().final = True
        retire(actor.sheet)


def room_deleted(room: Thing) -> None:
    with schedule.happening(room, f"{room.key} is deleted") as now:
        if attempt := attempts.in_room(room):
            attempts.abandon(attempt, "the room is gone")
        wards.room_gone(room)
        Scene.objects.filter(room_id=room.id, ended_at=None).update(ended_at=now)
        for fight in records.fights_in(room):
            roster.end(fight)
        for placeholder in Placeholder.objects.filter(room_id=room.id):
            placeholders.remove(placeholder)


def _placeholder_row(body: Thing) -> Placeholder | None:
    return next((one for one in Placeholder.objects.all() if one.name == body.key), None)


def looked_at_placeholder(body: Thing, looker: Thing) -> None:
    row = _placeholder_row(body)
    if row and looker and looker is not row.sheet.puppet:
        name = sheets.sheet_of(looker).shown_name
        messages.send([row.sheet.puppet], f"[Sniper] {name} looks at {row.name}.")


def may_delete_placeholder(body: Thing) -> bool:
    """A builder's @destroy removes it as /cnpc/remove would."""
    if not (row := _placeholder_row(body)):
        return True
    if row.sheet.fighting:
        return False
    with schedule.happening(body.location, f"{row.name} is deleted"):
        row.sheet.change(mask="")
        row.delete()
    return True
