"""The gate that keeps a muted account's words from other players, and its staff powers idle."""

import time

from evennia.accounts.models import AccountDB
from evennia.objects.objects import DefaultObject

from maple_shade.rules.refusal import Refusal
from maple_shade.wording.community.stamps import stamp_words
from maple_shade.world.kernel import roles, storing, time_zones
from maple_shade.world.models import Sanction

STILL_OPEN = "You can still page or mail a storyteller, and use +request and +report."
DECIDING = (Sanction.Measure.MUTE, Sanction.Measure.LIFT)

type _Speaker = DefaultObject | AccountDB | None


def ends_for(account: AccountDB) -> int | None:
    """When its mute ends, if it is under one."""
    # Remembered, since every line of talk asks.
    if account.ndb.mute_ends is None:
        theirs = Sanction.objects.filter(account_id=account.id, measure__in=DECIDING)
        account.ndb.mute_ends = theirs.order_by("id").values_list("ends", flat=True).last() or 0
    ends: int = account.ndb.mute_ends
    return ends if ends > time.time() else None


def note_change(account: AccountDB, ends: int) -> None:
    account.ndb.mute_ends = ends
    storing.if_taken_back(lambda: account.nattributes.remove("mute_ends"))


def _account_of(speaker: _Speaker) -> AccountDB | None:
    if speaker is None or isinstance(speaker, AccountDB):
        return speaker
    return roles.account_behind(roles.player_of(speaker))


def is_muted(speaker: _Speaker) -> bool:
    account = _account_of(speaker)
    return bool(account and ends_for(account))


def refuse(speaker: _Speaker, deed: str = "put words before other players") -> None:
    """Whatever lets another player read a player's own words asks here first."""
    if (account := _account_of(speaker)) and (ends := ends_for(account)):
        with time_zones.reading_as(lambda: account):
            until = stamp_words(ends)
        raise Refusal(f"You are muted until {until}, so you cannot {deed}. {STILL_OPEN}")
