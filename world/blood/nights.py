"""The blood that a night costs: once, and only for a night in which its player is on."""

from maple_shade.rules.blood import feeding
from maple_shade.rules.character import Fate
from maple_shade.rules.durations import DAY, MINUTE
from maple_shade.wording.blood import lines
from maple_shade.world import recording
from maple_shade.world.kernel import clock, messages, sheets
from maple_shade.world.kernel.actors import unapproved
from maple_shade.world.models import Hunger, Sheet


def became(sheet: Sheet) -> None:
    if _hungers(sheet) and messages.is_online(sheet):
        hunger = Hunger.objects.filter(sheet=sheet).first() or Hunger(sheet=sheet)
        _wait_for_nightfall(hunger)


def logged_in(sheet: Sheet) -> None:
    if not _hungers(sheet):
        return
    hunger = Hunger.objects.filter(sheet=sheet).first()
    if hunger and hunger.paid_until > recording.now():
        hunger.change(look_at=hunger.paid_until)
        return
    # It is time passing: no undo takes it back, and a plain +undo in the room looks past it.
    recording.current().final, recording.current().room = True, None
    if hunger:
        _pay(hunger)
    else:
        _wait_for_nightfall(Hunger(sheet=sheet))


def fall_due(hunger: Hunger) -> None:
    sheet = hunger.sheet
    if not _hungers(sheet) or sheet.seen_at:
        hunger.change(look_at=None)
    elif not messages.is_online(sheet):
        # They never logged out, so the Server is starting, and has yet to learn who is on.
        hunger.change(look_at=clock.read() + MINUTE)
    elif (tonight := feeding.nightfall(sheet.character, clock.read())) > recording.now():
        # Nobody played the nights that the clock was moved past.
        hunger.change(look_at=tonight)
    else:
        _pay(hunger)


def _hungers(sheet: Sheet) -> bool:
    return not (sheet.npc or sheet.retired) and feeding.hungers(sheet.character)


def _pay(hunger: Hunger) -> None:
    sheet = hunger.sheet
    before = sheet.character
    if before.fate is Fate.ALIVE and not unapproved(sheet):
        sheets.update(sheet, feeding.rise(before))
        messages.postscript(sheet, lines.risen(before, sheet.character))
    _wait_for_nightfall(hunger)


def _wait_for_nightfall(hunger: Hunger) -> None:
    """Tonight counts as paid for."""
    ends = feeding.nightfall(hunger.sheet.character, recording.now()) + DAY
    hunger.change(paid_until=ends, look_at=ends)
