"""Clients for a live game: one that sends and reads bare bytes, and real ones on a terminal."""

import os
import pty
import re
import select
import shutil
import socket
import subprocess
import termios
import time
from contextlib import contextmanager

import pytest

from harness.live import PASSWORD
from maple_shade.server.conf.launch import LOOPBACK

_PATIENCE = 60
_ESCAPE_CODE = re.compile(rb"\x1b\[[0-9;?]*[A-Za-z]")


class Stream:
    def __init__(self, descriptor: int) -> None:
        self._descriptor, self._unread = descriptor, b""

    def write(self, *parts: bytes) -> None:
        os.write(self._descriptor, b"".join(parts))

    def expect(self, pattern: bytes) -> re.Match[bytes]:
        """Read to the end of the first match. Colours are left out."""
        deadline = time.monotonic() + _PATIENCE
        while not (found := re.search(pattern, self._unread, re.DOTALL)):
            left = max(0, deadline - time.monotonic())
            assert select.select([self._descriptor], [], [], left)[0], (pattern, self._unread)
            chunk = os.read(self._descriptor, 65536)
            assert chunk, self._unread
            self._unread = _ESCAPE_CODE.sub(b"", self._unread + chunk)
        self._unread = self._unread[found.end() :]
        return found

    def sign_up(self, name: str, enter: bytes = b"\r\n") -> None:
        self.write(f"create {name} {PASSWORD}".encode(), enter)
        self.expect(rb"\[Y\]")
        self.write(b"y", enter)
        self.expect(b"was created")
        self.write(f"connect {name} {PASSWORD}".encode(), enter)
        self.expect(b"You become")


@contextmanager
def bare(port: int):
    with socket.create_connection((LOOPBACK, port)) as line:
        yield Stream(line.fileno())


@contextmanager
def real(program: str, *arguments: str, home):
    found = shutil.which(program, path=f"{os.environ['PATH']}:/usr/games")
    if not (found or os.environ.get("CI")):
        pytest.skip(f"{program} is not installed. Debian has it in tf5 or tintin++.")
    assert found, f"CI must install {program}."
    keyboard, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (50, 160))
    with subprocess.Popen(
        [found, *arguments],
        stdin=terminal,
        stdout=terminal,
        stderr=terminal,
        cwd=home,
        env={"TERM": "xterm", "LANG": "C.UTF-8", "HOME": str(home)},
        start_new_session=True,
    ) as client:
        os.close(terminal)
        try:
            yield Stream(keyboard)
        finally:
            client.kill()
            os.close(keyboard)
