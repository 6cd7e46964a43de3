"""Telnet as clients speak it: byte by byte, and through the real TinyFugue and TinTin++."""

import json
import re
import time
from pathlib import Path

import pytest

from harness.clients import bare, real
from harness.live import PASSWORD

pytestmark = [pytest.mark.live, pytest.mark.one_database, pytest.mark.slow]

DOCS = (Path(__file__).parents[2] / "docs" / "clients.md").read_text()
WILL, WONT, DO, DONT = b"\xff\xfb", b"\xff\xfc", b"\xff\xfd", b"\xff\xfe"
TTYPE, CHARSET, MSDP, MSSP, GMCP = b"\x18", b"\x2a", b"\x45", b"\x46", b"\xc9"
MXP = b"\x5b"
POSE = "“Zoë—wait…” ÿ"
IN_ASCII = b'"Zoe--wait..." y'


def sub(option, message):
    return b"\xff\xfa" + option + message + b"\xff\xf0"


def told(client, option, start=b""):
    return client.expect(sub(re.escape(option), re.escape(start) + b"(.*?)"))[1]


def terminal(*answers):
    return WILL + TTYPE + b"".join(sub(TTYPE, b"\0" + answer) for answer in answers)


@pytest.fixture(scope="module")
def partner(game):
    return game.create("Pat")


@pytest.mark.parametrize(
    ("handshake", "shown"),
    [
        (b"", POSE.encode()),
        (terminal(b"MUDLET", b"ANSI-TRUECOLOR", b"MTTS 2349"), POSE.encode()),
        (terminal(b"TINTIN++", b"xterm", b"MTTS 267"), IN_ASCII),
        (terminal(b"TINYFUGUE", b"ANSI-ATTR", b"ANSI"), IN_ASCII),
        (terminal(b"TINYFUGUE") + DO + CHARSET + sub(CHARSET, b"\2UTF-8"), POSE.encode()),
        (DO + CHARSET + sub(CHARSET, b"\3"), IN_ASCII),
        (
            DO + CHARSET + sub(CHARSET, b"\2 ISO-8859-1") + sub(CHARSET, b"\3"),
            b'"Zo\xeb--wait..." \xff\xff',
        ),
        (WILL + CHARSET + sub(CHARSET, b"\1 x cp1252"), b"\x93Zo\xeb\x97wait\x85\x94 \xff\xff"),
    ],
    ids=["silent", "MTTS", "MTTS without", "tf", "wide tf", "rejected", "accepted", "requested"],
)
def test_a_client_is_taken_at_its_word(game, partner, handshake, shown):
    with bare(game.port) as client:
        client.write(handshake, f"connect admin {PASSWORD}\r\n".encode())
        client.expect(b"You become")
        partner.type(f"page admin={POSE}")
        assert client.expect(rb'pages admin, "(.*?)"\r\n')[1] == shown


def test_the_nuls_that_tinyfugue_sends_for_0x80_are_put_back(game):
    with bare(game.port) as client:
        client.write(terminal(b"TINYFUGUE"), f"connect admin {PASSWORD}\r\n".encode())
        client.write(f"think {POSE}\r\n".encode().replace(b"\x80", b"\0"))
        client.expect(re.escape(IN_ASCII))


def test_a_255_that_is_not_doubled_is_taken_for_a_letter(game):
    with bare(game.port) as client:
        client.write(WILL + CHARSET, sub(CHARSET, b"\1;latin1"))
        client.write(f"connect admin {PASSWORD}\r\n".encode())
        client.write(b"think L'Ha\xff-les-Roses, \xff\xff and\xff\xf1 \xff\r\nthink and Lou\xff")
        client.expect(b"L'Ha\xff\xff-les-Roses, \xff\xff and \xff\xff\r\n")
        client.write(b"s\r\n")
        client.expect(b"and Lou\xff\xffs\r\n")


def test_mxp_is_not_offered_since_a_client_would_obey_its_tags_in_a_pose(game):
    with bare(game.port) as client:
        client.write(DO + MXP, DO + MSSP)
        offers = client.expect(rb"(.*)quit to leave")[1]
    assert WILL + MXP not in offers
    assert WONT + MXP in offers
    assert b"\1MXP\x020" in offers


def test_charset_is_negotiated_as_its_rfc_has_it(game):
    with bare(game.port) as client:
        client.expect(re.escape(WILL + CHARSET))
        client.write(DO + CHARSET)
        assert told(client, CHARSET) == b"\1;UTF-8;WINDOWS-1252;ISO-8859-1;US-ASCII"
        for sent, answer in [
            (b"\1;UTF-8", b"\3"),  # It crossed the game's own request.
            (b"\4\1table", b"\5"),
            (b"\1[TTABLE]\1,latin1,utf-8", b"\2utf-8"),
            (b"\1;UTF-16;hex;\xfe", b"\3"),
            (b"\1", b"\3"),
        ]:
            client.write(sub(CHARSET, sent))
            assert told(client, CHARSET) == answer


def test_a_line_that_cannot_be_read_names_its_cure_and_is_handed_back(game, partner):
    pose = b":says \x93caf\xe9\x94."
    with bare(game.port) as client:
        client.sign_up("Wyn")
        client.write(pose, b"\r\npassword a=s\xe9same\r\n")
        cure = client.expect(rb"not utf-8\..*?(option \S+)\r\n")[1]
        client.write(b"option encoding=latin-1\r\n")
        client.expect(b"a line that may hold a password")
        client.write(cure, b"\r\n")
        assert client.expect(rb"\[Yours\] (.*?)\r\n")[1] == pose
        assert "caf" not in partner.heard()
        client.write(pose, b"\r\n")
        partner.expect("Wyn says “café”.")
    with bare(game.port) as client:
        client.write(f"connect Wyn {PASSWORD}\r\n".encode())
        client.expect(b"You become")
        client.write(b":nods \x97 twice.\r\n")
        partner.expect("Wyn nods — twice.")


