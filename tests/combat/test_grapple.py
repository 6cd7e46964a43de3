"""Taking hold, clinches, joint locks, breaking free and letting go."""

import pytest

from harness import as_typed
from harness.fights import ANN, BOB, CAL, Ring, person
from maple_shade.rules.refusal import Refusal

TAKES_HOLD = "6 2 2  2 2"


def wrestlers(*others, **bob):
    return Ring(person(Brawl=1, Martial_Arts=2), person(Brawl=2, **bob), *others)


def holding(**bob):
    """Ann has held Bob since the round before."""
    return wrestlers(**bob).round("grapple Bob", "pass", Ann=TAKES_HOLD)


@pytest.mark.parametrize(("resistance", "held"), [("6 2", ANN), ("6 6", None)])
def test_the_maneuvers_successes_join_a_strength_contest_that_must_be_won(resistance, held):
    ring = wrestlers().round("grapple Bob", "pass", Ann="6 2 2  6 2", Bob=resistance)
    assert [plan.title for plan in ring.plans(ANN)] == ["Strength + Brawl", "Strength"]
    assert (ring.pools(ANN), ring.pools(BOB)) == ([(3, 6), (2, 6)], [(2, 6)])
    assert ring[BOB].held_by == held


def test_the_maneuver_can_be_defended_and_only_its_net_successes_carry():
    ring = wrestlers().round("grapple Bob", "dodge", Ann="6 6 2  2 2", Bob="6 2  6 2")
    assert "1 carried" in ring.said
    assert ring[BOB].held_by is None
    ring.round("grapple Bob", "dodge", Ann="6 2 2", Bob="6 2")
    assert "A miss" in ring.said


def test_a_clinch_hurts_only_from_the_second_turn_and_with_strength_alone():
    ring = wrestlers().round("clinch Bob", "pass", Ann="6 6 6  6 6", Bob="2 2")
    assert ring.wounds(BOB) == (0, 0, 0)
    ring.round("clinch", "pass", Ann="6 6", Bob="2 2 2")
    assert ring.wounds(BOB) == (2, 0, 0)


def test_an_extra_clinch_in_the_round_that_it_lands_does_nothing():
    ring = Ring(person(Brawl=1, Celerity=1), person()).declares("clinch Bob", "clinch Ann")
    ring.declare(ANN, "clinch Bob", extra=True).resolve(Ann=TAKES_HOLD, Bob="2 2")
    assert ring.said.count("no damage until next round") == 2


def test_a_hold_only_immobilizes():
    ring = holding().round("hold Bob", "pass", Ann="", Bob="")
    assert (ring[BOB].held_by, ring.wounds(BOB)) == (ANN, (0, 0, 0))


def test_a_joint_lock_deals_strength_lethal_without_its_net_successes():
    ring = holding().round("joint lock Bob", "pass", Ann="6 6 6 6  6 6", Bob="7 2 2")
    assert (ring.plans(ANN)[0].title, ring.wounds(BOB)) == ("Dexterity + Martial Arts", (0, 2, 0))


def test_a_joint_lock_needs_a_held_target():
    with pytest.raises(Refusal, match="Bob is not held"):
        wrestlers().declare(ANN, "joint lock Bob")
    assert "Bob is not held" in wrestlers().round("grapple Bob; joint lock Bob", "pass").said


@pytest.mark.parametrize("typed", ["attack Ann", "dodge", "flee", "move away", "other yell"])
def test_the_held_can_only_break_free_or_clinch_back(typed):
    with pytest.raises(Refusal, match="only break free or clinch Ann"):
        holding().declare(BOB, typed)


def test_the_held_can_clinch_back():
    assert holding().round("hold", "clinch Ann", Bob="6 2").wounds(ANN) == (1, 0, 0)


def test_being_grabbed_costs_the_declared_action_and_defense():
    ring = Ring(person(Brawl=1), person(), person()).declares(
        "grapple Cal", "attack Cal/wp", "dodge Bob; attack Ann"
    )
    ring.resolve(Ann=TAKES_HOLD, Cal="2 2")
    assert "Cal loses an action (attack Ann). Cal is held by Ann" in ring.said


