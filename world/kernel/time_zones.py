"""Each account's time zone. It is Evennia's own option, so `style timezone=` agrees with it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from zoneinfo import ZoneInfo

from django.conf import settings
from evennia.accounts.models import AccountDB
from pytz import common_timezones

from maple_shade.wording.community.stamps import readers_zone

_OPTION = {"key": "timezone", "category": "option"}


def names() -> list[str]:
    """Those that Evennia's option can hold."""
    return list(common_timezones)


def zone_of(account: AccountDB | None) -> ZoneInfo:
    """The game's own, for someone who has chosen none or is not signed in."""
    # Not through account.options, which would remember a choice that was rolled back.
    return ZoneInfo((account and account.attributes.get(**_OPTION)) or settings.TIME_ZONE)


def has_chosen(account: AccountDB) -> bool:
    return bool(account.attributes.get(**_OPTION))


def choose(account: AccountDB, name: str) -> None:
    # Evennia's own setter finds America/Bahia ambiguous, since it begins another name.
    account.attributes.add(value=name, **_OPTION)
    account.options.options.pop(_OPTION["key"], None)


@contextmanager
def reading_as(reader: Callable[[], AccountDB | None]) -> Iterator[None]:
    """Real times are worded for this account meanwhile. It is found only if one is."""
    found: list[AccountDB | None] = []

    def zone() -> ZoneInfo:
        if not found:
            found.append(reader())
        return zone_of(found[0])

    token = readers_zone.set(zone)
    try:
        yield
    finally:
        readers_zone.reset(token)
