"""Prose is left for the client to wrap, and all else fits its window."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as some

from harness.characters import quickly
from harness.commands import usable
from harness.table import flat, uncolored
from maple_shade.wording.blocks import Fields, Heading, Speech, Table
from maple_shade.wording.fitting import wrapped
from maple_shade.wording.kernel import rule_pages
from maple_shade.wording.layout import Screen, render

_WORDS = ("a", "15", "days", "Wits", "(Tue", "12:00)", "type:", "+undo", "<OOC>", "[Health]", " ")
prose = some.lists(some.sampled_from([*_WORDS, "w" * 30, "[" * 90]), max_size=40).map(" ".join)


def lines(*blocks, width=78):
    return uncolored(render(blocks, Screen(width=width))).split("\n")


def narrow(player):
    player.session.protocol_flags["SCREENWIDTH"] = {0: 40}
    return player


@quickly
@given(prose, prose, some.integers(40, 120))
def test_what_is_laid_out_fits_loses_nothing_and_holds_no_tag(first, second, width):
    for block in (
        Heading(f"{first} {second}"),
        Fields([(first, f"{second}.")]),
        Table(("One", "Two"), [(first, second)]),
        Table(("One", "Two", "Three", "Four"), [("x", first, "y" * 15, second)]),
        f"  {first}   {second}",
    ):
        shown = lines(block, width=width)
        assert max(map(len, shown)) <= width
        assert not re.search(r"\[Health|<OOC", "".join(shown))
        assert "".join(shown).count("1") == f"{first}{second}".count("1")


def test_prose_is_one_line_at_any_width():
    text = "word " * 60 + "https://e.org/" + "long-" * 30
    assert lines(text, f"[Time] {text}", Speech(f"{text}\nb", "[Page]"), width=40) == [
        text,
        f"[Time] {text}",
        f"[Page] {text}",
        "[Page] b",
    ]


def test_a_table_is_squeezed_and_then_stacked():
    table = Table(
        ("Fighter", "Initiative", "Health", "Declared"),
        [("Ann", "12", "unhurt", "attack Bob with the rifle"), ("Bob", "9", "", "dodge")],
    )
    assert lines(table, width=60)[1] == "  Ann      12          unhurt  attack Bob with the rifle"
    assert lines(table, width=46)[1:3] == [
        "  Ann      12          unhurt  attack Bob with",
        "                               the rifle",
    ]
    assert lines(table, width=40) == [
        "  Ann",
        "    Initiative: 12; Health: unhurt",
        "    Declared: attack Bob with the rifle",
        "  Bob",
        "    Initiative: 9; Declared: dodge",
    ]


def test_a_usage_too_wide_puts_each_explanation_under_its_form():
    usage = ["  page <text>          to whoever you", "                       paged last, if any"]
    assert lines(*usage) == usage
    assert lines(*usage, width=40) == ["  page <text>", "      to whoever you paged last, if any"]


def test_a_quotation_keeps_its_mark_on_every_line():
    shown = lines(Speech("  > " + "word " * 14), width=40)
    assert [line[:8] for line in shown] == ["  > word"] * 2


def test_wherever_a_cell_breaks_phrases_stay_whole():
    text = "in 15 days 11 hours 30 minutes (Tue 8 Dec 2026, 12:00), Wits 2. Type: +as <npc>=look"
    for lead in range(1, 78):
        shown = "\n".join(wrapped(f"{'w' * lead} {text}", 78))
        assert flat(shown).endswith(text)
        for phrase in ("15 days", "11 hours", "(Tue 8 Dec 2026, 12:00)", "Wits 2", "+as <npc>"):
            assert phrase in shown


def test_a_duration_can_break_between_its_parts():
    assert wrapped("w" * 60 + " in 15 days 11 hours 30 minutes", 78)[1] == "11 hours 30 minutes"


@pytest.mark.parametrize(("claimed", "used"), [(0, 78), (12, 40), (55, 55), (65_535, 500)])
def test_each_reader_has_their_own_width(table, claimed, used):
    table.ann.session.protocol_flags["SCREENWIDTH"] = {0: claimed}
    table.bob.type(f"+finger/set hooks={'x' * 600}")
    assert max(map(len, table.ann.type("+finger Bob").splitlines())) == used
    assert max(map(len, table.bob.type("+finger Bob").splitlines())) == 78


def test_all_help_and_evennias_own_tables_fit_40_columns(table):
    ann = narrow(table.ann)
    topics = [*(command.key for command in usable(ann)), *rule_pages.written_topics()]
    stock = ("option", "style", "sessions", "access", "channel/all", "@about", "@uptime", "look")
    for typed in (*(f"help {topic}" for topic in topics), *stock):
        laid_out = re.findall(r"^(?:  .*|.*[-=]{8}.*)$", ann.type(typed), re.MULTILINE)
        assert [line for line in laid_out if len(line) > 40 and "://" not in line] == [], typed


def test_a_saved_width_outlasts_the_windows_own(table):
    assert "screenwidth is 50 from now on" in table.ann.type("option/save screenwidth=50")
    table.ann.log_out()
    table.ann.log_in()
    flags = table.ann.session.protocol_flags
    assert (flags["SCREENWIDTH"], flags["AUTORESIZE"]) == ({0: 50}, False)
    table.ann.type("option/clear screenwidth=50")
    assert not table.ann.account.db._saved_protocol_flags


def test_a_usage_that_runs_on_with_a_bracket_is_not_marked_as_a_forgery(table):
    assert re.search(r"^ +\[= <exit_to_there>", table.admin.type("help @dig"), re.MULTILINE)
