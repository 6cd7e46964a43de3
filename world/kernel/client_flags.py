"""What a connection has asked for. It is kept in flags, which the Portal holds through a reload."""

from collections.abc import Collection

from evennia.server.serversession import ServerSession

OURS = "MAPLE_"
"""How their names begin. They are one connection's, so `option` neither lists nor saves them."""
PANEL = "MAPLE_PANEL"
STANDARD = "MAPLE_STANDARD"
"""The standard GMCP messages and MSDP variables that it is sent, by name."""
SAVED = "_saved_protocol_flags"
"""The account's attribute for those that Evennia gives a connection at each login and reload."""


def change(session: ServerSession, flags: dict[str, object]) -> None:
    """Evennia's update_flags sends every flag, and so undoes a handshake that is under way."""
    session.protocol_flags.update(flags)
    session.sessionhandler.session_portal_partial_sync({session.sessid: {"protocol_flags": flags}})


def standard(session: ServerSession) -> Collection[str]:
    names: Collection[str] = session.protocol_flags.get(STANDARD, ())
    return names
