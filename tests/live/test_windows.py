"""A telnet client's width and colours, on a real server."""

import pytest

pytestmark = [pytest.mark.live, pytest.mark.one_database, pytest.mark.slow]

WILL_NAWS = b"\xff\xfb\x1f"


def size(width):
    return b"\xff\xfa\x1f" + width.to_bytes(2) + b"\x00\x18\xff\xf0"


def widest(player, before=b""):
    """The size comes in one packet with the line."""
    player._socket.sendall(before + b"+finger me\r\n")
    return max(len(line) for line in player.heard().splitlines() if "xxx" in line)


def test_tables_follow_the_window_unless_a_width_is_chosen(game):
    wyn = game.create("Wyn")
    wyn.type(f"+finger/set hooks={'x' * 300}")
    assert widest(wyn) == 78
    assert widest(wyn, WILL_NAWS + size(44)) == 44
    assert widest(wyn, size(120)) == 120
    wyn.type("option screenwidth=60")
    assert widest(wyn, size(50)) == 60
    wyn.type("option autoresize=on")
    assert widest(wyn) == 50
    assert wyn.type(f":{'sways ' * 30}on.") == f"Wyn {'sways ' * 30}on."


def test_a_screen_reader_gets_the_words_as_they_were_written(game):
    rea = game.create("Reade")
    rea.type("option screenreader=on")
    assert rea.type(":%crwaits%cn -- |/|rstill.") == "Reade waits -- |/|rstill."
    assert "----" not in rea.type("help look")
