"""Where a cell's Tactics meet a fight."""

import pytest

HUNTER = "resolve=3, composure=2, occult=3, cha=3"
SHADE = "kind ghost, rank 1, power 3, finesse 3, resistance 3, bane salt"


@pytest.fixture
def cell(stage):
    assert stage.bob
    stage.table.house("tactics.Warding.new_penalty = 0")
    stage.does("Ann", "+cell/create Vigil")
    stage.staff(
        f"+stat Ann/{HUNTER}", "+tactic/grant Vigil=Warding", f"+entity/create Shade={SHADE}"
    )
    stage.staff("+banes/reveal Vigil=Shade", "+gear/give Ann=sample of salt")
    stage.load(Shade="")
    return stage


def test_points_on_defense_take_dice_from_one_attack(cell):
    cell.ann.sheet.change(support=3, support_defends=True)
    cell.start()
    assert "loses 2 dice" in cell.does("Ann", "+hunt/defend 2")
    assert "Defense" not in cell.does("Bob", "+odds attack Ann")
    for _ in range(2):
        cell.declare(Bob="attack Ann", Ann="pass")
        cell.resolve()
    assert "-2 for the target's Defense (moral support) = 2" in cell.staff("+why 1")
    assert "Defense" not in cell.staff("+why 2")


def test_a_circle_shelters_those_who_stand_in_it(cell):
    cell.load(Ann="8")
    cell.does("Ann", "+tactic warding=Shade/small", "+tactic/perform", "+wards/enter")
    cell.start("Ann", "Bob", "Shade")
    assert "A ward keeps Shade from attacking Ann" in cell.refuses(
        "Sam", "+declare Shade=attack Ann"
    )
    assert "Shade declares" in cell.staff("+declare Shade=attack Bob")
    assert "Bob declares" in cell.does("Bob", "+attack Ann")


def test_a_warding_and_then_its_circle_each_wait_for_their_place(cell):
    cell.start("Ann", "Bob")
    cell.declare(Bob="pass")
    told = cell.does("Ann", "+tactic warding=Shade/small", "+tactic/perform")
    assert "Warding against Shade" in told
    assert "is warded" not in told
    assert "A circle is warded" in cell.resolve(Ann="8")
    cell.declare(Bob="pass", Ann="dodge")
    assert "+wards/enter/instead" in cell.refuses("Ann", "+wards/enter")
    assert "step into the warded circle" in cell.does("Ann", "+wards/enter/instead")
    assert "Inside" not in cell.does("Ann", "+wards")
    assert "Ann steps into the circle" in cell.resolve()
    assert "Inside Ann" in cell.does("Ann", "+wards")


def test_one_who_is_stunned_first_does_not_reach_the_circle(cell):
    cell.load(Ann="8")
    cell.does("Ann", "+tactic warding=Shade/small", "+tactic/perform")
    cell.start("Ann", "Bob")
    cell.does("Bob", "+wards/enter")
    cell.declare(Ann="pass")
    cell.staff("+apply Bob=stun 2 turns")
    cell.resolve()
    assert "Inside" not in cell.does("Ann", "+wards")
    assert "stunned" in cell.refuses("Bob", "+wards/enter")


@pytest.mark.parametrize(
    ("ann_die", "shade_die", "attacked"), [("10", "1", False), ("1", "10", True)]
)
def test_an_exorcism_spares_the_hunter_only_if_it_comes_first(cell, ann_die, shade_die, attacked):
    cell.dig("Yard")
    cell.staff("+tactic/grant Vigil=Exorcism", "+entity/set Shade=dexterity 2, wits 2")
    cell.load(Ann=ann_die, Shade=shade_die)
    cell.start("Ann", "Shade")
    cell.staff("+declare Shade=attack Ann")
    assert "driven out" not in cell.does("Ann", "+tactic exorcism=Shade", "+tactic/perform")
    assert "Shade is driven out" in cell.resolve(Ann="8 8")
    assert ("Shade" in cell.staff("+rolls") and "attack" in cell.staff("+rolls")) == attacked
    assert "Shade" not in cell.fighting()


def test_nobody_beside_a_fight_exorcises_a_hidden_entity_out_of_turn(cell):
    cell.staff("+tactic/grant Vigil=Exorcism", "+entity/manifest Shade=possessed/Bob")
    cell.start("Bob", "Cal")
    cell.does("Ann", "+tactic exorcism=Shade")
    assert "Ann must be in that too" in cell.refuses("Ann", "+tactic/perform")


def test_a_fight_leaves_no_time_for_research_or_an_extended_roll(cell):
    cell.start()
    for line in ("+research Shade", "+roll/extended 3 to 5"):
        assert "more than a turn" in cell.refuses("Ann", line)


def test_a_longer_warding_does_not_fit_in_a_fight(cell):
    cell.does("Ann", "+tactic warding=Shade/apartment")
    cell.start("Ann", "Bob")
    assert "more than a turn" in cell.refuses("Ann", "+tactic/perform")
