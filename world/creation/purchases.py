"""Buying with experience, at once or by way of a storyteller's queue."""

from dataclasses import replace

import msgspec
from django.db.models import QuerySet

from maple_shade.rules import experience
from maple_shade.rules.character import WrittenIn
from maple_shade.rules.experience import Quote, Wanted
from maple_shade.rules.names import fold
from maple_shade.rules.phrases import counted
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.creation.experience import consequences
from maple_shade.world import house_rules, recording
from maple_shade.world.kernel import messages, sheets
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.models import Purchase, Sheet
from maple_shade.world.models.sheets import as_json

MOST_WAITING = 10


def waiting(sheet: Sheet | None = None) -> QuerySet[Purchase]:
    """Oldest first: one character's, or everyone's."""
    found = Purchase.objects.filter(sheet__retired=False).order_by("id")
    return found.filter(sheet=sheet) if sheet else found


def buy(sheet: Sheet, wanted: Wanted, note: str) -> list[str]:
    """Returns what to tell the buyer."""
    if not _can_buy(sheet):
        raise Refusal("Until you are approved, change your sheet with +stat.")
    who = sheet.character
    step = experience.quote(who, wanted)
    for other in waiting(sheet):
        if _step_in(_wanted_by(other)) == _step_in(wanted):
            raise Refusal(
                f"{other.label} is waiting for a storyteller already. "
                f"To take it back: +xp/withdraw {other.pk}"
            )
    paid = experience.paying(who, step.price)
    if experience.waits(who, step) and not sheet.npc:
        sheets.update(sheet, paid, f"Set aside for {step.label}")
        return _ask(sheet, step, note)
    sheets.update(sheet, experience.granted(paid, wanted), step.label)
    return [
        f"[Sheet] You buy {step.label} for {step.price} experience, which leaves "
        f"{paid.experience}. The price: {step.why}.",
        *consequences(who, sheet.character, step),
    ]


def _can_buy(sheet: Sheet) -> bool:
    return bool(sheet.approved) or house_rules.is_rehearsal()


def _step_in(wanted: Wanted) -> str:
    return fold(experience.priced_as(wanted.name))


def _wanted_by(purchase: Purchase) -> Wanted:
    if purchase.trait:
        return house_rules.book().traits[purchase.trait]
    return msgspec.convert(purchase.written_in, WrittenIn)


def _ask(sheet: Sheet, step: Quote, note: str) -> list[str]:
    if waiting(sheet).count() >= MOST_WAITING:
        raise Refusal(f"You have {MOST_WAITING} purchases waiting, which is the most. See +xp.")
    purchase = Purchase(
        sheet=sheet, moment=recording.now(), label=step.label, price=step.price, note=note
    )
    if isinstance(step.wanted, WrittenIn):
        purchase.written_in = as_json(step.wanted)
    else:
        purchase.trait = step.wanted.name
    purchase.save()
    number, why = purchase.pk, f" ({note})" if note else ""
    messages.send(
        messages.storytellers_about(),
        f"[Sheet] {sheet.name} asks to buy {step.label} for {step.price} experience{why}. "
        f"Answer with +xp/approve {number} or +xp/deny {number}=<reason>.",
    )
    return [
        f"[Sheet] {step.label} waits for a storyteller's approval. Its {step.price} experience is "
        f"set aside, which leaves {sheet.experience}. The price: {step.why}. "
        f"To take it back: +xp/withdraw {number}"
    ]


def as_it_stands(purchase: Purchase) -> Quote:
    """Refuses if the sheet or the rules have since made it impossible."""
    sheet = purchase.sheet
    if not _can_buy(sheet):
        raise Refusal(f"{sheet.name} is not approved.")
    step = experience.quote(sheet.character, _wanted_by(purchase))
    if step.label != purchase.label:
        raise Refusal(f"{sheet.name} asked for {purchase.label}, but the next is {step.label} now.")
    return step


def approve(purchase: Purchase) -> list[str]:
    """Returns the news of it. They never pay more than they agreed to, nor more than it is now."""
    sheet = purchase.sheet
    try:
        step = as_it_stands(purchase)
    except Refusal as refusal:
        remedy = f"To give the experience back: +xp/deny {purchase.pk}=<reason>"
        raise Refusal(*refusal.reasons, remedy) from None
    who, price = sheet.character, min(purchase.price, step.price)
    repaid = replace(who, experience=who.experience + purchase.price - price)
    sheets.update(sheet, experience.granted(repaid, step.wanted), f"{step.label} cost less")
    purchase.delete()
    change = ""
    if step.price < purchase.price:
        change = f" Its price has fallen, so {purchase.price - price} comes back."
    elif step.price > purchase.price:
        change = f" Its price has risen to {step.price}, but the one that was agreed stands."
    return [
        f"[Sheet] {sheet.name}'s purchase of {step.label} is approved, for {price} experience."
        + change,
        *consequences(who, sheet.character, step),
    ]


def give_back(purchase: Purchase, ending: str, why: str = "") -> str:
    """Returns the news of it."""
    sheet, ending = purchase.sheet, f"{ending} ({why})" if why else ending
    repaid = replace(sheet.character, experience=sheet.experience + purchase.price)
    sheets.update(sheet, repaid, f"{purchase.label} {ending}")
    purchase.delete()
    return (
        f"[Sheet] {sheet.name}'s purchase of {purchase.label} is {ending}. "
        f"Its {purchase.price} experience comes back, which makes {sheet.experience}."
    )


def give_all_back(sheet: Sheet, why: str) -> None:
    for purchase in waiting(sheet):
        messages.postscript(sheet, give_back(purchase, "withdrawn", why))


def reminder(actor: Actor) -> list[str]:
    if not (actor.is_storyteller and (count := waiting().count())):
        return []
    return [f"[Sheet] Waiting for a storyteller: {counted(count, 'purchase')}. See +xp/queue."]
