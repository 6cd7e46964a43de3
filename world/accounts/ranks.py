"""What one account may do to another: set its password, ban it, boot it or play its characters."""

import re

from django.conf import settings
from evennia.accounts.models import AccountDB
from evennia.objects.objects import DefaultObject

from maple_shade.rules.refusal import Refusal
from maple_shade.world.kernel import roles
from maple_shade.world.kernel.roles import Role


def outranks(account: AccountDB, other: AccountDB) -> bool:
    """Whether taking over `account` would give `other` a power that they lack."""
    if other.is_superuser:
        return False
    return bool(account.is_superuser or _powers(account) - _powers(other))


def refuse_if_outranked(actor: AccountDB, target: AccountDB, deed: str) -> None:
    if outranks(target, actor):
        raise Refusal(f"{target.username} outranks you, so you cannot {deed}.")


def may_play(account: AccountDB, body: DefaultObject) -> bool:
    """Evennia's lock lets in the character's own number, which some account may have too."""
    lock = re.sub(rf"\bid\({body.id}\)", "false()", body.locks.get("puppet")) or "puppet:false()"
    return bool(body.locks.check_lockstring(account, lock))


def _powers(account: AccountDB) -> set[str]:
    # Each rank counts those below it.
    hierarchy: list[str] = settings.PERMISSION_HIERARCHY  # type: ignore[misc]
    powers = {rank for rank in hierarchy if account.check_permstring(rank)}
    if roles.holds(account, Role.STORYTELLER):
        powers.add(Role.STORYTELLER)
    if account.is_staff:
        powers.add("Django's admin")
    return powers
