"""Defenses, aborting, several opponents and changing target."""

import pytest

from harness import as_typed
from harness.fights import ANN, BOB, CAL, DEE, WP, Ring, person
from maple_shade.rules import combat
from maple_shade.rules.character import Wounds
from maple_shade.rules.refusal import Refusal

DOWN = Wounds(7)


def defenses(ring, fighter):
    plans = (plan for plan in ring.plans(fighter) if plan.title.startswith("Dexterity"))
    return [(plan.purpose, plan.dice.total, plan.difficulty.total) for plan in plans]


def waived(*people):
    ring = Ring(*people)
    return ring.do(combat.waive, ring.fight.ids)


@pytest.mark.parametrize(
    ("typed", "dice"), [("dodge", 5), ("dodge with dodge", 3), ("block", 4), ("parry", 6)]
)
def test_each_defense_has_its_pool_and_subtracts_its_successes(typed, dice):
    ring = Ring(person(), person("knife", Dodge=1, Athletics=3, Brawl=2, Melee=4))
    ring.round("attack Bob", typed, Ann="6 6", Bob="6 6" + " 2" * (dice - 2))
    assert "A miss" in ring.said


def test_a_defense_answers_one_attack_and_is_not_wasted_on_a_miss():
    ring = Ring(person(Brawl=5), person())
    ring.round(
        "attack Bob; attack Bob; attack Bob", "dodge", Ann="2 2 2 2  6 2 2  6 2 2 2 2", Bob="6 2"
    )
    assert ring.said.count("Bob dodges") == 1


def test_a_defense_still_stands_after_its_owners_slot():
    assert "Ann dodges" in Ring(person(), person()).round("dodge", "attack Ann/wp").said


@pytest.mark.parametrize(
    ("attacker", "defender", "blocks"),
    [
        (person("club"), person(), True),
        (person("knife"), person(), False),
        (person("knife"), person("reinforced clothing"), True),
        (person("knife"), person(Fortitude=1), True),
    ],
)
def test_blocking_lethal_takes_armor_or_fortitude(attacker, defender, blocks):
    assert ("blocks" in Ring(attacker, defender).round("attack Bob/wp", "block").said) == blocks


def test_a_parry_takes_a_weapon():
    with pytest.raises(Refusal, match=r"no weapon to parry with\. Try dodge or block"):
        Ring(person(), person("rifle")).declare(BOB, "parry")


@pytest.mark.parametrize("typed", ["block", "parry"])
def test_bullets_cannot_be_blocked_or_parried(typed):
    ring = Ring(person("rifle"), person("sword", "reinforced clothing"))
    assert defenses(ring.round("shoot Bob/wp", typed), BOB) == []


def test_bullets_are_dodged_at_nine_however_many_the_opponents():
    ring = Ring(person("rifle"), person(), person(), person())
    ring.round("shoot Dee/wp", "attack Dee/wp", "attack Dee", "desperate")
    assert defenses(ring, DEE) == [("to dodge", 2, 9), ("to dodge", 1, 7)]


def test_a_taser_and_a_thrown_weapon_are_dodged_at_six():
    ring = Ring(person("taser"), person("knife"), person(Stamina=9, Dodge=3))
    ring.declares("shoot Cal/wp", "throw knife at Cal/wp", "desperate")
    assert defenses(ring.resolve(Cal="6 2 2 2 2  6 2 2 2"), CAL) == [
        ("to dodge", 5, 6),
        ("to dodge", 4, 6),
    ]


def test_a_desperate_defense_mixes_the_best_that_works_at_a_die_fewer_each_time():
    dee = person("knife", Brawl=5, Melee=3, Dodge=2)
    ring = waived(person(), person("sword"), person("rifle"), dee)
    ring.round("attack Dee/wp", "attack Dee/wp", "shoot Dee/wp", "desperate")
    assert defenses(ring, DEE) == [("to block", 7, 6), ("to parry", 4, 6), ("to dodge", 2, 9)]


def test_a_desperate_defender_may_choose_the_mix():
    ring = waived(person(), person(), person(Brawl=5))
    ring.round("attack Cal/wp", "attack Cal/wp", "desperate defense dodge, block")
    assert defenses(ring, CAL) == [("to dodge", 2, 6), ("to block", 6, 6)]


def test_a_desperate_defense_allows_no_other_action():
    ring = Ring(person(Celerity=1), person())
    with pytest.raises(Refusal, match="no other action"):
        ring.declare(ANN, "desperate; attack Bob")
    with pytest.raises(Refusal, match="no other action"):
        ring.declare(ANN, "desperate").declare(ANN, "attack Bob", extra=True)


def test_a_willpower_roll_aborts_an_unspent_action():
    ring = Ring(person(Wits=5), person(wounds=Wounds(2))).declares("attack Bob/wp", "attack Ann")
    assert ring.do(as_typed.abort, BOB, "dodge", Bob="6 2 2 2").pools(BOB) == [(4, 6)]
    assert defenses(ring.resolve(), BOB) == [("to dodge", 1, 6)]


def test_after_a_failed_abort_the_action_stands_and_only_a_point_will_do():
    ring = Ring(person(), person()).declares("attack Bob", "attack Ann")
    ring.do(as_typed.abort, BOB, "dodge", Bob="5 2 2 2")
    assert ring[BOB].turn.actions[0].kind == "attack"
    with pytest.raises(Refusal, match=r"\+abort/wp"):
        ring.do(as_typed.abort, BOB, "dodge")
    ring.do(as_typed.abort, BOB, "dodge", WP, Bob="")
    ring.resolve(Ann="6 2  2 2 2", Bob="2 2")
    assert ring.who[BOB].points("Willpower") == 3


