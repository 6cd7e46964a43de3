"""Coming to know a secret: from a storyteller, from another character, or by research.

All that a player is told comes from their own Knowledge, and never from the table of secrets.
"""

from collections.abc import Iterable, Sequence

from django.db.models import QuerySet

from maple_shade.rules.phrases import counted, listed, quoted
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.wording.blocks import Speech
from maple_shade.world import community, recording
from maple_shade.world.kernel import alts, death, messages
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.models import Change, Clue, Knowledge, Secret, Sheet
from maple_shade.world.models.statements import Prepared

_ONE_EACH = "Two characters of one account cannot share a secret."
_unread = Prepared(
    lambda sheet_id: Knowledge.objects.filter(sheet_id=sheet_id, read=False).values_list(
        "id", flat=True
    )
)


def known_by(sheet: Sheet) -> QuerySet[Knowledge]:
    """Newest first."""
    known = Knowledge.objects.filter(sheet=sheet).order_by("-id")
    return known.select_related("secret", "source")


def mentions(secret: Secret, words: str) -> bool:
    text = f"{secret.title}\n{secret.text}".casefold()
    return all(word in text for word in words.casefold().split())


def mark_read(known: Iterable[Knowledge]) -> None:
    Knowledge.objects.filter(pk__in=[one.pk for one in known if not one.read]).update(read=True)


def waiting_for(sheet: Sheet) -> list[str]:
    """No notice is stored, so a secret that is taken back in time leaves no trace."""
    if unread := len(_unread(sheet.pk)):
        return [f"[Secret] You have {counted(unread, 'unread secret')}: +secrets"]
    return []


def _knows(sheet: Sheet, secret: Secret) -> bool:
    return Knowledge.objects.filter(secret=secret, sheet=sheet).exists()


def _mate_who_knows(sheet: Sheet, secret: Secret) -> Sheet | None:
    return next((mate for mate in alts.others_of(sheet) if _knows(mate, secret)), None)


def _learn(sheet: Sheet, secret: Secret, way: Knowledge.Route, source: Sheet) -> None:
    knowledge = Knowledge(secret=secret, sheet=sheet, way=way, source=source)
    knowledge.change(learnt_at=recording.now(), read=messages.is_online(sheet))
    messages.send(
        messages.connected([sheet]),
        f"[Secret] You learn a secret, from {knowledge.origin}: {secret.title}",
        Speech(secret.text, "[Secret]"),
    )


def tell(storyteller: Sheet, secret: Secret, hearers: Sequence[Sheet]) -> str:
    """A storyteller may know who shares an account, and so is told why it cannot be."""
    if not (fresh := [sheet for sheet in hearers if not _knows(sheet, secret)]):
        raise Refusal(f"{quoted(secret.title)} is known to them already.")
    problems = []
    for sheet in fresh:
        if mate := _mate_who_knows(sheet, secret):
            knows = "would know" if mate in fresh else "knows"
            problems.append(f"{sheet.name}'s player also plays {mate.name}, who {knows} it.")
        else:
            _learn(sheet, secret, Knowledge.Route.TOLD, storyteller)
    if problems:
        raise Refusal(*problems, f"{_ONE_EACH} Nobody is told.")
    return f"You tell {quoted(secret.title)} to {listed(map(str, fresh))}."


def share(actor: Actor, secret: Secret, hearers: Sequence[Sheet]) -> str:
    """What comes of it is told only to each hearer, so the sharer learns nothing about them."""
    sharer = actor.sheet
    death.refuse_speech(actor)
    if sharer in hearers:
        raise Refusal("You know it already. Name someone else.")
    own = alts.others_of(sharer)
    refuse_if_any(f"{one.name} is your own character. {_ONE_EACH}" for one in hearers if one in own)
    for sheet in community.listening(hearers, sharer):
        told = f"[Secret] {sharer.name} tells you the secret {quoted(secret.title)}"
        if _knows(sheet, secret):
            messages.tell(sheet, f"{told}, which you knew already.")
        elif mate := _mate_who_knows(sheet, secret):
            messages.tell(sheet, f"{told}. {_does_not_count(mate)} {sharer.name} is not told so.")
        else:
            _learn(sheet, secret, Knowledge.Route.SHARED, sharer)
    return f"You share {quoted(secret.title)} with {listed(map(str, hearers))}."


def _does_not_count(mate: Sheet) -> str:
    return f"It does not count, because your other character {mate.name} knows it. {_ONE_EACH}"


def uncover(researcher: Sheet, subject: Sheet, successes: int) -> None:
    found = Clue.objects.filter(subject=subject, successes__lte=successes)
    for clue in found.select_related("secret").order_by("successes", "id"):
        if mate := _mate_who_knows(researcher, clue.secret):
            news = f"[Secret] Your research turns up {quoted(clue.secret.title)}."
            messages.tell(researcher, f"{news} {_does_not_count(mate)}")
        elif not _knows(researcher, clue.secret):
            _learn(researcher, clue.secret, Knowledge.Route.RESEARCHED, subject)


def refuse_if_shared_again(undone: Sequence[Change]) -> None:
    """An undo can bring back a character, or what one knew, after another has learnt it."""
    back = {
        change.sheet_id
        for change in undone
        if (change.table == Knowledge.table() and change.after is None)
        or (change.table == Sheet.table() and (change.after or {}).get("retired"))
    }
    known = Knowledge.objects.filter(sheet__in=[*filter(None, back)], sheet__retired=False)
    for one in known.select_related("sheet", "secret"):
        if mate := _mate_who_knows(one.sheet, one.secret):
            raise Refusal(
                f"{one.sheet.name} and {mate.name} would know the same secret. {_ONE_EACH} "
                f"First: +secret/forget {one.secret.title}={mate.name}"
            )


def forget(secret: Secret, forgetters: Sequence[Sheet]) -> str:
    known = {one.sheet_id: one for one in Knowledge.objects.filter(secret=secret)}
    title = quoted(secret.title)
    refuse_if_any(f"{one.name} does not know {title}." for one in forgetters if one.pk not in known)
    for sheet in forgetters:
        if known[sheet.pk].read:
            messages.tell(sheet, f"[Secret] You no longer know the secret {title}.")
        known[sheet.pk].delete()
    return f"{title} is forgotten by {listed(map(str, forgetters))}."
