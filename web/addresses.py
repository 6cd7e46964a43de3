"""Where a web visitor really is, for bans and throttles."""

from ipaddress import ip_address

from django.conf import settings
from evennia.utils.utils import match_ip


def visitor_address(peer: str, forwarded_for: str) -> str:
    """Each proxy adds the address that it saw, and only those in UPSTREAM_IPS are believed."""
    address = peer
    for claimed in reversed(forwarded_for.split(",")):
        if not any(match_ip(address, proxy) for proxy in settings.UPSTREAM_IPS):  # type: ignore[misc]
            break
        try:
            address = str(ip_address(claimed.strip()))
        except ValueError:
            break
    return address
