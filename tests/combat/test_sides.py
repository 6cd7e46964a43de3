"""Who is with whom, and when a fight is over."""

import pytest

from harness.fights import ANN, BOB, CAL, Ring, person
from maple_shade.rules.combat import sides
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.wording.fights.crowds import name_runs


def draft_of(ring):
    return FightDraft(ring.fight, ring.context)


def test_those_who_share_an_enemy_are_allies_and_come_last_as_targets():
    ring = Ring(person(), person(), person()).declares("attack Cal", "attack Cal", "dodge")
    assert sides.targets_for(draft_of(ring), ANN) == [CAL, BOB]
    assert sides.side_names(draft_of(ring)) == {ANN: "Ann's side", BOB: "Ann's side", CAL: ""}


def test_before_any_blow_players_are_taken_to_stand_against_npcs():
    ring = Ring(person(), person(), person(), npcs=(CAL,))
    assert sides.targets_for(draft_of(ring), ANN) == [CAL, BOB]


def test_no_guess_unites_two_who_have_fought():
    ring = Ring(person(), person(), person()).declares("attack Bob", "attack Cal", "attack Ann")
    assert set(sides.side_names(draft_of(ring)).values()) == {""}


@pytest.fixture
def gangs(stage):
    assert stage.ann
    assert stage.bob
    stage.staff("+npc/create 2 Thug=thug")
    stage.load(**{"Thug 1": "", "Thug 2": ""})
    begun = stage.staff("+combat/start Ann, Bob vs Thug*")
    assert "Sides: Ann and Bob against Thug 1 and Thug 2." in begun
    return stage


def test_npcs_on_a_side_strike_first_and_spread_out(gangs):
    gangs.declare(Bob="pass", Ann="pass")
    gangs.resolve()
    rolls = gangs.staff("+rolls")
    assert "Ann" in rolls
    assert "Bob" in rolls


def test_it_stops_when_one_side_is_down_and_the_whole_other_side_wins(gangs):
    gangs.declare(Bob="pass", Ann="attack Thug 1")
    gangs.staff("+hurt Thug 1=7l", "+hurt Thug 2=7l")
    told = gangs.resolve()
    assert "Round 2" not in told
    assert "Only one side is standing: Ann's side. +combat/end ends the fight" in told
    assert "It is won by Ann and Bob." in gangs.does("Bob", "+combat/end")


def test_it_can_still_be_made_to_go_on(gangs):
    gangs.staff("+hurt Thug 1=7l", "+hurt Thug 2=7l", "+combat/resolve")
    assert "Round 2" in gangs.does("Ann", "+combat/next")


def test_nobody_has_won_while_an_opponent_stands(gangs):
    gangs.declare(Bob="pass", Ann="attack Thug 1")
    gangs.resolve()
    gangs.staff("+hurt Thug 1=7l")
    assert "won" not in gangs.staff("+combat/end")


def test_a_player_names_only_their_own_side(gangs):
    assert "Only a storyteller" in gangs.refuses("Ann", "+combat/side wolves=Bob")
    assert "wolves (Ann)" in gangs.does("Ann", "+combat/side wolves")
    assert "wolves (Ann, Thug 1 and Thug 2)" in gangs.staff("+combat/side Wolves=Thug*").replace(
        "Wolves", "wolves"
    )


def test_sides_that_make_no_sense_are_refused(stage):
    assert stage.ann
    assert stage.bob
    assert "cannot be on two sides" in stage.refuses("Sam", "+combat/start Ann, Bob vs Ann")
    assert "Something is missing" in stage.refuses("Sam", "+combat/start Ann vs")
    assert "Initiative: Ann 6, Bob 6" in stage.does("Ann", "+combat/start vs Bob")


def test_a_crowd_is_named_in_runs():
    names = ["Ann", *(f"Thug {number}" for number in (3, 1, 2, 5)), "Agent 007"]
    assert name_runs(names) == "Ann, Thug 1 to 3, Thug 5 and Agent 007"


def test_a_storyteller_changes_an_npcs_orders_until_it_has_acted(gangs):
    gangs.staff("+declare Thug*=attack Ann")
    gangs.declare(Bob="pass", Ann="pass")
    assert "Thug 2 declares: flee" in gangs.staff("+declare Thug 2=flee")
    gangs.staff("+combat/next")
    assert "Thug 2 declares: attack Bob" in gangs.staff("+declare Thug 2=attack Bob")
    assert "under way" in gangs.refuses("Sam", "+declare Bob=flee")
    gangs.staff("+combat/next", "+combat/next")
    assert "already acted" in gangs.refuses("Sam", "+declare Thug 1=flee")


def test_a_ruling_that_downs_the_last_of_a_side_offers_the_end(gangs):
    told = gangs.staff("+hurt Thug*=9l")
    assert "Only one side is standing: Ann's side. +combat/end" in told
