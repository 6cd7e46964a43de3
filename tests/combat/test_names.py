"""Naming fighters, though a name may hold a word of the syntax."""

import pytest

AWKWARD = [
    "Man with Hat",
    "Man at Arms",
    "At Risk",
    "Face to Face",
    "Spy vs Spy",
    "Man behind Bar",
    "From Beyond",
    "Against All Odds",
    "Lock Smith",
    "The Whole 9 Yards",
]
READINGS = {
    "attack {}": "attack {} with knife",
    "attack {} with fists": "attack {}",
    "punch {}": "attack {}",
    "shoot {}": "shoot {} with rifle",
    "shoot at {} with rifle": "shoot {} with rifle",
    "throw knife at {}": "throw knife at {}",
    "aim {}": "aim at {}",
    "grapple {}; lock {}": "grapple {}; joint lock {}",
    "touch {} with wits vs 7": "touch {} with Wits vs 7",
    "dodge {}": "dodge {}",
    "dodge against {} with athletics": "dodge {} with Athletics",
    "move to {}": "move toward {}",
    "move away {}": "move away from {}",
    "move 3 yards away from {}": "move 3 yards away from {}",
    "move behind {}": "move behind {}",
}


def armed(stage):
    assert stage.ann
    stage.staff("+gear/give Ann=rifle", "+gear/give Ann=knife")
    stage.does("Ann", "+wield knife")


@pytest.mark.parametrize("name", AWKWARD)
def test_any_name_can_be_the_target_of_any_action(stage, name):
    armed(stage)
    stage.npcs("thug", name)
    assert f"Odds to attack {name} with knife" in stage.does("Ann", f"+odds attack {name}")
    stage.does("Ann", f"+combat/start {name}")
    for typed, read in READINGS.items():
        reply = stage.does("Ann", f"+declare {typed.replace('{}', name.lower())}")
        assert f"Ann declares: {read.replace('{}', name)}." in reply


@pytest.mark.parametrize(
    ("options", "deed"), [("behind", "attacks"), ("grapple", "grabs at"), ("50 yards", "shoots at")]
)
def test_man_with_hat_can_be_ambushed(stage, options, deed):
    armed(stage)
    stage.npcs("thug", "Man with Hat")
    if deed == "shoots at":
        stage.does("Ann", "+wield rifle", f"/cnpc Sniper_{stage.ann.sheet.pk}")
    assert "Odds to ambush Man with Hat" in stage.does("Ann", f"+ambush/odds man with={options}")
    stage.load(Ann="9 9")
    told = stage.does("Ann", f"+ambush Man with Hat={options}") + stage.does("Ann", "+ambush/fire")
    assert f"{deed} Man with Hat" in told


def test_the_longest_full_name_wins_and_the_shorter_is_still_in_reach(stage):
    armed(stage)
    stage.npcs("thug", "Man", "Man with Rifle")
    stage.start("Ann", "npcs")
    assert "attack Man with Rifle with knife." in stage.does("Ann", "+attack Man with Rifle")
    assert "shoot Man with rifle." in stage.does("Ann", "+attack Man with my rifle")


def test_a_fighter_whose_name_begins_with_a_verb_takes_orders(stage):
    stage.npcs("thug", "Attack Dog")
    stage.start("Ann", "Attack Dog")
    assert "Attack Dog declares: dodge." in stage.staff("+declare Attack Dog=dodge")
    assert "Attack Dog declares: pass." in stage.staff("+declare Attack*=pass")
    assert "Ann declares: attack Attack Dog." in stage.does("Ann", "+declare attack=Attack Dog")


def test_a_list_of_fighters_is_read_as_any_list_of_names_is(stage):
    stage.npcs("thug", "Man with Hat")
    assert stage.bob
    assert 'If "Bo" is Bob' in stage.refuses("Ann", "+combat/start Ann Bo")
    stage.does("Ann", "+combat/start Bob Man with Hat")
    assert stage.fighting() == ["Ann", "Bob", "Man with Hat"]


@pytest.mark.parametrize("line", ["+odds attack {}", "+ambush {}", "+combat/start {}"])
def test_a_masked_name_is_refused_as_an_unknown_one_is(stage, line):
    assert stage.bob
    before = stage.refuses("Bob", line.format("Cal"))
    mask = f"Sniper_{stage.cal.sheet.pk}"
    stage.does("Cal", f"/cnpc {mask}")
    after = stage.refuses("Bob", line.format("Cal"))
    assert after.partition(" Choose")[0] == before.partition(" Choose")[0]
    assert after.count("Cal") == 1


def test_a_located_snipers_own_name_counts_only_in_full_and_is_never_shown(stage):
    mask = f"Sniper_{stage.cal.sheet.pk}"
    stage.does("Cal", f"/cnpc {mask}")
    stage.start("Bob", "Cal")
    assert f"attack {mask}." in stage.does("Bob", "+attack cal")
    assert f"other: shout at {mask}." in stage.does("Bob", "+declare other shout at Cal")
    for line in ("+attack Ca", "+attack Call", "+combat/skip Ca", "+combat/range me/Call=5"):
        reply = stage.refuses("Bob", line).replace('"Call"', "")
        assert "No fighter" in reply
        assert "Cal" not in reply


def test_a_numbered_group_leaves_out_a_name_that_only_begins_like_it(stage):
    stage.player("Wolfe")
    stage.staff("+npc/create 2 Wolf=thug", "+npc/create Wolf Mother=thug")
    stage.start("Ann", "Wolf*")
    assert stage.fighting() == ["Ann", "Wolf 1", "Wolf 2", "Wolf Mother"]
    stage.staff("+combat/end")
    stage.start("Ann", "Wol*")
    assert "Wolfe" in stage.fighting()
