"""The Server's end of its link to the Portal: no Nagle's algorithm, and messages in parcels."""

from typing import Any

import evennia
from evennia.server.portal import amp
from twisted.internet import reactor

from maple_shade.server.tuning.parcels import Parcel, TakesParcels


class Outbox:
    """Stands in for the link, and sends what one turn of the reactor has to say as one parcel."""

    def __init__(self, link: Any) -> None:
        self._link = link
        self._waiting: list[bytes] = []

    def send_MsgServer2Portal(self, session: Any, **message: object) -> None:
        packed = amp.dumps((session.sessid, message))
        if not self._waiting:
            reactor.callLater(0, self._flush)  # type: ignore[attr-defined]
        self._waiting.append(packed)

    def __getattr__(self, name: str) -> Any:
        # Nothing may overtake a message: a farewell comes before the order to disconnect.
        self._flush()
        return getattr(self._link, name)

    def _flush(self) -> None:
        if self._waiting:
            messages, self._waiting = self._waiting, []
            self._link.callRemote(Parcel, messages=amp.dumps(messages))


def at_server_start() -> None:
    # Evennia ignores AMP_CLIENT_PROTOCOL_CLASS, so a subclass cannot do this.
    service = evennia.EVENNIA_SERVER_SERVICE
    if not (link := service.amp_protocol) or isinstance(link, Outbox):
        return
    link.transport.setTcpNoDelay(True)

    def use_parcels(_: object) -> None:
        if service.amp_protocol is link:
            service.amp_protocol = Outbox(link)

    # The Portal outlives a reload, so the settings do not say what it understands.
    link.callRemote(TakesParcels).addCallbacks(use_parcels, lambda refusal: None)
