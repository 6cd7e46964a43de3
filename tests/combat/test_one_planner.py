"""Whatever changes a roll does so in a fight and out of one, in the odds and in +why."""

import pytest

BRUISER = """
[traits.Bruiser]
kind = "merit"
cost = 2
effects = ["+2 dice to Brawl", "-1 difficulty to Brawl", "+1 die to soak", "+3 initiative"]
"""


def test_a_merit_from_the_house_rules_changes_a_roll_its_odds_its_why_and_a_fight(stage):
    stage.table.house(BRUISER)
    assert "2 Brawl (traits) = 4" in stage.does("Bob", "+odds dex + brawl")
    stage.staff("+stat Bob/bruiser=2")
    terms = "+2 Bruiser (merits) = 6", "-1 Bruiser (merits) = 5"
    odds = stage.does("Bob", "+odds dex + brawl")
    stage.load(Bob="5 5 5 5 5 5")
    assert "5 5 5 5 5 5 -> 6 successes" in stage.does("Bob", "+roll dex + brawl")
    why = stage.does("Bob", "+why")
    assert all(term in told for term in terms for told in (odds, why))
    assert (
        odds.partition("Any success")[2]
        == stage.does("Ann", "+odds 6 vs 5").partition("Any success")[2]
    )
    assert "Bob 9, Ann 6" in stage.start()
    stage.declare(Ann="attack Bob", Bob="attack Ann")
    stage.resolve(Bob="5 2 2 2 2 2  6 2 2  2 2 2 6", Ann="2 2 2  6 2 2 2  6 2 2")
    assert (stage.wounds("Ann"), stage.wounds("Bob")) == ((1, 0), (0, 0))
    assert "Bruiser +2 dice to Brawl; -1 difficulty" in stage.does("Ann", "+rule traits")


def test_potence_counts_outside_a_fight(stage):
    stage.player("Ann")
    stage.player("Bob")
    stage.staff("+stat Ann/potence=2", "+stat Bob/potence=1")
    assert "+2 Potence (damage) = 4" in stage.does("Ann", "+odds strength")
    stage.load(Ann="6 6 6 6 6 6 6 6", Bob="6 6 6 6")
    assert "4 successes" in stage.does("Ann", "+roll strength")
    assert "Ann wins by 1, 4 to 3" in stage.does("Ann", "+roll strength against Bob:strength")


@pytest.fixture
def tasered(stage):
    """Bob has one bashing level, and is at -2 dice for this round."""
    stage.start()
    stage.staff("+gear/give Ann=taser", "+stat Bob/stamina=4")
    stage.declare(Bob="pass", Ann="shoot Bob")
    stage.resolve(Ann="6", Bob="6 6 6 6")
    stage.load(Ann="6 6 6 6", Bob="6 6 6 6")
    return stage


@pytest.mark.parametrize(
    ("typist", "line", "told"),
    [
        ("Bob", "+odds dex + brawl", "-2 tasered (taser) = 2"),
        ("Bob", "+roll dex + brawl", "6 6 -> 2 successes"),
        ("Bob", "+roll/nowound dex + brawl", "6 6 -> 2 successes"),
        ("Bob", "+roll/extended dex + brawl to 9 in 1", "2 of 9 successes"),
        ("Bob", "+roll willpower", "4 successes"),
        ("Ann", "+roll dex + brawl against Bob:dex + brawl", "Ann wins by 2, 4 to 2"),
    ],
)
def test_a_tasers_penalty_counts_in_a_free_roll(tasered, typist, line, told):
    assert told in tasered.does(typist, line)


def test_it_counts_in_danger_sense(tasered):
    tasered.staff("+stat Bob/danger sense=2, perception=3")
    assert ": 6 -> 1 success" in tasered.does("Bob", "+dangersense 6")


def test_it_counts_in_a_tactic_as_potence_does(tasered):
    tasered.table.house(
        'tactics.Warding = { new_penalty = 0, primary_pool = [["Strength"], ["Occult"]] }'
    )
    tasered.does("Bob", "+cell/create Vigil")
    tasered.staff(
        *("+stat Bob/resolve=3, composure=2, occult=3, potence=1", "+tactic/grant Vigil=Warding"),
        *("+entity/create Shade=kind ghost, bane salt", "+banes/reveal Vigil=Shade"),
        "+gear/give Bob=sample of salt",
    )
    tasered.does("Bob", "+tactic warding=Shade/small", "+tactic/perform")
    tasered.does("Ann", "+pass", "+combat/resolve")
    assert "+1 Potence (damage), -2 tasered (taser) = 5" in tasered.does("Bob", "+why 3")


@pytest.mark.parametrize("lines", [["+combat/resolve"], ["+combat/end"], ["+undo"]])
def test_it_ends_with_its_turns_the_fight_or_an_undo(tasered, lines):
    tasered.staff(*lines)
    assert "tasered" not in tasered.does("Bob", "+odds dex + brawl")
