"""Typed text is read at the edges, so rules/ and world/ have no use for what matches it."""

import ast
from importlib.resources import files
from pathlib import Path

ROOT = Path(str(files("maple_shade.rules"))).parent
READERS = {"choose", "pick", "matching", "whole_number"}


def reads_typed_text(path):
    nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
    imported = {one.name for node in nodes if type(node) is ast.ImportFrom for one in node.names}
    return bool(imported & READERS)


def test_below_the_edges_only_house_rules_and_characters_names_are_read():
    below = (path for layer in ("rules", "world") for path in (ROOT / layer).rglob("*.py"))
    assert {path.relative_to(ROOT).as_posix() for path in below if reads_typed_text(path)} == {
        "rules/effect_phrases.py",
        "rules/name_finder.py",
        "world/kernel/directory.py",
    }
