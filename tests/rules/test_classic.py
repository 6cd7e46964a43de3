"""Classic dice and thresholds."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.characters import NOW, character, house, quickly, request, rolled
from maple_shade.rules.character import Fate, Wounds
from maple_shade.rules.dice import FairDice, LoadedDice
from maple_shade.rules.effects import RollKind
from maple_shade.rules.planning import plan_roll
from maple_shade.rules.plans import Verdict
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.terms import Term, Topic

throws = st.lists(st.integers(1, 10), min_size=1, max_size=12)
difficulties = st.integers(2, 16)


def result(faces, vs=6, **switches):
    made, _ = rolled(character(), request(len(faces), vs, **switches), faces)
    return made.verdict, made.successes


@pytest.mark.parametrize(
    ("faces", "vs", "expected"),
    [
        ([6, 5], 6, (Verdict.SUCCESS, 1)),
        ([5, 2], 6, (Verdict.FAILURE, 0)),
        ([10, 10], 6, (Verdict.SUCCESS, 2)),
        ([8, 7, 6, 1], 6, (Verdict.SUCCESS, 2)),
        ([7, 1], 6, (Verdict.FAILURE, 0)),
        ([7, 1, 1], 6, (Verdict.FAILURE, 0)),
        ([1, 1, 3], 6, (Verdict.BOTCH, 0)),
        ([7, 1, 1], 8, (Verdict.BOTCH, 0)),
        ([9] * 6, 6, (Verdict.SUCCESS, 6)),
        ([2, 2, 1], 1, (Verdict.SUCCESS, 1)),
        ([1], -3, (Verdict.BOTCH, 0)),
    ],
)
def test_faces_are_counted_against_the_difficulty(faces, vs, expected):
    assert result(faces, vs) == expected


def test_difficulty_never_falls_below_two():
    assert plan_roll(character(), request(3, vs=0), NOW).difficulty.total == 2


@pytest.mark.parametrize("pool", ["0", "brawl", "2 - 5"])
@pytest.mark.parametrize("willpower", [False, True])
def test_an_empty_pool_fails_unrolled_and_costs_nothing(pool, willpower):
    made, after = rolled(character(), request(pool, willpower=willpower), [])
    assert (made.verdict, made.successes, after) == (Verdict.FAILURE, 0, character())


@pytest.mark.parametrize(("faces", "successes"), [([10, 10, 9], 5), ([10, 1], 1), ([10, 1, 1], 0)])
def test_a_specialty_counts_tens_twice(faces, successes):
    assert result(faces, specialty=True)[1] == successes


def test_a_specialty_is_a_claim_that_says_what_the_sheet_has():
    asked = request("dex + firearms", specialty=True)
    expert = character(specialties={"Firearms": ("Rifles",)})
    assert "Rifles" in plan_roll(expert, asked, NOW).claims[0]
    assert "none is on the sheet" in plan_roll(character(), asked, NOW).claims[0]


@pytest.mark.parametrize(
    ("asked", "dice"),
    [
        (request("dex"), 3),
        (request(5), 3),
        (request(5, cofd=True), 3),
        (request("wp"), 5),
        (request("wp + 1"), 6),
        (request("dex + wp"), 8),
        (request("dex", kinds=(RollKind.DAMAGE,)), 5),
        (request("dex", no_wound=True), 5),
    ],
)
def test_wounds_take_dice_except_from_soak_damage_and_willpower(asked, dice):
    wounded = character(Dexterity=5, Willpower=5, wounds=Wounds(lethal=4))
    assert plan_roll(wounded, asked, NOW).dice.total == dice


@pytest.mark.parametrize(
    "state", [{"wounds": Wounds(7)}, {"fate": Fate.DYING}, {"stunned_until": NOW + 60}]
)
def test_those_who_cannot_act_can_still_soak(state):
    with pytest.raises(Refusal, match="cannot act"):
        plan_roll(character(**state), request(3), NOW)
    assert plan_roll(character(**state), request(3, kinds=(RollKind.DAMAGE,)), NOW).dice.total == 3


@pytest.mark.parametrize(("faces", "successes"), [([1, 1, 3], 1), ([7, 1, 1], 1), ([7, 8], 3)])
def test_willpower_adds_a_success_for_one_point(faces, successes):
    made, after = rolled(character(Willpower=5), request(len(faces), willpower=True), faces)
    assert (made.verdict, made.successes) == (Verdict.SUCCESS, successes)
    assert after.points("Willpower") == 4


def test_a_refused_roll_names_every_cause_and_throws_nothing():
    drained = character(spent={"Willpower": 2})
    with pytest.raises(Refusal) as refused:
        rolled(drained, request(3, willpower=True, steadfast=True, lucky=True), [])
    assert refused.value.reasons == (
        "Ann needs 1 point of Willpower, and has 0.",
        "Ann is not Steadfast.",
        "Ann does not have the Lucky Merit.",
    )


@pytest.mark.parametrize("switch", [{"rote": True}, {"again": 9}, {"again": 0}, {"dramatic": True}])
def test_chronicles_switches_are_refused(switch):
    with pytest.raises(Refusal, match="Chronicles"):
        plan_roll(character(), request(3, **switch), NOW)


def test_a_pool_stops_at_a_hundred_dice():
    assert plan_roll(character(), request(100), NOW).dice.total == 100
    with pytest.raises(Refusal, match="at most 100 dice"):
        plan_roll(character(), request("100 + dex"), NOW)


@pytest.mark.parametrize(
    ("faces", "vs", "switches", "expected"),
    [
        ([10, 9, 9, 9, 9, 3], 13, {}, (Verdict.SUCCESS, 1)),
        ([9] * 6, 13, {}, (Verdict.SUCCESS, 2)),
        ([9] * 4, 13, {}, (Verdict.FAILURE, 0)),
        ([9, 8], 10, {}, (Verdict.SUCCESS, 1)),
        ([9, 9, 9], 11, {}, (Verdict.SUCCESS, 1)),
        ([9, 1], 13, {}, (Verdict.FAILURE, 0)),
        ([8, 1], 13, {}, (Verdict.BOTCH, 0)),
        ([9, 9], 11, {"willpower": True}, (Verdict.SUCCESS, 1)),
        ([1, 1], 11, {"willpower": True}, (Verdict.FAILURE, 0)),
        ([10, 10], 12, {"specialty": True}, (Verdict.SUCCESS, 1)),
    ],
)
def test_high_difficulties_roll_at_nine_less_a_threshold(faces, vs, switches, expected):
    assert result(faces, vs, **switches) == expected


@pytest.mark.parametrize(("vs", "threshold"), [(9, 0), (10, 1), (11, 2), (13, 4)])
def test_thresholds_can_start_at_ten(vs, threshold):
    who = character(book=house("threshold_from = 10"))
    assert plan_roll(who, request(3, vs), NOW).threshold == threshold


def test_a_threshold_applies_however_the_difficulty_was_reached():
    asked = request(3)
    raised = asked.difficulty.plus(Term(4, "fog", Topic.SNIPER), Term(2, "cover", Topic.ATTACKS))
    assert plan_roll(character(), replace(asked, difficulty=raised), NOW).threshold == 3


@quickly
@given(throws, difficulties, st.booleans(), st.booleans())
def test_any_throw_is_counted_in_the_rulebooks_order(faces, vs, specialty, willpower):
    hits = sum(face >= min(vs, 9) for face in faces)
    net = max(0, hits + specialty * faces.count(10) - faces.count(1)) + willpower
    verdict, successes = result(faces, vs, specialty=specialty, willpower=willpower)
    assert successes == max(0, net - (vs - 9 if vs > 10 else 0))
    assert (verdict is Verdict.BOTCH) == (not hits and 1 in faces and not willpower)


@quickly
@given(throws, st.integers(2, 10))
def test_no_number_of_ones_cancels_willpower(faces, vs):
    assert result(faces, vs, willpower=True)[1] == result(faces, vs)[1] + 1


@quickly
@given(throws, st.integers(10, 30))
def test_a_threshold_never_makes_a_botch(faces, vs):
    assert (result(faces, vs)[0] is Verdict.BOTCH) == (result(faces, 9)[0] is Verdict.BOTCH)


def test_one_sides_switches_do_not_reach_the_next_roll():
    faces = [10, 1, 1]
    _, attacker = rolled(character(), request(3, willpower=True, specialty=True), faces)
    defense, defender = rolled(character(id=2), request(3), faces)
    assert (defense.successes, defense.plan.claims) == (0, ())
    assert (attacker.points("Willpower"), defender.points("Willpower")) == (1, 2)


def test_fair_dice_show_every_face_and_no_other():
    assert set(FairDice().throw(2000)) == set(range(1, 11))


def test_loaded_dice_turn_fair_and_count_the_fair_ones():
    dice = LoadedDice([3, 4])
    assert dice.throw(5)[:2] == (3, 4)
    assert (dice.loaded, dice.fair_thrown) == (False, 3)
