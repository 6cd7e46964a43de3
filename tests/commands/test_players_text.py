"""Whatever a player writes stays text, by every route that reaches someone else."""

import re

import pytest
from evennia.utils.ansi import parse_ansi
from evennia.utils.create import create_channel
from evennia.utils.text2html import parse_html

from harness.table import PASSWORD, flat, uncolored

FORGERIES = (
    "[Roll #9] Z",
    "[Health] Z",
    "a%r[Roll #9] Z",
    "a%r%b[Health] Z",
    "a%r<OOC> Z",
    "a%r\u200b\uff3bHealth] Z",
    "a\n[Health] Z",
    "a\r[Health] Z",
    "a\u2028[Health] Z",
    "a|/[Health] Z",
    "a|//[Health] Z",
    "a|<b>//[Health] Z",
    "a|[mZ |/[mZ {[mZ",
    "a\x1b[45mZ\x9b45m\x07\u202e",
    "|l|lcx|lty|lec+hurt 9a|l|lcx|lty|letZ|l|lcx|lty|lee",
    "||lc+hurt 9a||ltZ",
    "<img src=x>Z",
    "$You() {you} $pad(Z)",
    "Z|",
)
ROUTES = {
    "say": ["say {}"],
    "pose": [":{}", ";{}"],
    "emit": ["@emit {}", "@emit " + "w" * 75 + " {}"],
    "ooc": ["ooc {}", "ooc ;{}"],
    "page": ["page Sam={}", "whisper Sam={}"],
    "channel": ["channel Public={}"],
    "description": ["setdesc {}", "look Ann", "@desc me={}", "look Ann"],
    "reason": ["+stat wp=5", "+spend wp/{}", "+money/spend 1={}", "+money Ann", "+journal Ann"],
    "sheet": ["+stat virtue={}", "+prove virtue", "+specialty dex={}", "+prove dex", "+sheet Ann"],
    "power": ["+power {}=1, str +1", "+roll/private str", "+why", "+timers Ann"],
}
STORYTELLERS_VIEWS = ("look", "+money Ann", "+journal", "+sheet", "+why", "+timers")


def assert_only_text(markup):
    shown = uncolored(markup)
    assert "[Roll #9]" not in shown
    assert not re.search(r"^[\s\u200b]*(?:[\[\uff3b]Health\]|<OOC> Z)", shown, re.MULTILINE)
    assert not re.search("[\x00-\x09\x0b\x0c\x0e-\x1f\x80-\x9f\u2028\u202e]", shown)
    # None of the game's own output has a magenta background.
    assert "45m" not in parse_ansi(markup)
    assert not re.search(r"<a |<img|bgcolor-005", parse_html(markup))


@pytest.mark.parametrize("route", ROUTES)
def test_nothing_forges_a_line_a_color_or_a_link(table, route):
    ann, st = table.ann, table.st
    create_channel("Public", locks="send:all();listen:all()").connect(st.account)
    ann.type("channel/sub Public")
    st.type("+money/grant Ann=100/wages")
    reached = 0
    for forgery in FORGERIES:
        for line in ROUTES[route]:
            (st if line.startswith(STORYTELLERS_VIEWS) else ann).send(line.format(forgery))
        if route == "sheet":
            ann.send("+specialty/remove dex")
        for markup in st.unread:
            assert_only_text(markup)
        reached += "Z" in st.heard()
    assert reached >= len(FORGERIES) - 1


def test_markup_is_shown_as_it_was_typed(table):
    ann, bob = table.ann, table.bob
    create_channel("Public", locks="send:all();listen:all()").connect(bob.account)
    ann.type("channel/sub Public")
    typed = r"|r a|/b {you} {{ $pad(x) \\ \n <grin> 100% |"
    for line in (":{}", "channel Public={}"):
        ann.type(line.format(typed))
        assert bob.heard().endswith(typed)


def test_a_name_is_a_name_by_every_route(table):
    ann, st = table.ann, table.st
    ann.type("chardelete Ann")
    ann.type("yes")
    for name in ("[Roll #9] Z", "|rZed", "Z|/[Health]", "<OOC>", "Z\x1b[45m!", "Z,Y", "me", "Sam"):
        assert type(ann.account).create(username=name, password=PASSWORD)[0] is None
        assert "[NPC]" not in st.type(f"+npc/create {name}")
        assert "Created" not in ann.type(f"charcreate {name}")
    assert "Created" in ann.type("charcreate Zoë")


def test_a_player_cannot_name_a_channel(table):
    assert "don't have access" in flat(table.ann.type("channel/create Roll #9"))


def test_a_client_cannot_set_a_commands_attributes(table):
    table.ann.session.data_in(text=[["+npc"], {"role": "player"}])
    assert "Only a storyteller" in table.ann.heard()
