"""The placeholders that stand in for hidden snipers."""

from maple_shade.rules.durations import MINUTE
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.world import bodies, clock, messages, recording
from maple_shade.world.fights import roster
from maple_shade.world.models import Placeholder, Sheet
from maple_shade.world.recording import Thing

GRACE = 10 * MINUTE


def of(sheet: Sheet) -> Placeholder | None:
    return Placeholder.objects.filter(sheet=sheet).first()


def position_of(sheet: Sheet) -> Thing:
    """Logging out is not leaving, for one who is hidden."""
    placeholder = of(sheet) if sheet.mask else None
    return placeholder.room if placeholder else sheet.room


def place(sheet: Sheet, room: Thing) -> Placeholder:
    """If its owner is elsewhere, it waits for them."""
    refuse_if_any(roster.forbidden([sheet], room))
    if sheet.fighting:
        raise Refusal(f"{sheet.name} is in a fight, and it is too late to hide.")
    placeholder = of(sheet) or Placeholder(sheet=sheet)
    if placeholder.pk and placeholder.room is room:
        raise Refusal(f"{placeholder.name} is already in {room.key}.")
    placeholder.change(room_id=room.id, expires_at=None if sheet.npc else recording.now() + GRACE)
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


def note_logout(sheet: Sheet) -> None:
    if placeholder := of(sheet):
        placeholder.change(expires_at=recording.now() + GRACE)


def fall_due(placeholder: Placeholder) -> None:
    """Looked at every 10 minutes, since a crash logs people out without a word."""
    sheet = placeholder.sheet
    if sheet.fighting or messages.is_online(sheet):
        placeholder.change(expires_at=clock.read() + GRACE)
        return
    messages.tell(sheet, f"[Sniper] You were away too long, so {placeholder.name} is gone.")
    remove(placeholder)
