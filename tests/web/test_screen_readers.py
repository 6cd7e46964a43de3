"""With Evennia's screenreader option, whatever is a table on a screen is read as sentences."""

import re

from evennia.server.portal.wire_formats.terminal import TerminalFormat

VIEWS = (
    "+sheet",
    "+health",
    "+condition",
    "+timers",
    "+money",
    "+shop",
    "+gear",
    "+cell",
    "+tactic",
    "+tactic/odds",
    "+banes",
    "+combat",
    "+roll 3",
    "+why",
    "+rolls",
    "+odds 5",
    "+rule health",
    "+who",
    "+where",
    "+chargen",
    "+xp",
    "help",
)
DRAWN = re.compile(r"[^ -~\n]|\||[-=_*.~]{4}|\S {2,}\S")
"""Box drawing and dots, rules of dashes, and columns lined up with spaces."""


def read_aloud(player, line):
    """As the Portal passes it on."""
    player.unread.clear()
    player.send(line)
    flags = player.session.protocol_flags
    sent = (TerminalFormat().encode_text(text, protocol_flags=flags) for text in player.unread)
    return "\n".join(text.decode() for text, _ in sent)


def test_every_view_is_linear(table, exorcism):
    for line in ("+hurt Ann=2l", "+condition/add Ann=Shaken", "+money/grant Ann=5/a find"):
        table.st.type(line)
    table.st.type("+combat/start Ann, Bob")
    assert DRAWN.search(read_aloud(table.ann, "+health"))
    table.ann.type("option screenreader=on")
    heard = {line: read_aloud(table.ann, line) for line in VIEWS}
    assert {line: text for line, text in heard.items() if DRAWN.search(text) or not text} == {}
    assert "Hurt: Penalty -1; Damage lethal." in heard["+health"]
    assert re.search(r"Bob: Initiative \d+; Health unhurt; Declared awaited\.", heard["+combat"])
