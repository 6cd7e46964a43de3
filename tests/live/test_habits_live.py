"""Another server's habits, over telnet in the real town."""

import pytest

from harness.live import until

pytestmark = [pytest.mark.live, pytest.mark.slow, pytest.mark.one_database]


def test_a_visitor_looks_in_and_two_players_chat_and_walk(game):
    ann, bob, stranger = game.create("Ann"), game.create("Bob"), game.dial()
    ann.type("@doing Hunting")
    stranger.send("WHO")
    stranger.expect("Ann .* Hunting")
    assert "admin" not in ann.type("+ooc")
    ann.type("+ic")
    assert ann.type("IDLE") + ann.type("@@ a comment") == ""

    bob.heard()
    for line in ("pub who", "pub off", "pub on", "+pub hello"):
        ann.type(line)
    assert bob.heard() == "[Public] Ann: hello"
    # A thread writes the channel's log.
    until(lambda: "[Log] Ann: hello" in bob.type("pub last 5"))

    ann.type("follow Bob")
    bob.type("north")
    assert "Characters: Bob" in ann.heard()
