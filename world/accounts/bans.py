"""Bans on names and addresses, stored as Evennia's own `ban` command stores them."""

import ipaddress
import re
import time
from dataclasses import dataclass
from fnmatch import fnmatchcase, translate

from evennia.server.models import ServerConfig
from evennia.utils.utils import match_ip

from maple_shade.rules.refusal import Refusal
from maple_shade.wording.community.stamps import stamp_words

MOST_BANS = 500
_KEY = "server_bans"
_WITH_WILDCARDS = re.compile(r"[0-9*]{1,3}(\.[0-9*]{1,3}){3}")


@dataclass(frozen=True, slots=True)
class Ban:
    """On a name or on an address. The other is empty."""

    name: str
    address: str
    date: str
    reason: str

    @property
    def target(self) -> str:
        return self.name or self.address

    @property
    def since(self) -> str:
        """Evennia stores the date as ctime words it, by the server's own clock."""
        try:
            return stamp_words(time.mktime(time.strptime(self.date)))
        except ValueError:
            return self.date

    def covers(self, name: str, address: str) -> bool:
        if self.name:
            return self.name == name.strip().lower()
        if "*" in self.address:
            return fnmatchcase(address, self.address)
        return bool(match_ip(address, self.address))


def is_address(typed: str) -> bool:
    """One address, a network such as 10.1.0.0/16, or one with wildcards such as 10.1.*.*."""
    if "*" in typed:
        return bool(_WITH_WILDCARDS.fullmatch(typed))
    try:
        ipaddress.ip_network(typed, strict=False)
    except ValueError:
        return False
    return True


def on(target: str, reason: str) -> Ban:
    """A ban that is not yet in force."""
    name, address = ("", target) if is_address(target) else (target, "")
    return Ban(name.lower(), address.lower(), time.ctime(), reason)


def in_force() -> list[Ban]:
    # Evennia's command keeps the space before a reason's colon as part of the name.
    return [
        Ban(name.strip(), address, date, reason.strip())
        for name, address, _, date, reason in ServerConfig.objects.conf(_KEY, default=())
    ]


def cover(name: str, address: str) -> bool:
    return any(ban.covers(name, address) for ban in in_force())


def refuse_if_needless(ban: Ban) -> None:
    standing = in_force()
    if any(other.target == ban.target for other in standing):
        raise Refusal(f"{ban.target} is banned already.")
    if len(standing) >= MOST_BANS:
        raise Refusal(f"There can be at most {MOST_BANS} bans. Lift one with unban.")


def add(ban: Ban) -> None:
    refuse_if_needless(ban)
    _store([*in_force(), ban])


def lift(ban: Ban) -> None:
    standing = in_force()
    if ban not in standing:
        raise Refusal(f"The ban on {ban.target} has been lifted already.")
    standing.remove(ban)
    _store(standing)


def _store(bans: list[Ban]) -> None:
    rows = [(ban.name, ban.address, _pattern(ban), ban.date, ban.reason) for ban in bans]
    ServerConfig.objects.conf(_KEY, rows)


def _pattern(ban: Ban) -> re.Pattern[str] | None:
    """For Evennia's own account classes, which match an address against this."""
    return re.compile(translate(ban.address)) if ban.address else None
