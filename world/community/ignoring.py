"""Not hearing from someone. They are never told."""

from collections.abc import Iterable

from evennia.objects.objects import DefaultObject

from maple_shade.rules.refusal import Refusal
from maple_shade.world.community import staff
from maple_shade.world.kernel import roles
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
    ignores = Ignore.objects.filter(ignored=sender, mask=name if name == sender.mask else "")
    deaf = set(ignores.values_list("sheet__body_id", flat=True))
    if deaf and name != sender.mask and roles.holds(sender.puppet, Role.STORYTELLER):
        return set()
    return deaf


def ignored_by(sheet: Sheet) -> dict[str, Ignore]:
    return {row.name: row for row in Ignore.objects.filter(sheet=sheet).select_related("ignored")}


def start(sheet: Sheet, other: Sheet, name: str) -> None:
    mask = name if name == other.mask else ""
    if other == sheet:
        raise Refusal("You cannot ignore yourself.")
    if not mask and other in staff.holding(Role.STORYTELLER):
        raise Refusal(
            f"{name} is a storyteller, and must be able to reach you. "
            "To tell the admins alone about it: +report/admin <what happened>"
        )
    if not Ignore.objects.get_or_create(sheet=sheet, ignored=other, mask=mask)[1]:
        raise Refusal(f"You are ignoring {name} already.")
    if not mask:
        Invitation.objects.filter(asker__in=(sheet, other), asked__in=(sheet, other)).delete()
