"""The pages in rules/pages, filled in from the rules that a game plays by.

A page is markdown whose first line is a summary. `$paycheck_days` stands for a setting,
`${gear.riot shield.rating}` for a cell of a table, and `$$` for a dollar sign. A line such as
`$table creatures` stands for one of the tables in rule_tables.py.

Run as a program, this prints docs/rules.md.
"""

import re
import sys
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

from maple_shade.rules.book import Rulebook
from maple_shade.rules.loading import load_rulebook
from maple_shade.rules.terms import Topic
from maple_shade.wording.blocks import Block, Heading, Table
from maple_shade.wording.kernel.rule_tables import TABLES

_PLACEHOLDER = re.compile(r"\$(?:\$|\{([^}]+)\}|([a-z_]+))")
_PARAGRAPH = re.compile(r"(?:(- )|(House|Base|Ruling)\. )?(.*)")
_DOCS_WIDTH = 100
_TITLES = {Topic.DANGERSENSE: "Danger Sense"}
_DOCS_OPENING = """\
<!-- Edit rules/pages, then: python -m maple_shade.wording.kernel.rule_pages > docs/rules.md -->

# Rules

These are the pages that `+rule <topic>` shows, with the default settings. In a game they show
that game's own settings and tables, as changed by its `house_rules.toml`.

**House** marks the chronicle's own rules, which outrank the rest. **Base** marks the underlying
game. **Ruling** marks how Maple Shade settles what those two leave open."""


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str
    source: str = ""
    """Whose rule it is: House, Base or Ruling."""
    is_point: bool = False

    @property
    def line(self) -> str:
        if self.is_point:
            return f"- {self.text}"
        return f"{self.source}. {self.text}" if self.source else self.text


type RulePart = Paragraph | Heading | Table


def written_topics() -> list[Topic]:
    return [topic for topic in Topic if _file(topic).is_file()]


def summary(topic: Topic) -> str:
    return _unmarked(_source(topic).partition("\n")[0])


def page(book: Rulebook, topic: Topic) -> list[Block]:
    """A heading and the summary, then each part after a blank line."""
    opening, *rest = (
        part.line if isinstance(part, Paragraph) else part for part in parts(book, topic)
    )
    return [
        Heading(_TITLES.get(topic, topic.capitalize())),
        opening,
        *(line for part in rest for line in ("", part)),
    ]


def parts(book: Rulebook, topic: Topic) -> list[RulePart]:
    return [_plain(part) for part in read_page(book, _source(topic))]


def docs_page(book: Rulebook) -> str:
    topics = written_topics()
    contents = [(f"[{topic}](#{topic.replace(' ', '-')})", summary(topic)) for topic in topics]
    pieces = [_DOCS_OPENING, _markdown(Table(("Topic", "About"), contents))]
    for topic in topics:
        pieces += [f"## {topic.capitalize()}", *map(_markdown, read_page(book, _source(topic)))]
    return "\n\n".join(pieces) + "\n"


def read_page(book: Rulebook, source: str) -> Iterator[RulePart]:
    """A page's parts, filled in but still with their backticks."""
    for chunk in re.split(r"\n\s*\n|\n(?=- )", source.strip()):
        if named := re.fullmatch(r"\$table (\w+)", chunk):
            yield TABLES[named[1]](book)
        elif chunk.startswith("|"):
            header, _rule, *rows = (_cells(book, line) for line in chunk.splitlines())
            yield Table(header, rows)
        elif chunk.startswith("#"):
            yield Heading(_filled(book, chunk.lstrip("# ")))
        else:
            point, whose, text = _PARAGRAPH.findall(" ".join(chunk.split()))[0]
            yield Paragraph(_filled(book, text), whose, is_point=bool(point))


def _file(topic: Topic) -> Traversable:
    return files("maple_shade.rules") / "pages" / f"{topic.replace(' ', '_')}.md"


@cache
def _source(topic: Topic) -> str:
    return _file(topic).read_text(encoding="utf-8")


def _cells(book: Rulebook, line: str) -> list[str]:
    return [_filled(book, cell.strip()) for cell in line.strip()[1:].removesuffix("|").split("|")]


def _filled(book: Rulebook, text: str) -> str:
    def value(found: re.Match[str]) -> str:
        path = found[1] or found[2]
        return _looked_up(book, path) if path else "$"

    return _PLACEHOLDER.sub(value, text)


def _looked_up(book: Rulebook, path: str) -> str:
    value: object = book if "." in path else book.settings
    for step in path.split("."):
        value = value[step] if isinstance(value, dict) else getattr(value, step)
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:g}" if isinstance(value, float) else str(value)


def _unmarked(text: str) -> str:
    """Without backticks. Quotes show where a command of several words ends."""
    return re.sub(r"`([^`]*)`", lambda code: f'"{code[1]}"' if " " in code[1] else code[1], text)


def _plain(part: RulePart) -> RulePart:
    match part:
        case Heading(text):
            return Heading(_unmarked(text))
        case Table(header, rows):
            return Table([*map(_unmarked, header)], [[*map(_unmarked, row)] for row in rows])
    return replace(part, text=_unmarked(part.text))


def _markdown(part: RulePart) -> str:
    match part:
        case Heading(text):
            return f"### {text}"
        case Table(header, rows):
            lines = (header, ["---"] * len(header), *rows)
            return "\n".join(f"| {' | '.join(line)} |" for line in lines)
    line = f"**{part.source}.** {part.text}" if part.source else part.line
    # Unbroken, a command such as `dex + 1` cannot start a line with what reads as a list mark.
    whole = re.sub(r"`[^`]*`| [-+>] ", lambda found: found[0].replace(" ", "\0"), line)
    wrapped = textwrap.fill(whole, _DOCS_WIDTH, break_long_words=False, break_on_hyphens=False)
    return wrapped.replace("\0", " ")


if __name__ == "__main__":
    sys.stdout.write(docs_page(load_rulebook()))
