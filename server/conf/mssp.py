"""What the game tells MUD listings and clients about itself, over Evennia's own answers."""

from importlib.metadata import version
from urllib.parse import urlsplit

import evennia
from django.conf import settings

from maple_shade.wording.encodings import OFFERED
from maple_shade.world.kernel.addresses import site_address


def _players() -> int:
    return len({session.uid for session in evennia.PORTAL_SESSION_HANDLER.get_sessions()})


# Of several values, the standard has the foremost last.
MSSPTable: dict[str, object] = {
    "PLAYERS": _players,
    "UPTIME": lambda: int(evennia.PORTAL_SESSION_HANDLER.uptime),
    "CODEBASE": [f"Evennia {version('evennia')}", f"Maple Shade {version('maple-shade')}"],
    "FAMILY": "Evennia",
    "CHARSET": OFFERED[::-1],
    "LANGUAGE": "English",
    "GENRE": "Horror",
    "GAMEPLAY": "Roleplaying",
    "GAMESYSTEM": "World of Darkness",
    "MXP": "0",
    # It means a screen that the game draws, and not colour.
    "VT100": "0",
}

if (_host := urlsplit(site_address()).hostname) != "localhost":
    MSSPTable |= {"HOSTNAME": _host, "WEBSITE": site_address()}

if settings.MAPLE_TLS_CERTIFICATE:
    # In the standard SSL is a port, where Evennia sends 0 or 1. Some clients look for TLS instead.
    MSSPTable["SSL"] = MSSPTable["TLS"] = str(settings.SSL_PORTS[0])

MSSPTable |= settings.MAPLE_MSSP
