import re

import pytest
from evennia.typeclasses.attributes import initialize_nick_templates, parse_nick_template
from hypothesis import given, settings
from hypothesis import strategies as some

from harness.table import flat
from maple_shade.world.kernel import nicks


def test_a_nick_is_made_used_listed_and_deleted(table):
    ann = table.ann
    ann.type("nick greet $1 as $2=say Hello, $2 $1. {x} {arg1:>9999999}")
    assert '"Hello, Dr Bob. {x} {arg1:>9999999}"' in ann.type("GREET  Bob as Dr")
    ann.type("nick/object it=me")
    assert "nothing special" in ann.type("look it")
    assert "2 object it me" in flat(ann.type("nicks"))
    assert "greet" not in ann.type("nick it")
    assert "deleted" in ann.type("nick/delete 1")
    assert "No command" in ann.type("greet Bob as Dr")
    assert "deleted" in ann.type("nick/delete IT")
    assert "no nicks" in ann.type("nick/list")


def test_the_limit_on_a_line_holds_after_nicks_are_filled_in(table):
    ann, bob = table.ann, table.bob
    ann.type("nick x $1=say " + "$1" * 50)
    assert "your nick made that one 10,004" in flat(ann.type("x " + "a" * 200))
    assert bob.heard() == ""
    ann.type("x " + "a" * 100)
    assert bob.heard().count("a") == 5000 + 1


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("nick " + "x" * 101 + "=look", "at most 100 characters"),
        ("nick x=" + "y" * 2001, "at most 2,000"),
        ("nick x $1=look", "the same $1"),
        ("nick x $1 $1=look $1", "each once"),
        ("nick *=look", "take over every line"),
        ("nick/delete 1", "no nick"),
        ("nick/delete", "missing"),
    ],
)
def test_a_bad_nick_is_refused(table, line, why):
    assert why in flat(table.ann.type(line))
    assert table.ann.body.nicks.all() == []


def test_no_nick_can_take_over_the_command_that_deletes_it(table):
    table.ann.type("nick n*=look")
    assert "All your nicks are deleted" in table.ann.type("nick/clearall")
    assert "no nicks" in table.ann.type("nicks")


def test_there_is_a_limit_on_how_many(table, monkeypatch):
    monkeypatch.setattr(nicks, "MOST_NICKS", 2)
    for name in ("a1", "a2", "a2"):
        assert "now stands for" in table.ann.type(f"nick {name}=look")
    assert "at most 2 nicks" in table.ann.type("nick a3=look")


def test_costly_nicks_that_are_already_stored_refuse_only_a_long_line(table):
    ann = table.ann
    for number in range(10):
        ann.body.nicks.add(f"$1{'a' * 90}b{number}", "say $1")
    assert "Too many of your nicks" in ann.type("a" * 8000)
    assert "Ann says" in ann.type("say Hello.")


def test_six_blanks_that_cannot_be_filled_leave_the_line_as_it_is(table):
    table.ann.type("nick say $1 $2 $3 $4 $5 $6 !=say $6 $5 $4 $3 $2 $1")
    assert '"f g e d c b a"' in table.ann.type("say a b c d e f g !")
    assert flat(table.ann.type("say " + "a " * 3900)).count("a ") > 3800


_PIECES = some.lists(some.sampled_from(["a", "b", " ", "=", "?", "[ab]", ".", "$"]), max_size=8)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(_PIECES, some.lists(some.sampled_from(["a", "B", "=", ".", "a b"]), max_size=8))
def test_a_nick_fits_the_lines_that_it_did_in_evennia(pieces, words):
    blanks = iter(range(1, 9))
    pattern = " ".join("".join(f"${next(blanks)}" if p == "$" else p for p in pieces).split())
    replacement = "<" + "|".join(re.findall(r"\$[0-9]", pattern)) + ">"
    regex, template = initialize_nick_templates(pattern, replacement)
    line = "".join(words)
    theirs = parse_nick_template(line, re.compile(regex, re.I | re.S), template)[1]
    assert nicks._filled(line, [(regex, template, pattern, replacement)]) == theirs
