"""What happens before initiative, and fighters who have not been located."""

import re

import pytest

from harness import as_typed
from harness.fights import ANN, BOB, CAL, Ring, conceal, person
from maple_shade.rules import combat
from maple_shade.rules.combat import Fighter, Gap
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.terms import Term, Topic

GIVEAWAYS = re.compile(r"Ann|\b(150|124|yards?|rifle|prone)\b")


def sniping(*others):
    sniper = person("rifle", "scope", Dexterity=3, Firearms=3, Perception=2)
    hidden = Fighter(ANN, apart=150, cover=combat.Cover.PRONE, unlocated_by=(BOB,))
    ring = Ring(sniper, person("rifle"), *others, begin=combat.gather, placed=[hidden], Ann="")
    ring.world["aliases"] = {ANN: "Sniper_1"}
    return ring


def test_an_opening_shot_is_resolved_by_itself_before_initiative():
    ring = sniping().do(
        as_typed.opening_attack,
        ANN,
        "shoot Bob",
        aimed_turns=2,
        Ann="4 2 2 2 2 2 2 2  6 2 2 2 2 2 2 2 2",
        Bob="2 2 2",
    )
    assert (ring.pools(ANN)[0], ring.wounds(BOB), ring.rolls[0].veiled) == ((8, 4), (0, 1, 0), True)
    assert not GIVEAWAYS.search(ring.said)
    assert ring.do(combat.roll_initiative, Ann="9", Bob="2").fight.round == 1
    with pytest.raises(Refusal, match="only before initiative"):
        ring.do(as_typed.opening_attack, ANN, "shoot Bob")


def test_an_opening_attack_takes_extra_terms_and_may_be_defended():
    ring = Ring(person(), person(), begin=combat.gather)
    dice, harder = [Term(2, "margin", Topic.AMBUSH)], [Term(1, "night", Topic.SNIPER)]
    ring.do(
        as_typed.opening_attack, ANN, "attack Bob/wp", dice=dice, difficulty=harder, defended=True
    )
    assert (ring.pools(ANN)[0], "Bob dodges" in ring.said) == ((4, 7), True)
    assert "dodges" not in ring.do(as_typed.opening_attack, ANN, "attack Bob/wp").said


def test_a_stun_before_initiative_costs_the_first_round():
    ring = Ring(person(), person(), begin=combat.gather).do(as_typed.free_turn, BOB, "pass")
    ring.do(as_typed.opening_attack, ANN, "attack Bob", Ann="6 2  6 6 6")
    assert ring.do(combat.roll_initiative).awaited == [ANN]
    assert BOB in ring.round("pass").awaited


def test_a_free_turn_is_any_declaration_and_its_defense_waits():
    ring = Ring(person(), person(Brawl=4), begin=combat.gather)
    ring.do(as_typed.free_turn, BOB, "move to cover; block")
    ring.do(as_typed.opening_attack, ANN, "attack Bob/wp", defended=True)
    assert (ring.pools(ANN)[0], ring.pools(BOB), "Bob blocks" in ring.said) == (
        (2, 8),
        [(3, 6)],
        True,
    )
    assert ring.do(as_typed.free_turn, BOB, "flee").fight.ids == [ANN]


def test_a_fight_can_start_with_ranges():
    ring = Ring(person("light pistol"), person(), person(), gaps=[Gap(ANN, CAL, 30)])
    assert ring.round("shoot Bob; shoot Cal", "pass", "pass").pools(ANN) == [(0, 4), (-1, 8)]


@pytest.mark.parametrize("typed", ["shoot Sniper", "punch Sniper", "aim Sniper", "move to Sniper"])
def test_no_action_can_be_taken_against_the_unlocated(typed):
    ring = sniping().do(combat.roll_initiative)
    with pytest.raises(Refusal, match="has not located Sniper_1") as refused:
        ring.declare(BOB, typed)
    assert not GIVEAWAYS.search(str(refused.value))


def test_nothing_else_gives_the_unlocated_away():
    ring = sniping().do(combat.roll_initiative)
    with pytest.raises(Refusal, match="No fighter"):
        ring.declare(BOB, "shoot Ann")
    with pytest.raises(Refusal, match="has not located"):
        ring.do(combat.set_range, ANN, BOB, 2, by=BOB)
    with pytest.raises(Refusal, match="has not located"):
        as_typed.chance_to_hit(ring.fight, ring.context, BOB, "shoot Sniper")
    seen = [ring.declare(ANN, "shoot Bob").said, ring.tracker(BOB), ring.tracker(None)]
    assert "150 yards" in ring.tracker(ANN)
    assert "150 yards" in ring.tracker(None, storyteller=True)
    seen.append(ring.do(combat.set_range, ANN, BOB, 999).said)
    seen += [ring.round(None, "dodge").said, ring.round("move to Bob", "pass").said]
    assert "Sniper_1 loses an action." in seen[-2]
    assert not GIVEAWAYS.search("\n".join(seen))


def test_the_target_may_flee_or_locate_and_shoot_back():
    ring = sniping().do(combat.roll_initiative)
    assert "flee" in ring.declare(BOB, "flee").said
    ring.do(combat.locate, BOB, ANN).round(None, "shoot Sniper", force=True)
    assert ring.pools(BOB) == [(2, 7)]
    assert "150 yards" in ring.tracker(BOB)
    assert "150 yards" not in ring.do(conceal, ANN, [BOB]).tracker(BOB)


def test_a_latecomer_has_not_located_them_either():
    ring = sniping(person()).do(combat.leave, CAL).do(combat.roll_initiative)
    assert ring.do(combat.join, [Fighter(CAL)])[ANN].unlocated_by == (BOB, CAL)
