"""Mail between players. Each has their own copy, whose number never changes."""

from collections.abc import Sequence

from django.db.models import Max, QuerySet

from maple_shade.rules.refusal import refuse_if_any
from maple_shade.wording.community import titled
from maple_shade.world import messages
from maple_shade.world.community import ignoring
from maple_shade.world.models import Sheet
from maple_shade.world.models.community import Letter

MOST_KEPT = 200
MOST_SENT_KEPT = 50


def box(sheet: Sheet, outgoing: bool = False) -> QuerySet[Letter]:
    return Letter.objects.filter(owner=sheet, outgoing=outgoing).order_by("number")


def unread(sheet: Sheet) -> QuerySet[Letter]:
    return box(sheet).filter(read=False)


def send(sender: Sheet, recipients: Sequence[Sheet], subject: str, text: str) -> None:
    subject = titled(subject)
    refuse_if_any(filter(None, map(_unreachable, recipients)))

    def file(owner: Sheet, outgoing: bool) -> int:
        number: int = (box(owner, outgoing).aggregate(last=Max("number"))["last"] or 0) + 1
        Letter.objects.create(
            owner=owner,
            outgoing=outgoing,
            number=number,
            sender=sender,
            recipient_ids=[sheet.pk for sheet in recipients],
            subject=subject,
            text=text,
            read=outgoing,
        )
        return number

    box(sender, outgoing=True).filter(number__lte=file(sender, True) - MOST_SENT_KEPT).delete()
    for sheet in recipients:
        if ignoring.listens(sheet, sender):
            news = f"[Mail] From {sender.name}: {subject}. To read it: mail {file(sheet, False)}"
            messages.send([sheet.puppet], news)


def _unreachable(sheet: Sheet) -> str:
    if sheet.npc:
        return f"{sheet.name} is an NPC, and gets no mail. To reach a storyteller: +request"
    if sheet.retired:
        return f"{sheet.name} has left the game."
    return f"{sheet.name}'s mailbox is full." if box(sheet).count() >= MOST_KEPT else ""
