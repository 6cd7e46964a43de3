"""Finding and changing sheets."""

from collections.abc import Iterable

from django.db.models import QuerySet
from evennia.objects.objects import DefaultObject

from maple_shade.rules import conditions, upkeep
from maple_shade.rules.character import Character, Fate
from maple_shade.rules.names import fold
from maple_shade.rules.phrases import counted, listed
from maple_shade.rules.traits import BEATS_PER_EXPERIENCE
from maple_shade.wording.kernel.death import STILL_OPEN
from maple_shade.world import recording
from maple_shade.world.kernel import hooks, messages
from maple_shade.world.kernel.audiences import occupants
from maple_shade.world.models import Change, ExperienceLine, Placeholder, Sheet
from maple_shade.world.models.statements import Prepared

_of_body = Prepared(lambda body_id: Sheet.objects.filter(body_id=body_id))
_placeholder = Prepared(
    lambda body_id, room_id: Placeholder.objects.filter(sheet__body_id=body_id, room_id=room_id)
)


def sheet_of(body: DefaultObject) -> Sheet:
    return held_by(body) or _new_sheet(body)


def held_by(body: DefaultObject) -> Sheet | None:
    """As sheet_of, but it makes none."""
    return _of_body.first(body.id)


def _new_sheet(body: DefaultObject) -> Sheet:
    # Outside the journal: no undo should take a sheet from a body that it did not make.
    token = recording.under_way.set(None)
    try:
        npc = bool(getattr(body, "is_npc", False))
        waiting = Sheet.objects.filter(npc=True, retired=False, body=None, name=body.key)
        sheet = (npc and waiting.first()) or Sheet(name=body.key, folded=fold(body.key), npc=npc)
        sheet.change(body_id=body.id)
    finally:
        recording.under_way.reset(token)
    return by_id(sheet.pk)


def by_id(sheet_id: int) -> Sheet:
    return Sheet.fetch(sheet_id) or Sheet.objects.get(pk=sheet_id)


def by_ids(sheet_ids: Iterable[int]) -> list[Sheet]:
    """In the order given."""
    sheet_ids = list(sheet_ids)
    action = recording.under_way.get()
    unread = [key for key in sheet_ids if not action or (Sheet.table(), key) not in action.rows]
    found = Sheet.objects.in_bulk(unread) if unread else {}
    return [found.get(key) or by_id(key) for key in sheet_ids]


def history(sheet: Sheet) -> QuerySet[Change]:
    """All that the journal has of changes to the sheet's own row."""
    return Change.objects.filter(table=Sheet.table(), row_id=sheet.pk)


def present_in(*rooms: DefaultObject | None) -> list[Sheet]:
    bodies = [body.id for body in occupants(*rooms)]
    return list(Sheet.objects.filter(body_id__in=bodies, retired=False).order_by("id"))


def mask_of(body: DefaultObject) -> str:
    """The name of the placeholder that they are hidden behind, in the room where they are."""
    placeholder = _placeholder.first(body.id, body.db_location_id)
    return placeholder.name if placeholder else ""


def renamed(body: DefaultObject) -> None:
    Sheet.objects.filter(body_id=body.id).update(name=body.key, folded=fold(body.key))


def update(sheet: Sheet, character: Character, reason: str = "") -> None:
    """Store what a rule made of a character, with the timers and news that follow from it."""
    before = sheet.character
    if character == before:
        return
    sheet.store(upkeep.retimed(before, character, recording.now()))
    if earned := _beats_earned(before, character):
        ended = {held.name for held in before.conditions if held not in character.conditions}
        reason = reason or (f"Resolved {listed(sorted(ended))}" if ended else "")
        # The command's name alone: the rest of the line may be someone else's secret.
        reason = reason or recording.current().line.partition(" ")[0]
        ExperienceLine(sheet=sheet, moment=recording.now(), beats=earned, reason=reason).save()
    if character.creature != before.creature:
        hooks.became(sheet)
    if character.fate is not before.fate and character.fate in (Fate.DYING, Fate.TORPOR):
        messages.alert_storytellers(
            f"[Health] {sheet.name} is {character.fate}, and awaits a ruling: "
            f"+health/revive {sheet.name} or +health/dead {sheet.name}"
        )
    if character.stabilized and not before.stabilized:
        messages.alert_storytellers(f"[Health] {sheet.name} is dying, but stabilized by first aid.")
    if character.fate is not before.fate and character.fate is Fate.TORPOR and not sheet.npc:
        messages.postscript(sheet, "[Health] You are in torpor. To other players you seem dying.")
    if character.fate is not before.fate and sheet.is_dead and not sheet.npc:
        messages.postscript(sheet, f"[Health] The dead do not talk, walk or draw pay. {STILL_OPEN}")
    for held in character.conditions:
        is_new = not conditions.is_among(held, before.conditions)
        if is_new and before.book.conditions[held.name].tells_storytellers:
            messages.alert_storytellers(
                f"[Condition] {sheet.name} is {conditions.described(held)}."
            )


def _beats_earned(before: Character, after: Character) -> int:
    points = after.experience - before.experience
    return points * BEATS_PER_EXPERIENCE + after.beats - before.beats


def update_and_credit(sheet: Sheet, character: Character) -> None:
    """As update, and tell them of the Beats that they earned."""
    before = sheet.character
    update(sheet, character)
    if (earned := _beats_earned(before, character)) > 0:
        messages.postscript(
            sheet,
            f"[Beat] {sheet.name} earns {counted(earned, 'Beat')}, and has "
            f"{counted(character.beats, 'Beat')} and {character.experience} experience.",
        )