@pytest.mark.parametrize(("grip", "held"), [("6 2", None), ("6 6", ANN)])
def test_breaking_free_adds_brawl_to_strength_and_must_beat_the_grappler(grip, held):
    ring = holding().round("hold", "break free", Ann=grip, Bob="6 2 2 2  6 2")
    assert (ring.pools(BOB), ring.pools(ANN)) == ([(4, 6), (2, 6)], [(2, 6)])
    assert ring[BOB].held_by == held


def test_breaking_free_is_no_defense_and_waits_for_its_slot_where_nothing_carries():
    ring = wrestlers().declares("grapple Bob", "break free").next(Ann="6 6 6  2 2", Bob="2 2")
    assert ring[BOB].held_by == ANN
    assert ring.next(Ann="2 2", Bob="6 2 2 2  2 2")[BOB].held_by is None


def test_breaking_free_too_soon_is_wasted():
    assert "Ann is not held" in wrestlers().round("break free", "pass", Ann="").said


def test_breaking_free_as_an_extra_action_comes_after_the_ordinary_ones():
    ring = wrestlers(person(), Celerity=1).declares("grapple Bob", "pass", "other watch")
    ring.declare(BOB, "break free", extra=True).resolve(Ann=TAKES_HOLD + " 2 2")
    assert ring.said.index("Cal acts") < ring.said.index("Bob struggles")


def test_cancelling_an_unspent_action_needs_no_roll():
    ring = wrestlers().declares("grapple Bob", "attack Ann").next(Ann=TAKES_HOLD)
    assert "Bob is held, and can first +abort break free" in ring.said
    ring.do(as_typed.abort, BOB, "break free", Bob="").next(Bob="6 2 2 2  2 2")
    assert ring[BOB].held_by is None


def grabbed_after_acting(first="other shout"):
    ring = Ring(person(), person(Brawl=1), person()).declares(first, "grapple Ann", "pass")
    return ring.next().next(Bob=TAKES_HOLD)


def test_with_no_action_left_willpower_buys_one_attempt_at_the_next_place():
    ring = grabbed_after_acting().do(as_typed.abort, ANN, "break free", Ann="6 2 2 2")
    with pytest.raises(Refusal, match="will already try"):
        ring.do(as_typed.abort, ANN, "break free")
    assert "struggles" not in ring.next().said
    assert ring.round("pass", "hold", "pass").said.count("Ann struggles") == 1
    assert "struggles" not in ring.round("pass", "hold", "pass").said


def test_a_failed_willpower_roll_buys_nothing_and_is_not_repeated():
    ring = grabbed_after_acting().do(as_typed.abort, ANN, "break free", Ann="2 2 2 2")
    with pytest.raises(Refusal, match="has had this round's roll"):
        ring.do(as_typed.abort, ANN, "break free")
    assert not ring[ANN].owed_escape


def test_an_unused_defense_can_be_cancelled_after_its_slot():
    ring = grabbed_after_acting("dodge Cal").do(as_typed.abort, ANN, "break free", Ann="")
    assert ring[ANN].owed_escape


def test_letting_go_costs_no_action_and_happens_in_order():
    ring = holding().declares("let go; attack Bob", "pass")
    assert ring[BOB].held_by == ANN
    assert (ring.next().pools(ANN), ring[BOB].held_by) == ([(4, 6)], None)


def test_a_holder_must_let_go_to_leave_or_take_another():
    ring = wrestlers(person()).round("grapple Bob", "pass", "pass", Ann=TAKES_HOLD)
    for typed in ("flee", "move away", "grapple Cal"):
        with pytest.raises(Refusal, match="must let go of Bob"):
            ring.declare(ANN, typed)
    with pytest.raises(Refusal, match="already held by Ann"):
        ring.declare(CAL, "grapple Bob")


def test_a_stunned_holder_loses_the_grip():
    ring = holding(Strength=3).round("hold", "clinch", Bob="6 6 6")
    assert (ring[ANN].holding, ring[BOB].held_by) == (None, None)


def test_one_who_is_already_breaking_free_is_not_told_to():
    ring = wrestlers().declares("grapple Bob", "break free").next(Ann=TAKES_HOLD)
    assert "Next is Bob" in ring.said
    assert "+abort break free" not in ring.said
