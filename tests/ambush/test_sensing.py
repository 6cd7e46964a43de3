"""Danger Sense, through the command handler."""

import pytest
from ambush.stakeout import hits

from harness.table import flat

CLUES = ("north", "northeast", "317 yards", "free turn", "a sniper", "2 free", "cannot be ambushed")


@pytest.fixture
def wary(street):
    street.staff("+stat Bob/danger sense=2")
    street.bob.heard()
    return street


def threaten(wary, successes, threat="sniper, northeast, 317 yards"):
    """What Bob is told."""
    wary.load(Bob=hits(successes, 9))
    wary.bob.heard()
    wary.staff(f"+dangersense Bob={threat}")
    return flat(wary.bob.heard())


def test_each_rung_tells_what_it_earns_and_no_more(wary):
    wary.staff("+stat Bob/perception=5, alertness=4")
    for successes, known in enumerate((0, 1, 3, 4, 5, 6, 7)):
        told = threaten(wary, successes)
        assert [clue for clue in CLUES if clue in told] == list(CLUES[:known]), told
        assert wary.refuses("Bob", "+dangersense") == told or not successes
    assert wary.fighting() == []


def test_one_success_lets_the_target_defend_and_the_margin_stands(wary):
    wary.perch()
    assert "4 extra turns" in wary.stalk(4, 0, sense=1)
    assert "somewhere to the north. You are alert" in flat(wary.bob.heard())
    assert "Bob dodges" in wary.fire()


def test_from_two_the_ambush_is_not_rolled_and_the_sniper_is_located(wary):
    wary.perch()
    wary.table.load("Ann", 9)
    wary.table.load("Bob", 8, 8, 7, 7, 7, 3)
    assert "Round 1" in wary.does("Ann", "+ambush Bob")
    wary.table.thrown("Ann", "Bob")
    assert "317 yards off" in wary.does("Bob", "+combat")


def test_free_turns_are_played_before_initiative(wary):
    wary.perch()
    wary.staff("+gear/give Bob=rifle")
    assert "Bob has 2 free turns" in wary.stalk(6, 0, sense=5)
    for line in ("+shoot Bob", "+combat/resolve"):
        assert "Bob has 2 free turns" in wary.refuses("Ann", line)
    assert "Bob has 1 free turn" in wary.does("Bob", f"+aim {wary.mask}")
    assert "1 free turn" in wary.does("Bob", "+dangersense")
    told = wary.does("Bob", f"+shoot {wary.mask}")
    assert told.index("Bob shoots") < told.index("Round 1")
    assert "+1 for 1 turn of aim" in wary.does("Bob", "+why")


def test_a_free_turn_can_avoid_the_threat_or_be_skipped(wary):
    wary.perch()
    wary.stalk(6, 0, sense=3)
    assert "The fight is over" in wary.does("Bob", "+flee")
    wary.stalk(6, 0, sense=3)
    assert "away for 10 minutes" in wary.refuses("Ann", "+combat/skip Bob")
    assert "Round 1" in wary.staff("+combat/skip Bob")


def test_an_attacker_who_knows_denies_the_free_turns(wary):
    assert "Round 1" in wary.stalk(5, 0, "knows", sense=5)
    heard = flat(wary.bob.heard())
    assert ("someone close by" in heard, "free turn" in heard) == (True, False)


def test_once_means_once_per_threat(wary):
    wary.perch()
    wary.stalk(3, 0, sense=0)
    wary.does("Ann", "+ambush/cancel")
    wary.table.load("Bob")
    wary.does("Ann", "+ambush Bob")
    wary.table.thrown("Bob")
    assert wary.bob.heard().count("Danger") == 0


def test_six_successes_foil_every_ambush_until_the_scene_ends(wary):
    wary.perch()
    wary.stalk(3, 0, sense=0)
    wary.staff("+stat Bob/perception=5")
    threaten(wary, 6)
    wary.table.load("Bob")
    assert "Bob has 2 free turns" in wary.does("Ann", "+ambush/fire")
    wary.staff("+combat/end")
    assert "Bob has 2 free turns" in wary.does("Ann", "+ambush Bob")
    wary.staff("+combat/end")
    assert "counts as 5 successes" in wary.does("Bob", "+dangersense 9")
    wary.table.thrown("Bob")
    wary.staff("+time/advance 1h")
    assert "can be ambushed again" in flat(wary.bob.heard())


