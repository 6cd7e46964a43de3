import pytest
from tactics.cast import (
    ANN,
    BOB,
    CAL,
    DEE,
    conditions,
    faces,
    hunter,
    part,
    performed,
    pools,
    team,
    unmet,
    willpower,
)

from harness.characters import NOW, house, request, suffering
from maple_shade.rules.durations import DAY
from maple_shade.rules.planning import plan_unchecked
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.resisting import resist
from maple_shade.rules.tactics.moral_support import defend
from maple_shade.rules.tactics.team import HuntResult, Loss

NAME = "Moral Support"


def pair(**given):
    """Ann rolls 7 dice, with one for being the leader, and Bob 6."""
    return team(NAME, hunter(ANN), hunter(BOB), **given)


def points(outcome):
    return [outcome.people[number].support for number in sorted(outcome.people)]


def test_it_takes_two_and_a_crowd_costs_nothing():
    assert unmet(team(NAME)) == ["Moral Support takes at least 2 actors."]
    assert pools(team(NAME, *map(hunter, range(1, 7)))) == [7, 6, 6, 6, 6, 6]


@pytest.mark.parametrize(("one", "other"), [(5, 3), (3, 5)])
def test_each_rolls_their_better_trait_and_integrity_plays_no_part(one, other):
    ann = hunter(ANN, Charisma=one, Manipulation=other, Empathy=2, Integrity=10)
    bob = hunter(BOB, Expression=one, Intimidation=other, Wits=1, Integrity=1)
    assert pools(team(NAME, ann, bob)) == [5 + 2 + 1, 1 + 5]


def test_a_secondary_with_neither_ability_is_untrained():
    assert pools(team(NAME, hunter(ANN), hunter(BOB, Expression=0)))[1] == 3 - 1


@pytest.mark.parametrize(
    ("days", "just", "over"), [(90, 0, 1), (180, 1, 3), (365, 3, 5), (1000, 5, 5)]
)
def test_time_together_runs_from_the_newest_actors_joining(days, just, over):
    for seconds, dice in ((days * DAY, just), (days * DAY + 1, over)):
        joined = {ANN: NOW - 2000 * DAY, BOB: NOW - seconds, CAL: NOW}
        assert pools(pair(absent=[hunter(CAL)], joined_at=joined)) == [7 + dice, 6 + dice]


@pytest.mark.parametrize(
    ("record", "dice"),
    [
        ({"last_hunt": HuntResult.VICTORY}, 1),
        ({"last_hunt": HuntResult.DEFEAT}, -1),
        ({"losses": (Loss("Cal", NOW - 30 * DAY, traitor=False),)}, -3),
        ({"losses": (Loss("Cal", NOW - 30 * DAY, traitor=True),)}, -5),
        ({"losses": (Loss("Cal", NOW - 30 * DAY - 1, traitor=True),)}, 0),
        ({"losses": tuple(Loss(name, NOW, name == "Eve") for name in ("Cal", "Dee", "Eve"))}, -11),
    ],
)
def test_the_cells_record_counts_for_every_roller(record, dice):
    assert pools(pair(**record)) == [7 + dice, 6 + dice]


@pytest.mark.parametrize(("leader", "dice"), [(ANN, [7, 6]), (BOB, [5, 5]), (None, [5, 5])])
def test_the_leader_gains_a_die_and_any_other_primary_costs_everyone_one(leader, dice):
    assert pools(pair(leader_id=leader)) == dice


@pytest.mark.parametrize(
    ("successes", "dramatic", "lent", "share", "gained"),
    [
        (0, True, 0, 0, ["Demoralized"]),
        (0, False, 0, 0, []),
        (1, False, 1, 3, []),
        (4, False, 1, 3, []),
        (5, False, 2, 3, ["Steadfast"]),
    ],
)
def test_a_secondarys_results(successes, dramatic, lent, share, gained):
    attempt = team(NAME, hunter(ANN), part(hunter(BOB), dramatic=dramatic))
    outcome = performed(attempt, bob=faces(successes, 6), ann=faces(3, 7 + lent))
    assert (points(outcome), conditions(outcome, BOB)) == ([3, share], gained)
    assert willpower(outcome, BOB) == 6


