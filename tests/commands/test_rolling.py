import re

import pytest

from harness.table import flat


def faces_of(line):
    return re.search(r": ([^:]*) -> ", line)[1]


def test_a_roll_is_one_line_that_the_room_sees(table):
    ann, bob = table.ann, table.bob
    ann.type("+stat dex=4, firearms=2")
    table.load("Ann", 10, 9, 9, 9, 9, 3)
    line = (
        "[Roll #1] Ann, Dexterity + Firearms, difficulty 13 (9, threshold 4) (loaded): "
        "10 9 9 9 9 3 -> 1 success"
    )
    assert ann.type("+roll dex+firearms vs 13") == line
    assert bob.heard() == line
    table.thrown("Ann")


@pytest.mark.parametrize(
    ("line", "faces", "verdict"),
    [
        ("+roll 3", (7, 1, 1), "Failure"),
        ("+roll 3", (1, 1, 3), "Botch"),
        ("+roll/wp 3", (1, 1, 3), "1 success"),
        ("+roll/spec 2", (10, 6), "3 successes"),
        ("+roll 2 vs 10", (9, 9), "2 successes"),
        ("+roll 1 - 1", (), "Failure"),
        ("+roll/9 2", (9, 7, 8), "2 successes"),
        ("+roll/8-again 1", (8, 2), "1 success"),
        ("+roll/0 1", (10,), "1 success"),
        ("+roll/rote 2", (2, 8, 10, 9), "3 successes"),
        ("+roll/cofd/wp 2", (8, 8, 8, 8, 8), "Exceptional success (5 successes)"),
        ("+roll/dramatic 1", (7,), "Dramatic failure"),
        ("+chance", (8,), "Failure"),
        ("+chance", (10,), "1 success"),
        ("+chance", (1,), "Dramatic failure"),
    ],
)
def test_verdicts(table, line, faces, verdict):
    table.load("Ann", *faces)
    assert table.ann.type(line).endswith(f" -> {verdict}")
    table.thrown("Ann")


def test_every_spelling_is_the_same_roll(table):
    table.ann.type("+stat str=2, dex=3")
    for line in (
        "+roll str+dex-1 vs 8",
        "+ROLL STRENGTH + Dext - 1 DIFF 8",
        "roll str+dex-1@8",
        "+roll str + dex - 1 = 8",
        "+roll / classic str+dex-1 vs. 8",
        "+roll str\u00a0+\u00a0dex \u2212 1 difficulty 8",
    ):
        shown = table.ann.type(line)
        assert "Ann, Strength + Dexterity - 1, difficulty 8:" in shown, line
        assert len(faces_of(shown).split()) == 4, line


def test_the_setting_picks_the_system_of_a_bare_roll(table):
    table.house('default_system = "chronicles"')
    assert "Chronicles" in table.ann.type("+roll 3")
    assert "difficulty 7" in table.ann.type("+roll 3 vs 7")
    assert "difficulty 6" in table.ann.type("+roll/classic 3")


def test_a_chance_die_is_called_one(table):
    table.load("Ann", 4)
    shown = table.ann.type("+chance")
    assert shown == "[Roll #1] Ann, Chronicles, chance die (loaded): 4 -> Failure"
    assert table.ann.type("+why").startswith("Roll #1: Ann, a chance die\n")


def test_a_private_roll_reaches_only_those_named(table):
    ann, bob, cal, st = table.ann, table.bob, table.cal, table.st
    assert "(private)" in ann.type("+roll 3 vs 7=Bob")
    assert "[Roll #1]" in bob.heard()
    assert cal.heard() == ""
    assert cal.type("+why 1") == cal.type("+why 9").replace("9", "1")
    assert cal.type("+rolls Ann") == "There are no rolls to show."
    assert "Faces" in bob.type("+why 1")
    assert "[Roll #1]" in st.type("+rolls")
    ann.type("+roll/private 3")
    assert bob.heard() == ""


def test_a_switch_does_not_reach_the_other_side_of_a_contest(table):
    table.load("Ann", 2)
    table.load("Bob", 2)
    shown = table.ann.type("+roll/wp str against Bob:str")
    assert shown.endswith("[Contest] Ann wins by 1, 1 to 0.")
    assert table.ann.character.points("Willpower") == 1
    assert table.bob.sheet.spent == {}
    table.thrown("Ann", "Bob")


def test_what_is_claimed_for_the_other_side_goes_on_record(table):
    st, _ = table.st, table.bob
    table.ann.type("+roll 1 against Bob/spec:1")
    assert "[Claim] Ann: Bob: a specialty applies" in st.heard()


def test_an_extended_roll_stops_at_its_target_its_limit_or_a_botch(table):
    for faces, line, ending in (
        ((6, 6, 2, 6), "2 to 3", "gets there: 3 of 3 successes in 2 rolls"),
        ((6, 6), "1 to 3 in 2", "falls short: 2 of 3 successes in 2 rolls"),
        ((6, 1), "1 to 3", "is stopped by a botch: 1 of 3 successes in 2 rolls"),
    ):
        table.load("Ann", *faces)
        assert ending in table.ann.type(f"+roll/extended {line}")
        table.thrown("Ann")


def test_why_gives_each_term_its_rule_and_hides_ratings_from_onlookers(table):
    table.ann.type("+stat per=3, alertness=2")
    table.ann.type("+hurt 2b")
    table.load("Ann", 10, 9, 9, 9)
    table.ann.type("+roll per + alertness vs 12")
    own = flat(table.ann.type("+why"))
    assert "3 Perception, +2 Alertness (traits), -1 Hurt (health) = 4" in own
    assert "rolled at 9, threshold 3 (threshold)" in own
    assert "Result 1 success" in own
    assert "Dice Perception, Alertness (traits)" in flat(table.bob.type("+why #1"))
    assert "3 Perception" in table.st.type("+why 1")