def test_leaving_the_area_ends_the_scene(wary):
    wary.dig("Yard")
    wary.staff("+stat Bob/perception=5")
    threaten(wary, 6)
    assert "can be ambushed again" in wary.does("Bob", "out")
    assert "sensed nothing" in wary.does("Bob", "+dangersense")


def test_free_turns_against_a_narrated_threat(wary):
    assert "2 free turns" in threaten(wary, 5)
    assert "Bob acts: draw the blinds" in wary.does("Bob", "+declare other draw the blinds")
    assert wary.fighting() == []
    told = wary.does("Bob", "+attack Ann")
    assert told.index("Bob attacks Ann") < told.index("Round 1")
    wary.staff("+combat/end")
    threaten(wary, 3)
    assert "Bob runs for it" in wary.does("Bob", "+flee")
    assert "no fight here" in wary.refuses("Bob", "+pass")


def test_a_free_turn_that_starts_a_fight_names_only_those_who_will_be_in_it(wary):
    assert wary.cal
    threaten(wary, 5)
    reply = wary.refuses("Bob", "+declare move toward Cal; attack Ann")
    assert "Cal would not be in the fight" in reply


@pytest.mark.parametrize(("sense", "left"), [(3, "1 free turn"), (5, "2 free turns")])
def test_a_group_cannot_share_one_fighters_free_turn(wary, sense, left):
    wary.stalk(6, 0, sense=sense)
    assert f"Bob has {left}" in wary.refuses("Sam", "+declare Bob, Ann=pass")


def test_unspent_free_turns_do_not_outlast_initiative(wary):
    threaten(wary, 5)
    wary.start()
    wary.staff("+combat/end")
    assert "no fight here" in wary.refuses("Bob", "+attack Ann")


def test_auspex_and_adjustments_are_at_the_storytellers_word(wary):
    wary.staff("+stat Bob/auspex=2", "+dangersense/auspex Bob=subtle, -2")
    why = wary.staff("+why S1")
    assert "+2 Auspex (dangersense) = 7" in why
    assert "-2 from the storyteller (dangersense) = 7" in why
    wary.staff("+dangersense/allow/auspex Bob=+1")
    wary.stalk(0, 0)
    assert "+1 from the storyteller (dangersense) = 7" in wary.staff("+why S3")


def test_a_roll_that_a_player_calls_grants_nothing_lasting(wary):
    wary.load(Bob=hits(5, 5))
    assert "5 successes" in wary.does("Bob", "+dangersense 7")
    assert "sensed nothing" in wary.does("Bob", "+dangersense")
    assert "no fight here" in wary.refuses("Bob", "+attack Ann")
    wary.staff("+stat Bob/lucky=3")
    wary.does("Bob", "+dangersense 7")
    assert "already had its effect" in wary.refuses("Bob", "+lucky")


def test_who_is_refused(wary):
    for name, line, cause in [
        ("Ann", "+dangersense 6", "neither the Danger Sense Merit"),
        ("Bob", "+dangersense/wp 6", 'No switch "wp"'),
        ("Bob", "+dangersense 31", "from 2 to 30"),
        ("Bob", "+dangersense/auspex 6", "Only a storyteller"),
        ("Bob", "+dangersense Bob=close", "Only a storyteller"),
        ("Bob", "+dangersense/allow Bob", "Only a storyteller"),
        ("Ann", "+dangersense Bob", "Only a storyteller"),
        ("Sam", "+dangersense Ann=close", "neither the Danger Sense Merit"),
        ("Sam", "+dangersense Bob=snipre", "Did you mean sniper?"),
        ("Sam", "+dangersense Bob=close, sideways", "Give a direction"),
    ]:
        assert cause in wary.refuses(name, line), line
    assert "[Roll" in wary.does("Ann", "+power Omen=1 turn, danger sense", "+dangersense 6")


def test_a_storyteller_is_prompted_for_an_npc_target(street):
    street.npcs("cop", "Rocco")
    street.hide()
    street.load(Ann=hits(3, 6))
    street.does("Ann", "+ambush Rocco=50 yards", "+ambush/fire")
    assert "+as Rocco=+spot" in flat(street.st.heard())
    street.staff("+combat/end", "+stat Rocco/danger sense=2")
    street.load(Rocco=hits(5, 5))
    assert "A storyteller can +declare Rocco=" in street.does("Ann", "+ambush Rocco=50 yards")
    assert "Rocco has 1 free turn" in street.staff("+declare Rocco=move to cover")
    assert "Round 1" in street.does("Ann", "+combat/next")
