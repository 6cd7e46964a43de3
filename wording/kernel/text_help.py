"""The help on what can be typed inside a pose: help %r and help ansi."""

from maple_shade.wording.blocks import Block, Fields, Heading, Speech
from maple_shade.wording.colour_codes import MOST_CHANGES, coloured
from maple_shade.wording.player_text import MOST_LINES

_SPACING: list[Block] = [
    Heading("%r: new lines and spaces in what you write"),
    Fields(
        [
            ("%r", "starts a new line"),
            ("%t", "is a tab of four spaces"),
            ("%b", "is a space"),
            ("%%", "is a percent sign"),
        ]
    ),
    "",
    "Example:",
    "  think one%r%ttwo",
    "",
    "They work in talk, descriptions, letters and posts, for up to "
    f"{MOST_LINES} lines. On a channel, and in a title or a reason, the first three are each a "
    "space. A link is left as you pasted it. Softcode, such as %n, is shown as you typed it.",
    "",
    "Each reader's client wraps your lines. Tables fit the width that yours reports; to choose "
    "another: option/save screenwidth=60",
    "",
    "The game's own lines begin with a tag in brackets. So a line of yours that begins with a "
    "bracket is marked with >, and a tag further along gets round brackets.",
    "",
    "For color: help ansi",
]
_COLOUR: list[Block] = [
    Heading("ansi: color in poses and descriptions"),
    Fields(
        [
            ("%cr %cg %cy", "red, green, yellow"),
            ("%cb %cm %cc", "blue, magenta, cyan"),
            ("%cx %cw", "grey, and the reader's usual color"),
            ("%ch %cu", "bright, underlined"),
            ("%cn", "back to normal"),
            ("[ansi(hr,text)]", "any of those letters, for that text alone"),
        ]
    ),
    "",
    "Example:",
    "  think A %ch%crred%cn door, [ansi(u,ajar)].",
    Speech(coloured("A %ch%crred%cn door, [ansi(u,ajar)].")),
    "",
    "%x does as well as %c. A finer color, such as %x208 or [ansi(#ff8800,text)], becomes the "
    "nearest of these. Flashing, inverse and backgrounds are dropped. To show a code itself, "
    "begin it with %% or %[.",
    "",
    "Color works in talk, on channels, and in descriptions, letters and posts to boards and "
    f"scenes. It ends with your text, or after {MOST_CHANGES} changes. Screen readers and "
    "downloaded logs get the words alone. To see no color: option/save nocolor=on",
    "",
    "For new lines: help %r",
]

TOPICS = ("%r", "ansi")
PAGES = {
    **dict.fromkeys(("%r", "%t", "%b", "%", "%%", "substitutions", "width"), _SPACING),
    **dict.fromkeys(("ansi", "ansi()", "%c", "%x", "colour", "colours", "colors"), _COLOUR),
}