def test_a_spent_action_cannot_be_aborted():
    ring = Ring(person(), person()).declares("attack Bob", "attack Ann").next()
    with pytest.raises(Refusal, match="Ann has none"):
        ring.do(as_typed.abort, ANN, "dodge")


def test_an_abort_keeps_the_actions_split_but_desperation_takes_the_whole_turn():
    ring = Ring(person(), person(Dodge=4)).declares("attack Bob/wp", "other a; other b")
    before = ring.fight
    assert defenses(ring.do(as_typed.abort, BOB, "dodge", WP).resolve(), BOB) == [
        ("to dodge", 4, 6)
    ]
    ring.fight = before
    ring.do(as_typed.abort, BOB, "desperate", WP).resolve()
    assert (defenses(ring, BOB), "Bob acts" in ring.said) == ([("to dodge", 6, 6)], False)


def test_a_standing_order_aborts_when_an_attack_would_hit():
    ring = Ring(person(), person()).do(as_typed.set_reflex, BOB, "dodge")
    assert "Bob attacks" in ring.round("attack Bob", "attack Ann", Ann="2 2", Bob="2 2").said
    ring.round("attack Bob", "attack Ann", Ann="6 2", Bob="6 2 2 2  6 2")
    assert "Bob attacks" not in ring.said
    ring.do(as_typed.set_reflex, BOB, "off")
    assert "abort" not in ring.round("attack Bob/wp", "attack Ann").said


@pytest.mark.parametrize(("attackers", "difficulty"), [(1, 6), (2, 7), (3, 8), (5, 10), (6, 10)])
def test_each_opponent_after_the_first_adds_one_up_to_four(attackers, difficulty):
    ring = Ring(person(Dodge=5, Brawl=5), *[person()] * attackers)
    ring.round("attack Bob; dodge", *["attack Ann/wp"] * attackers)
    assert [at for _, _, at in defenses(ring, ANN)] == [difficulty, difficulty]
    assert ring.pools(BOB)[0] == (2, 6)


def test_declaring_against_two_counts_extra_actions_and_both_directions():
    ring = Ring(person(Celerity=1), person(), person(), person())
    ring.declares("attack Bob", "pass", "pass", "attack Ann").declare(ANN, "attack Cal", extra=True)
    assert ring.resolve().pools(ANN) == [(2, 8), (2, 8)]


def test_one_target_and_one_other_attacker_is_not_yet_several():
    ring = Ring(person(), person(), person()).round("attack Bob", "attack Cal", "attack Ann")
    assert ring.pools(ANN) == [(2, 6)]


def test_shots_are_not_close_combat():
    ring = Ring(person("rifle"), person(), person()).round("shoot Bob", "attack Ann", "attack Ann")
    assert ring.pools(ANN) == [(2, 4)]


def test_waiving_takes_everyones_consent():
    ring = Ring(person(), person(), person()).do(combat.waive, [ANN, BOB])
    brawl = ("attack Bob", "attack Ann", "attack Ann")
    assert ring.round(*brawl).pools(ANN) == [(2, 7)]
    assert ring.do(combat.waive, [CAL]).round(*brawl).pools(ANN) == [(2, 6)]
    assert ring.do(combat.waive, [BOB], False).round(*brawl).pools(ANN) == [(2, 7)]


def lost_target():
    ring = Ring(person(Wits=4), person(Wits=3), person(), person(Wits=1))
    return ring.declares("pass", "attack Cal", "pass", "pass").next().change(CAL, wounds=DOWN)


@pytest.mark.parametrize(("target", "difficulty"), [("Ann", 7), ("Dee", 6)])
def test_changing_to_a_faster_target_adds_one(target, difficulty):
    ring = lost_target().do(as_typed.retarget, BOB, target, Bob="6 2 2 2")
    assert ring.pools(BOB) == [(4, 6)]
    assert ring.next().pools(BOB) == [(2, difficulty)]
    assert f"Bob attacks {target}" in ring.said


def test_on_a_failure_the_declaration_stands_and_is_reported_at_its_slot():
    ring = lost_target().do(as_typed.retarget, BOB, "Dee", Bob="5 2 2 2")
    with pytest.raises(Refusal, match="declaration stands"):
        ring.do(as_typed.retarget, BOB, "Ann")
    assert "Bob loses an action (attack Cal). Cal is already down" in ring.next(Bob="").said


def test_a_target_who_is_gone_or_out_of_reach_may_be_changed_and_others_need_leave():
    ring = Ring(person(), person(), person()).declares("flee", "attack Ann", "pass")
    declared = ring.fight
    with pytest.raises(Refusal, match="storyteller's leave"):
        ring.do(as_typed.retarget, BOB, "Cal")
    assert "It works" in ring.do(as_typed.retarget, BOB, "Cal", WP, permitted=True).said
    ring.fight = declared
    assert (
        "It works"
        in ring.do(combat.set_range, ANN, BOB, 9).do(as_typed.retarget, BOB, "Cal", WP).said
    )
    ring.fight = declared
    assert "Bob has lost a target, and can first +retarget" in ring.next().said
    assert "It works" in ring.do(as_typed.retarget, BOB, "Cal", WP).said
