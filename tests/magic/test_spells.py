"""A mage's spells, through the command handler."""

import pytest

from harness.table import flat

pytestmark = pytest.mark.usefixtures("casters")


def cast(table, line, *faces):
    table.load("Cal", *faces)
    said = flat(table.cal.type(line))
    table.thrown("Cal")
    return said


def paradox(table):
    return table.cal.character.rating("Paradox")


def fight(table):
    for name, face in (("Ann", 9), ("Cal", 5), ("Bob", 1)):
        table.load(name, face)
    table.st.type("+combat/start Ann, Bob, Cal")
    table.bob.type("+pass")


@pytest.mark.parametrize(
    ("typed", "difficulty", "earned"),
    [
        ("forces 3", 6, (0, 0, 3)),
        ("prime 2, forces 1=coincidental, witnessed", 5, (0, 0, 2)),
        ("Prime 1 + FORCES 3 = vulgar", 7, (1, 0, 4)),
        ("forces 3=vulgar, witnessed", 8, (1, 0, 8)),
        ("for 1=witnessed, -1", 5, (1, 0, 4)),
    ],
)
def test_the_manner_sets_the_difficulty_and_the_paradox(table, typed, difficulty, earned):
    throws = {"1 success": (9, 2, 2), "Failure": (9, 1, 1), "Botch": (1, 2, 2)}
    for (verdict, faces), points in zip(throws.items(), earned, strict=True):
        before = paradox(table)
        said = cast(table, f"+cast {typed}", *faces)
        assert f"difficulty {difficulty} " in said
        assert f"-> {verdict}" in said
        assert paradox(table) - before == points


def test_quintessence_eases_a_spell_and_an_undo_takes_everything_back(table):
    before = table.snapshot(records=False)
    assert "difficulty 5" in cast(table, "+cast forces 3=witnessed, 3 quint", 1, 2, 4)
    assert (table.cal.character.points("Quintessence"), paradox(table)) == (2, 8)
    table.st.type("+undo")
    assert table.snapshot(records=False) == before


def test_past_10_a_spell_has_a_threshold(table):
    said = cast(table, "+cast forces 3=witnessed, +3 difficulty", 9, 9, 10)
    assert "difficulty 11 (9, threshold 2)" in said
    assert "-> 1 success" in said


def test_storytellers_elsewhere_are_told_of_five_paradox_and_not_of_four(table):
    table.st.body.location = None
    cast(table, "+cast forces 3=vulgar", 1, 2, 2)
    assert "Paradox" not in table.st.heard()
    cast(table, "+cast prime 2=witnessed", 1, 2, 2)
    assert "6 Paradox from one casting, and has 10" in flat(table.st.heard())


def test_lucky_counts_only_beforehand_and_then_the_second_throw_decides(table):
    table.st.type("+stat Cal/lucky=3")
    cast(table, "+cast forces 3=vulgar", 1, 2, 2)
    assert "add /lucky beforehand" in flat(table.cal.type("+lucky"))
    assert paradox(table) == 4
    cast(table, "+cast/lucky forces 3=vulgar", 1, 2, 2, 8, 2, 2)
    assert paradox(table) == 5


def test_willpower_turns_a_botch_into_a_success(table):
    assert "1 success" in cast(table, "+cast/wp forces 3=vulgar", 1, 2, 2)
    assert (paradox(table), table.cal.character.points("Willpower")) == (1, 4)


@pytest.mark.parametrize(
    ("options", "faces", "ending", "earned"),
    [
        ("to 3", (6, 6, 2, 2, 2, 2, 6, 6, 2), "gets there, with 4 of 3", 1),
        ("to 3 in 2", (6, 6, 2, 2, 2, 2), "falls short, with 2 of 3", 0),
        ("to 3", (6, 6, 2, 1, 2, 2), "is stopped by a botch", 4),
    ],
)
def test_a_ritual_pays_and_earns_once(table, options, faces, ending, earned):
    assert ending in cast(table, f"+cast forces 3=vulgar, 1 quintessence, {options}", *faces)
    assert (paradox(table), table.cal.character.points("Quintessence")) == (earned, 4)


def test_a_ritual_gives_a_rote_no_more_successes_than_dice(table):
    assert "+3 dice to Athletics" in cast(table, "+use second wind=to 6", *[9] * 6)


