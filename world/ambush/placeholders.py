"""The placeholders that stand in for hidden snipers."""

from evennia.objects.objects import DefaultObject

from maple_shade.rules import health
from maple_shade.rules.durations import MINUTE
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.world import fights, recording
from maple_shade.world.kernel import bodies, clock, lingering, messages, schedule, sheets
from maple_shade.world.models import Placeholder, Sheet

_LOOK_AGAIN = 10 * MINUTE
"""On the IC clock, for one whose owner had left already when it was placed or last kept."""


def of(sheet: Sheet) -> Placeholder | None:
    return Placeholder.objects.filter(sheet=sheet).first()


def position_of(sheet: Sheet) -> DefaultObject | None:
    """The room that they hold. For one who is hidden, logging out is not leaving."""
    placeholder = of(sheet) if sheet.mask else None
    return placeholder.room if placeholder else sheet.room


def place(sheet: Sheet, room: DefaultObject) -> Placeholder:
    """Put their placeholder in a room. If they are elsewhere, it waits for them."""
    refuse_if_any(fights.objections_to_fighting([sheet], room))
    refuse_if_any(health.unable(sheet.character))
    if sheet.fighting:
        raise Refusal(f"{sheet.name} is in a fight, and it is too late to hide.")
    placeholder = of(sheet) or Placeholder(sheet=sheet)
    if placeholder.pk and placeholder.room is room:
        raise Refusal(f"{placeholder.name} is already in {room.key}.")
    expires_at = recording.now() + _LOOK_AGAIN if _has_left(sheet) else None
    placeholder.change(room_id=room.id, expires_at=expires_at)
    # Logging in is no move, so one who logged out there is hidden already.
    there = sheet.room or (sheet.puppet and sheet.puppet.db.prelogout_location)
    sheet.change(mask=placeholder.name if there is room else "")
    recording.after_commit(bodies.reconcile)
    return placeholder


def remove(placeholder: Placeholder) -> None:
    placeholder.sheet.change(mask="")
    placeholder.delete()
    recording.after_commit(bodies.reconcile)


def note_move(sheet: Sheet) -> None:
    if not (placeholder := of(sheet)):
        return
    if sheet.room is placeholder.room:
        if not sheet.mask:
            messages.tell(sheet, f"[Sniper] You are hidden behind {placeholder.name}.")
        sheet.change(mask=placeholder.name)
    elif sheet.mask:
        messages.tell(
            sheet, f"[Sniper] You have left your position, so {placeholder.name} is gone."
        )
        remove(placeholder)


def _has_left(sheet: Sheet) -> bool:
    return not (sheet.npc or messages.is_online(sheet) or lingering.in_grace(sheet))


def reminder(sheet: Sheet) -> list[str]:
    return [f"[Sniper] You are hidden behind {sheet.mask}."] if sheet.mask else []


def note_logout(sheet: Sheet) -> None:
    if placeholder := of(sheet):
        fall_due(placeholder)


def fall_due(placeholder: Placeholder) -> None:
    """Remove it if its owner has left, and is in no fight."""
    sheet = placeholder.sheet
    if not _has_left(sheet):
        placeholder.change(expires_at=None)
    elif sheet.fighting:
        placeholder.change(expires_at=clock.read() + _LOOK_AGAIN)
    else:
        messages.tell(sheet, f"[Sniper] You were away too long, so {placeholder.name} is gone.")
        remove(placeholder)


def _row_of(body: DefaultObject) -> Placeholder | None:
    return next((one for one in Placeholder.objects.all() if one.name == body.key), None)


def looked_at(body: DefaultObject, looker: DefaultObject | None) -> None:
    row = _row_of(body)
    if row and looker and looker is not row.sheet.puppet:
        name = sheets.sheet_of(looker).shown_name
        messages.send([row.sheet.puppet], f"[Sniper] {name} looks at {row.name}.")


def may_delete(body: DefaultObject) -> bool:
    """A builder's @destroy removes it as /cnpc/remove would."""
    if not (row := _row_of(body)):
        return True
    if row.sheet.fighting:
        return False
    with schedule.happening(body.location, f"{row.name} is deleted"):
        row.sheet.change(mask="")
        row.delete()
    return True
