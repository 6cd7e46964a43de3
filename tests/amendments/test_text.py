"""Editing house_rules.toml, in each of the ways that people write it."""

import codecs
import tomllib
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from maple_shade.rules.amendments import drafts
from maple_shade.rules.amendments.editing import known_key, with_value, without
from maple_shade.rules.amendments.toml_text import TomlText, value_text
from maple_shade.rules.loading import load_rulebook
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.amendments import read_key, read_value
from maple_shade.wording.amendments.pages import key_page

LIVED_IN = """\
# Ours.

# tactic_cost = 3
time_ratio   =   2   # Agreed in May.
templates.thug.traits.Brawl = 4

# Weapons.
[gear]
club = { price = 20 }  # On sale.

# Sharper here.
[gear.Knife]
price = 45  # Dear.
damage = 2

# The last word.
[tactics.Warding]
all_need = [
    # Calm.
    { traits = ["Composure"], rating = 1 },
]
[[tactics.Exorcism.all_need]]
traits = ["Occult"]
rating = 1
"""
_LIVED_IN_RULES = load_rulebook(LIVED_IN.encode())


def edited(text, key, value=None):
    content = text.encode() if isinstance(text, str) else text
    book, path = load_rulebook(content), tuple(key.split("."))
    made = without(content, book, path) if value is None else with_value(content, book, path, value)
    return made.decode() if isinstance(text, str) else made


@pytest.mark.parametrize(
    ("key", "value", "old", "new"),
    [
        ("time_ratio", 3, "=   2   # Agreed", "=   3   # Agreed"),
        ("tactic_cost", 5, "# tactic_cost = 3\n", "# tactic_cost = 3\ntactic_cost = 5\n"),
        ("paycheck_days", 5, "Brawl = 4\n", "Brawl = 4\npaycheck_days = 5\n"),
        ("gear.knife.price", 9, "45  # Dear", "9  # Dear"),
        ("gear.knife.silver", True, "damage = 2\n", "damage = 2\nsilver = true\n"),
        ("gear.knife", {"Price": 9}, "45  # Dear.\ndamage = 2\n", "9  # Dear.\n"),
        ("gear.club.damage", 3, "20 }  # On", "20, damage = 3 }  # On"),
        ("gear.axe.price", 3, "sale.\n", "sale.\naxe.price = 3\n"),
        ("templates.thug.traits.dodge", 1, "= 4\n", "= 4\ntemplates.thug.traits.Dodge = 1\n"),
        ("areas.small.dice", 2, "rating = 1\n", "rating = 1\n\n[areas.small]\ndice = 2\n"),
        ("gear.knife", None, "[gear.Knife]\nprice = 45  # Dear.\ndamage = 2\n", ""),
        ("gear.knife.damage", None, "damage = 2\n", ""),
        ("gear.club.price", None, "club = { price = 20 }  # On sale.\n", ""),
        ("time_ratio", None, "time_ratio   =   2   # Agreed in May.\n", ""),
    ],
)
def test_only_that_much_of_the_file_changes(key, value, old, new):
    assert LIVED_IN.count(old) == 1
    assert edited(LIVED_IN, key, value) == LIVED_IN.replace(old, new)


def test_a_first_setting_goes_above_a_table_and_its_comment():
    assert edited("# Dear.\n[gear.knife]\nprice = 1", "tactic_cost", 5) == (
        "tactic_cost = 5\n# Dear.\n[gear.knife]\nprice = 1\n"
    )


def test_an_entry_of_the_games_own_outlives_its_last_field():
    left = edited("manifestations.Bound.needs_host = true\n", "manifestations.bound.needs_host")
    assert left == "[manifestations.Bound]\n"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [(b"", "utf-8"), (codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_LE, "utf-16-le")],
)
def test_the_encoding_and_line_endings_are_kept(ending, mark, encoding):
    def saved(text):
        return mark + text.replace("\n", ending).encode(encoding)

    before = "# Café\N{NO-BREAK SPACE}rules\n[gear.knife]\nprice = 1\n"
    assert edited(saved(before), "gear.knife.damage", 2) == saved(f"{before}damage = 2\n")


