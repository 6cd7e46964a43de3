"""Conditions, and the Beats that they earn."""

import pytest

from harness.characters import NOW, character, house, request, rolled, suffering
from maple_shade.rules import conditions, upkeep
from maple_shade.rules.character import HeldCondition
from maple_shade.rules.durations import DAY, WEEK
from maple_shade.rules.effects import RollKind
from maple_shade.rules.planning import plan_roll
from maple_shade.rules.plans import Verdict
from maple_shade.rules.refusal import Refusal

BOB = 2
COWED = HeldCondition("Cowed", BOB, "Bob")
FRUSTRATED = HeldCondition("Frustrated", BOB, "Bob", "Exorcism")


def dice(held, pool, **given):
    who = character(Strength=5, Charisma=5, Wits=5, Resolve=4, Composure=1)
    return plan_roll(suffering(who, *held), request(pool, **given), NOW).dice.total


@pytest.mark.parametrize("cofd", [False, True])
def test_steadfast_makes_a_failure_one_success(cofd):
    asked = request(2, cofd=cofd, steadfast=True)
    made, after = rolled(suffering(character(), "Steadfast"), asked, [2, 3])
    assert (made.successes, made.resolved) == (1, ("Steadfast",))
    assert (after.conditions, after.beats) == ((), 1)


def test_a_roll_names_what_it_resolved_both_with_and_without_its_source():
    who = suffering(character(), HeldCondition("Steadfast", source="a vow"))
    made, _ = rolled(who, request(2, steadfast=True), [2, 3])
    assert (made.resolved, made.resolved_names) == (("Steadfast (a vow)",), ("Steadfast",))


@pytest.mark.parametrize(
    ("face", "chosen", "verdict"),
    [(8, True, Verdict.SUCCESS), (1, True, Verdict.BOTCH), (2, False, Verdict.FAILURE)],
)
def test_steadfast_stays_when_it_rescues_nothing(face, chosen, verdict):
    who = suffering(character(), "Steadfast")
    made, after = rolled(who, request(1, steadfast=chosen), [face])
    assert (made.verdict, after) == (verdict, who)


@pytest.mark.parametrize(("faces", "successes"), [([8], 1), ([10, 9], 2), ([1], 0)])
def test_steadfast_makes_a_chance_die_ordinary_and_no_more(faces, successes):
    asked = request(0, cofd=True, steadfast=True)
    made, after = rolled(suffering(character(), "Steadfast"), asked, faces)
    assert (made.successes, after.conditions, after.beats) == (successes, (), 1)
    assert made.verdict is not Verdict.DRAMATIC_FAILURE


@pytest.mark.parametrize("cofd", [False, True])
def test_the_shaken_may_fail_without_throwing(cofd):
    made, after = rolled(suffering(character(), "Shaken"), request(5, cofd=cofd, shaken=True), [])
    assert (made.verdict, after.conditions, after.beats) == (Verdict.FAILURE, (), 1)


def test_choosing_to_fail_cannot_be_rescued():
    with pytest.raises(Refusal, match="cannot go with"):
        dice(["Shaken", "Steadfast"], 5, shaken=True, steadfast=True)


@pytest.mark.parametrize(
    ("pool", "given", "expected"),
    [
        ("str", {"target_id": BOB}, 3),
        ("cha", {"target_id": BOB, "cofd": True}, 3),
        ("wits", {"target_id": BOB}, 5),
        ("str", {"target_id": 9}, 5),
        ("str", {}, 5),
        ("str", {"target_id": BOB, "willpower": True}, 5),
        ("str", {"target_id": BOB, "willpower_paid": True}, 5),
    ],
)
def test_cowed_hinders_physical_and_social_rolls_against_its_source(pool, given, expected):
    assert dice([COWED], pool, **given) == expected


@pytest.mark.parametrize(("target", "face", "ends"), [(BOB, 8, 1), (BOB, 2, 0), (9, 8, 0)])
def test_cowed_ends_on_intimidating_its_source(target, face, ends):
    who = suffering(character(Intimidation=1), COWED)
    _, after = rolled(who, request("intimidation", target_id=target), [face])
    assert (after.has("Cowed"), after.beats) == (not ends, ends)


