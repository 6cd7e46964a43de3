"""Pools, durations and amounts, as people type them."""

from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.characters import BOOK, quickly
from maple_shade.rules.durations import duration_words, month_start
from maple_shade.rules.loading import load_rulebook
from maple_shade.rules.money import dollars
from maple_shade.rules.names import NameTable, choose, matching, spelt, with_word
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.effects import power_and_target, power_named
from maple_shade.syntax.money import parse_amount
from maple_shade.syntax.pools import parse_pool
from maple_shade.syntax.time import parse_duration, parse_power

ROLLABLE = [
    name for name, trait in BOOK.traits.items() if trait.kind not in ("merit", "flaw", "learned")
]


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("str+dex", "Strength + Dexterity"),
        ("  DEX +firea-1 ", "Dexterity + Firearms - 1"),
        ("sta+cha+man+app", "Stamina + Charisma + Manipulation + Appearance"),
        ("per+int+wit+wp", "Perception + Intelligence + Wits + Willpower"),
        ("dex+martial  arts", "Dexterity + Martial Arts"),
        ("wits+primal-urge-2", "Wits + Primal-Urge - 2"),
        ("+1", "1 die"),
        ("5d10 + 2 dice", "7 dice"),
    ],
)
def test_a_pool_reads_as_typed(typed, title):
    assert parse_pool(BOOK, typed).title == title


@quickly
@given(
    st.lists(st.tuples(st.sampled_from("+-"), st.sampled_from(ROLLABLE)), min_size=1, max_size=20),
    st.sampled_from(["", " "]),
    st.sampled_from([str.lower, str.upper]),
)
def test_any_traits_parse_with_or_without_spaces(terms, gap, case):
    typed = case(gap.join(sign + gap + name for sign, name in terms))
    parts = parse_pool(BOOK, typed).parts
    assert [("+" if part.times > 0 else "-", part.trait) for part in parts] == terms


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (" ", "Name a pool"),
        ("dexterty + brawl", r'No trait "dexterty"\. Did you mean Dexterity\?'),
        ("dexterty + brawll", "Dexterity.*Brawl"),
        ("st", "could be"),
        ("dex +", "needs a trait or a number"),
        ("dex ++ 1", "needs a trait or a number"),
        ("dex 7", "vs 7 for a difficulty"),
        ("2.5", "No trait"),
        ("5d6", "only added up"),
        ("101", "at most 100 dice"),
        pytest.param("9" * 8000, "at most 100 dice", id="a line of nines"),
        ("+1" * 21, "at most 20 terms"),
        ("self-confident", "is a Merit"),
    ],
)
def test_a_bad_pool_is_refused_by_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse_pool(BOOK, typed)


@pytest.mark.parametrize(
    ("typed", "minutes"),
    [
        ("90m", 90),
        ("1h30m", 90),
        ("1.5 HOURS", 90),
        ("+1 hour, 30 mins", 90),
        ("an hour and 3 turns", 90),
        ("2 weeks", 14 * 24 * 60),
        ("1mo", 30 * 24 * 60),
        ("a year", 365 * 24 * 60),
    ],
)
def test_a_duration_reads_as_typed(typed, minutes):
    assert parse_duration(typed) == minutes * 60


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *((typed, "not a duration") for typed in ("", "5", "1h30", "1,5h", "1:30", "1h -5m")),
        ("-3 days", "backwards"),
        ("3 dyas", "No unit"),
        ("0m", "from 1 second"),
        ("11 years", "to 10 years"),
    ],
)
def test_a_bad_duration_is_refused_by_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse_duration(typed)


@quickly
@given(st.integers(60, 10**8))
def test_a_duration_in_words_is_rounded_up_to_the_minute(seconds):
    assert 0 <= parse_duration(duration_words(seconds)) - seconds < 60


def test_the_month_after_december_is_in_the_next_year():
    eve = int(datetime(2025, 12, 31, 23, 59, 59, tzinfo=UTC).timestamp())
    assert month_start(eve, 1) == eve + 1


@pytest.mark.parametrize(
    ("typed", "cents"),
    [
        ("$1,200", 1200_00),
        ("1200", 1200_00),
        ("12.50", 12_50),
        ("12.5", 12_50),
        (".05", 5),
        (" $ 3 ", 3_00),
        ("3 Dollars", 3_00),
    ],
)
def test_an_amount_reads_as_typed(typed, cents):
    assert parse_amount(typed) == cents


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *((typed, f'"{typed}" is ambiguous') for typed in ("3.000", "12,50", "1.200,50", "1 200")),
        *((typed, "negative") for typed in ("-5", "-$5", "$-5", "(5)")),
        *((typed, "not an amount") for typed in ("", "$", ".", "1e3", "nan", "5k", "€5")),
        *((typed, "must be from") for typed in ("0", "0.00", "1000000000.01")),
    ],
)
def test_a_bad_amount_is_refused_by_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse_amount(typed)


@quickly
@given(st.integers(1, 10**11))
def test_an_amount_reads_back_as_shown(cents):
    assert parse_amount(dollars(cents)) == cents


@pytest.mark.parametrize(
    ("typed", "name"), [("ZOE", "Zoë"), ("ann", "Ann"), ("anna m", "Anna-Mae")]
)
def test_a_name_matches_in_full_or_by_prefix_without_accents(typed, name):
    assert choose(typed, ["Zoë", "Ann", "Anna-Mae"], "name") == name


FRAGMENTS = [*"+-.,$ 019\\(²٣é", "dex", "blur", "turns", "h", "a ", "d10", "9" * 20, "and"]


@quickly
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=6).map("".join))
def test_any_text_is_read_or_refused_in_a_short_sentence(typed):
    for parse in (
        parse_amount,
        parse_duration,
        lambda text: parse_pool(BOOK, text),
        lambda text: parse_power(BOOK, "Shroud", f"3, {text}"),
    ):
        reasons = ()
        try:
            assert parse(typed)
        except Refusal as refusal:
            reasons = refusal.reasons
        assert all(reason[-1] in ".?" and len(reason) < 200 for reason in reasons)


def test_an_indexed_table_gives_what_going_through_its_names_does():
    names = [*BOOK.traits, "Élan-Vital", "élan", "Of of"]
    table = NameTable(dict.fromkeys(names))
    words = {word for name in names for word in name.split()}
    for typed in {"", " ", "ELAN", "zzz", *names, *words, *(word[:2] for word in words)}:
        for find in (matching, spelt, with_word):
            assert find(typed, table) == find(typed, names), (find, typed)


def test_finding_a_name_looks_at_no_unrelated_row(monkeypatch):
    book = load_rulebook()

    def find():
        return (
            parse_pool(book, "wits + self-control + flames - 1"),
            power_and_target(book, "razor claws Bob"),
            power_named(book, "razor cl").row.name,
            choose("demor", book.conditions, "Condition"),
        )

    found = find()
    assert found[1:] == (("razor claws", "Bob"), "Razor Claws", "Demoralized")
    monkeypatch.setattr(NameTable, "__iter__", lambda _: pytest.fail("It went through a table."))
    assert find() == found
