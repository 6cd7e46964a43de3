"""Reading the journal, and undoing what it records."""

from collections.abc import Iterator, Sequence

from django.apps import apps
from django.db import IntegrityError
from django.db.models import Q
from evennia.objects.objects import DefaultObject

from maple_shade.rules.chargen import CHOICES
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.world import recording
from maple_shade.world.kernel import bodies, hooks, npcs, sheets
from maple_shade.world.models import Change, Entry, Journaled, Sheet, StoredRoll, WrittenBackground
from maple_shade.world.models.statements import Prepared

_last_standing = Prepared(
    lambda room_id: Entry.objects.filter(room_id=room_id, undone=False, undoes=None).order_by(
        "-id"
    )[:1]
)
_standing_in_step = Prepared(
    lambda first: Entry.objects.filter(Q(pk=first) | Q(continues=first), undone=False).order_by(
        "id"
    )
)


def numbered(number: int) -> Entry:
    if entry := Entry.objects.filter(pk=number).first():
        return entry
    raise Refusal(f"The journal has no entry {number}. +journal lists the latest.")


def last_in(room: DefaultObject) -> Entry:
    if entry := _last_standing.first(room.id):
        return entry
    raise Refusal("Nothing has been done here that could be undone.")


def last_to_set(row: Journaled, field: str) -> int | None:
    changes = Change.objects.filter(table=row.table(), row_id=row.pk, after__has_key=field)
    standing = changes.filter(entry__undone=False, entry__undoes=None).order_by("-entry_id")
    return standing.values_list("entry_id", flat=True).first()


def step_of(entry: Entry) -> list[Entry]:
    """The entries that are undone together with it, oldest first."""
    return _standing_in_step(entry.continues or entry.pk)


def undo(entry: Entry) -> list[Entry]:
    """Reverse it, with the entries that are one step with it. Returns them, oldest first."""
    entries = step_of(entry)
    if entry.undone:
        raise Refusal(f"Entry {entry.pk} is already undone.")
    if entry.final or entry.undoes:
        raise Refusal(
            f"Entry {entry.pk} ({entry.line}) cannot be undone. "
            "To undo an earlier one, find it with +journal and type +undo <number>."
        )
    changes = list(Change.objects.filter(entry__in=entries).order_by("-id"))
    refuse_if_any(reason for change in changes for reason in _overtaken(change, entries))
    refuse_if_any(reason for change in changes for reason in _name_reused(change))
    recording.current().undoes = entry.continues or entry.pk
    try:
        # Rows come back before, and go after, the rows that point at them.
        for change in sorted(changes, key=lambda change: (-change.entry_id, _stage(change))):
            _reverse(change)
    except IntegrityError:
        raise Refusal(f"Entry {entry.pk} cannot be undone: later ones build on it.") from None
    Entry.objects.filter(pk__in=[one.pk for one in entries]).update(undone=True)
    hooks.undone(changes)
    recording.after_commit(bodies.reconcile)
    return entries


def rolls_seen(changes: Sequence[Change]) -> dict[DefaultObject, list[str]]:
    """The numbers of the rolls among these, for each who saw any."""
    roll_ids = [change.row_id for change in changes if change.table == StoredRoll.table()]
    seen: dict[DefaultObject, list[str]] = {}
    for roll in StoredRoll.objects.filter(pk__in=roll_ids).order_by("id"):
        for body in roll.witnessing:
            seen.setdefault(body, []).append(roll.label)
    return seen


def _stage(change: Change) -> int:
    return 0 if change.after is None else 2 if change.before is None else 1


def _overtaken(change: Change, step: list[Entry]) -> Iterator[str]:
    same = Q(table=change.table, row_id=change.row_id)
    fields = set(change.after or ())
    if change.table == Sheet.table() and (change.before or {}).get("approved"):
        # Undoing a revocation would approve whatever the player has made of the sheet since.
        fields.update((*CHOICES, "text"))
        same |= Q(table=WrittenBackground.table(), sheet_id=change.row_id)
    later = Change.objects.filter(
        same, entry_id__gt=change.entry_id, entry__undone=False, entry__undoes=None
    ).exclude(entry__in=step)
    for other in later.select_related("entry").order_by("-entry_id").iterator():
        whole_row = None in (change.before, change.after, other.before, other.after)
        if whole_row or fields.intersection(other.after or ()):
            entry = other.entry
            remedy = "Set it right by hand." if entry.final else f"First +undo {entry.pk}."
            yield (
                f"Entry {change.entry_id} cannot be undone, because entry {entry.pk} "
                f"({entry.by}: {entry.line}) has since changed the same record. {remedy}"
            )
            return


def _name_reused(change: Change) -> Iterator[str]:
    if change.table == Sheet.table() and (change.after or {}).get("retired"):
        for taken in npcs.name_taken(sheets.by_id(change.row_id).name):
            yield f"Entry {change.entry_id} cannot be undone. {taken}"


def _reverse(change: Change) -> None:
    model = apps.get_model("maple_shade", change.table)
    if change.after is None:
        model(**change.before).save()
    elif change.before is None:
        model.fetch(change.row_id).take_back()
    else:
        model.fetch(change.row_id).change(**change.before)
