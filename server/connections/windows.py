"""Following the size of a telnet client's window, unless its player has set one with `option`.

Evennia tells the Server of a new size only if it comes in a packet by itself, and lets a size that
was saved from another window stand.
"""

from typing import Any

from evennia.server.portal.naws import NAWS
from evennia.server.portal.telnet import TelnetProtocol


class FollowsWindow(TelnetProtocol):
    _window: tuple[tuple[str, int], ...] = ()

    def negotiate(self, data: list[bytes]) -> None:
        if data[0] != NAWS:
            super().negotiate(data)
        elif len(size := b"".join(data[1:])) == 4:
            width, height = int.from_bytes(size[:2]), int.from_bytes(size[2:])
            self._window = ("SCREENWIDTH", width), ("SCREENHEIGHT", height)

    def dataReceived(self, data: bytes) -> None:
        super().dataReceived(data)
        self._follow_window()

    def data_in(self, **message: Any) -> None:
        # The line may have come in the same packet as a new size.
        self._follow_window()
        super().data_in(**message)

    def load_sync_data(self, sessdata: dict[str, Any]) -> None:
        super().load_sync_data(sessdata)
        self._follow_window()

    def _follow_window(self) -> None:
        flags = self.protocol_flags
        # A size of 0 is a client's way to say that it does not know.
        sizes = {name: {0: size} for name, size in self._window if size}
        if flags.get("AUTORESIZE") and any(flags.get(name) != sizes[name] for name in sizes):
            flags.update(sizes)
            self.sessionhandler.sync(self)
