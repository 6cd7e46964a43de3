"""Kicks, takedowns, called shots, stakes, automatic fire and first aid."""

from dataclasses import replace

import pytest

from harness.characters import NOW
from harness.fights import ANN, BOB, CAL, Ring, person
from maple_shade.rules import combat, gear, health, upkeep
from maple_shade.rules.character import Fate, Harm, Wounds
from maple_shade.rules.combat import Cover, offered
from maple_shade.rules.combat.actions import describe
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.durations import HOUR
from maple_shade.rules.loading import load_rulebook
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.fights.declarations import read_actions

SKILLED = {"Brawl": 2, "Melee": 3, "Firearms": 2, "Athletics": 1, "Intelligence": 2, "Medicine": 1}


def fighter(*using, **given):
    return person(*using, **SKILLED | given)


def faces(*rolls):
    """For each (dice, successes), so many 9s and then 2s."""
    return " ".join(" ".join("9" * hits + "2" * (dice - hits)) for dice, hits in rolls)


def rounds(ring, gun):
    return gear.rounds_left(ring.who[ANN].book, gear.named(ring.who[ANN], gun))


@pytest.mark.parametrize(
    ("held", "typed", "attack", "damage"),
    [
        ((), "kick Bob", (4, 7), 2 + 1),
        (("sword",), "kick Bob in the head", (4, 9), 2 + 1 + 1),
        ((), "punch Bob in the leg", (4, 7), 2),
        (("knife",), "attack Bob in the left hand with knife", (5, 8), 2 + 1 + 1),
        (("knife",), "throw knife at Bob in the eye", (3, 9), 2 + 1 + 2),
        (("light pistol",), "shoot Bob in the heart", (4, 7), 4 + 2),
        (("SMG",), "burst Bob", (6, 5), 4),
        (("assault rifle",), "full auto at Bob", (14, 6), 7),
        (("wooden stake",), "stake Bob", (5, 9), 2 + 1 + 2),
    ],
)
def test_the_roll_and_the_damage(held, typed, attack, damage):
    ring = Ring(fighter(*held), fighter())
    ring.round(typed, "pass", Ann=faces((attack[0], 1), (damage + 1, 0)))
    assert ring.pools(ANN) == [attack, (damage + 1, 6)]


def test_a_called_kick_in_a_crowd_meets_the_threshold():
    ring = Ring(fighter(), fighter(), fighter())
    ring.round("kick Bob in the eye", "punch Ann", "punch Ann")
    plan = ring.plans(ANN)[0]
    assert (plan.difficulty.total, plan.threshold) == (7 + 3 + 1, 2)


def test_a_tackle_can_floor_either():
    ring = Ring(fighter(Strength=3), fighter())
    ring.round("tackle Bob", "pass", Ann=faces((5, 1), (5, 1), (3, 0)), Bob=faces((3, 0), (3, 1)))
    assert ring.pools(ANN) == [(5, 7), (5, 6), (3, 7)]
    assert (ring[ANN].cover, ring[BOB].cover) == (Cover.PRONE, Cover.NONE)
    assert ring.wounds(BOB) == (1, 0, 0)


def test_a_sweep_floors_its_target_until_they_stand():
    ring = Ring(fighter("club"), fighter())
    ring.round("sweep Bob", "punch Ann", Ann=faces((5, 1), (3, 0)), Bob="7 7 7 2 2 2 2")
    assert ring.pools(BOB) == [(3, 8), (4, 6 + 2)]
    assert "falls prone" in ring.said
    ring.round("pass", "stand; punch Ann")
    assert ring.pools(BOB) == [(4 - 3, 6)]
    with pytest.raises(Refusal, match="Bob is not prone"):
        ring.declare(BOB, "stand")


@pytest.mark.parametrize(("force", "dropped"), [(2, False), (3, True)])
def test_a_disarm_must_beat_strength_and_does_no_harm(force, dropped):
    ring = Ring(fighter("sword"), fighter("knife"))
    ring.round("disarm Bob", "attack Ann", Ann=faces((5, 1), (2 + 2 + 1, force)))
    assert ring.pools(ANN)[0] == (5, 7)
    assert ring.wounds(BOB) == (0, 0, 0)
    assert (ring.who[BOB].using("melee") is None) is dropped
    assert ("Bob has dropped the knife" in ring.said) is dropped
    assert "attacks Ann with the knife" in ring.round("pass", "attack Ann with knife").said


def test_a_disarm_with_bare_hands_has_a_die_less():
    assert Ring(fighter(), fighter("knife")).round("disarm Bob", "pass").pools(ANN) == [(3, 7)]


@pytest.mark.parametrize(
    ("creature", "typed", "levels", "staked"),
    [
        ("vampire", "stake Bob", 3, True),
        ("vampire", "attack Bob in the heart", 3, True),
        ("vampire", "stake Bob", 2, False),
        ("vampire", "attack Bob in the eye", 3, False),
        ("human", "stake Bob", 3, False),
    ],
)
def test_what_paralyses(creature, typed, levels, staked):
    ring = Ring(fighter("wooden stake"), fighter(creature=creature))
    ring.round(typed, "pass", Ann=faces((5, 1), (6, levels)))
    assert health.is_down(ring.do(combat.end).who[BOB]) is staked


def test_a_stake_is_pulled_out_with_an_action():
    ring = Ring(fighter(), replace(fighter(creature="vampire"), staked=True))
    with pytest.raises(Refusal, match="Bob is paralysed"):
        ring.declare(BOB, "flee")
    assert not ring.round("pull the stake out of Bob").who[BOB].staked


