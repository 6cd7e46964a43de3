"""The characters of one account. Only they and the staff may learn of the link."""

from collections.abc import Collection

from django.db.models import Q
from evennia.objects.objects import DefaultObject

from maple_shade.rules.refusal import Refusal
from maple_shade.world.kernel import roles
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Sheet
from maple_shade.world.models.sheets import existing
from maple_shade.world.models.statements import Prepared
from maple_shade.world.recording import Recording

_of_account = Prepared(
    lambda account_id, retired: Sheet.objects.filter(
        account_id=account_id, retired=retired
    ).order_by("id")
)


def of_account(account_id: int, retired: bool = False) -> list[Sheet]:
    """Oldest first."""
    return _of_account(account_id, retired)


def others_of(sheet: Sheet) -> list[Sheet]:
    """Those that are still in play."""
    mates = of_account(sheet.account_id) if sheet.account_id else []
    return [one for one in mates if one != sheet]


def sharing_with(sheet: Sheet, field: str) -> Q:
    """For rows whose `field` is this sheet, or any other that its account has had."""
    return Q(**{f"{field}__account_id": sheet.account_id} if sheet.account_id else {field: sheet})


def make_staff_character(sheet: Sheet) -> None:
    if roles.plays_apart(sheet.puppet):
        for one in (sheet, *others_of(sheet)):
            roles.set_apart(existing(one.puppet), one != sheet)


def note_owner(sheet: Sheet) -> None:
    if not (sheet.account_id or sheet.npc) and sheet.puppet:
        sheet.change(account=roles.owner_of(sheet.puppet))


def note_all_owners() -> None:
    """For characters from before sheets named their accounts, and for those of a host's game."""
    for sheet in Sheet.objects.filter(account=None, npc=False).exclude(body=None):
        note_owner(sheet)


def refuse_self_dealing(player: DefaultObject, done: Recording) -> None:
    changed = {one.sheet_id for one in done.touched.values() if one.sheet_id}
    refuse_favour(player, [key for key in changed if key != done.sheet_id])


def refuse_favour(player: DefaultObject, sheet_ids: Collection[int]) -> None:
    """An admin is exempt, since a small game may have nobody else to ask."""
    if not (sheet_ids and roles.holds_even_away(player, Role.STORYTELLER)):
        return
    own = Sheet.objects.filter(account=roles.owner_of(player), pk__in=sheet_ids)
    mate = own.exclude(account=None).exclude(body_id=player.id).first()
    if mate and not roles.holds_even_away(player, Role.ADMIN):
        raise Refusal(
            f"{mate.name} is a character of your own, so another storyteller must do that."
        )
