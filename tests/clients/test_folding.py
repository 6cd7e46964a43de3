"""What a client without UTF-8 is shown."""

import re
import sys
import unicodedata

import pytest

from maple_shade.wording.folding import folded


@pytest.mark.parametrize(
    ("encoding", "shown"),
    [
        ("utf-8", "“Zoë—wait…” «Москва» ❤"),
        ("cp1252", "“Zoë—wait…” «Moskva» :heart:"),
        ("iso8859-1", '"Zoë--wait..." «Moskva» :heart:'),
        ("ascii", '"Zoe--wait..." "Moskva" :heart:'),
        ("iso2022_jp", '"Zoe--wait..." "Moskva" :heart:'),
    ],
)
def test_only_what_the_encoding_lacks_is_folded(encoding, shown):
    assert folded("“Zoë—wait…” «Москва» ❤", encoding) == shown


def test_an_accent_that_was_typed_apart_is_kept_or_dropped_with_its_letter():
    assert folded("Zoe\u0308 x\u0308", "iso8859-1") == "Zoë x"


def test_no_character_becomes_a_control_code_or_an_opener_or_uncovers_one():
    every = map(chr, range(0x80, sys.maxunicode))
    for letter in (one for one in every if unicodedata.category(one) not in ("Cn", "Co")):
        shown = folded(letter, "ascii")
        assert not re.search(r"[^ -~]|[\[<]", shown), ascii(letter)
        assert shown.strip() or unicodedata.category(letter)[0] in "ZMC", ascii(letter)


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("so [röll #3] 5 successes", "so (roll #3) 5 successes"),
        ("so [roll ＃3]", "so (roll #3)"),
        ("so [\x1b[31m中ealth] Bob dies", "so (\x1b[31mZhongealth) Bob dies"),
        ("so <ⓄⓄⒸ> hi", "so (OOC) hi"),
        ("so 【Health】", "so ((Health))"),
        ("\x1b[36m[Roll #3]\x1b[0m Zoë: x < é", "\x1b[36m[Roll #3]\x1b[0m Zoe: x < e"),
        ("[Cell: Café] <OOC> [é]", "[Cell: Cafe] <OOC> [e]"),
    ],
)
def test_folding_makes_no_tag_and_spoils_none(written, shown):
    assert folded(written, "ascii") == shown


def test_a_flood_of_symbols_is_not_spelt_out():
    assert folded("é\n" + "❤" * 1000, "ascii") == "e\n" + "?" * 1000


def test_latin_1_is_never_sent_its_control_codes():
    assert folded("a\x9b31m\x85b", "iso8859-1") == "a31mb"


def test_a_link_still_leads_where_it_did():
    written = "“https://e.org/Köln–Bonn” é"
    assert folded(written, "ascii") == '"https://e.org/K%C3%B6ln%E2%80%93Bonn" e'


def test_columns_stay_in_line_while_there_is_a_gap_to_take_from():
    table = ["  Strauß…     1   a", "  Ææææææ   2       b", "  x\u0308\u0308  3"]
    assert folded("\n".join(table), "ascii").split("\n") == [
        "  Strauss...  1   a",
        "  Aeaeaeaeaeae 2   b",
        "  x    3",
    ]