def test_a_rote_has_its_results_and_its_paradox(table):
    table.ann.type("+allow Cal")
    assert "difficulty 7" in cast(table, "+use test flare on Ann=witnessed, 1 quint", 7, 8, 2)
    assert (table.ann.character.wounds.lethal, paradox(table)) == (2, 1)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("+cast forces 4, life 1", "Forces 4, and has only 3. Cal needs Life 1, and has none"),
        ("+cast forces", "as in: Forces 3"),
        ("+cast forcs 3", "Did you mean Forces?"),
        ("+cast forces 0", "from 1 to"),
        ("+cast forces 1, forces 2", "Name each power once"),
        ("+cast forces 1, wayfare 1", "cannot be cast together"),
        ("+cast forces 3 vulgar", "Options go after ="),
        ("+cast forces 3 for a fire, vulgar", "before the description"),
        ("+cast forces 3=vulgr", "Did you mean vulgar?"),
        ("+cast forces 3=vulgar, coincidental", "not both"),
        ("+cast forces 3=4 quintessence", "from 0 to 3"),
        ("+cast forces 3=-2 quintessence", "from 0 to 3"),
        ("+cast forces 3=2 quint, 2 quint", "given twice"),
        ("+cast forces 3=-4", "from -3 to 10"),
        ("+cast forces 3=bunk 2", "is no option"),
        ("+cast forces 3=to 0", "from 1 to 1000"),
        ("+cast forces 3 on", "Say on whom"),
        ("+cast forces 3 on Ann", "must agree first"),
        ("+cast test flare", "+use Test Flare"),
        ("+use test flare on Ann=coincidental", "always vulgar"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(table, line, cause):
    before = table.snapshot()
    assert cause in flat(table.cal.type(line)).replace(" - ", " ")
    assert table.snapshot() == before


def test_a_spell_needs_arete_points_and_a_caster_who_can_act(table):
    table.st.type("+stat Cal/arete=0, quintessence=1")
    said = flat(table.cal.type("+cast forces 1=2 quintessence"))
    assert "has no Arete. A storyteller sets it" in said
    assert "2 points of Quintessence, and has 1" in said
    table.st.type("+stat Cal/arete=3")
    table.st.type("+hurt Cal=7b")
    assert "Incapacitated" in table.cal.type("+cast forces 1")


def test_odds_show_the_paradox_at_stake_and_spend_nothing(table):
    before = table.snapshot()
    said = flat(table.cal.type("+odds cast forces 3=witnessed, 2 quintessence"))
    # At 6, no die of three succeeds and one is a 1: 0.5 ** 3 - 0.4 ** 3.
    assert "Botch 6.1% Paradox 1 for a success, 8 for a botch" in said
    assert table.snapshot() == before


def test_in_a_fight_a_spell_waits_for_its_place_and_shares_its_dice(table):
    fight(table)
    assert "cannot be done in a fight" in flat(table.cal.type("+cast forces 1=to 5"))
    table.cal.type("+declare cast forces 3 on Bob=vulgar, 1 quintessence; dodge")
    assert table.cal.character.points("Quintessence") == 5
    table.ann.type("+pass")
    table.load("Cal", 6, 5)
    said = flat(table.st.type("+combat/resolve"))
    assert said.index("Ann passes") < said.index("Cal uses vulgar magic on Bob: 1 success")
    table.thrown("Cal")
    assert (table.cal.character.points("Quintessence"), paradox(table)) == (4, 1)


def test_two_spells_cannot_promise_the_same_points(table):
    fight(table)
    said = table.cal.type("+declare cast forces 1=3 quint; use second wind=3 quint")
    assert "6 points of Quintessence" in flat(said)


def test_a_spell_that_lapses_costs_nothing_and_tells_nothing(table):
    fight(table)
    table.cal.type("+cast forces 3=3 quintessence")
    table.st.type("+stat Cal/quintessence=1")
    table.ann.type("+pass")
    table.st.type("+combat/resolve")
    said = flat(table.ann.heard())
    assert "Cal loses an action (use something unseen). It cannot be used just now." in said
    assert table.cal.character.points("Quintessence") == 1


def test_another_creature_is_not_told_to_ask_for_arete(table):
    table.st.type("+stat Bob/creature=werewolf")
    assert flat(table.bob.type("+cast forces 1")) == "Bob needs Forces 1, and has none."
