"""Whose powers and Tactics may act on whom, outside a fight."""

from maple_shade.rules.durations import SCENE
from maple_shade.rules.refusal import Refusal
from maple_shade.world import recording
from maple_shade.world.kernel import sheets
from maple_shade.world.models import Consent, Scene, Sheet


def allows(sheet: Sheet, other: Sheet) -> bool:
    return Consent.objects.filter(sheet=sheet, other=other).exists()


def allowed_by(sheet: Sheet) -> list[Sheet]:
    given = Consent.objects.filter(sheet=sheet).order_by("id")
    return sheets.by_ids(given.values_list("other_id", flat=True))


def give(sheet: Sheet, other: Sheet) -> None:
    """Giving it again begins its time afresh."""
    if other == sheet:
        raise Refusal("Your own powers need no leave. Name another character.")
    consent = Consent.objects.filter(sheet=sheet, other=other).first()
    (consent or Consent(sheet=sheet, other=other)).change(until=recording.now() + SCENE)


def keep_until(sheet: Sheet, other: Sheet, moment: int) -> None:
    """So that leave for something slow does not run out in the middle of it."""
    consent = Consent.objects.filter(sheet=sheet, other=other).first()
    if consent and (consent.until or 0) < moment:
        consent.change(until=moment)


def withdraw(sheet: Sheet, other: Sheet) -> bool:
    found = Consent.objects.filter(sheet=sheet, other=other).first()
    return bool(found and found.delete())


def fall_due(consent: Consent) -> None:
    if (room := consent.sheet.room) and Scene.running_in(room.id):
        consent.change(until=None)
    else:
        consent.delete()


def due_again(sheet: Sheet) -> None:
    for consent in Consent.objects.filter(sheet=sheet, until=None):
        consent.change(until=recording.now())
