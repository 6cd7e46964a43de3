"""What a storyteller has seen of a sheet, so that nothing is approved unseen."""

from dataclasses import dataclass, replace
from hashlib import sha256

from maple_shade.rules import chargen
from maple_shade.rules.character import Character
from maple_shade.wording.creation.backgrounds import changed_passages
from maple_shade.world import recording
from maple_shade.world.creation import backgrounds
from maple_shade.world.kernel import sheets
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.models import Change, Sheet


@dataclass(frozen=True, slots=True)
class _Reading:
    character: Character
    background: str


def unseen_changes(reader: Actor, sheet: Sheet) -> list[tuple[str, str, str]]:
    """What differs from the sheet as a storyteller last read it, or else as it was submitted."""
    if not _under_review(reader, sheet):
        return []
    read, now = _last_read(reader, sheet) or _as_submitted(sheet), sheet.character
    return [
        *chargen.changed_choices(replace(read.character, book=now.book), now),
        *changed_passages(read.background, backgrounds.background_of(sheet)),
    ]


def _as_submitted(sheet: Sheet) -> _Reading:
    """From the journal, which no way of changing a sheet can get round."""
    submissions = sheets.history(sheet).filter(after__submitted=True, entry__undoes=None)
    since = submissions.order_by("-entry_id").values_list("entry_id", flat=True).first()
    chosen = {name: getattr(sheet, name) for name in chargen.CHOICES}
    later = sheets.history(sheet).filter(entry_id__gt=since) if since else Change.objects.none()
    for before in later.order_by("-entry_id").values_list("before", flat=True):
        chosen |= {name: value for name, value in (before or {}).items() if name in chosen}
    text = backgrounds.as_it_was(sheet, since) if since else backgrounds.background_of(sheet)
    return _Reading(Sheet(id=sheet.pk, name=sheet.name, **chosen).character, text)


def fingerprint(who: Character, background: str) -> str:
    """It changes with anything that an approval would lock, or would waive."""
    shown = (who.name, sorted(chargen.choices_made(who).items()), background)
    return sha256(ascii((shown, chargen.spending_of(who).problems)).encode()).hexdigest()


def mark_read(reader: Actor, sheet: Sheet) -> None:
    """Note that a storyteller knows the sheet as it stands. A restart forgets it."""
    if _under_review(reader, sheet):
        _remember(reader, sheet, _Reading(sheet.character, backgrounds.background_of(sheet)))


def forget_read(reader: Actor, sheet: Sheet) -> None:
    """For one who has ruled on the sheet. Its next submission is a fresh start."""
    _remember(reader, sheet, None)


def _under_review(reader: Actor, sheet: Sheet) -> bool:
    """Withdrawing a sheet does not end the review of one who has read it."""
    begun = sheet.submitted or _last_read(reader, sheet) is not None
    return begun and not (sheet.approved or sheet.npc or sheet == reader.sheet)


def _last_read(reader: Actor, sheet: Sheet) -> _Reading | None:
    read: dict[int, _Reading | None] = reader.player.ndb.sheets_read or {}
    return read.get(sheet.pk)


def _remember(reader: Actor, sheet: Sheet, read: _Reading | None) -> None:
    memory = reader.player.ndb

    def keep() -> None:
        memory.sheets_read = {**(memory.sheets_read or {}), sheet.pk: read}

    recording.after_commit(keep)
