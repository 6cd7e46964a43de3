"""Mail between players. Each has their own copy, whose number never changes."""

from collections.abc import Iterator, Sequence

from django.db.models import Count, Max, QuerySet

from maple_shade.rules.refusal import refuse_if_any
from maple_shade.world.community import ignoring, staff
from maple_shade.world.kernel import messages
from maple_shade.world.models import Sheet
from maple_shade.world.models.community import Letter
from maple_shade.world.models.statements import Prepared

MOST_KEPT = 200
MOST_SENT_KEPT = 50
_unread_ids = Prepared(
    lambda owner_id: Letter.objects.filter(
        owner_id=owner_id, outgoing=False, read=False
    ).values_list("id", flat=True)
)


def box(sheet: Sheet, outgoing: bool = False) -> QuerySet[Letter]:
    return Letter.objects.filter(owner=sheet, outgoing=outgoing).order_by("number")


def unread(sheet: Sheet) -> QuerySet[Letter]:
    return box(sheet).filter(read=False)


def count_unread(sheet: Sheet) -> int:
    return len(_unread_ids(sheet.pk))


def send(sender: Sheet, recipients: Sequence[Sheet], subject: str, text: str) -> None:
    """The subject has been through `titled`."""
    staff.refuse_if_muted(sender, recipients)
    boxes = Letter.objects.filter(owner__in=recipients, outgoing=False).values_list("owner")
    held = dict(boxes.annotate(Count("id")))
    last = dict(boxes.annotate(Max("number")))
    refuse_if_any(why for sheet in recipients for why in _unreachable(sheet, held.get(sheet.pk, 0)))

    def copy(owner: Sheet, number: int, outgoing: bool = False) -> Letter:
        return Letter(
            owner=owner,
            outgoing=outgoing,
            number=number,
            sender=sender,
            recipient_ids=[sheet.pk for sheet in recipients],
            subject=subject,
            text=text,
            read=outgoing,
        )

    sent = box(sender, outgoing=True)
    own = copy(sender, (sent.aggregate(last=Max("number"))["last"] or 0) + 1, outgoing=True)
    sent.filter(number__lte=own.number - MOST_SENT_KEPT).delete()
    readers = ignoring.listening(recipients, sender)
    letters = [copy(sheet, last.get(sheet.pk, 0) + 1) for sheet in readers]
    Letter.objects.bulk_create([own, *letters])
    for letter in letters:
        news = f"[Mail] From {sender.name}: {subject}. To read it: mail {letter.number}"
        messages.send(messages.connected([letter.owner]), news)


def _unreachable(sheet: Sheet, letters_held: int) -> Iterator[str]:
    if sheet.npc:
        yield f"{sheet.name} is an NPC, and gets no mail. To reach a storyteller: +request"
    elif sheet.retired:
        yield f"{sheet.name} has left the game."
    elif letters_held >= MOST_KEPT:
        yield f"{sheet.name}'s mailbox is full."
