"""What holds for both Exorcism and Warding."""

import pytest
from tactics.cast import (
    ANN,
    BOB,
    SALT,
    SHADE,
    conditions,
    faces,
    ghost,
    hunter,
    part,
    performed,
    pools,
    team,
    unmet,
    willpower,
)

from harness.characters import suffering
from maple_shade.rules.character import HeldCondition, Item
from maple_shade.rules.tactics.abjuration import research_needed

both = pytest.mark.parametrize("tactic", ["Exorcism", "Warding"])


def unopposed(attempt, **thrown):
    resisting = {"shade": faces(0, 4)} if attempt.tactic == "Exorcism" else {}
    return performed(attempt, **thrown, **resisting)


@both
def test_one_actor_is_enough_and_pays_nothing(tactic):
    attempt = team(tactic, hunter(ANN, spent={"Willpower": 6}))
    assert unmet(attempt) == []
    outcome = unopposed(attempt, ann=faces(1, 6))
    assert outcome.succeeded
    assert outcome.people[ANN].gear == (SALT,)


@both
def test_a_sample_is_no_use_until_the_bane_is_known(tactic):
    assert unmet(team(tactic, foe=ghost(banes=()))) == [
        "Vigil knows no bane of Shade. Find one with +research Shade."
    ]


@both
def test_an_actor_must_carry_a_sample_of_a_known_bane(tactic):
    ann, bob = hunter(ANN, gear=(Item("sample", "iron"),)), hunter(BOB, gear=(SALT,))
    assert "needs a sample of salt" in unmet(team(tactic, ann, absent=[bob]))[0]
    assert unmet(team(tactic, ann, bob)) == []
    assert unmet(team(tactic, ann, foe=ghost(banes=("salt", "iron")))) == []


@both
def test_a_living_bane_who_takes_part_is_knowledge_and_sample(tactic):
    ann, foe = hunter(ANN, gear=()), ghost(banes=(), living_banes=(BOB,))
    assert unmet(team(tactic, ann, hunter(BOB), foe=foe)) == []
    assert "knows no bane" in unmet(team(tactic, ann, absent=[hunter(BOB)], foe=foe))[0]


@both
@pytest.mark.parametrize(("helpers", "dice"), [(4, 6), (5, 3)])
def test_a_fifth_secondary_costs_only_the_primary_three_dice(tactic, helpers, dice):
    actors = map(hunter, range(1, helpers + 2))
    assert pools(team(tactic, *actors)) == [dice] + [6] * helpers


@both
@pytest.mark.parametrize(
    ("integrity", "dice"),
    [(1, -5), (2, -4), (3, -3), (4, -2), (5, -1), (6, 0), (7, 0), (8, 1), (9, 2), (10, 3)],
)
def test_each_rollers_own_integrity_counts(tactic, integrity, dice):
    assert pools(team(tactic, hunter(ANN, Integrity=integrity), hunter(BOB))) == [6 + dice, 6]
    assert pools(team(tactic, hunter(ANN), hunter(BOB, Integrity=integrity))) == [6, 6 + dice]


@both
@pytest.mark.parametrize(
    ("successes", "dramatic", "points", "gained"),
    [
        (0, True, 4, ["Disquieted"]),
        (0, False, 5, []),
        (4, False, 5, []),
        (5, False, 5, ["Steadfast"]),
    ],
)
def test_a_secondarys_results(tactic, successes, dramatic, points, gained):
    attempt = team(tactic, hunter(ANN), part(hunter(BOB), dramatic=dramatic))
    outcome = unopposed(attempt, bob=faces(successes, 6), ann=faces(1, 6 + successes))
    assert (willpower(outcome, BOB), conditions(outcome, BOB)) == (points, gained)
    assert willpower(outcome, ANN) == 6


@both
def test_a_secondary_who_paid_their_last_point_has_no_other_to_lose(tactic):
    bob = hunter(BOB, Resolve=2, Integrity=1, spent={"Willpower": 5})
    outcome = unopposed(team(tactic, hunter(ANN), bob), bob=[1], ann=faces(1, 6))
    assert outcome.people[BOB].spent == {"Willpower": 6}
    assert conditions(outcome, BOB) == ["Disquieted"]


@both
def test_disquiet_costs_the_next_roll_two_dice_and_ends(tactic):
    attempt = team(tactic, hunter(ANN), suffering(hunter(BOB), "Disquieted"))
    assert conditions(unopposed(attempt, bob=faces(0, 4), ann=faces(1, 6)), BOB) == []


@both
def test_frustration_stacks_until_that_tactic_succeeds_on_that_target(tactic):
    others = (
        HeldCondition("Frustrated", 50, "Wisp", tactic),
        HeldCondition("Frustrated", SHADE, "Shade", "Other"),
    )
    ann = suffering(hunter(ANN), *others)
    for dice in (6, 4):
        ann = unopposed(team(tactic, ann), ann=faces(0, dice)).people[ANN]
    wounds = 1 if tactic == "Exorcism" else 0
    ann = unopposed(team(tactic, ann), ann=faces(1, 2 - wounds)).people[ANN]
    assert [(held.source, held.tactic) for held in ann.conditions] == [
        ("Wisp", tactic),
        ("Shade", "Other"),
    ]
    assert ann.beats == 1


@pytest.mark.parametrize(("rank", "needed"), [(0, 3), (1, 3), (2, 6), (5, 15)])
def test_research_takes_three_successes_a_rank(rank, needed):
    assert research_needed(ghost(Rank=rank).entity) == needed