def test_rounds_run_out_and_only_reloading_brings_them_back():
    ring = Ring(fighter("SMG"), fighter()).round("shoot Bob; burst Bob", "dodge")
    assert rounds(ring, "SMG") == 27
    ring.round("full auto Bob", "dodge", Ann=faces((14, 1)), Bob=faces((3, 1)))
    assert ring.pools(BOB) == [(3, 9)]
    ring.round("stow SMG", "pass").round("wield SMG", "pass").do(combat.end)
    ring = Ring(*ring.who.values())
    with pytest.raises(Refusal, match="no rounds left"):
        ring.declare(ANN, "shoot Bob")
    assert rounds(ring.round("reload; burst Bob", "pass"), "SMG") == 27


def test_full_auto_needs_half_a_magazine():
    Ring(gear.loaded(fighter("SMG"), "SMG", 15), fighter()).declare(ANN, "full auto Bob")
    with pytest.raises(Refusal, match="14 rounds left, and full auto needs 15"):
        Ring(gear.loaded(fighter("SMG"), "SMG", 14), fighter()).declare(ANN, "full auto Bob")


def test_a_house_can_count_every_shot_and_change_the_figures():
    book = load_rulebook(b"count_rounds = true\nmaneuvers.kick.difficulty = 2")
    ring = Ring(fighter("light revolver", book=book), fighter(book=book))
    assert rounds(ring.round("shoot Bob", "pass"), "light revolver") == 5
    assert ring.round("kick Bob", "pass").pools(ANN) == [(4, 8)]
    with pytest.raises(Refusal, match='no "headbutt"'):
        load_rulebook(b"maneuvers.headbutt.damage = 1")


@pytest.mark.parametrize(("creature", "wounds"), [("werewolf", (0, 0, 2)), ("human", (0, 2, 0))])
def test_silver_ammunition(creature, wounds):
    ring = Ring(fighter("light pistol", "silver ammunition"), fighter(creature=creature))
    assert ring.round("shoot Bob", "pass", Ann=faces((4, 1), (5, 2))).wounds(BOB) == wounds


def test_first_aid_heals_one_bashing_level_once_a_scene():
    ring = Ring(fighter(), replace(fighter(), wounds=Wounds(2, 1)))
    ring.round("first aid Bob", "pass", Ann="6 6 6")
    assert (ring.pools(ANN), ring.wounds(BOB)) == ([(3, 6)], (1, 1, 0))
    with pytest.raises(Refusal, match="only once a scene"):
        ring.declare(BOB, "first aid me")
    later = upkeep.passed(ring.do(combat.end).who[BOB], NOW + HOUR)
    Ring(fighter(), later).declare(BOB, "first aid me")


def test_first_aid_stabilizes_a_dying_mortal_until_they_are_hurt():
    dying = replace(fighter(), wounds=Wounds(0, 7), fate=Fate.DYING)
    bob = Ring(fighter(), dying).round("first aid Bob", Ann="6 2 2").who[BOB]
    assert (bob.fate, bob.stabilized) == (Fate.DYING, True)
    assert not health.hurt(bob, Harm.BASHING, 1).stabilized
    assert not Ring(fighter(), dying).round("first aid Bob", Ann="2 2 2").who[BOB].stabilized


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("burst Bob", "carries no automatic gun"),
        ("burst Bob with pistol", "fires only single shots"),
        ("stake Bob", "carries no stake"),
        ("reload", "fully loaded"),
        ("disarm Bob", "no weapon in hand"),
        ("sweep Bob with melee", "no weapon to sweep with"),
        ("first aid Bob", "Bob is unhurt"),
        ("unstake Bob", "No stake holds Bob"),
        ("shoot Bob in the spleen", 'No place to hit "spleen"'),
        ("clinch Bob in the head", "cannot be called"),
    ],
)
def test_refusals(typed, why):
    with pytest.raises(Refusal, match=why):
        Ring(fighter("light pistol"), fighter()).declare(ANN, typed)


def test_a_botched_soak_of_a_taser_is_told():
    ring = Ring(fighter("taser"), fighter()).round("shoot Bob", "pass", Ann="6 2 2 2", Bob="1 2 2")
    assert "Damage 5, soak botched (#2)" in ring.said


def test_all_that_is_offered_reads_back_and_can_be_declared():
    ann = fighter("SMG", "kevlar vest", "light pistol", "wooden stake", creature="vampire")
    staked = replace(fighter(creature="vampire"), staked=True, wounds=Wounds(0, 3))
    ring = Ring(gear.loaded(ann, "SMG", 20), fighter("knife"), staked)
    ring.do(combat.set_cover, ANN, Cover.PRONE)
    draft, typed = FightDraft(ring.fight, ring.context), set()
    for action in offered.offered(draft, ANN):
        aimed = offered.needs_a_target(action)
        target = next(offered.targets_for(draft, ANN, action)) if aimed else None
        for spot in (action.spot, *(offered.CALLED_SHOTS if action.can_be_called else ())):
            meant = replace(action, target=target, spot=spot)
            typed.add(words := describe(meant, draft.name))
            assert read_actions(draft, ANN, words) == [meant]
            ring.declare(ANN, words)
    assert typed >= {"stand", "reload SMG", "first aid Cal", "unstake Cal", "burst Bob with SMG"}
    assert not typed & {"burst Bob with light pistol", "reload light pistol", "break free"}
    assert offered.offered(draft, CAL) == []
