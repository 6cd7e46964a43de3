"""Whose powers, Tactics and NPCs may act on whom.

Leave is given to a player by +allow, and to a runner's NPC by attacking it.
"""

from maple_shade.rules.durations import SCENE
from maple_shade.rules.refusal import Refusal
from maple_shade.world import recording
from maple_shade.world.kernel import sheets
from maple_shade.world.models import Consent, Scene, Sheet


def allows(sheet: Sheet, other: Sheet) -> bool:
    return Consent.objects.filter(sheet=sheet, other=other).exists()


def allowed_by(sheet: Sheet) -> list[Sheet]:
    given = Consent.objects.filter(sheet=sheet, other__npc=False).order_by("id")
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


def may_harm(attacker: Sheet, target: Sheet) -> bool:
    """Only a runner's NPC is ever held back, and only from another player's character."""
    if attacker.scene is None or target.npc:
        return True
    runner = attacker.scene.runner
    return target == runner or allows(target, runner) or allows(target, attacker)


def refuse_unless_may_harm(attacker: Sheet, target: Sheet) -> None:
    if attacker.scene and not may_harm(attacker, target):
        raise Refusal(
            f"{attacker.shown_name} is a player's NPC, and cannot harm {target.shown_name} until "
            f"they attack it or type: +allow {attacker.scene.runner.name}"
        )


def note_attack(attacker: Sheet, target: Sheet) -> None:
    """A runner's NPC may answer whoever attacks it, for as long as it is in the game."""
    if target.scene_id and not attacker.npc and not allows(attacker, target):
        Consent(sheet=attacker, other=target).save()


def forget_attacks_on(npc: Sheet) -> None:
    for consent in Consent.objects.filter(other=npc, other__npc=True):
        consent.delete()


def fall_due(consent: Consent) -> None:
    if (room := consent.sheet.room) and Scene.running_in(room.id):
        consent.change(until=None)
    else:
        consent.delete()


def due_again(sheet: Sheet) -> None:
    for consent in Consent.objects.filter(sheet=sheet, until=None, other__npc=False):
        consent.change(until=recording.now())
