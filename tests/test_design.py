"""What the design asks of the source, where no linter can say it."""

import ast
from collections import Counter
from importlib.resources import files
from pathlib import Path

import pytest

from maple_shade.world.subjects import SUBJECTS

ROOT = Path(str(files("maple_shade.rules"))).parent
LAYERS = ("rules", "wording", "syntax", "world", "commands", "typeclasses", "web", "server")
READERS = {"choose", "pick", "matching", "whole_number"}


@pytest.fixture(scope="module")
def source():
    """Each file's syntax, node by node."""
    return {
        path.relative_to(ROOT).as_posix(): list(ast.walk(ast.parse(path.read_bytes())))
        for layer in LAYERS
        for path in (ROOT / layer).rglob("*.py")
        if "migrations" not in path.parts
    }


def nodes_of(source, kind):
    return [(path, node) for path, nodes in source.items() for node in nodes if type(node) is kind]


def test_below_the_edges_only_house_rules_and_the_names_of_characters_and_rooms_are_read(source):
    reading = {
        path
        for path, node in nodes_of(source, ast.ImportFrom)
        if path.startswith(("rules/", "world/")) and READERS & {one.name for one in node.names}
    }
    assert reading == {
        "rules/effect_phrases.py",
        "rules/name_finder.py",
        "rules/power_rows.py",
        "rules/result_phrases.py",
        "rules/vocabulary.py",
        "world/kernel/directory.py",
        "world/kernel/rooms.py",
    }


def test_every_subject_that_has_hooks_is_registered(source):
    faces = {path: nodes for path, nodes in source.items() if path.endswith("/__init__.py")}
    hooked = {
        Path(path).parent.name
        for path, nodes in faces.items()
        if path.startswith("world/") and "register" in (getattr(one, "name", "") for one in nodes)
    }
    assert hooked == set(SUBJECTS)


def test_no_two_classes_share_a_name(source):
    names = Counter(node.name for _, node in nodes_of(source, ast.ClassDef))
    # Django asks for one of that name inside each model.
    assert [name for name, count in names.items() if count > 1] == ["Meta"]


def test_nothing_is_an_alias_of_any(source):
    aliases = nodes_of(source, ast.TypeAlias) + nodes_of(source, ast.Assign)
    assert [path for path, node in aliases if ast.unparse(node.value) == "Any"] == []


def test_words_are_not_multiplied_to_stand_for_an_if(source):
    def is_words(node):
        written = node.value if type(node) is ast.Constant else None
        return type(node) is ast.JoinedStr or (type(written) is str and written.strip())

    products = (one for one in nodes_of(source, ast.BinOp) if type(one[1].op) is ast.Mult)
    assert [f"{path}:{node.lineno}" for path, node in products if is_words(node.left)] == []
