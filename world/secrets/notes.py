"""What the staff have written about a character, for one another."""

from django.db.models import Count, Max, QuerySet

from maple_shade.rules.names import fold
from maple_shade.rules.refusal import Refusal
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Sheet, StaffNote
from maple_shade.world.secrets.writing import checked_text

HIGHEST_NUMBER = 2**31 - 1


def subject_named(actor: Actor, typed: str) -> Sheet:
    """A retired character too, by their full name."""
    namesakes = Sheet.objects.filter(folded=fold(typed)).order_by("retired", "-id")
    return namesakes.first() or actor.find(typed)


def about(sheet: Sheet) -> QuerySet[StaffNote]:
    return sheet.staff_notes.select_related("author").order_by("id")


def noted() -> list[tuple[Sheet, int, int]]:
    """Each character who has any, with how many and when the latest was made. Latest first."""
    tally = StaffNote.objects.values_list("sheet").annotate(Count("id"), latest=Max("made"))
    rows = list(tally.order_by("-latest", "sheet"))
    found = Sheet.objects.in_bulk([row[0] for row in rows])
    return [(found[key], count, latest) for key, count, latest in rows]


def add(author: Sheet, sheet: Sheet, text: str) -> str:
    note = StaffNote.objects.create(sheet=sheet, author=author, text=checked_text(text))
    return f"That is note {note.pk}, on {sheet.listed_name}."


def may_remove(actor: Actor, note: StaffNote) -> bool:
    return note.author_id == actor.sheet.pk or actor.holds(Role.ADMIN)


def remove(actor: Actor, number: int) -> str:
    if not (note := StaffNote.objects.filter(pk=number).first()):
        raise Refusal(f"There is no note {number}.")
    if not may_remove(actor, note):
        raise Refusal(f"Note {number} is for {note.author.name}, or an admin, to remove.")
    note.delete()
    return f"Note {number}, on {note.sheet.name}, is removed."