@pytest.mark.parametrize(
    ("event", "other", "ended"),
    [("injuring", BOB, ["Cowed"]), ("injuring", 9, []), ("winning", None, ["Demoralized"])],
)
def test_events_end_only_their_own_conditions(event, other, ended):
    who = suffering(character(), COWED, "Demoralized", HeldCondition("Hunted", BOB, "Bob"))
    assert [held.name for held in conditions.ended_by(who, event, other)] == ended


@pytest.mark.parametrize(
    ("pool", "given", "expected"),
    [
        ("resolve", {}, 4),
        ("resolve", {"kinds": (RollKind.RESISTING,)}, 2),
        ("resolve + composure", {"kinds": (RollKind.RESISTING,)}, 2),
        ("str", {"cofd": True, "willpower": True}, 8),
        ("str", {"cofd": True, "willpower": True, "kinds": (RollKind.ATTACK,)}, 6),
    ],
)
def test_demoralized_weakens_resisting_and_willpower(pool, given, expected):
    assert dice(["Demoralized"], pool, **given) == expected


def test_demoralized_willpower_buys_a_classic_attack_a_die_and_no_success():
    who = suffering(character(), "Demoralized")
    made, after = rolled(who, request(1, willpower=True, kinds=(RollKind.ATTACK,)), [2, 2])
    assert (made.verdict, after.points("Willpower")) == (Verdict.FAILURE, 1)
    assert who.book.conditions["Demoralized"].initiative == -4


@pytest.mark.parametrize(
    ("tactic", "expected"),
    [
        (conditions.TacticAim("Exorcism", "Bob", BOB), 1),
        (conditions.TacticAim("Exorcism", "Robert", BOB), 1),
        (conditions.TacticAim("Exorcism", "Bob", 77), 5),
        (conditions.TacticAim("Warding", "Bob", BOB), 5),
        (None, 5),
    ],
)
def test_frustrated_stacks_on_one_tactic_and_target(tactic, expected):
    assert dice([FRUSTRATED, FRUSTRATED], 5, tactic=tactic) == expected


def test_a_stack_earns_one_beat():
    who = suffering(character(), FRUSTRATED, FRUSTRATED)
    after = conditions.resolve(who, who.conditions, 0)
    assert (after.conditions, after.beats) == ((), 1)


def test_disquieted_costs_the_next_roll_of_resolve_or_composure():
    who = suffering(character(Resolve=3), "Disquieted")
    assert rolled(who, request("wits"), [8])[1] == who
    _, after = rolled(who, request("resolve"), [8])
    assert (after.conditions, after.beats) == ((), 1)


@pytest.mark.parametrize("held", ["Demoralized", FRUSTRATED])
def test_running_out_after_a_week_earns_nothing(held):
    who = suffering(character(), held)
    assert upkeep.passed(who, NOW + WEEK - 1) == who
    assert upkeep.passed(who, NOW + WEEK) == character()


@pytest.mark.parametrize(
    "again", [HeldCondition("Demoralized"), HeldCondition("Demoralized", BOB, "Bob")]
)
def test_gaining_one_again_only_renews_it(again):
    who = conditions.gain(suffering(character(), "Demoralized"), again, NOW + DAY)
    assert [held.until for held in who.conditions] == [NOW + DAY + WEEK]


def test_cowed_is_held_once_for_each_source_whatever_its_name():
    who = suffering(
        character(), COWED, HeldCondition("Cowed", BOB, "Robert"), HeldCondition("Cowed", 9, "Cal")
    )
    assert [held.source for held in who.conditions] == ["Robert", "Cal"]


def test_the_fifth_beat_becomes_experience():
    who = suffering(character(beats=4), "Shaken", "Steadfast")
    after = conditions.resolve(who, who.conditions, 0)
    assert (after.experience, after.beats) == (1, 1)


def test_a_condition_that_staff_add_acts_by_itself():
    book = house('conditions.Dizzy = {effect="", ends="", dice=-1, domains=["mental"]}')
    who = suffering(character(book=book, Wits=3, Strength=3), "Dizzy")
    assert [plan_roll(who, request(pool), NOW).dice.total for pool in ("wits", "str")] == [2, 3]
