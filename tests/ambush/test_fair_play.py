"""No order of commands buys an ambush what its rules do not give."""

import pytest
from ambush.stakeout import hits

from harness.table import flat


@pytest.fixture
def warned(street):
    """Bob, with a pistol, has two free turns against a narrated threat."""
    street.staff("+stat Bob/danger sense=2", "+gear/give Bob=heavy pistol")
    street.load(Bob=hits(5, 5))
    street.staff("+dangersense Bob=close")
    return street


def test_a_close_ambush_rolls_afresh_and_leaves_the_ranged_rolls_standing(street):
    street.hide()
    street.stalk(3, 1, "400 yards")
    street.does("Ann", "+ambush/cancel")
    assert "Your 1 against Bob's 2: you are noticed" in street.stalk(1, 2)
    street.staff("+combat/end")
    assert "Your 3 against Bob's 1" in street.stalk(6, 0, "400 yards")


def test_kept_dice_are_read_again_from_a_worse_position_but_never_a_better(street):
    street.hide()
    street.load(Ann="9 9 9 4 4 2", Bob="8 7 2 2 2")
    assert "Your 5 against Bob's 0" in street.does("Ann", "+ambush Bob=300 yards, prone")
    for options, score in (
        ("25 yards", "Your 3 against Bob's 2"),
        ("200 yards, prone", "Your 5 against Bob's 1"),
    ):
        assert score in street.does("Ann", "+ambush/cancel", f"+ambush Bob={options}")
    street.staff("+time/advance 1h")
    street.load(Ann="9 9 9 4 4 2", Bob="8 7 2 2 2")
    street.does("Ann", "+ambush Bob=25 yards", "+ambush/cancel")
    assert "Your 3 against Bob's 2" in street.does("Ann", "+ambush Bob=300 yards, prone")


def test_neither_a_scene_nor_the_targets_going_and_coming_buys_new_rolls(street):
    street.perch()
    street.dig("Yard")
    street.stalk(2, 2)
    street.does("Bob", "+scene/start", "+scene/stop")
    assert "You lie in wait for Bob" in street.does("Ann", "+ambush")
    street.does("Bob", "out", "in")
    assert "Your 2 against Bob's 2" in street.stalk(6, 0)


def test_kept_rolls_do_not_tell_whose_a_placeholder_is(street):
    street.hide()
    street.stalk(3, 1, "50 yards")
    street.does("Ann", "+ambush/cancel")
    street.does("Bob", f"/cnpc {(other := f'Sniper_{street.bob.sheet.pk}')}")
    street.load(Ann=hits(5, 6), Bob="")
    assert f"Your 5 against {other}'s 0" in street.does("Ann", f"+ambush {other}=50 yards")


def test_vigilance_outlasts_a_scene_until_its_hour_is_up(street):
    street.staff("+stat Bob/danger sense=2, perception=5")
    street.load(Bob=hits(6, 7))
    street.staff("+dangersense Bob=close")
    street.does("Ann", "+scene/start", "+scene/stop", "+scene/start")
    street.staff("+time/advance 1h")
    assert "cannot be ambushed" in street.does("Bob", "+dangersense")
    street.does("Ann", "+scene/stop")
    assert "can be ambushed again" in flat(street.bob.heard())


def test_a_thrown_knife_opens_a_ranged_ambush_within_its_reach(street):
    street.staff("+gear/give Ann=knife", "+stat Ann/str=5")
    assert "needs a placeholder" in street.refuses("Ann", "+ambush Bob=25 yards")
    street.does("Ann", f"/cnpc {street.mask}")
    assert "out of the knife's range" in street.refuses("Ann", "+ambush Bob=26 yards")
    assert "you are unseen" in street.stalk(3, 1, "25 yards")
    assert "throws" in street.fire()
    street.does("Bob", "+spot")
    assert "-3 for the shot" in street.staff("+why")


def test_one_with_a_gun_throws_only_by_choice(street):
    street.arm()
    assert "no weapon that can be thrown" in street.refuses("Ann", "+ambush Bob=throw")
    street.staff("+gear/give Ann=knife")
    assert "one of grapple or throw" in street.refuses("Ann", "+ambush Bob=thrown, grapple")
    assert "Ann throws" in street.stalk(3, 1, "10 yards, throw")


def test_a_sightline_cannot_be_shortened_and_must_still_be_there(street):
    street.perch()
    assert "line of fire is 317 yards" in street.refuses("Ann", "+ambush Bob=25 yards")
    street.stalk(3, 1)
    street.table.admin.type("up")
    street.table.admin.type("+sightline/remove Parlor")
    assert "out of your line of fire" in street.refuses("Ann", "+ambush/fire")


