"""A written background, and how one has changed."""

import re
from difflib import SequenceMatcher

from maple_shade.rules.phrases import counted
from maple_shade.wording.blocks import Block, Heading, Speech
from maple_shade.wording.player_text import unbracketed

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")


def length(text: str) -> str:
    return counted(len(text.split()), "word")


def background(name: str, text: str) -> list[Block]:
    # A block to a line, so that a long one can come in pages.
    return [Heading(f"{name}'s background"), *(Speech(line) for line in text.split("\n"))]


def changed_passages(before: str, after: str) -> list[tuple[str, str, str]]:
    """As rows among a sheet's other changes: what each passage was, and what it is."""
    old, new = ([line for line in text.split("\n") if line.strip()] for text in (before, after))
    edits = SequenceMatcher(None, old, new).get_opcodes()
    passages = (_differing(old[a:b], new[c:d]) for how, a, b, c, d in edits if how != "equal")
    return [("Background", was or "none", now or "none") for was, now in passages if was != now]


def _differing(old: list[str], new: list[str]) -> tuple[str, str]:
    """Without the sentences with which both begin and end."""
    was, now = (_SENTENCE_END.split(" ".join(" ".join(lines).split())) for lines in (old, new))
    for _ in range(2):
        while was and now and was[-1] == now[-1]:
            del was[-1], now[-1]
        was.reverse()
        now.reverse()
    return unbracketed(" ".join(was)), unbracketed(" ".join(now))
