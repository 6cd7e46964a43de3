"""A real game on loopback, run through the launcher, and telnet players for it.

with running(tmp_path / "game") as game:
    ann = game.create("Ann")
    assert "[Roll #" in ann.type("+roll 3")
"""

import fcntl
import itertools
import os
import random
import re
import socket
import ssl
import subprocess
import sysconfig
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from harness import databases
from maple_shade.rules.refusal import Refusal
from maple_shade.server.conf.launch import LOOPBACK, Launch
from maple_shade.server.launcher import ports, processes
from maple_shade.server.launcher.data_directory import DataDirectory

PASSWORD = "quiet-harbor-lantern"

_LAUNCHER = Path(sysconfig.get_path("scripts"), "maple-shade")
_NEGOTIATION = re.compile(rb"\xff(?:\xfa.*?\xff\xf0|[\xfb-\xfe].|[\xf0-\xf9])", re.DOTALL)
_COLOR = re.compile(r"\x1b\[[\d;]*m")
_PATIENCE = 30
_marks = itertools.count()
_CHEAP_HASHES = """
from maple_shade.server.tuning.hashing import AheadHasher

AheadHasher.iterations = 1000
"""


class Unheard(AssertionError):
    def __init__(self, pattern: str, cause: OSError, lines: list[str]) -> None:
        super().__init__(f"No {pattern!r} ({cause}) in {lines}")
        self.heard = "\n".join(lines)


class Telnet:
    """One connection. What it returns is plain text, without colors."""

    def __init__(self, port: int, tls: ssl.SSLContext | None = None) -> None:
        self._socket = socket.create_connection((LOOPBACK, port), timeout=_PATIENCE)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if tls:
            self._socket = tls.wrap_socket(self._socket, server_hostname="localhost")
        self._unread = b""
        self.banner = self.expect("quit to leave")

    def send(self, line: str) -> None:
        self._socket.sendall(f"{line}\r\n".encode())

    def type(self, line: str) -> str:
        """The reply to a line, after anything else that was unread."""
        self.send(line)
        return self.heard()

    def heard(self) -> str:
        """All that is unread. The game answers in order, so a thought marks the end."""
        mark = f"sync{next(_marks)}x"
        self.send(f"think {mark}")
        return self.expect(mark).rpartition("\n")[0]

    def expect(self, pattern: str) -> str:
        """Read to the end of the first line that matches."""
        lines: list[str] = []
        while not (lines and re.search(pattern, lines[-1])):
            try:
                lines.append(self._line())
            except OSError as error:
                raise Unheard(pattern, error, lines) from None
        return "\n".join(lines)

    def close(self) -> None:
        # Closing alone would not wake a thread that is reading.
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        self._socket.close()

    def _line(self) -> str:
        # The Portal's keepalive would renew the socket's own timeout for ever.
        deadline = time.monotonic() + _PATIENCE
        while b"\n" not in self._unread:
            if time.monotonic() > deadline:
                raise TimeoutError("timed out")
            if not (chunk := self._socket.recv(65536)):
                raise ConnectionError("the game hung up")
            self._unread += chunk
        line, _, self._unread = self._unread.partition(b"\n")
        text = _NEGOTIATION.sub(b"", line).decode(errors="replace")
        return _COLOR.sub("", text).replace("\r", "")


class Game:
    """Its first `up` starts from a copy of a migrated database, unless it is `from_scratch`."""

    def __init__(self, root: Path, *, rehearsal: bool = True, from_scratch: bool = False) -> None:
        self.data = DataDirectory(root.resolve())
        self.port = free_port()
        self.rehearsal = rehearsal
        self.from_scratch = from_scratch
        self.program = _LAUNCHER
        self.environment = {**databases.ENVIRONMENT, "MAPLE_ADMIN_PASSWORD": PASSWORD}
        self._connections: list[Telnet] = []

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.port + 1}"

    def launcher(self, *arguments: str, typed: str = "") -> subprocess.CompletedProcess[str]:
        """Run `maple-shade` on this game, whether or not it succeeds."""
        return subprocess.run(
            [self.program, *arguments, "--data", self.data.root],
            env=self.environment,
            input=typed,
            capture_output=True,
            text=True,
            timeout=300,
        )

    @property
    def options(self) -> list[str]:
        return ["--port", str(self.port), *["--rehearsal"] * self.rehearsal]

    def up(self) -> str:
        if not self.from_scratch:
            databases.provide(self.data)
        return self._succeed("up", *self.options)

    def sql(self, statement: str) -> list[dict]:
        with databases.opened(self.data) as run:
            return run(statement)

    def reload(self) -> str:
        return self._succeed("reload")

    def down(self) -> str:
        self._hang_up()
        return self._succeed("down")

    def kill(self, *parts: str) -> None:
        """`kill -9` the server, the portal, or by default both. `up` starts the game again."""
        doomed = parts or processes.PARTS
        while found := [one for part in doomed for one in processes.find(self.data, part)]:
            for process in found:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            time.sleep(0.02)
        self._hang_up()

    def dial(self) -> Telnet:
        """A connection at the login screen."""
        self._connections.append(Telnet(self.port))
        return self._connections[-1]

    def connect(self, name: str = "admin", password: str = PASSWORD) -> Telnet:
        return _log_in(self.dial(), name, password)

    def create(self, name: str) -> Telnet:
        """A new player, logged in."""
        player = self.dial()
        player.send(f"create {name} {PASSWORD}")
        player.expect(r"\[Y\]")
        player.send("y")
        player.expect("was created")
        return _log_in(player, name, PASSWORD)

    def server_log(self) -> str:
        log = self.data.log("server")
        return log.read_text(errors="replace") if log.exists() else ""

    def _succeed(self, *arguments: str) -> str:
        done = self.launcher(*arguments)
        assert done.returncode == 0, f"{done.stdout}{done.stderr}{self.server_log()[-3000:]}"
        return done.stdout

    def _hang_up(self) -> None:
        while self._connections:
            self._connections.pop().close()


@contextmanager
def running(root: Path, *, rehearsal: bool = True, settings: str = "") -> Iterator[Game]:
    game = Game(root, rehearsal=rehearsal)
    game.data.create()
    with game.data.settings.open("a") as file:
        file.write(_CHEAP_HASHES + settings)
    try:
        game.up()
        yield game
    finally:
        game.kill()


def until(holds: Callable[[], object], patience: float = 180) -> None:
    deadline = time.monotonic() + patience
    while not holds():
        assert time.monotonic() < deadline, "It never came to pass."
        time.sleep(0.1)


def free_port() -> int:
    """The first of a run of free ports, below those that systems hand to outgoing connections."""
    for port in random.SystemRandom().sample(range(10_000, 20_000, 10), 50):
        with suppress(Refusal, BlockingIOError, PermissionError):
            _reserve(port)
            ports.require_free(Launch(port), patience=0)
            return port
    raise AssertionError("No free ports.")


def _reserve(port: int) -> None:
    """Until this process ends, or another test could take the ports of a game that is down."""
    lock = Path(tempfile.gettempdir(), f"maple-shade-port-{port}")
    fcntl.flock(os.open(lock, os.O_CREAT | os.O_RDONLY, 0o644), fcntl.LOCK_EX | fcntl.LOCK_NB)


def _log_in(player: Telnet, name: str, password: str) -> Telnet:
    player.send(f"connect {name} {password}")
    player.expect("You become")
    player.heard()
    return player