def test_a_dramatic_failure_demoralizes_all_and_shakes_those_who_were_already():
    actors = part(hunter(ANN), dramatic=True), part(hunter(BOB), dramatic=True)
    absent = [suffering(hunter(CAL), "Demoralized"), hunter(DEE)]
    outcome = performed(team(NAME, *actors, absent=absent), bob=faces(0, 6), ann=faces(0, 7))
    assert [conditions(outcome, number) for number in (ANN, BOB, CAL, DEE)] == [
        ["Demoralized"],
        ["Demoralized"],
        ["Demoralized", "Shaken"],
        ["Demoralized"],
    ]


def test_failure_changes_no_sheet():
    outcome = performed(pair(), bob=faces(2, 6), ann=faces(0, 8))
    assert list(outcome.people.values()) == [hunter(ANN), hunter(BOB)]


@pytest.mark.parametrize(("successes", "exceptional"), [(4, False), (5, True)])
def test_success_reaches_all_but_a_secondary_who_failed(successes, exceptional):
    ann, bob, cal, dee = (hunter(number, spent={"Willpower": 3}) for number in range(1, 5))
    attempt = team(NAME, ann, bob, cal, absent=[dee])
    outcome = performed(attempt, bob=faces(1, 6), cal=faces(0, 6), ann=faces(successes, 8))
    assert points(outcome) == [successes, successes, 0, successes]
    for number in (ANN, BOB, DEE):
        assert outcome.people[number].support_defends is exceptional
        assert willpower(outcome, number) == 3 + exceptional
    assert outcome.people[CAL] == cal


@pytest.mark.parametrize("successes", [0, 5])
def test_a_house_rule_leaves_out_those_who_took_no_part(successes):
    book = house('support_reaches = "actors"')
    ann, bob, cal = (hunter(number, book) for number in (ANN, BOB, CAL))
    attempt = team(NAME, part(ann, dramatic=True), bob, absent=[cal])
    outcome = performed(attempt, bob=faces(1, 6), ann=faces(successes, 8))
    assert outcome.people[BOB] != bob
    assert outcome.people[CAL] == cal


def test_it_is_tried_once_a_hunt_and_once_a_day():
    assert unmet(pair(supported_at=NOW - DAY)) == []
    assert "already tried" in unmet(pair(supported=True, supported_at=NOW - DAY))[0]
    assert "once in an IC day" in unmet(pair(supported_at=NOW - DAY + 1))[0]


@pytest.mark.parametrize(
    ("pool", "cofd", "dice"),
    [("resolve + composure", True, 10), ("resolve + occult", True, 8), ("willpower", False, 8)],
)
def test_points_stack_on_a_roll_to_resist(pool, cofd, dice):
    asked, after = resist(hunter(ANN, support=3), request(pool, cofd=cofd), 2)
    assert (plan_unchecked(after, asked).dice.total, after.support) == (dice, 1)


def test_demoralized_lowers_both_traits_to_resist():
    ann = suffering(hunter(ANN, support=1), "Demoralized")
    asked, after = resist(ann, request("resolve + composure", cofd=True), 1)
    assert plan_unchecked(after, asked).dice.total == 6 - 4 + 2


@pytest.mark.parametrize(
    ("pool", "spent", "words"), [("stamina", 1, "helps only"), ("resolve", 3, "has 2 points")]
)
def test_points_that_cannot_be_spent(pool, spent, words):
    with pytest.raises(Refusal, match=words):
        resist(hunter(ANN, support=2), request(pool, cofd=True), spent)


def test_only_exceptional_points_go_on_defense():
    ann = defend(defend(hunter(ANN, support=5, support_defends=True), 1), 2)
    assert (ann.support, ann.guard) == (2, 3)
    with pytest.raises(Refusal, match="exceptional"):
        defend(hunter(ANN, support=4), 1)
