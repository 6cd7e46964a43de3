"""A draft of the whole file: merging it with what others saved, and finding its faults' lines."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

from maple_shade.rules.refusal import Refusal
from maple_shade.rules.toml_file import TomlFile, decoded, without_line

_MINE, _BETWEEN, _THEIRS = "<<<<<<< your draft", "=======", ">>>>>>> the file now"
_CLASH = (
    "your draft and the file differ here. Keep the lines that you want, and delete the three "
    "that are marked with <<<<<<<, ======= and >>>>>>>."
)


@dataclass(frozen=True, slots=True)
class LineFault:
    words: str
    line: int | None = None
    text: str = ""
    """What is on that line."""


def editable(content: bytes) -> str:
    """Even a file that is not UTF-8 can be shown, and mended."""
    try:
        return decoded(content)
    except Refusal:
        return decoded(content.decode(errors="replace").replace("\0", "").encode())


def merged(base: str, mine: str, theirs: str) -> str:
    """Both edits of one text. Where they touch the same lines, both stand, between marks."""
    old, own, other = (text.split("\n") for text in (base, mine, theirs))
    in_own, in_other = _kept(old, own), _kept(old, other)
    common = [(at, in_own[at], in_other[at]) for at in in_own if at in in_other]
    lines: list[str] = []
    starts = (0, 0, 0)
    for ends in (*common, (len(old), len(own), len(other))):
        pieces = zip((old, own, other), starts, ends, strict=True)
        lines += _settled(*(text[start:end] for text, start, end in pieces))
        lines += old[ends[0] : ends[0] + 1]
        starts = (ends[0] + 1, ends[1] + 1, ends[2] + 1)
    return "\n".join(lines)


def _kept(old: list[str], new: list[str]) -> dict[int, int]:
    """Where each line that is still there now stands."""
    blocks = SequenceMatcher(None, old, new).get_matching_blocks()
    return {was + step: now + step for was, now, size in blocks for step in range(size)}


def _settled(old: list[str], own: list[str], other: list[str]) -> list[str]:
    if own in (old, other):
        return other
    if other == old:
        return own
    if not old and _opens_a_table(own) and _opens_a_table(other):
        return [*other, *own]
    return [_MINE, *own, _BETWEEN, *other, _THEIRS]


def _opens_a_table(lines: list[str]) -> bool:
    written = (line.strip() for line in lines if line.strip()[:1] not in ("", "#"))
    return next(written, "").startswith("[")


def clashes(text: str) -> list[LineFault]:
    numbered = enumerate(text.split("\n"), 1)
    return [LineFault(_CLASH, number, line) for number, line in numbered if line == _MINE]


def located(text: str, reasons: Iterable[str]) -> list[LineFault]:
    """A refusal's reasons, in the order of their lines."""
    return sorted(_located(text, reasons), key=lambda fault: fault.line or 0)


def _located(text: str, reasons: Iterable[str]) -> Iterator[LineFault]:
    lines = text.removesuffix("\n").split("\n")
    try:
        file = TomlFile(text.encode())
    except Refusal:
        file = None
    for reason in reasons:
        if found := re.search(r"(?:^|\((?:at )?)line (\d+)", reason):
            line: int | None = min(int(found[1]), len(lines))
        elif "(at end of document)" in reason:
            line = len(lines)
        else:
            # Some other row of its table would be no help in finding a row that is gone.
            line = file.line_of(tuple(reason.partition(":")[0].split(".")), 2) if file else None
        words = re.sub(r" \(at line \d+, (column \d+)\)", r" (\1)", without_line(reason))
        yield LineFault(words, line, lines[line - 1].strip() if line else "")
