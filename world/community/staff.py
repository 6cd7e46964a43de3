"""Who is on the staff, whether or not they are logged in."""

from collections.abc import Iterable

from django.db.models import Q
from evennia.accounts.models import AccountDB

from maple_shade.world.kernel import mutes, roles
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Sheet

_RANKS = (Role.ADMIN, Role.STORYTELLER, Role.BUILDER)


def roster() -> dict[Sheet, list[Role]]:
    """Each one's roles, highest first."""
    granted = Q(
        db_tags__db_tagtype="permission",
        db_tags__db_key__iregex="^(storyteller|builder|admin|developer)",
    )
    # Asked of the account, since a body that is logged out has lost its permissions.
    held = {
        body.id: [role for role in _RANKS if roles.holds(account, role)]
        for account in AccountDB.objects.filter(granted | Q(is_superuser=True)).distinct()
        # account.characters would write the list back each time that it is read.
        for body in filter(None, account.attributes.get("_playable_characters") or ())
        if not roles.plays_apart(body)
    }
    found = Sheet.objects.filter(body_id__in=held, npc=False, retired=False).order_by("folded")
    return {sheet: ranks for sheet in found if (ranks := held[sheet.body_id])}


def holding(role: Role) -> list[Sheet]:
    return [sheet for sheet, held in roster().items() if role in held]


def refuse_if_muted(sender: Sheet, readers: Iterable[Sheet | None]) -> None:
    """Unless all who would read it are storytellers. None stands for a placeholder."""
    if mutes.is_muted(sender.puppet) and not set(readers) <= set(holding(Role.STORYTELLER)):
        mutes.refuse(sender.puppet)


def titles() -> dict[Sheet, str]:
    return {
        sheet: Role.ADMIN if Role.ADMIN in held else ", ".join(held)
        for sheet, held in roster().items()
    }
