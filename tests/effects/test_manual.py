"""The pages on writing rules: each table loads, and the exchange that follows it comes out so."""

import re
from pathlib import Path

import pytest

from harness.table import flat

DOCS = Path(__file__).parents[2] / "docs"
PAGE = "".join((DOCS / name).read_text("utf-8") for name in ("writing-rules.md", "creatures.md"))
EXAMPLES = re.findall(r"```toml\n((?:(?!```).)*)```\n\n```\n([^`]*)```", PAGE, re.DOTALL)


def test_every_table_has_an_exchange_but_the_one_that_needs_its_class():
    assert len(EXAMPLES) == PAGE.count("```toml") - 1 > 1


@pytest.mark.parametrize(("rules", "exchange"), EXAMPLES, ids=lambda text: text.split("\n")[0])
def test_an_example_plays_as_it_is_shown(table, rules, exchange):
    players = {one.name: one for one in (table.ann, table.bob, table.admin)}
    table.house(rules)
    reply = ""
    for line in exchange.splitlines():
        if line.startswith(" "):
            assert flat(line) in reply
        else:
            name, typed = line.split("> ", 1)
            reply = flat(players[name].type(typed))
