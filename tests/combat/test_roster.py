"""Starting, joining, moving, leaving and ending, and those who declare nothing."""

from dataclasses import replace

import pytest

from harness.characters import NOW, suffering
from harness.fights import ANN, BOB, CAL, DEE, Ring, person
from maple_shade.rules import combat, turns
from maple_shade.rules.character import RunningPower, Wounds
from maple_shade.rules.combat import Context, Fighter
from maple_shade.rules.durations import MINUTE
from maple_shade.rules.refusal import Refusal


def with_cal_outside(ring):
    ring.who[CAL] = replace(person(), id=CAL, name="Cal")
    return ring


def test_powers_leave_the_clock_lose_a_turn_a_round_and_go_back():
    ann = turns.start(person(), RunningPower("Shroud", 5, None), NOW - 25 * MINUTE)
    ring = Ring(turns.start(ann, RunningPower("Flicker", 1, None), NOW), person())
    assert [power.turns for power in ring.who[ANN].powers] == [3, 1]
    assert "Ann's Flicker runs out" in ring.round("pass", "pass").said
    ring.do(combat.end)
    assert ring.who[ANN].powers == (RunningPower("Shroud", 2, NOW + 20 * MINUTE),)
    assert (ring.fight.over, ring.who[ANN].fighting) == (True, False)


def test_nobody_is_in_two_fights_and_a_fight_has_at_most_a_hundred():
    with pytest.raises(Refusal, match="Bob is already in a fight"):
        Ring(person(), person(fighting=True))
    crowd = {key: replace(person(), id=key) for key in range(101)}
    with pytest.raises(Refusal, match="at most 100"):
        combat.start(Context(crowd, NOW), [Fighter(key) for key in crowd])


def test_a_latecomer_rolls_initiative_and_declares_with_the_rest():
    ring = with_cal_outside(Ring(person(), person())).do(combat.join, [Fighter(CAL)], Cal="9")
    assert (ring.fight.ids, CAL in ring.awaited) == ([CAL, ANN, BOB], True)


def test_one_who_joins_a_round_under_way_acts_from_the_next():
    ring = with_cal_outside(Ring(person(), person())).declares("pass", "pass").next()
    assert ring.do(combat.join, [Fighter(CAL)], Cal="9").awaited == []
    assert CAL in ring.next().awaited


def test_fleeing_takes_effect_at_its_slot():
    ring = Ring(person(), person(), person()).round("attack Bob", "flee", "attack Bob")
    assert "Ann attacks Bob" in ring.said
    assert "Cal loses an action (attack Bob). Bob has left the fight" in ring.said
    assert (ring.fight.ids, ring.who[BOB].fighting) == ([ANN, CAL], False)


def test_nobody_under_attack_simply_leaves():
    ring = Ring(person(), person()).declare(ANN, "attack Bob")
    with pytest.raises(Refusal, match=r"\+declare flee"):
        ring.do(combat.leave, BOB)
    assert ring.do(combat.leave, BOB, force=True).fight.ids == [ANN]
    assert "The fight is over" in ring.do(combat.leave, ANN).said


def test_a_deleted_fighter_drops_out_with_their_grip():
    ring = Ring(person(Brawl=1), person(), person())
    ring.round("grapple Bob", "pass", "pass", Ann="6 2 2  2 2").declares(None, "pass", "attack Ann")
    del ring.who[ANN]
    assert (ring.resolve().fight.ids, ring[BOB].held_by) == ([BOB, CAL], None)


def test_winners_shake_off_demoralized_and_bystanders_do_not():
    ring = Ring(*[suffering(person(), "Demoralized")] * 3).round("attack Bob", "pass", "pass")
    ring.change(BOB, wounds=Wounds(7)).do(combat.end)
    assert [who.has("Demoralized") for who in ring.who.values()] == [False, True, True]
    assert ring.who[ANN].beats == 1


def test_a_fight_broken_off_has_no_winner_unless_one_is_named():
    ring = Ring(suffering(person(), "Demoralized"), person()).round("attack Bob", "pass")
    fought = ring.fight
    assert ring.do(combat.end).who[ANN].has("Demoralized")
    ring.fight = fought
    assert not ring.do(combat.end, [ANN]).who[ANN].has("Demoralized")


def test_a_run_covers_twenty_yards_and_three_a_dot_of_dexterity():
    ring = Ring(person(Brawl=4), person()).do(combat.set_range, ANN, BOB, 50)
    with pytest.raises(Refusal, match="out of reach"):
        ring.declare(ANN, "move to Bob; attack Bob")
    assert "24 yards apart" in ring.round("move toward Bob", "pass").said
    assert ring.round("move to Bob; attack Bob", "pass").pools(ANN) == [(3, 6)]


def test_moving_away_puts_slower_attackers_out_of_reach():
    ring = Ring(person(), person(), person()).round("move away 10 yards", "attack Ann", "pass")
    assert "Ann is 10 yards away, out of reach" in ring.said
    assert "Ann is 10 yards off" in ring.tracker(CAL)


def test_a_move_can_change_cover_and_facing():
    ring = Ring(person(), person()).round("move behind Bob", "move to cover")
    assert (ring[ANN].behind, ring[BOB].cover) == ((BOB,), "behind cover")
    assert ring.round("move to the door", "move to face Ann")[ANN].behind == ()


def test_a_skipped_player_defends_and_counts_as_having_declared():
    ring = Ring(person(), person()).declare(ANN, "attack Bob/wp").do(combat.skip, BOB)
    skipped = ring.fight
    assert "Bob dodges" in ring.resolve().said
    ring.fight = skipped
    with pytest.raises(Refusal, match="Bob can no longer change"):
        ring.declare(BOB, "flee")
    with pytest.raises(Refusal, match="Nobody is waiting for Bob"):
        ring.do(combat.skip, BOB)


def test_an_npc_is_not_awaited_and_fights_back_but_starts_nothing():
    ring = Ring(person(), person("club"), person(), npcs=(BOB, CAL))
    assert ring.awaited == [ANN]
    ring.round("attack Bob")
    assert "Bob attacks Ann with the club" in ring.said
    assert "Cal by default will: desperate" in ring.said
    assert "Bob attacks Ann" in ring.round("pass").said


def test_an_npc_whose_foe_falls_turns_on_another_player_in_the_fighting():
    ring = Ring(person(), person(), person(), person(), npcs=(CAL, DEE))
    ring.round("pass", "pass", "attack Ann", "attack Bob").change(ANN, wounds=Wounds(7))
    assert "Cal attacks Bob" in ring.round(None, "pass").said


def test_an_npc_closes_in_struggles_clinches_and_flees_as_fits():
    ring = Ring(person("rifle", Brawl=1), person(), npcs=(BOB,))
    assert "Bob moves toward Ann" in ring.do(combat.set_range, ANN, BOB, 9).round("shoot Bob").said
    ring.round("grapple Bob", Ann="6 2 2  2 2")
    assert "Bob breaks free" in ring.round("hold", Bob="6 6  6 6").said
    ring.round("pass", "grapple Ann", Bob="6 6  6 6")
    assert "Bob crushes Ann" in ring.round("pass").said
    ring.round("pass", "let go").change(BOB, wounds=Wounds(6))
    assert "Bob flees" in ring.round("pass").said
