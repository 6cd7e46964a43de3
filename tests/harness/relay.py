"""A bad network between a browser and a game's websocket, on loopback."""

import socket
import struct
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from maple_shade.server.conf.launch import LOOPBACK

_RESET_ON_CLOSE = struct.pack("ii", 1, 0)


class _Pair:
    def __init__(self, near: socket.socket, far: socket.socket, flowing: threading.Event) -> None:
        self.ends, self.flowing = (near, far), flowing
        self.lost: set[str] = set()
        for way, source, sink in (("up", near, far), ("down", far, near)):
            threading.Thread(target=self._carry, args=(way, source, sink), daemon=True).start()

    def _carry(self, way: str, source: socket.socket, sink: socket.socket) -> None:
        with suppress(OSError):
            while data := source.recv(65536):
                self.flowing.wait()
                if way not in self.lost:
                    sink.sendall(data)
        if way not in self.lost:
            self.flowing.wait()
            with suppress(OSError):
                sink.shutdown(socket.SHUT_RDWR)

    def cut(self) -> None:
        for end in self.ends:
            with suppress(OSError):
                end.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, _RESET_ON_CLOSE)
                end.shutdown(socket.SHUT_RDWR)
            end.close()


class Relay:
    def __init__(self, game_port: int) -> None:
        self._game_port = game_port
        self._listener = socket.create_server((LOOPBACK, 0))
        self.port = self._listener.getsockname()[1]
        self.refusing = False
        self._flowing = threading.Event()
        self._flowing.set()
        self._pairs: list[_Pair] = []
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                try:
                    if self.refusing:
                        raise ConnectionRefusedError
                    far = socket.create_connection((LOOPBACK, self._game_port))
                except OSError:
                    near.close()
                else:
                    self._pairs.append(_Pair(near, far, self._flowing))

    def cut(self) -> None:
        """Both ends are told, and what was on its way is lost."""
        while self._pairs:
            self._pairs.pop().cut()

    def half_open(self, *ways: str) -> None:
        """What goes "up" to the game, or "down", vanishes from now on. Neither end is told."""
        for pair in self._pairs:
            pair.lost.update(ways or ("up", "down"))

    def stall(self, seconds: float) -> None:
        """Nothing is lost, but nothing moves for that long."""
        self._flowing.clear()
        threading.Timer(seconds, self._flowing.set).start()

    @contextmanager
    def stalled(self) -> Iterator[None]:
        self._flowing.clear()
        try:
            yield
        finally:
            self._flowing.set()

    def close(self) -> None:
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
        self.cut()
