"""Leaving a fight resets nothing, and a fight needs an opponent."""

import pytest

from maple_shade.world import fights
from maple_shade.world.models import Challenge, Fight, FightDeparture

TASED = {"Ann": "8 2 2 2", "Bob": "6 6 2"}


def three(stage, **dice):
    """Ann starts it, so no storyteller has a hand in it."""
    assert stage.ann
    assert stage.bob
    assert stage.cal
    stage.load(**dice)
    return stage.does("Ann", "+combat/start Bob, Cal")


def fighter(stage, name):
    sheet = stage.table.sheet(name)
    found = fights.state_of(fights.fight_of(sheet)).fighters
    return next(one for one in found if one.id == sheet.pk)


def test_one_who_comes_back_has_the_same_die_and_sits_the_round_out(stage):
    three(stage, Bob="1 10")
    stage.does("Bob", "+combat/leave")
    assert "Bob is back in the fight, with initiative 5" in stage.does("Bob", "+combat/join")
    for line in ("+attack Ann", "+declare/extra attack Ann", "+combat/cover prone"):
        assert "only just come back" in stage.refuses("Bob", line)
    stage.declare(Cal="pass", Ann="pass")
    assert "Bob 14" in stage.resolve(Bob="10")
    stage.declare(Bob="attack Ann")


def test_after_ten_minutes_they_are_a_newcomer(stage):
    three(stage, Bob="1 10")
    stage.does("Bob", "+combat/leave")
    stage.staff("+time/advance 10m")
    assert not FightDeparture.objects.exists()
    assert "Bob joins the fight, with initiative 14" in stage.does("Bob", "+combat/join")


def test_a_new_fight_with_the_same_people_is_no_way_round(stage):
    assert stage.bob
    stage.load(Bob="1 10")
    stage.does("Ann", "+combat/start Bob")
    stage.does("Bob", "+combat/leave")
    assert stage.fighting() == []
    assert "Initiative: Ann 6, Bob 5" in stage.does("Bob", "+combat/start Ann")
    assert "only just come back" in stage.refuses("Bob", "+attack Ann")
    stage.declare(Ann="attack Bob")


def test_a_fight_with_someone_else_costs_no_round(stage):
    assert stage.bob
    stage.does("Ann", "+combat/start Bob", "+combat/leave")
    stage.does("Cal", "+combat/start Ann")
    stage.declare(Ann="attack Cal")


def tasered_and_ended_by_agreement(stage):
    assert stage.ann
    assert stage.bob
    stage.staff("+gear/give Ann=taser")
    stage.does("Ann", "+combat/start Bob")
    stage.declare(Bob="pass", Ann="shoot Bob")
    assert "-6 dice in rounds 2 to 4" in stage.resolve(**TASED)
    stage.does("Ann", "+combat/end")
    assert "The fight is over" in stage.does("Bob", "+combat/end")


def test_a_tasers_penalty_waits_for_one_who_is_soon_back(stage):
    tasered_and_ended_by_agreement(stage)
    stage.does("Bob", "+combat/start Ann")
    assert "tasered: -6 dice in rounds 1 to 3" in stage.does("Bob", "+combat")


def test_a_storytellers_start_is_a_clean_slate(stage):
    tasered_and_ended_by_agreement(stage)
    stage.start()
    assert "tasered" not in stage.does("Bob", "+combat")
    stage.declare(Bob="attack Ann")


def test_a_storytellers_end_is_a_clean_slate_even_for_those_who_had_left(stage):
    three(stage)
    stage.does("Bob", "+combat/leave")
    stage.staff("+combat/end")
    stage.does("Bob", "+combat/start Ann")
    stage.declare(Bob="attack Ann")


def test_a_stun_outlasts_the_fight_that_its_victims_opponent_left(stage):
    three(stage)
    stage.does("Cal", "+combat/leave")
    stage.declare(Bob="pass", Ann="pass")
    stage.staff("+combat/next", "+apply Bob=stun 3 turns")
    stun = fighter(stage, "Bob").stun
    stage.does("Ann", "+combat/end")
    stage.does("Cal", "+combat/start Bob")
    assert fighter(stage, "Bob").stun == stun == 3


def test_what_was_spent_this_turn_stays_spent(stage):
    assert stage.bob
    stage.staff("+stat Bob/creature=vampire, generation=0")
    three(stage)
    stage.does("Bob", "+boost strength", "+combat/leave", "+combat/join")
    assert stage.table.sheet("Bob").character.spent_this_turn == {"Blood": 1}


def test_flight_that_shares_a_turn_waits_for_the_rounds_end(stage):
    three(stage, Ann="9")
    stage.declare(Cal="attack Ann", Bob="pass", Ann="attack Bob; flee")
    told = stage.resolve(Cal="6 2 2 2  6 6 2")
    assert told.index("Ann turns to flee") < told.index("Cal") < told.index("Ann flees")
    assert (stage.wounds("Ann"), stage.fighting()) == ((2, 0), ["Bob", "Cal"])


def test_flight_by_itself_is_at_once(stage):
    three(stage, Ann="9")
    stage.declare(Cal="attack Ann", Bob="pass", Ann="flee")
    assert "Cal loses an action" in stage.resolve(Cal="6 6 6 6 6 6 6")


def test_one_who_is_caught_meanwhile_does_not_get_away(stage):
    three(stage, Ann="9")
    stage.declare(Cal="grapple Ann", Bob="pass", Ann="attack Bob; flee")
    assert "Ann loses an action (flee)" in stage.resolve(Cal="6 6 6 6  6 6")
    assert "Ann" in stage.fighting()


def test_a_fight_with_nobody_stops_no_clock(stage):
    stage.does("Ann", "+power Shroud=1 turns", "+combat/start")
    assert (stage.fighting(), Fight.objects.count()) == ([], 0)
    assert "Ann is ready to fight" in stage.does("Bob", "+combat")
    stage.staff("+time/advance 10m")
    assert "no power running" in stage.does("Ann", "+power")


@pytest.mark.parametrize("line", ["+combat/end", "+combat/leave", "out"])
def test_an_offer_to_fight_can_be_taken_back(stage, line):
    stage.dig("Yard")
    stage.does("Ann", "+combat/start")
    assert "Only a" in stage.refuses("Bob", "+combat/end")
    stage.does("Ann", line)
    assert not Challenge.objects.exists()
    assert "There is no fight here" in stage.refuses("Bob", "+combat/join")


def test_rounds_with_no_opponent_wear_off_no_stun(stage):
    stage.start()
    stage.staff("+apply Ann=stun 2 turns", "+hurt Bob=7l")
    for _ in range(6):
        stage.does("Ann", "+combat/resolve")
    assert fighter(stage, "Ann").stun == 2


def test_two_who_only_stand_about_are_not_shielded_from_an_ambush(stage):
    assert stage.bob
    stage.does("Ann", "+combat/start Bob")
    assert "fight" in stage.refuses("Cal", "+ambush Bob")
    stage.staff("+time/advance 10m")
    stage.does("Cal", "+ambush Bob")
    assert stage.fighting() == ["Bob", "Cal"]


def test_one_who_has_just_come_back_does_nothing_at_once_either(stage):
    stage.table.house(
        '[powers]\nJolt = { reach = "sight", reflexive = true, on_target = ["1 bashing"] }'
    )
    stage.start("Ann", "Bob", "Cal")
    stage.staff("+stat Ann/creature=werewolf, rage=5")
    stage.does("Ann", "+combat/leave", "+combat/join")
    for line in ("+declare shift crinos now", "+use Jolt on Bob"):
        assert "only just come back" in stage.refuses("Ann", line)
