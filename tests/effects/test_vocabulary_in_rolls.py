"""Each word of the vocabulary, in the rolls that it changes. Figures are from the rule pages."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.characters import BOOK, character, quickly, request, rolled
from harness.fights import ANN, BOB, Ring, person
from harness.phrases import effects
from maple_shade.rules import classic, health
from maple_shade.rules.ambush import contest, danger_sense
from maple_shade.rules.ambush.setup import Setup
from maple_shade.rules.character import Lasting, Wounds
from maple_shade.rules.combat.events import Damaged
from maple_shade.rules.effect_phrases import read_effect
from maple_shade.rules.odds import odds_of
from maple_shade.rules.planning import initiative_terms, plan_unchecked
from maple_shade.rules.plans import Switches, Verdict
from maple_shade.rules.terms import Term, Topic
from maple_shade.rules.vocabulary import NAMED_ROLLS


def under(who, *phrases):
    read = tuple(read_effect(phrase, BOOK.vocabulary) for phrase in phrases)
    return replace(who, lasting=(*who.lasting, Lasting("Charm", read)))


def dice(who, asked):
    return plan_unchecked(who, asked).dice.total


@pytest.mark.parametrize(
    ("phrase", "vs", "faces", "successes", "verdict"),
    [
        ("+1 success", 6, [1, 1, 3], 1, Verdict.SUCCESS),
        ("+2 successes", 6, [7, 1, 1], 2, Verdict.SUCCESS),
        ("+2 successes", 13, [9, 9, 9], 1, Verdict.SUCCESS),
        ("+1 success", 13, [1, 1, 3], 0, Verdict.FAILURE),
        ("-1 success", 6, [7, 7, 2], 1, Verdict.SUCCESS),
        ("-2 successes", 6, [7, 2, 2], 0, Verdict.FAILURE),
        ("-1 success", 6, [1, 2, 2], 0, Verdict.BOTCH),
    ],
)
def test_successes_count_as_willpowers_does(phrase, vs, faces, successes, verdict):
    made, _ = rolled(under(character(), phrase), request(3, vs), faces)
    assert (made.successes, made.verdict) == (successes, verdict)


def test_a_pool_of_nothing_fails_whatever_is_automatic():
    assert rolled(under(character(), "+1 success"), request(0), [])[0].successes == 0


def test_automatic_successes_in_chronicles_dice_and_their_odds():
    who = under(character(), "+2 successes")
    assert rolled(who, request(3, cofd=True), [8, 8, 9])[0].verdict is Verdict.EXCEPTIONAL
    assert rolled(who, request(0, cofd=True), [1])[0].verdict is Verdict.SUCCESS
    odds = odds_of(plan_unchecked(who, request(0, cofd=True)))
    assert (odds.counts, odds.disaster) == (pytest.approx((0, 0, 0.9, 0.1)), 0)


def test_again_and_rote_are_for_chronicles_rolls_only():
    who = under(character(), "9-again", "8-again to Occult", "rote to Occult")
    assert rolled(who, request(2, cofd=True), [9, 8, 2])[0].successes == 2
    studied = replace(who, ratings={"Occult": 2})
    assert rolled(studied, request("occult", cofd=True), [8, 2, 3, 4])[0].successes == 1
    assert rolled(who, request(1, cofd=True, again=0), [10])[0].successes == 1
    assert rolled(who, request(2), [9, 2])[0].plan.switches == Switches()


def test_ignoring_wounds_gives_their_dice_back_once_but_raises_nobody():
    hurt = under(character(Dexterity=3, wounds=Wounds(4)), "ignore wounds", "ignore wounds")
    assert dice(hurt, request("dex")) == 3
    assert sum(term.amount for term in initiative_terms(hurt)) == 4
    assert dice(under(replace(hurt, lasting=()), "ignore wounds to Brawl"), request("dex")) == 1
    assert health.unable(replace(hurt, wounds=Wounds(7)))


def test_a_trait_that_is_set_is_that_whatever_else_changes_it():
    who = under(character(Appearance=3), "+2 Appearance", "Appearance is 0", "Appearance is 1")
    who = under(who, "+1 Appearance to social")
    assert (who.value("Appearance"), dice(who, request("appearance + 2"))) == (0, 2)


@pytest.mark.parametrize(
    ("surroundings", "total"), [((), 3), (("forest", "clear"), 4), (("Forest", "night"), 6)]
)
def test_every_time_that_an_effect_names_must_hold(surroundings, total):
    who = under(
        character(surroundings=surroundings), "+1 die in forest", "+2 dice in forest at night"
    )
    assert dice(who, request(3)) == total


def test_against_goes_by_creature_or_kind_and_is_left_out_of_odds():
    who = under(character(), "+1 die against vampire", "+2 dice against ghost or human")
    foes = (
        None,
        character("vampire"),
        character(entity_kind="Ghost"),
        character(entity_kind="imp"),
    )
    assert [dice(who, request(3, opponent=foe)) for foe in foes] == [3, 4, 5, 3]
    assert dice(who, request(3, opponent=character("vampire"), foreseen=True)) == 3


def test_a_claim_counts_only_when_it_is_made_and_is_on_record():
    who = character(Perception=3, Acute_Senses=1)
    assert plan_unchecked(who, request("per")).difficulty.total == 6
    plan = plan_unchecked(who, request("per", using=("Acute Senses",)))
    assert (plan.difficulty.total, plan.claims) == (4, ("Acute Senses applies",))


def test_incoming_changes_others_rolls_and_not_the_bearers():
    blurred = under(person(), "+2 difficulty to incoming close attack", "-1 die to incoming shot")
    ring = Ring(person(Brawl=1), blurred).round("attack Bob", "attack Ann")
    assert (ring.pools(ANN), ring.pools(BOB)) == ([(3, 8)], [(2, 6)])


def test_a_defense_and_a_soak_are_against_the_attacker():
    slayer = under(person(), "+1 die to dodge or soak against vampire")
    ring = Ring(person(creature="vampire"), slayer).round("attack Bob", "dodge", Ann="6 2  6 2 2")
    assert ring.pools(BOB) == [(3, 6), (4, 6)]


AT_STAKE = ["Dexterity", "Stealth", "Perception", "Alertness", "Athletics", "Stamina"]
MANY = st.lists(effects(False, [*NAMED_ROLLS, *AT_STAKE], AT_STAKE), max_size=12)
EVERYWHERE = {"surroundings": ("forest", "fog"), "fighting": True}
CLAIMING = Switches(using=("Charm",))


def bearing(who, some):
    return replace(who, lasting=(Lasting("Charm", tuple(some)),))


@quickly
@given(MANY, MANY)
def test_no_effects_make_an_ambush_sure_or_its_stealth_easier_than_3(own, theirs):
    who, other = bearing(person(**EVERYWHERE), own), bearing(person(creature="vampire"), theirs)
    setup = Setup(surroundings=EVERYWHERE["surroundings"])
    plan = plan_unchecked(
        who, replace(contest.stealth_request(who, setup, CLAIMING, other), cut_to_limit=True)
    )
    assert plan.difficulty.total >= 3
    assert classic.judge(plan, (2,) * plan.dice.total).successes == 0
    total = plan.difficulty.total
    assert plan.threshold == (total - 9 if total > 10 else 0)


@quickly
@given(MANY, st.integers(5, 9))
def test_no_effects_lower_danger_senses_difficulty(own, difficulty):
    called = Term(difficulty, "threat", Topic.DANGERSENSE)
    assert (
        danger_sense.plan(bearing(person(**EVERYWHERE), own), called).difficulty.total >= difficulty
    )


@quickly
@given(MANY, MANY)
def test_no_effects_move_a_bullets_9_or_a_tasers_5(own, theirs):
    sure = (read_effect("+20 dice to shot", BOOK.vocabulary),) * 30
    sure += (read_effect("+20 successes to shot", BOOK.vocabulary),) * 60
    for weapon, defense in (("light pistol", "dodge"), ("taser", "pass")):
        shooter = bearing(person(weapon, surroundings=("forest", "fog")), [*own, *sure])
        ring = Ring(shooter, bearing(person(surroundings=("forest", "fog")), theirs))
        ring.round("shoot Bob", defense)
        (hit,) = (event for event in ring.outcome.events if isinstance(event, Damaged))
        if weapon == "taser":
            assert (hit.dealt, hit.rolled) == (5, None)
        else:
            assert ring.plans(BOB)[0].difficulty.total == 9
