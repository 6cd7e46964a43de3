"""Initiative, declaring, and several actions in a round."""

import pytest

from harness import as_typed
from harness.characters import suffering
from harness.fights import ANN, BOB, CAL, WP, Ring, person
from maple_shade.rules import combat
from maple_shade.rules.character import Wounds
from maple_shade.rules.plans import Switches
from maple_shade.rules.refusal import Refusal


def test_initiative_is_a_die_plus_dexterity_and_wits_less_wounds():
    ring = Ring(person(Dexterity=3, wounds=Wounds(4)), person(), Ann="5", Bob="7")
    assert "Initiative: Bob 11, Ann 8." in ring.said
    assert "5 on the die (initiative), +3 Dexterity, +2 Wits (traits), -2 Wounded" in ring.tracker(
        ANN
    )


def test_ties_go_to_the_quicker_and_then_to_the_first_in():
    ring = Ring(person(), person(Wits=3), person(), Ann="5", Bob="4", Cal="5")
    assert ring.fight.ids == [BOB, ANN, CAL]


def test_form_counts_and_demoralized_costs_four():
    wolf = person(creature="werewolf", form="hispo")
    ring = Ring(wolf, suffering(person(), "Demoralized"), Ann="5", Bob="5")
    assert (ring[ANN].initiative.total, ring[BOB].initiative.total) == (11, 5)


def test_it_is_rolled_afresh_each_round():
    ring = Ring(person(), person()).round("pass", "pass", Ann="1", Bob="9")
    assert (ring.fight.round, ring.fight.ids) == (2, [BOB, ANN])


def test_the_slowest_is_asked_first_and_the_fastest_acts_first():
    ring = Ring(person(), person(), person())
    assert ring.awaited == [CAL, BOB, ANN]
    ring.declares("other one", "other two", "other three")
    assert "Ann acts: one" in ring.next().said
    assert "Bob acts: two" in ring.next().said
    assert "Round 2" in ring.next().said


def test_a_round_waits_for_players_unless_it_is_forced():
    ring = Ring(person(), person()).declare(ANN, "pass")
    with pytest.raises(Refusal, match="waiting for Bob"):
        ring.resolve()
    assert "Bob by default will: desperate" in ring.resolve(force=True).said


def test_a_declaration_can_be_changed_until_someone_faster_declares():
    ring = Ring(person(), person()).declare(BOB, "pass").declare(BOB, "dodge").declare(ANN, "pass")
    with pytest.raises(Refusal, match="Ann is faster and has declared"):
        ring.declare(BOB, "flee")
    assert "Ann declares: attack Bob" in ring.declare(ANN, "attack Bob").said


def test_declaring_early_does_not_silence_the_slow():
    assert Ring(person(), person()).declare(ANN, "pass").declare(BOB, "dodge").awaited == []


def test_nobody_declares_once_the_round_is_under_way():
    ring = Ring(person(), person()).declares("pass", "pass").next()
    with pytest.raises(Refusal, match="under way"):
        ring.declare(BOB, "dodge")


def test_with_three_actions_they_lose_three_four_and_five_dice():
    ring = Ring(person(Dexterity=4, Brawl=4), person())
    ring.round("attack Bob; attack Bob; attack Bob", "pass")
    assert ring.pools(ANN) == [(5, 6), (4, 6), (3, 6)]


def test_a_defense_loses_the_dice_of_its_place_in_the_declaration():
    ring = Ring(person(), person(Dodge=4, Brawl=4))
    ring.round("attack Bob", "attack Ann; dodge", Ann="6 2", Bob="6 2 2  2 2 2 2")
    assert [plan.purpose for plan in ring.plans(BOB)] == ["to dodge", "to attack"]


