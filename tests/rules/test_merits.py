"""Lucky and Self-Confident."""

from datetime import UTC, datetime

import pytest

from harness.characters import NOW, character, house, request, rolled, suffering
from maple_shade.rules import rolls
from maple_shade.rules.dice import LoadedDice
from maple_shade.rules.durations import HOUR, MINUTE
from maple_shade.rules.effects import RollKind
from maple_shade.rules.limits import LUCKY, SELF_CONFIDENT
from maple_shade.rules.plans import Verdict
from maple_shade.rules.refusal import Refusal

FEBRUARY = int(datetime(2025, 2, 1, tzinfo=UTC).timestamp())


@pytest.mark.parametrize(("first", "verdict"), [(2, Verdict.FAILURE), (1, Verdict.BOTCH)])
def test_lucky_rerolls_a_failure_or_a_botch(first, verdict):
    made, after = rolled(character(Lucky=3), request(1, lucky=True), [first, 8])
    assert (made.before_luck.verdict, made.successes, LUCKY.left(after, NOW)) == (verdict, 1, 2)


@pytest.mark.parametrize(("pool", "faces"), [(1, [8]), (0, [])])
def test_lucky_is_not_used_up_with_nothing_to_reroll(pool, faces):
    _, after = rolled(character(Lucky=3), request(pool, lucky=True), faces)
    assert LUCKY.left(after, NOW) == 3


def test_lucky_afterwards_keeps_the_difficulty_and_the_willpower_already_spent():
    failed, who = rolled(character(Lucky=3), request(2, vs=11, willpower=True), [2, 2])
    made, who = rolls.reroll(who, failed, LoadedDice([9, 9]), NOW)
    assert (made.successes, made.spent_willpower, who.points("Willpower")) == (1, True, 1)


@pytest.mark.parametrize(
    ("asked", "faces", "cause"),
    [
        (request(1), [8], "succeeded"),
        (request(1, cofd=True), [2], "Chronicles"),
        (request(1, lucky=True), [2, 2], "once per roll"),
        (request(0), [], "no dice"),
    ],
)
def test_lucky_refuses_other_rolls(asked, faces, cause):
    made, who = rolled(character(Lucky=3), asked, faces)
    with pytest.raises(Refusal, match=cause):
        rolls.reroll(who, made, LoadedDice([]), NOW)


def test_lucky_works_three_times_in_a_calendar_month():
    who = character(Lucky=3)
    for _ in range(3):
        _, who = rolled(who, request(1, lucky=True), [2, 2], FEBRUARY - HOUR)
    with pytest.raises(Refusal, match=r"next use comes in 1 minute \(Sat 1 Feb 2025, 00:00\)"):
        rolled(who, request(1, lucky=True), [], FEBRUARY - MINUTE)
    assert LUCKY.left(who, FEBRUARY) == 3


@pytest.mark.parametrize(
    ("given", "faces", "kept"),
    [
        ({"vs": 6}, [6, 2], True),
        ({"vs": 5}, [6, 2], False),
        ({"vs": 6}, [5, 2], False),
        ({"vs": 6}, [6, 1], False),
        ({"vs": 11}, [9, 9], False),
        ({"vs": 11}, [9, 9, 9], True),
    ],
)
def test_self_confident_keeps_a_point_that_was_not_needed(given, faces, kept):
    asked = request(len(faces), willpower=True, **given)
    made, after = rolled(character(Self_Confident=5), asked, faces)
    assert (made.kept_willpower, after.points("Willpower")) == (kept, 1 + kept)
    assert SELF_CONFIDENT.left(after, NOW) == 3 - kept


def test_self_confident_does_nothing_for_a_chronicles_roll():
    _, after = rolled(character(Self_Confident=5), request(1, cofd=True, willpower=True), [8] * 4)
    assert after.points("Willpower") == 1


def test_self_confident_counts_the_last_sixty_minutes():
    who, kept = character(Self_Confident=5, Willpower=9), []
    for minute in (0, 20, 40, 59, 60, 61, 80):
        made, who = rolled(who, request(1, willpower=True), [8], NOW + minute * MINUTE)
        kept.append(made.kept_willpower)
    assert kept == [True, True, True, False, True, False, True]


def test_self_confident_gives_the_point_back_after_a_lucky_reroll():
    who = character(Lucky=3, Self_Confident=5)
    failed, who = rolled(who, request(3, vs=11, willpower=True), [2, 2, 2])
    made, who = rolls.reroll(who, failed, LoadedDice([9, 9, 9]), NOW)
    assert (made.kept_willpower, made.spent_willpower, who.points("Willpower")) == (True, False, 2)


@pytest.mark.parametrize(
    ("faces", "kept"),
    [([8], True), ([8, 2], True), ([2, 8], False), ([8, 2, 2], True), ([2, 8, 2], False)],
)
def test_self_confident_ignores_the_dice_that_willpower_bought(faces, kept):
    book = house(f"conditions.Demoralized.attack_willpower_dice = {len(faces) - 1}")
    who = suffering(character(book=book, Self_Confident=5), "Demoralized")
    made, _ = rolled(who, request(1, willpower=True, kinds=(RollKind.ATTACK,)), faces)
    assert made.kept_willpower == kept
