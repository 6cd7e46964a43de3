"""What browsers and their panels cost a `+roll`, against a copy of the game with none."""

import json
import os
import secrets
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from bench import RATE, ROLL, Comparison, report
from crowd import Client, Crowd, link_to
from games import Maple
from populate import PASSWORD, names
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

PLAYERS = 200
ROUNDS = 9
SECONDS = 4
"""Short, since a browser's pings go unanswered while the other game has its turn."""
REPORTED_EVERY = 1


class Browser(Client):
    """It sends what the web client does, and draws nothing."""

    def __init__(self, name: str, telnet_port: int) -> None:
        super().__init__(name, link_to(port := telnet_port + 2))
        self.playing, self.panels = False, 0
        self._unreported, self._reported_at = [], 0.0
        self._socket = ClientProtocol(parse_uri(f"ws://127.0.0.1:{port}/"))
        self._socket.send_request(self._socket.connect())
        self._write()

    def subscribe(self) -> None:
        self.playing = True
        self._say("supports_set", "Maple 1")

    def send(self, line: str) -> None:
        posted = {"key": secrets.token_hex(16), "age": 0, "talk": False, "place": None}
        if self.playing:
            self._say("maple_line", posted | {"text": line, "who": self.name})
        else:
            self._say("text", line)

    def read(self, chunk: bytes) -> bytes:
        self._socket.receive_data(chunk)
        self._write()
        events = self._socket.events_received()
        frames = [
            one.data for one in events if isinstance(one, Frame) and one.opcode is Opcode.TEXT
        ]
        self.panels += sum(frame.startswith(b'["maple_health"') for frame in frames)
        lines = [frame for frame in frames if frame.startswith(b'["text"')]
        if self.playing:
            self._unreported += filter(None, (json.loads(line)[2].get("number") for line in lines))
            self._report_seen()
        return b"".join(lines)

    def _report_seen(self) -> None:
        if self._unreported and time.monotonic() > self._reported_at + REPORTED_EVERY:
            self._say("maple_seen", self._unreported[0], self._unreported[-1])
            self._unreported, self._reported_at = [], time.monotonic()

    def _say(self, name: str, *arguments: object) -> None:
        self._socket.send_text(json.dumps([name, arguments, {}]).encode())
        self._write()

    def _write(self) -> None:
        for data in self._socket.data_to_send():
            self.link.sendall(data)


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as running:
        games = mixed, plain = Maple(Path(scratch, "mixed")), Maple(Path(scratch, "plain"))
        for game in games:
            running.callback(game.kill)
        mixed.found()
        mixed.populate("players", PLAYERS, 0)
        plain.copy_of(mixed)
        for game in games:
            game.up()
        crowds = [Crowd(game.port, PASSWORD) for game in games]
        everyone = names("Pl", PLAYERS)
        crowds[1].log_in(everyone)
        crowds[0].log_in(everyone[1::2])
        # These include each room's storyteller, whose desk every roll changes.
        for browser in (browsers := crowds[0].log_in(everyone[::2], Browser)):
            browser.subscribe()
        crowds[0].hush(5)
        assert all(browser.panels for browser in browsers)
        print(f"Measuring, with a load average of {os.getloadavg()[0]:.2f}...")
        waits = defaultdict(list)
        for seed in range(ROUNDS):
            for crowd in crowds:
                crowd.hush()
                waits[crowd] += crowd.paced(ROLL, RATE, SECONDS, seed)
        mixed.must_have_logged_no_error()
        medians = (1000 * median(taken) for taken in waits.values())
        row = Comparison(f"+roll at {RATE}/s, median ms", *medians, at_most=1.25)
        return int(report(f"{PLAYERS} players", ("Half web", "Telnet"), iter([row])))


if __name__ == "__main__":
    sys.exit(main())