def test_extra_actions_have_full_pools_and_follow_everyone_in_order():
    ring = Ring(person(Celerity=1, Brawl=3), person(Celerity=1), person())
    ring.declares("attack Cal; attack Cal", "attack Cal", "attack Ann")
    ring.declare(BOB, "attack Cal", extra=True).declare(ANN, "attack Cal", extra=True).resolve()
    assert [rolled.roller for rolled in ring.rolls] == [ANN, ANN, BOB, CAL, ANN, BOB]
    assert [dice for dice, _ in ring.pools(ANN)] == [3, 2, 5]


def test_extra_actions_stop_at_celerity():
    ring = Ring(person(Celerity=1), person()).declare(ANN, "attack Bob", extra=True)
    for fighter in (ANN, BOB):
        with pytest.raises(Refusal, match="Celerity or a point of Rage"):
            ring.declare(fighter, "dodge", extra=True)
    assert ANN in ring.awaited


def test_rage_buys_an_action_a_point_after_celerity_and_comes_back_if_withdrawn():
    ring = Ring(person(creature="werewolf", Celerity=1, Rage=3), person())
    ring.declare(ANN, "attack Bob; attack Bob; dodge", extra=True)
    assert ring.who[ANN].points("Rage") == 1
    assert ring.declare(ANN, "none", extra=True).who[ANN].points("Rage") == 3
    assert ring[ANN].turn.actions == ()


def test_willpower_goes_on_one_roll_a_turn():
    ring = Ring(person(Brawl=3), person())
    ring.declare(ANN, "attack Bob; attack Bob", WP).declare(BOB, "pass").resolve()
    attacks = [rolled.roll for rolled in ring.rolls if rolled.roll.plan.purpose == "to attack"]
    assert [roll.successes for roll in attacks] == [1, 0]
    assert ring.who[ANN].points("Willpower") == 3
    with pytest.raises(Refusal, match="Only one roll a turn"):
        ring.declare(ANN, "attack Bob/wp; dodge /wp")


def test_willpower_spent_on_another_roll_is_the_turns_one():
    ring = Ring(person(), person()).declare(ANN, "attack Bob", WP).do(combat.use_willpower, ANN)
    with pytest.raises(Refusal, match="already spent Willpower"):
        ring.do(combat.use_willpower, ANN)
    assert ring.round(None, "pass", Ann="2 2").who[ANN].points("Willpower") == 4


def test_a_switch_that_has_run_out_by_the_slot_is_dropped():
    ring = Ring(person(), person()).declare(ANN, "attack Bob", WP)
    ring.change(ANN, spent={"Willpower": 4}).round(None, "pass", Ann="2 2")
    assert "A miss" in ring.said


def test_lucky_self_confident_steadfast_and_specialties_apply():
    ann = suffering(person(Lucky=1, Self_Confident=1), "Steadfast")
    ring = Ring(ann, person())
    ring.round("attack Bob /lucky", "pass", Ann="2 2  6 2  2 2 2")
    assert len(ring.who[ANN].uses["Lucky"]) == 1
    ring.round("attack Bob /wp/spec", "pass", Ann="10 2  2 2 2 2 2")
    assert (ring.rolls[0].successes, ring.who[ANN].points("Willpower")) == (3, 4)
    ring.round("attack Bob /steadfast", "pass", Ann="2 2  2 2 2")
    assert not ring.who[ANN].has("Steadfast")


def test_an_attackers_switch_does_not_reach_the_defender():
    ring = Ring(person(), person()).declare(ANN, "attack Bob", Switches(True, specialty=True))
    assert ring.round(None, "dodge").plans(BOB)[0].switches == Switches()


def test_a_group_declares_together_or_not_at_all():
    ring = Ring(person("knife"), person(), person(), npcs=(ANN, BOB))
    with pytest.raises(Refusal, match="Bob wields no weapon"):
        ring.do(as_typed.declare, [ANN, BOB], "parry")
    ring.do(as_typed.declare, [ANN, BOB], "dodge").do(as_typed.declare, [ANN, BOB], "attack Cal")
    assert "Ann declares: attack Cal with knife" in ring.said
    assert "Bob declares: attack Cal." in ring.said
