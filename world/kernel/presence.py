"""Someone is made, moves or is deleted: each is an action, in which the subjects have their say."""

from django.db import transaction
from evennia.objects.models import ObjectDB
from evennia.objects.objects import DefaultCharacter, DefaultObject

from maple_shade.rules.refusal import Refusal
from maple_shade.world import house_rules, recording
from maple_shade.world.kernel import alts, bodies, death, hooks, landmarks, schedule, sheets
from maple_shade.world.models import Absence, Sheet


def created(body: DefaultObject) -> None:
    """In a rehearsal, nobody waits in the lounge."""
    sheet, lounge = sheets.sheet_of(body), landmarks.tagged(landmarks.OOC_LOUNGE)
    if house_rules.is_rehearsal() and not sheet.npc and lounge and body.location is lounge:
        body.location = landmarks.ic_start()


def enrol_all() -> None:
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
        alts.note_all_owners()


def _has_sheet(body: DefaultObject) -> bool:
    return bool(getattr(body, "has_sheet", False))


def refuse_entry(body: DefaultObject, destination: DefaultObject | None, move_type: str) -> None:
    """Raise Refusal if the rules keep them from going there."""
    with schedule.acting(body, "moves") as actor:
        try:
            if move_type not in ("teleport", death.CARRIED):
                death.refuse_going(actor)
            hooks.entering(actor, destination)
            if move_type != "teleport":
                hooks.walking(actor, destination)
            return
        except Refusal as refusal:
            # Raised once the action is over, so that others are still told of the attempt.
            reasons = refusal.reasons
    raise Refusal(*reasons)


def moved(body: DefaultObject, source: DefaultObject) -> None:
    with schedule.acting(body, f"leaves {source.key}") as actor:
        # What the rules do about a move is undone with its cause, or not at all.
        recording.current().room = None
        hooks.moved(actor.sheet, source)


def retire(sheet: Sheet) -> None:
    """Take a character out of the game, and out of all that they were part of."""
    hooks.leaving_play(sheet, "is gone")
    hooks.retiring(sheet)
    sheet.change(retired=True, home_id=sheet.room.id if sheet.room else sheet.home_id)
    recording.after_commit(bodies.reconcile)


def body_deleted(body: DefaultObject) -> None:
    with schedule.acting(body, "is deleted") as actor:
        recording.current().final = True
        Absence.objects.filter(sheet=actor.sheet).delete()
        retire(actor.sheet)


def room_deleted(room: DefaultObject) -> None:
    with schedule.happening(room, f"{room.key} is deleted"):
        hooks.room_deleted(room)