def test_a_handshake_like_mudlets_brings_gauges_and_a_map_and_outlasts_a_reload(game, partner):
    with bare(game.port) as client:
        client.write(
            DO + GMCP + DO + MSDP,
            sub(GMCP, b'Core.Hello {"client": "Mudlet", "version": "4.19.1"}'),
            sub(GMCP, b'Core.Supports.Set ["Char 1", "Char.Skills 1", "Room 1", "IRE.Rift 1"]'),
            sub(GMCP, b'Core.Supports.Add ["Comm.Channel 1"]'),
            terminal(b"MUDLET", b"ANSI-TRUECOLOR", b"MTTS 2345"),
        )
        client.sign_up("Max")
        assert json.loads(told(client, GMCP, b"Char.Vitals "))["hp"] == 7
        way, beyond = json.loads(told(client, GMCP, b"Room.Info "))["exits"].popitem()
        game.reload()
        client.write(f"{way}\r\n".encode())
        client.expect(b'Room.Info {"num": %d,' % beyond)
        partner.type(f"page Max={POSE}")
        client.expect(re.escape(IN_ASCII))
        assert POSE in json.loads(told(client, GMCP, b"Comm.Channel.Text "))["text"]
        client.write(DONT + GMCP + DO + GMCP, sub(GMCP, b"Core.KeepAlive"), sub(GMCP, b"Core.Ping"))
        assert b"\xff\xfa" + MSDP not in client.expect(sub(GMCP, b"Core.Ping")).string
    assert "Traceback" not in game.data.log("portal").read_text()


def test_msdp_has_arrays_tables_and_reports(game):
    with bare(game.port) as client:
        client.write(DO + MSDP, sub(MSDP, b"\1LIST\2COMMANDS"))
        assert told(client, MSDP) == b"\1COMMANDS\2\5\2LIST\2REPORT\2RESET\2SEND\2UNREPORT\6"
        client.write(sub(MSDP, b"\1REPORT\2\5\2HEALTH\2NO_SUCH\6\1REPORT\2RACE\2ROOM"))
        client.sign_up("Dee")
        assert told(client, MSDP, b"\1HEALTH\2") == b"7"
        room = told(client, MSDP, b"\1ROOM\2")
        assert re.fullmatch(rb"\x03\x01VNUM\x02\d+\x01NAME.*EXITS\x02\x03\x01.*\d\x04\x04", room)
        client.write(b"+hurt 1b\r\n")
        assert told(client, MSDP) == b"\1HEALTH\x026"
        client.write(sub(MSDP, b"\1UNREPORT\2ROOM\1LIST\2REPORTED_VARIABLES"))
        assert told(client, MSDP) == b"\1REPORTED_VARIABLES\2\5\2RACE\2HEALTH\6"
        client.write(sub(MSDP, b"\1supports_set\2Maple 1"))
        assert told(client, MSDP, b"\1maple_combat\2").startswith(b"\3\1open\x020")


def test_mssp_gives_whole_numbers(game, partner):
    with bare(game.port) as client:
        client.write(DO + MSSP)
        facts = dict(pair.split("\2") for pair in told(client, MSSP).decode().split("\1")[1:])
    assert 10**9 < int(facts["UPTIME"]) <= time.time()
    assert int(facts["PLAYERS"]) >= 1
    assert (facts["NAME"], facts["CHARSET"]) == ("Maple Shade", "UTF-8")
    assert "HOSTNAME" not in facts


def advised(language):
    return re.search(rf"```{language}\n(.*?)\n```", DOCS, re.DOTALL)[1]


def play_a_scene(client, name, partner, pose_as_shown):
    client.expect(b"quit to leave")
    client.sign_up(name, enter=b"\r")
    partner.type(f":whispers {POSE} and runs.")
    client.expect(b"Pat whispers " + re.escape(pose_as_shown) + b" and runs")
    client.write(b"say Right behind you.\r")
    partner.expect(f'{name} says, "Right behind you."')
    client.write(b"+roll 3\r")
    client.expect(rb"\[Roll #\d+\] " + name.encode())
    client.write(b"+sheet\r")
    client.expect(b"Willpower")


def test_a_scene_in_tinyfugue(game, partner, tmp_path):
    (tmp_path / "pose.txt").write_text(f":answers {POSE} and follows.\n")
    with real("tf5", "-v", "127.0.0.1", str(game.port), home=tmp_path) as client:
        play_a_scene(client, "Fay", partner, IN_ASCII)
        client.write(advised("tf").encode(), b"\r")
        partner.expect(f"Fay answers {POSE} and follows.")


def test_a_scene_in_tintin(game, partner, tmp_path):
    script = f"{advised('tintin')}\n#session maple 127.0.0.1 {game.port}\n"
    (tmp_path / "maple.tin").write_text(script)
    with real("tt++", "-G", "maple.tin", home=tmp_path) as client:
        play_a_scene(client, "Tim", partner, POSE.encode())
        client.write(f":answers {POSE}\\; he follows.\r".encode())
        partner.expect(f"Tim answers {POSE}; he follows.")
        client.write(b"+hurt 2b\r")
        client.expect(b"Health 5/7")
