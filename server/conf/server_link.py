"""Turns Nagle's algorithm off at the Server's end of its link to the Portal."""

import evennia


def at_server_start() -> None:
    # Evennia ignores AMP_CLIENT_PROTOCOL_CLASS, so a subclass cannot do this.
    if link := evennia.EVENNIA_SERVER_SERVICE.amp_protocol:
        link.transport.setTcpNoDelay(True)
