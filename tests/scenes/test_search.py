import re

import pytest
from django.db import connection

from harness.table import flat
from maple_shade.syntax.scenes import read_search
from maple_shade.world.models import Scene, SceneLine, text_index

HOSTILE = [
    *("'", '"', "*", "a*", "NOT salt", "salt OR x", "NEAR(a b)", "words:salt", "^salt", "(salt"),
    *("salt:*", "!salt", "a <-> b", "a & | b", "\\", "%s", "%", "'; DROP TABLE x; --", "{a}"),
    *("\0", "\ud7ff", "x" * 7000, "1e5 0x1F", "ⅷ ½ ²", "ŉ", "中文", "''a''", "\u2177\u0345"),
]


def found(player, words):
    return re.findall(r"^Scene (\d+),", player.type(f"+scene/search {words}"), re.MULTILINE)


@pytest.fixture
def played(table, scene, letters):
    table.ann.type(":pours salt across the Café's threshold.")
    table.ann.type("+scene/pose 2=The threshold was salted.")
    table.ann.type("+scene/summary 2=A haunting by mail.")


@pytest.mark.parametrize(
    ("words", "scenes"),
    [
        ("SALT", ["2", "1"]),
        ('"salt"', ["1"]),
        ("cafe threshold", ["1"]),
        ('"threshold was"', ["2"]),
        ('"was threshold"', []),
        ("Café's", ["1"]),
        ("knock", ["1"]),
        ("haunt", ["2"]),
        ("pepper", []),
    ],
)
def test_it_finds_words_their_starts_and_phrases(table, played, words, scenes):
    assert found(table.bob, words) == scenes


def test_it_finds_only_what_one_may_read(table, played, dee):
    nothing = dee.type("+scene/search pepper")
    assert {dee.type(f"+scene/search {word}") for word in ("salt", "knock", "mail")} == {nothing}
    table.ann.type("+scene/invite 2=Dee")
    assert found(dee, "salt") == ["2"]
    assert found(table.st, "salt") == ["2", "1"]


def test_it_follows_edits_and_titles(table, played):
    table.ann.type("+scene/typo 1=salt=pepper")
    table.ann.type("+scene/title 1=Seasoning")
    assert [found(table.bob, one) for one in ("salt", "pepper", "knock", "season")] == [
        ["2"],
        ["1"],
        [],
        ["1"],
    ]


def test_a_common_word_stops_at_the_latest_lines_that_one_may_read(table, played, dee, monkeypatch):
    monkeypatch.setattr("maple_shade.world.scenes.search.MOST_LINES", 1)
    assert found(table.bob, "salt") == ["2"]
    assert "add a word" in table.bob.type("+scene/search salt")
    table.ann.type("+scene/invite 1=Dee")
    assert found(dee, "salt") == ["1"]
    assert "add a word" not in dee.type("+scene/search salt")


def test_it_quotes_the_words_in_their_place(table, scene):
    table.ann.type(f":{'walks on and on. ' * 30}Then a lantern. {'And on. ' * 30}")
    shown = flat(table.bob.type("+scene/search lantern"))
    assert re.search(r"\.\.\.\w.{20,40} lantern\. And on.*\.\.\.", shown)


def test_no_query_is_more_than_words(table, played, client):
    client.force_login(table.bob.account)
    for typed in HOSTILE:
        assert "mistake" not in table.bob.type(f"+scene/search {typed}")
        assert client.get("/scenes/", {"q": typed}).status_code == 200
    assert found(table.bob, "pepper OR salt") == []
    assert "at most 12 words" in table.bob.type("+scene/search " + "a " * 13)


def test_it_uses_the_index(table, played):
    lines = SceneLine.objects.filter(text_index.holding(SceneLine, read_search("salt")))
    if connection.vendor == "postgresql":
        # Any of these may be cheaper for so few rows, as the table's statistics happen to stand.
        for plan in ("seqscan", "indexscan", "nestloop"):
            connection.cursor().execute(f"SET LOCAL enable_{plan} = off")
    assert "maple_shade_sceneline_search" in lines.explain()


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL keeps its indexes.")
def test_the_index_is_mended_after_a_migration_remakes_the_table(table, scene):
    connection.cursor().execute("DROP TRIGGER maple_shade_sceneline_search_insert")
    table.ann.type(":pours salt.")
    assert found(table.bob, "salt") == []
    for model in (Scene, SceneLine):
        text_index.install(model, "default")
    table.ann.type(":pours pepper.")
    assert found(table.bob, "salt") == found(table.bob, "pepper") == ["1"]


def test_a_roll_is_quoted_without_its_tag(table, scene):
    table.ann.type("+roll wits")
    assert "[Log] (Roll #1) Ann, Wits" in table.bob.type("+scene/search wits")
