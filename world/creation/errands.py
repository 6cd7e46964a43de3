"""The sheets and purchases that wait for a storyteller."""

from collections.abc import Iterator

from maple_shade.wording.records.waiting import Errand
from maple_shade.world import community
from maple_shade.world.creation import approval, purchases
from maple_shade.world.kernel.actors import Actor


def sheets_to_review(reader: Actor) -> Iterator[Errand]:
    for sheet in approval.waiting():
        asked = community.requests_of(sheet).filter(kind=community.APPROVAL, closed=False)
        yield Errand(
            "Sheets to review",
            f"{sheet.name}, {sheet.creature}.",
            f"+chargen {sheet.name}",
            asked.values_list("made", flat=True).first(),
            ("approval", sheet.pk),
        )


def purchases_to_answer(reader: Actor) -> Iterator[Errand]:
    for one in purchases.waiting().select_related("sheet"):
        yield Errand(
            "Purchases",
            f"{one.sheet.name} asks to buy {one.label} for {one.price} experience.",
            f"+xp/approve {one.pk} or +xp/deny {one.pk}=<reason>",
        )
