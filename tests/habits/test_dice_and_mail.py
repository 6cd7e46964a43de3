from types import SimpleNamespace

import pytest

from harness.table import flat
from maple_shade.rules import dice
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.mail import subject_and_text
from maple_shade.syntax.rolls import read_roll


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("dex+brawl/7", ("dex+brawl", 7, "")),
        ("dex + brawl / 10 at Bob", ("dex + brawl", 10, "Bob")),
        ("5d10 t8", ("5d10", 8, "")),
        ("5 TN 8", ("5", 8, "")),
        ("5d10>=8", ("5d10", 8, "")),
        ("5 d10", ("5 d10", None, "")),
        ("dex at Unit T8", ("dex", None, "Unit T8")),
    ],
)
def test_other_games_ways_to_give_a_difficulty(typed, read):
    found = read_roll(typed)
    assert (found.pool, found.difficulty, found.at) == read


def test_other_dice_are_added_up_and_d10s_stay_a_pool(table, monkeypatch):
    ann, bob, cal = table.ann, table.bob, table.cal
    monkeypatch.setattr(dice, "secrets", SimpleNamespace(randbelow=lambda sides: sides - 1))
    ann.type("+roll 1d100")
    assert bob.heard() == "[Dice] Ann, 1d100: 100 -> total 100"
    assert ann.type("+roll 2D6 - d4+3 for luck") == (
        "[Dice] Ann, 2d6 - 1d4 + 3: 6 6, 4 -> total 11, for luck"
    )
    cal.heard()
    ann.type("+roll d% =Bob")
    assert ("1d100 (private)" in bob.heard(), cal.heard()) == (True, "")
    assert "difficulty 8: 10 10 -> 2 successes" in ann.type("+roll 2d10 t8")
    bob.heard()
    for line, cause in {
        "+roll 101d6": "from 1 to 100",
        "+roll 60d6+60d6": "at most 100 dice",
        "+roll 1d1": "from 2 to 1000",
        "+roll 3d6 vs 4": "only added up",
        "+roll dex+1d6": "only added up",
        "+roll/wp 1d20": "no switch but /private",
        "+roll 5/7 vs 8": "given twice",
        "+roll 5/31": "from 1 to 30",
        "+roll dex/wp": "a switch first",
    }.items():
        assert cause in flat(ann.type(line)), line
    assert not bob.heard()


def test_private_dice_carry_no_words_past_an_ignore(table):
    ann, bob = table.ann, table.bob
    bob.type("+ignore Ann")
    assert "for spite" in ann.type("+roll 1d6 for spite =Bob")
    assert not bob.heard()


@pytest.mark.parametrize(
    ("typed", "subject", "text"),
    [
        ("Game on 3/14/Are you free?", "Game on 3/14", "Are you free?"),
        ("12/31/2026 party/Come and/or go", "12/31/2026 party", "Come and/or go"),
        ("2026/12/31/5 of us", "2026/12/31", "5 of us"),
        ("3/14-3/16 away/Back on 3/17", "3/14-3/16 away", "Back on 3/17"),
        ("This//that/Which?", "This/that", "Which?"),
        ("Session 3/5 of us came", "Session 3", "5 of us came"),
        ("Session 3/5 came: https://a.test/b", "Session 3", "5 came: https://a.test/b"),
        ("Room 101/5 of us and/or you", "Room 101", "5 of us and/or you"),
        ("Hi/3/14 suits me", "Hi", "3/14 suits me"),
        ("Meet 3/14/10 pm suits me", "Meet 3/14", "10 pm suits me"),
        ("Hi//me waves", "Hi", "/me waves"),
        ("Game on 3/14", "Game on 3/14", ""),
    ],
)
def test_where_a_subject_ends(typed, subject, text):
    assert subject_and_text(typed) == (subject, text)


def test_a_link_is_no_subject():
    with pytest.raises(Refusal, match="cannot hold a link"):
        subject_and_text("https://a.test/b/Look")


def test_mail_as_other_servers_work_it(table):
    ann, bob = table.ann, table.bob
    assert "Its subject is: On 3/14" in ann.type("@mail Bob=On 3/14/Come.")
    for number in range(2, 6):
        ann.type(f"@mail/quick Bob/A/B {number}=x=y")
    assert bob.type("@mail/read 1").startswith("Letter 1: On 3/14")
    assert bob.type("@mail/read 2").startswith("Letter 2: A/B 2")
    assert "Something is missing" in bob.type("@mail/clear")
    assert "no letter from 6 to 9" in bob.type("@mail/clear 1, 6-9")
    assert "3 letters deleted" in bob.type("@mail/clear 1 3-4")
    assert "2 letters deleted" in bob.type("@mail/clear all")
    assert "Its subject is: On 3" in ann.type("@mail Bob=On 3/14 we meet")
    assert "Type: mail/read <number>" in bob.type("@mail/read Ann=Hi/there")
