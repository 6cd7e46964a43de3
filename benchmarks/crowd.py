"""Many clients on loopback in one thread, each waiting for at most one reply."""

import random
import selectors
import socket
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

PATIENCE_SECONDS = 60
_OVERLAP = 64
_KEEPALIVE = b"\xff\xf1"


@dataclass(eq=False, slots=True)
class Client:
    name: str
    link: socket.socket
    awaited: bytes = b""
    sent_at: float = 0
    tail: bytes = b""

    def ask(self, line: str, reply: str = "{name}") -> None:
        """Only their own line makes the game say their name, so by default that is the reply."""
        self.awaited, self.tail = reply.format(name=self.name).encode(), b""
        self.sent_at = time.perf_counter()
        self.send(line.format(name=self.name))

    def send(self, line: str) -> None:
        self.link.sendall(f"{line}\r\n".encode())

    def read(self, chunk: bytes) -> bytes:
        """The part of it that a player would see."""
        return chunk.replace(_KEEPALIVE, b"")


type Caller = Callable[[str, int], Client]
"""Given a player's name and the game's telnet port."""


def link_to(port: int) -> socket.socket:
    link = socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS)
    link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return link


def by_telnet(name: str, port: int) -> Client:
    return Client(name, link_to(port))


class Crowd:
    def __init__(self, port: int, password: str) -> None:
        self.port, self.password = port, password
        self.players: list[Client] = []
        self._sockets = selectors.DefaultSelector()
        self._heard_at = 0.0

    def dial(self, names: Sequence[str], call: Caller = by_telnet) -> list[Client]:
        """Connections at the login screen."""
        clients = []
        for name in names:
            clients.append(client := call(name, self.port))
            client.awaited, client.sent_at = b"connect", time.perf_counter()
            self._sockets.register(client.link, selectors.EVENT_READ, client)
            self._poll(0.005)
        self._finish(clients)
        return clients

    def log_in(self, names: Sequence[str], call: Caller = by_telnet) -> list[Client]:
        """They join the crowd."""
        newcomers = self.dial(names, call)
        for player in newcomers:
            player.ask(f"connect {{name}} {self.password}", "You become")
            self._finish([player])
        self.players += newcomers
        self.hush()
        return newcomers

    def hang_up(self, clients: Sequence[Client]) -> None:
        for client in clients:
            self._sockets.unregister(client.link)
            client.link.close()
        self.players = [one for one in self.players if one not in clients]

    def hush(self, seconds: float = 0.2) -> None:
        """Read until nobody has been sent anything for this long."""
        self._heard_at = start = time.perf_counter()
        while (left := self._heard_at + seconds - time.perf_counter()) > 0:
            if self._heard_at > start + PATIENCE_SECONDS:
                raise TimeoutError("The game never fell silent.")
            self._poll(left)

    def one(self, player: Client, line: str, reply: str = "{name}") -> float:
        """The seconds that one reply takes in an idle game."""
        player.ask(line, reply)
        (taken,) = self._finish([player])
        self.hush(0.003)
        return taken

    def paced(self, line: str, rate: float, seconds: float, seed: int) -> list[float]:
        """Each reply's seconds, when lines come at random moments from random players."""
        chance, taken = random.Random(seed), []
        moment = time.perf_counter()
        for _ in range(round(rate * seconds)):
            moment += chance.expovariate(rate)
            taken += self._until(lambda due=moment: time.perf_counter() >= due, 0.001)
            taken += self._until(lambda: not all(one.awaited for one in self.players))
            chance.choice([one for one in self.players if not one.awaited]).ask(line)
        taken += self._finish(self.players)
        self.hush()
        return taken

    def saturated(self, line: str, seconds: float) -> float:
        """Replies a second, when everyone types again as soon as they are answered."""
        start, replies = time.perf_counter(), 0
        for player in self.players:
            player.ask(line)
        while time.perf_counter() < start + seconds:
            for player, _ in self._poll(0.1):
                replies += 1
                player.ask(line)
        replies += len(self._finish(self.players))
        rate = replies / (time.perf_counter() - start)
        self.hush()
        return rate

    def pause_by(self, typist: Client, line: str, reply: str, talk: str) -> float:
        """The slowest reply to another player's talk, while this line is dealt with."""
        self.hush()
        typist.ask(line, reply)
        return self.pause_until(lambda: not typist.awaited, talk)

    def pause_until(self, done: Callable[[], bool], talk: str) -> float:
        watcher, replies = self.players[-1], []
        give_up = time.perf_counter() + PATIENCE_SECONDS
        while not (replies and done()):
            if time.perf_counter() > give_up:
                raise TimeoutError("What was being timed never ended.")
            watcher.ask(talk)
            replies += self._finish([watcher])
            self._poll(0.001)
        return max(replies)

    def _finish(self, clients: Sequence[Client]) -> list[float]:
        return self._until(lambda: not any(one.awaited for one in clients), among=clients)

    def _until(
        self, done: Callable[[], bool], step: float = 0.1, among: Sequence[Client] | None = None
    ) -> list[float]:
        taken, give_up = [], time.perf_counter() + PATIENCE_SECONDS
        while not done():
            if time.perf_counter() > give_up:
                unanswered = [one for one in among or self.players if one.awaited]
                raise TimeoutError(f"No reply to {unanswered[:3]}")
            taken += [wait for one, wait in self._poll(step) if among is None or one in among]
        return taken

    def _poll(self, seconds: float) -> list[tuple[Client, float]]:
        answered = []
        for key, _ in self._sockets.select(seconds):
            client = key.data
            if not (chunk := client.link.recv(1 << 16)):
                raise ConnectionError(f"The game hung up on {client.name}.")
            if seen := client.read(chunk):
                self._heard_at = time.perf_counter()
            if client.awaited:
                heard = client.tail + seen
                client.tail = heard[-_OVERLAP:]
                if client.awaited in heard:
                    client.awaited = b""
                    answered.append((client, time.perf_counter() - client.sent_at))
        return answered
