"""What the Portal takes from a client, over real sockets."""

import http.client
import json
import socket
from contextlib import closing, suppress

import pytest

from maple_shade.server.conf.launch import LOOPBACK

pytestmark = [pytest.mark.live, pytest.mark.slow, pytest.mark.one_database]

GMCP, END = b"\xff\xfa\xc9", b"\xff\xf0"


def test_an_endless_line_is_refused_whole_and_the_next_one_runs(game):
    ann = game.create("Ann")
    reply = ann.type("think " + "x" * 300_000)
    assert reply == "A line can be at most 8,000 characters."
    assert ann.type("think still here") == "still here"


def test_an_overlong_out_of_band_message_is_dropped(game):
    bob = game.create("Bob")
    bob._socket.sendall(b"\xff\xfd\xc9")
    for words in ("short", "long " * 2000):
        bob._socket.sendall(GMCP + f"Echo {json.dumps([words])}".encode() + END)
    heard = bob.heard()
    assert "short" in heard
    assert "long" not in heard
    assert "refused" not in heard


def test_a_huge_form_is_refused_before_it_is_all_read(game):
    with closing(http.client.HTTPConnection(LOOPBACK, game.port + 1, timeout=30)) as site:
        site.putrequest("POST", "/auth/login/")
        site.putheader("Content-Length", str(10**10))
        site.endheaders(b"x" * 1_000_001)
        assert site.getresponse().status == 413


@pytest.mark.parametrize(("length", "sent"), [(10**9, 0), (100_000, 100_000)])
def test_a_websocket_that_sends_too_much_or_too_deep_is_closed(game, length, sent):
    with socket.create_connection((LOOPBACK, game.port + 2), timeout=30) as line:
        line.sendall(
            f"GET / HTTP/1.1\r\nHost: {LOOPBACK}:{game.port + 2}\r\nUpgrade: websocket\r\n"
            "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
        )
        assert b" 101 " in line.recv(4096)
        line.sendall(b"\x81\xff" + length.to_bytes(8) + bytes(4) + b"[" * sent)
        # It times out unless the game hangs up, or says that it will.
        with suppress(ConnectionResetError):
            while (chunk := line.recv(65536)) and b"could not be read" not in chunk:
                pass
    assert "Traceback" not in game.data.log("portal").read_text()