_keys = st.sampled_from(["a", "b", "c d", "é"])
_values = st.recursive(
    st.integers(-9, 9) | st.booleans() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(_keys, inner, max_size=2),
    max_leaves=4,
)
_STARTS = [
    "",
    "# one\n[a]\nb = 1\n# two\n[b.a]\nb.a = 2\n[a.a]\n# three\n",
    "a.b.a = 1\n# one\nb = { a = { b = 1 } }\na.a = [\n1,\n]\n[a.b.b]\n",
    "# one\n[a.b.a]\nb = '''\n[b]\n'''\n[a]\n'c d' = 1\n",
]


def _leaves(value, path=()):
    if not isinstance(value, dict):
        return {path: repr(value)}
    return {at: leaf for key in value for at, leaf in _leaves(value[key], (*path, key)).items()}


@settings(deadline=None)
@given(
    st.sampled_from(_STARTS),
    st.lists(st.tuples(st.lists(_keys, min_size=1, max_size=4).map(tuple), st.none() | _values)),
)
def test_any_edits_leave_toml_that_says_just_that_and_keeps_its_comments(start, edits):
    text, expected = start, _leaves(tomllib.loads(start))
    for path, value in edits:
        if value is None and not any(at[: len(path)] == path for at in expected):
            continue
        document = TomlText(text)
        document.remove(path) if value is None else document.put(path, value)
        text = str(document)
        expected = {
            at: leaf
            for at, leaf in expected.items()
            if at[: len(path)] != path and path[: len(at)] != at
        } | ({} if value is None else _leaves(value, path))
        assert _leaves(tomllib.loads(text)) == expected
    comments = [[line for line in one.split("\n") if line[:1] == "#"] for one in (start, text)]
    assert comments[0] == comments[1]


@given(_values)
def test_a_value_reads_back(value):
    assert tomllib.loads(f"a = {value_text(value)}") == {"a": value}


@pytest.mark.parametrize(
    ("mine", "theirs", "both"),
    [
        ("A b c", "a b C", "A b C"),
        ("a c", "a b c d", "a c d"),
        ("a B c", "a B c", "a B c"),
        ("a b c [x]", "a b c [y]", "a b c [y] [x]"),
        ("a B c", "a X c", "a <<<<<<< your draft B ======= X >>>>>>> the file now c"),
        ("a B c", "a c", "a <<<<<<< your draft B ======= >>>>>>> the file now c"),
    ],
)
def test_two_edits_merge_and_neither_is_lost(mine, theirs, both):
    texts = (text.replace(" ", "\n") for text in ("a b c", mine, theirs))
    assert drafts.merged(*texts).replace("\n", " ") == both


_PARTS = [
    *("gear", "knife", "club", "tactics", "Warding", "Exorcism", "all_need", "templates", "thug"),
    *("traits", "price", "time_ratio", "name", "x y", '"', "'", "", "1"),
]
_TOKENS = [*"[]{},=\"'#\\ .:", "1", "true", "price", "knife", "1979-05-27", "“", '"a"', "{}"]


@settings(max_examples=300, deadline=None)
@given(
    st.lists(st.sampled_from(_PARTS), min_size=1, max_size=4).map(".".join),
    st.lists(st.sampled_from(_TOKENS), max_size=7).map("".join) | _values.map(value_text),
)
def test_whatever_is_typed_is_refused_or_leaves_toml(key, value):
    content, book = LIVED_IN.encode(), _LIVED_IN_RULES
    with suppress(Refusal):
        tomllib.loads(with_value(content, book, read_key(key), read_value(value)).decode())
    with suppress(Refusal):
        tomllib.loads(without(content, book, read_key(key)).decode())
    with suppress(Refusal):
        assert list(key_page(book, known_key(book, read_key(key))))