def test_why_does_not_repeat_a_bare_number(table):
    table.ann.type("+roll 5")
    assert "Dice 5 as typed (dice) Difficulty 6 standard (dice)" in flat(table.ann.type("+why"))


def test_odds_roll_nothing_and_are_shown_to_the_asker_alone(table):
    ann, bob = table.ann, table.bob
    before = table.snapshot()
    # One die at difficulty 6: five faces succeed, four fail and one botches.
    assert "Any success 50.0% Failure 40.0% Botch 10.0%" in flat(ann.type("+odds 1"))
    assert "With Willpower Any success 100.0%" in flat(ann.type("+odds/wp 1"))
    assert "Dramatic failure 10.0%" in flat(ann.type("+odds/cofd 0"))
    assert "Any success over 99.9%" in flat(ann.type("+odds 100"))
    assert (table.snapshot(), bob.heard()) == (before, "")


def test_a_rule_shows_this_games_settings_by_every_name(table):
    table.house("threshold_from = 10")
    page = table.ann.type("+rule thresh")
    assert "starts them at 10" in flat(page)
    assert "Ruling." in page
    for asking in ("help", "+help", "/help"):
        assert table.ann.type(f"{asking} threshold") == page


def test_lucky_rerolls_a_failure_once(table):
    ann, bob = table.ann, table.bob
    ann.type("+stat lucky=1")
    table.load("Ann", 1, 2)
    ann.type("+roll 1")
    assert "rerolling #1" in ann.type("+lucky")
    assert "rerolling #1" in bob.heard()
    assert "once" in ann.type("+lucky")
    table.thrown("Ann")


def test_lucky_has_three_uses_in_a_calendar_month(table):
    ann = table.ann
    ann.type("+stat lucky=1")
    table.st.type("+time/advance 27 days")
    table.load("Ann", 2, 8, 2, 8, 2, 8, 2, 8)
    for _ in range(3):
        assert ann.type("+roll/lucky 1").endswith("1 success")
    ann.type("+roll 1")
    assert re.search(r"\(\w+ 1 \w+ \d{4}, 00:00\)", ann.type("+lucky"))
    table.st.type("+time/advance 4 days")
    assert ann.type("+lucky").endswith("1 success")


def test_self_confident_keeps_three_points_in_an_hour(table):
    ann = table.ann
    ann.type("+stat self-confident=1, willpower=5")
    table.load("Ann", *[8] * 5)
    for _ in range(3):
        assert "keeps the Willpower point" in ann.type("+roll/wp 1")
    assert "The next use comes in 1 hour" in flat(ann.type("+roll/wp 1"))
    assert ann.character.points("Willpower") == 4
    table.st.type("+time/advance 1h")
    assert "keeps the Willpower point" in ann.type("+roll/wp 1")


def test_cowed_costs_dice_only_against_its_source(table):
    ann, _, _ = table.ann, table.bob, table.cal
    ann.type("+stat str=4")
    table.st.type("+condition/add Ann=Cowed/Bob")
    assert len(faces_of(ann.type("+roll str at Bob")).split()) == 2
    assert len(faces_of(ann.type("+roll str at Cal")).split()) == 4


def test_steadfast_turns_a_failure_and_earns_a_beat(table):
    table.load("Ann", 2)
    table.st.type("+condition/add Ann=Steadfast")
    assert "-> 1 success" in table.ann.type("+roll/steadfast/cofd 1")
    assert (table.ann.character.conditions, table.ann.character.beats) == ((), 1)


def test_a_screen_reader_gets_sentences_and_no_arrows_or_columns(table):
    ann, bob = table.ann, table.bob
    ann.type("option screenreader=on")
    table.load("Ann", 7)
    assert ann.type("+roll 1").endswith(": 7. Result: 1 success")
    assert bob.heard().endswith(": 7 -> 1 success")
    assert "Successes 1: Exactly 50.0%; At least 50.0%." in ann.type("+odds 1")
    assert "Hurt: Penalty -1." in ann.type("+health")
    for line in ("+why", "+shop", "+health", "+money", "help"):
        assert "  " not in ann.type(line), line


@pytest.mark.parametrize("trait", ["Obfuscate", "Resources", "Blood", "Supernatural Potency"])
@pytest.mark.parametrize("sign", "+-")
def test_a_contest_does_not_show_what_the_other_side_is(table, trait, sign):
    ann, line = table.ann, f"+roll 1 against Bob:dex {sign} {trait}"
    table.bob.type("+stat creature=vampire, obfuscate=3, resources=4")
    assert f"Only a storyteller can roll Bob's {trait}." in flat(ann.type(line))
    assert "[Contest]" in table.st.type(line)
    assert "[Contest]" in table.bob.type(f"+roll {trait} against Ann:willpower + resolve")


def test_an_extended_roll_with_no_dice_fails_once(table):
    assert "0 of 3 successes in 1 roll." in flat(table.ann.type("+roll/extended brawl to 3"))


def test_traits_with_no_plus_between_them_are_shown_the_right_form(table):
    assert "Dexterity + Brawl" in table.ann.type("+roll dex brawl")
    assert "Did you mean Dexterity?" in table.ann.type("+roll dexterty")


def test_whole_names_need_no_commas_between_them(table):
    ann, bob, cal = table.ann, table.bob, table.cal
    assert "No character" in ann.type("+roll 3=Bo Ca")
    line = ann.type("+roll 3=Bob Cal")
    assert "private" in line
    assert bob.heard() == cal.heard() == line
