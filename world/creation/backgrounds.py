"""A character's written background, which only its owner and the storytellers read."""

from maple_shade.rules.refusal import Refusal
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.models import Change, Sheet, WrittenBackground
from maple_shade.world.models.statements import Prepared

LONGEST = 20_000
MOST_LINES = 300
_written = Prepared(
    lambda sheet_id: (
        WrittenBackground.objects.filter(sheet_id=sheet_id).exclude(text="").values_list("id")
    )
)


def background_of(sheet: Sheet) -> str:
    texts = WrittenBackground.objects.filter(sheet=sheet).values_list("text", flat=True)
    return texts.first() or ""


def has_background(sheet: Sheet) -> bool:
    return bool(_written(sheet.pk))


def as_it_was(sheet: Sheet, entry_id: int) -> str:
    """Just after that entry of the journal."""
    changes = Change.objects.filter(table=WrittenBackground.table(), sheet_id=sheet.pk)
    if later := changes.filter(entry_id__gt=entry_id).order_by("entry_id").first():
        return str((later.before or {}).get("text", ""))
    return background_of(sheet)


def must_be_open(actor: Actor, sheet: Sheet) -> None:
    if sheet.approved and not actor.is_storyteller:
        raise Refusal(
            f"{sheet.name} is approved, so only a storyteller can change the background. "
            "Send them your words with +request."
        )


def write(actor: Actor, sheet: Sheet, text: str) -> None:
    """Replace it, on a sheet that `Actor.subject` has given them."""
    must_be_open(actor, sheet)
    if len(text) > LONGEST:
        raise Refusal(f"A background can be at most {LONGEST:,} characters, not {len(text):,}.")
    if (lines := text.count("\n") + 1) > MOST_LINES:
        raise Refusal(f"A background can be at most {MOST_LINES} lines, not {lines:,}.")
    if row := WrittenBackground.objects.filter(sheet=sheet).first():
        row.change(text=text)
    elif text:
        WrittenBackground(sheet=sheet, text=text).save()
