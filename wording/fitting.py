"""Tables, labelled values and aligned lines, fitted to a number of columns."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from maple_shade.wording.player_text import holds_link

type Row = Sequence[str]

_GAP = "  "
_NARROWEST_PROSE = 12
_LONGEST_WHOLE_WORD = 20
_DEEPEST_FORM = 8
"""A line indented further carries on the explanation above it."""
_FULL_LINE = 55
_GLUE = "\0"
_LONGEST_PHRASE = 48
_PHRASES = [
    re.compile(pattern)
    for pattern in (
        r"(?<!\S)\S+(?: [<\[]\S*)+",  # +as <npc>
        r"(?<!\S)\([^()]*\)\S*",
        r"(?<=: )\+[a-z][^.]*$",  # A command to type.
        r"(?<!\S)\w{3} [0-9]{1,2} \w{3} [0-9]{4}, [0-9]\S*",  # A date.
        r"(?<!\S)\S+ = -?[0-9]+$",
        r"(?<!\S)[^\s0-9]*[0-9]+ [a-z]\S*",  # 3 days
        r"(?<!\S)\S*[A-Za-z] [0-9]+(?:[,.;:/]\S*)?(?!\S)",  # Wits 2
    )
]
"""What reads badly across two lines, worst first."""


def wrapped(text: str, width: int) -> list[str]:
    """A link too long for a line has one to itself, unbroken, so that it can still be followed."""
    if len(text) <= width:
        return [text]
    if not holds_link(text):
        return _filled(text, width)
    lines: list[str] = []
    for too_long, run in groupby(text.split(" "), lambda one: len(one) > width and holds_link(one)):
        if too_long:
            lines += run
        elif prose := " ".join(run).rstrip():
            lines += _filled(prose, width)
    return lines


def _filled(text: str, width: int) -> list[str]:
    longest = min(_LONGEST_PHRASE, width)
    for phrase in _PHRASES:
        text = phrase.sub(lambda found: _glued(found[0], longest), text)
    lines = textwrap.wrap(text, width, break_on_hyphens=False)
    return [line.replace(_GLUE, " ") for line in lines] or [""]


def _glued(phrase: str, longest: int) -> str:
    return phrase.replace(" ", _GLUE) if len(phrase) <= longest else phrase


def hanging(start: str, text: str, width: int, indent: int = 0) -> Iterator[str]:
    """After `start`, and then under where it began, or at a deeper indent."""
    if len(start) + len(text) <= width:
        yield f"{start}{text}".rstrip()
        return
    indent = max(indent, len(start))
    for index, line in enumerate(wrapped(text, width - indent)):
        yield f"{' ' * indent if index else start}{line}".rstrip()


def labelled(rows: Sequence[tuple[str, str]], width: int) -> Iterator[str]:
    """A label that would take over half of the width has a line to itself."""
    widest = width // 2 - 2 * len(_GAP)
    column = max((len(label) for label, _ in rows if len(label) <= widest), default=0)
    for label, value in rows:
        if len(label) > widest:
            yield from hanging(_GAP, label, width)
        yield from hanging(f"  {label if len(label) <= widest else '':{column}}  ", value, width)


def tabled(header: Row, rows: Sequence[Row], width: int) -> Iterator[str]:
    widths = _column_widths([header, *rows], width - len(_GAP) * len(header))
    if widths is None:
        yield from _stacked(header, rows, width)
        return
    for row in (header, *rows):
        cells = [wrapped(cell, room) for cell, room in zip(row, widths, strict=True)]
        for depth in range(max(map(len, cells))):
            parts = ("".join(cell[depth : depth + 1]) for cell in cells)
            yield _GAP + _GAP.join(map(str.ljust, parts, widths)).rstrip()


def _column_widths(rows: Sequence[Row], room: int) -> list[int] | None:
    """None if the columns would be too narrow to read."""
    columns = list(zip(*rows, strict=True))
    widths = [max(map(len, column)) for column in columns]
    if sum(widths) <= room:
        return widths
    least = [*map(min, widths, map(_narrowest, columns))]
    if sum(least) > room:
        return None
    widths = [min(width, room) for width in widths]
    while sum(widths) > room:
        # The last column is the one that holds prose, so it gives way first.
        spare = [index for index, width in enumerate(widths) if width > least[index]]
        widths[-1 if widths[-1] > _LONGEST_WHOLE_WORD else max(spare, key=widths.__getitem__)] -= 1
    return widths


def _narrowest(column: Row) -> int:
    longest_word = max(map(len, " ".join(column).split()), default=0)
    return min(max(longest_word, _NARROWEST_PROSE), _LONGEST_WHOLE_WORD)


def row_name(header: Row, row: Row) -> str:
    return f"{header[0]} {row[0]}" if row[0].isdigit() else row[0]


def _stacked(header: Row, rows: Sequence[Row], width: int) -> Iterator[str]:
    """Each row's first cell, and under it the others with their columns' names."""
    indent = 2 * _GAP
    for row in rows:
        if row[0]:
            yield from hanging(_GAP, row_name(header, row), width)
        lines: list[str] = []
        for name, cell in zip(header[1:], row[1:], strict=True):
            if not cell:
                continue
            said = f"{name}: {cell}" if name else cell
            if lines and len(f"{indent}{lines[-1]}; {said}") <= width:
                lines[-1] += f"; {said}"
            else:
                lines.append(said)
        for line in lines:
            yield from hanging(indent, line, width, len(indent + _GAP))


def is_aligned(line: object) -> bool:
    """Whether it is laid out by hand, as a command's usage is, and so is not prose."""
    return isinstance(line, str) and line.startswith(_GAP)


def aligned(lines: Sequence[str], width: int) -> Iterator[str]:
    """As they are if all fit. If not, what stood beside each form goes under it."""
    if max(map(len, lines)) <= width:
        yield from lines
        return
    parts: list[tuple[int, str]] = []
    for line in lines:
        indent = len(line) - len(line.lstrip())
        form, *beside = re.split(" {2,}", line.strip())
        if indent > _DEEPEST_FORM and parts and parts[-1][0] > len(_GAP):
            parts[-1] = parts[-1][0], " ".join([parts[-1][1], form, *beside])
            continue
        indent = min(indent, _DEEPEST_FORM)
        parts.append((indent, form))
        parts += [(indent if _is_a_form(one, form) else indent + 4, one) for one in beside]
    for indent, text in parts:
        yield from hanging(" " * indent, text, width, 2 * len(_GAP))


def _is_a_form(text: str, beside: str) -> bool:
    """Some commands list their forms in two columns."""
    return text[0] in "+@" or text.startswith(re.split("[/ ]", beside)[0] + "/")


def refilled(lines: Iterable[str]) -> list[str]:
    """The lines of a docstring, with each paragraph of prose on one."""
    joined: list[str] = []
    runs_on = False
    for line in lines:
        is_prose = bool(line) and not line.startswith(" ")
        if runs_on and is_prose and not line.startswith(("- ", "* ")):
            joined[-1] += f" {line}"
        else:
            joined.append(line)
        runs_on = is_prose and len(line) > _FULL_LINE
    return joined


def fitted(lines: Iterable[str], width: int) -> Iterator[str]:
    """Prose is left for the client to wrap."""
    for by_hand, run in groupby(lines, is_aligned):
        together = list(run)
        yield from aligned(together, width) if by_hand else together
