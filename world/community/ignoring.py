"""Not hearing from someone. It goes from account to account, and they are never told."""

from collections.abc import Iterable

from django.db.models import Q
from evennia.objects.objects import DefaultObject

from maple_shade.rules.refusal import Refusal
from maple_shade.world.community import staff
from maple_shade.world.kernel import alts, roles
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Sheet
from maple_shade.world.models.community import Ignore, Invitation


def hearers(
    sender: Sheet, listeners: Iterable[DefaultObject], as_name: str = ""
) -> list[DefaultObject]:
    """The bodies that do not ignore the name that it is sent under: by default, the shown one."""
    deaf = _deaf_to(sender, as_name or sender.shown_name)
    return [body for body in listeners if body is not None and body.id not in deaf]


def listening(sheets: Iterable[Sheet], sender: Sheet) -> list[Sheet]:
    """As hearers, for what always bears the sender's own name."""
    deaf = _deaf_to(sender, sender.name)
    return [sheet for sheet in sheets if sheet.body_id not in deaf]


def _deaf_to(sender: Sheet, name: str) -> set[int | None]:
    """The ids of their bodies."""
    masked = name == sender.mask
    ignored = Q(ignored=sender) if masked else alts.sharing_with(sender, "ignored")
    ignores = Ignore.objects.filter(ignored, mask=name if masked else "")
    if not (ignorers := list(ignores.values_list("sheet_id", "sheet__account_id"))):
        return set()
    if not masked and roles.holds_even_away(sender.puppet, Role.STORYTELLER):
        return set()
    sheet_ids, account_ids = zip(*ignorers, strict=True)
    deaf = Sheet.objects.filter(Q(pk__in=sheet_ids) | Q(account_id__in=account_ids))
    return set(deaf.values_list("body_id", flat=True))


def ignored_by(sheet: Sheet) -> dict[str, Ignore]:
    rows = Ignore.objects.filter(alts.sharing_with(sheet, "sheet")).select_related("ignored")
    return {row.name: row for row in rows}


def start(sheet: Sheet, other: Sheet, name: str) -> None:
    mask = name if name == other.mask else ""
    if other == sheet or other in alts.others_of(sheet):
        raise Refusal("You cannot ignore yourself.")
    if not mask and other in staff.holding(Role.STORYTELLER):
        raise Refusal(
            f"{name} is a storyteller, and must be able to reach you. "
            "To tell the admins alone about it: +report/admin <what happened>"
        )
    if Ignore.objects.filter(alts.sharing_with(sheet, "sheet"), ignored=other, mask=mask).exists():
        raise Refusal(f"You are ignoring {name} already.")
    Ignore.objects.create(sheet=sheet, ignored=other, mask=mask)
    if not mask:
        Invitation.objects.filter(asker__in=(sheet, other), asked__in=(sheet, other)).delete()
