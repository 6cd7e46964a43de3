"""Evennia takes a line through its hooks, and searches it for values to convert, for each reader.

This makes it once for them all, and hands it straight to the link wherever no hook is in use.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any

import evennia
from django.conf import settings
from evennia.objects.objects import DefaultObject
from evennia.server.serversession import ServerSession

from maple_shade.wording.player_text import unclickable
from maple_shade.world.kernel import messages

_STOCK_HOOKS = ("at_msg_receive", "at_msg_send")


def start_plugin_services(server: object) -> None:
    # With this on, a line can read differently for each connection.
    if not getattr(settings, "FUNCPARSER_PARSE_OUTGOING_MESSAGES_ENABLED", False):
        messages.tell_alike = tell_at_once


def tell_at_once(
    readers: Iterable[tuple[Any, Any]],
    text: str,
    details: dict[str, object],
    speaker: Any,
) -> None:
    handler, link = evennia.SESSION_HANDLER, evennia.EVENNIA_SERVER_SERVICE.amp_protocol
    unwatched = speaker is None or _is_plain_body(speaker.__class__)
    # As the handler's `clean_senddata` would leave it.
    line = [[unclickable(text)], {**details, "options": {}}]
    for body, session in readers:
        if unwatched and _is_plain_way(body.__class__, session.__class__, handler.__class__):
            link.send_MsgServer2Portal(session, text=line)
        else:
            messages.tell_each([(body, session)], text, details, speaker)


@cache
def _is_plain_body(kind: Any) -> bool:
    # Typeclasses cannot be imported while Evennia is loading this.
    from maple_shade.typeclasses.characters import MapleCharacter

    is_stock = (getattr(kind, hook) is getattr(DefaultObject, hook) for hook in _STOCK_HOOKS)
    return kind.msg is MapleCharacter.msg and all(is_stock)


@cache
def _is_plain_way(body: Any, session: Any, handler: Any) -> bool:
    from maple_shade.server.connections.admission import AdmittingHandler

    is_stock = session.data_out is ServerSession.data_out and handler is AdmittingHandler
    return is_stock and _is_plain_body(body)