def test_the_fallen_neither_hide_nor_lay_nor_fire(street):
    street.hide()
    street.stalk(3, 1, "50 yards")
    street.staff("+hurt Ann=8l")
    for line in ("+ambush/aim", "+ambush/fire"):
        assert "cannot act" in street.refuses("Ann", line)
    street.does("Ann", "/cnpc/remove")
    for line in ("+ambush Bob", f"/cnpc {street.mask}"):
        assert "cannot act" in street.refuses("Ann", line)


def test_a_runners_npc_ambushes_only_those_who_allow_it(street):
    street.does("Ann", "+scene/start", "+npc/create Rocco=thug")
    assert "+allow Ann" in street.does("Ann", "+as Rocco=+ambush Bob")
    assert street.fighting() == []
    street.does("Bob", "+allow Ann")
    street.does("Ann", "+as Rocco=+ambush Bob")
    assert street.fighting() == ["Bob", "Rocco"]


def test_aim_taken_in_a_free_turn_serves_the_shot_that_starts_the_fight(warned):
    warned.does("Bob", "+aim Ann", "+shoot Ann")
    assert "+1 for 1 turn of aim" in warned.does("Bob", "+why 1")


def test_cover_and_aim_taken_in_free_turns_meet_an_ambush_and_only_one(warned):
    warned.does("Bob", "+move to cover", "+aim Ann")
    warned.arm()
    warned.stalk(3, 0, "10 yards", sense=0)
    assert "+2 for a target behind cover" in warned.does("Ann", "+why 1")
    assert "1 turn of aim" in warned.does("Bob", "+odds shoot Ann")
    warned.staff("+combat/end")
    warned.stalk(3, 0, "10 yards", sense=0)
    assert "aim" not in warned.does("Bob", "+odds shoot Ann")


def test_cover_and_free_turns_are_left_behind_in_their_room(warned):
    warned.dig("Yard")
    warned.does("Bob", "+scene/start", "+move to cover", "out", "in")
    assert "no fight here" in warned.refuses("Bob", "+attack Ann")
    warned.stalk(3, 0, sense=0)
    assert "cover" not in warned.does("Ann", "+why 1")


def test_what_is_wielded_in_a_free_turn_stays_in_hand(warned):
    warned.does("Bob", "+declare wield heavy pistol")
    assert warned.bob.sheet.character.using("firearm")


def test_a_free_turn_cannot_run_off_and_open_fire_from_afar(warned):
    assert "needs a placeholder" in warned.refuses("Bob", "+declare move away; shoot Ann")
    assert "Bob shoots" in warned.does("Bob", "+declare shoot Ann; move away")


def test_one_who_flees_cannot_turn_and_ambush_for_ten_minutes(street):
    street.start()
    street.declare(Bob="pass", Ann="flee")
    street.resolve()
    assert "just left a fight with Bob" in street.refuses("Ann", "+ambush Bob")
    street.staff("+time/advance 10m")
    assert "strikes from hiding" in street.stalk(3, 1)


def test_a_sniper_who_was_fled_from_stays_unlocated(street):
    street.hide()
    street.stalk(3, 1, "300 yards")
    street.fire()
    street.declare(Bob="flee")
    street.does("Ann", "+pass")
    street.resolve()
    for form in ("+ambush {}", "+ambush/odds {}"):
        nobody = street.refuses("Bob", form.format("Sniper_999")).replace("Sniper_999", street.mask)
        assert street.refuses("Bob", form.format(street.mask)) == nobody
    street.staff("+stat Bob/danger sense=2")
    street.load(Bob=hits(5, 5))
    street.staff("+dangersense Bob=close")
    assert "has not located" in street.refuses("Bob", f"+attack {street.mask}")


def test_a_fight_with_ones_own_npc_shields_nobody(street):
    street.hide()
    street.does("Bob", "+scene/start", "+npc/create Rocco=thug", "+combat/start Rocco")
    street.bob.heard()
    assert "you are unseen" in street.stalk(3, 1, "50 yards")
    assert (street.bob.heard(), street.fighting()) == ("", ["Bob", "Rocco"])
    assert "shoots at Bob" in street.fire()
    assert street.fighting() == ["Ann", "Bob"]


def test_a_free_turn_tells_of_no_roll_that_it_would_not_keep(warned):
    warned.staff("+hurt Ann=2b")
    assert "only by attacking" in warned.refuses("Bob", "+declare move to cover; first aid Ann")


def test_aim_and_cover_carry_into_a_fight_that_is_started_plainly(warned):
    warned.arm()
    warned.does("Bob", "+move to cover", "+aim Ann")
    warned.start()
    assert "1 turn of aim" in warned.does("Bob", "+odds shoot Ann")
    assert "behind cover" in warned.does("Ann", "+odds shoot Bob")
    warned.staff("+combat/end")
    warned.start()
    assert "behind cover" not in warned.does("Ann", "+odds shoot Bob")
