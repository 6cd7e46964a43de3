"""Keeping the game's tags, such as [Health] and <OOC>, out of everything else.

A client wraps a long line where it likes, and a writer can pad one so that any word comes first. So
a tag is looked for all along a line, and not only at its start.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from urllib.parse import quote

from maple_shade.wording.colours import PLAIN, Hue, Run, colourless, edited, lines_of_runs
from maple_shade.wording.player_text import LINK, ROLL_TAG, defused, unclickable

TAG = re.compile(r"\[[^\]]{1,30}\]")
_OPENING_TAGS = re.compile(rf"(?:{TAG.pattern} ?)*")
_MAYBE_OPENER = re.compile(r"[\[<\u1438]|[^\w\x00-\x7f]")
_UNSEEN = re.compile(r"[^\w!-~]*+")
"""Spaces, joiners and whatever else a client might not draw."""
_FIRST_LETTER = re.compile(r"[^\W\d_](?!\])")
"""No tag is a single letter, as the [Y] of a question is."""
_THREE_CAPITALS = re.compile(
    rf"(?:{_UNSEEN.pattern}[^\W_a-z]){{3}}(?:{_UNSEEN.pattern}(>)|(?=[\u1433]|[^\w\s!-~]))"
)
_CLOSER = re.compile(r"[\]\u2046\u27e7\u300d\u300f\u3011\u3015\uff3d]")
_ROUND_TAG = re.compile(r"[({][^\w({]*+[^\W\d_a-z]")
_ANGLES = "<\u2039\u02c2\u1438\ufe64\uff1c"
_LONGEST_TAG = 80
_LONG_GAP = re.compile(r" {76}( +)")


@lru_cache(maxsize=1024)
def _is_square(letter: str) -> bool:
    opens = unicodedata.category(letter) in ("Ps", "So", "Sm")
    return opens and "BRACKET" in unicodedata.name(letter, "")


def _is_capital(first: re.Match[str] | None) -> bool:
    """Or could pass for one, as some letters of alphabets with no case do."""
    return bool(first and not first[0].islower() and unicodedata.east_asian_width(first[0]) != "W")


def _brackets(line: str, start: int) -> Iterator[tuple[int, str]]:
    """The place of each bracket of a tag, and the round one that it becomes."""
    seen, capital, three = -1, False, None
    for found in _MAYBE_OPENER.finditer(line):
        at, after = found.span()
        # Openers in a row lead to the same letters, which are read once for them all.
        if seen < after and (gap := _UNSEEN.match(line, after)):
            seen = gap.end()
            capital = _is_capital(_FIRST_LETTER.match(line, seen))
            three = _THREE_CAPITALS.match(line, seen)
        if found[0] in _ANGLES:
            if three and at >= start:
                yield at, "("
                if three[1]:
                    yield three.start(1), ")"
        elif ROLL_TAG.match(line, at) or (capital and at >= start and _is_square(found[0])):
            yield at, "("
            if closer := _CLOSER.search(line, seen, seen + _LONGEST_TAG):
                yield closer.start(), ")"


def untagged(line: str, start: int = 0) -> str:
    """With round brackets on whatever looks like a tag. Before `start`, only on a roll's."""
    if line.isascii() and "[" not in line and "<" not in line:
        return line
    bare = colourless(line)
    changes = dict(_brackets(bare, start))
    for link in LINK.finditer(bare) if changes else ():
        # It still leads where it did.
        changes |= {at: quote(bare[at]) for at in range(*link.span()) if at in changes}
    return edited(line, changes)


def games_line(line: str) -> str:
    """The tags that it opens with are the game's. What follows may quote a player."""
    opening = _OPENING_TAGS.match(line)
    return untagged(line, opening.end() if opening else 0)


def players_lines(text: str) -> Iterator[list[Run]]:
    """What a player wrote, as anyone is shown it. No colour hides a tag, or the mark on one."""
    lines = [_harmless(line) for line in text.split("\n")]
    for line, runs in zip(lines, lines_of_runs("\n".join(lines)), strict=True):
        bare = colourless(line)
        shown = [(bare, PLAIN)] if _is_coloured_like_a_tag(runs) else runs
        if defused(bare) == bare:
            yield shown
        else:
            # Not in the colour of the game's own tags, nor in any other.
            yield [("> ", PLAIN), *(shown if untagged(bare) == bare else [(bare, PLAIN)])]


def _is_coloured_like_a_tag(runs: list[Run]) -> bool:
    """In the game's own cyan, (Roll #1) would pass at a glance."""
    return bool(_ROUND_TAG.search(words_of([run for run in runs if run[1].hue == Hue.CYAN])))


def _harmless(line: str) -> str:
    # Or a few tabs in a row would push the game's lines off the screen.
    gaps = _LONG_GAP.finditer(colourless(line))
    line = edited(line, {at: "" for gap in gaps for at in range(*gap.span(1))})
    return untagged(unclickable(line), start=1)


def words_of(runs: list[Run]) -> str:
    return "".join(words for words, _ in runs)
