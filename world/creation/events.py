"""What creation does at start-up and at a login, and to keep the unapproved out of town."""

from evennia.objects.objects import DefaultObject

from maple_shade.rules.refusal import Refusal
from maple_shade.world import community, recording
from maple_shade.world.creation import approval, errands, purchases
from maple_shade.world.kernel import hooks, schedule, sheets
from maple_shade.world.kernel.actors import Actor, unapproved
from maple_shade.world.models import Place, Sheet


def register() -> None:
    hooks.started.add(_match_stranded_sheets)
    hooks.logged_in.add(_logged_in)
    hooks.greeting.add(_welcome)
    hooks.greeting.add(purchases.reminder)
    hooks.waiting.add(errands.sheets_to_review)
    hooks.waiting.add(errands.purchases_to_answer)
    hooks.walking.add(_refuse_the_unapproved)
    hooks.retiring.add(_retiring)
    hooks.undone.add(approval.after_undo)


def _match_stranded_sheets() -> None:
    if stranded := approval.out_of_step():
        with schedule.happening(None, "approval requests are matched to their sheets"):
            for sheet in sheets.by_ids(one.pk for one in stranded):
                approval.match_request(sheet)


def _logged_in(sheet: Sheet) -> None:
    if approval.left_in_town(sheet):
        # No +undo in that room should bring them back.
        recording.current().room = None
        approval.take_out_of_play(sheet)


def _welcome(actor: Actor) -> list[str]:
    sheet = actor.sheet
    if sheet.approved or actor.is_staff or not actor.body.needs_approval:
        return []
    return [
        "[Welcome] +chargen guides you through making your character, +tutorial lets you try the "
        "rules, and help lists every command.",
        f"[Welcome] Next: {approval.what_next(sheet)}",
    ]


def _refuse_the_unapproved(mover: Actor, destination: DefaultObject | None) -> None:
    if not (destination and mover.body.needs_approval) or Place.of(destination).ooc:
        return
    if unapproved(mover.sheet) and not mover.is_staff:
        raise Refusal(
            "The town opens to you once a storyteller approves your sheet. Type +chargen to begin."
        )


def _retiring(sheet: Sheet) -> None:
    purchases.give_all_back(sheet, "the character is retired")
    if sheet.submitted:
        community.close_open(sheet, community.APPROVAL, approval.WITHDRAWN)
