"""Effects from the tables and from a fight, in the rolls of an ambush."""

from dataclasses import replace

from maple_shade.rules.combat.state import Shock
from maple_shade.world import fights
from maple_shade.world.models.sheets import as_json


def test_a_tasers_penalty_counts_in_finding_a_sniper(street):
    street.perch()
    street.stalk(3, 0)
    street.fire()
    fight = fights.fight_of(street.bob.sheet)
    state = fights.state_of(fight)
    shocked = [replace(one, shocks=(Shock(2, 1, 1),)) for one in state.fighters]
    fight.change(state=as_json(replace(state, fighters=tuple(shocked))))
    street.does("Bob", "+spot")
    assert "-2 tasered (taser) = 3" in street.staff("+why")


def test_any_trait_that_may_be_allowed_is_a_switch(street):
    street.table.house(
        """[traits."Sixth Sense"]
        kind = "power"
        effects = ["+2 dice per dot to danger sense if allowed"]"""
    )
    street.staff("+stat Bob/danger sense=2, sixth sense=1, auspex=1")
    assert "allow, auspex or sixth-sense" in street.refuses("Sam", "+dangersense/xyzzy Bob")
    assert "rolls with Sixth Sense, at" in street.staff("+dangersense/allow/sixth Bob")
    street.staff("+dangersense Bob=subtle")
    assert "+2 Sixth Sense (traits) = 7" in street.staff("+why S1")
    street.staff("+dangersense/auspex Bob=subtle")
    assert "+1 Auspex (dangersense), +2 Sixth Sense (traits) = 8" in street.staff("+why S2")
    assert "without Auspex or Sixth Sense" in street.staff("+dangersense/allow Bob")


def test_an_npc_with_a_rank_is_no_entity(street):
    street.npcs("thug", "Rocco")
    street.staff("+stat Rocco/rank=1", "+entity/create Shade=kind ghost, bane salt")
    assert "dice hidden" not in street.staff("+as Rocco=+roll 3")
    assert "dice hidden" in street.staff("+as Shade=+roll 3")


def test_odds_asked_before_a_fight_count_what_works_only_in_one(street):
    street.table.house('traits.Keen = { kind = "power", effects = ["+2 dice in a fight"] }')
    street.staff("+stat Ann/dexterity=3, brawl=1, keen=1")
    assert "+2 Keen (traits) = 6" in street.does("Ann", "+odds attack Bob with fists")


def test_onlookers_learn_nothing_of_a_trait_that_the_pool_does_not_name(street):
    street.staff("+stat Ann/strength=2, potence=3")
    street.does("Ann", "+roll strength")
    assert "+3 Potence (damage) = 5" in street.does("Ann", "+why")
    assert "Strength (traits), something unseen = 5" in street.does("Bob", "+why")
