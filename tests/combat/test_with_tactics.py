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


def test_a_one_turn_warding_is_the_rounds_action(cell):
    cell.start("Ann", "Bob")
    cell.load(Ann="8")
    told = cell.does("Ann", "+tactic warding=Shade/small", "+tactic/perform")
    assert "Ann spends this round's action" in told
    assert "already" in cell.refuses("Ann", "+attack Bob")
    cell.does("Ann", "+tactic warding=Shade/small")
    assert "already acted" in cell.refuses("Ann", "+tactic/perform")
    cell.declare(Bob="pass")
    assert "Round 2" in cell.does("Bob", "+combat/resolve")


def test_a_longer_warding_does_not_fit_in_a_fight(cell):
    cell.does("Ann", "+tactic warding=Shade/apartment")
    cell.start("Ann", "Bob")
    assert "more than a turn" in cell.refuses("Ann", "+tactic/perform")
