"""Blood and frenzy with loaded dice, and no server."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.characters import BOOK, NOW, character, house, quickly, rolled
from maple_shade.rules import planning, upkeep
from maple_shade.rules.blood import boosting, degeneration, feeding, frenzy
from maple_shade.rules.blood.frenzy import Ending, Provocation
from maple_shade.rules.character import Wounds
from maple_shade.rules.durations import DAY, HOUR
from maple_shade.rules.plans import Switches
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.kernel.blood_tables import blood_pools


def vampire(**given):
    virtues = {"Conscience": 3, "Self_Control": 4, "Courage": 5, "Humanity": 7}
    return character("vampire", **(virtues | given))


def plan(who, difficulty=6, fear=False):
    request = frenzy.request_for(who, Provocation(difficulty, fear), Switches())
    return planning.plan_unchecked(who, request)


@quickly
@given(st.integers(1, 5), st.lists(st.integers(1, 6), max_size=8))
def test_boosts_cost_what_they_give_and_stop_at_six(dots, asked):
    who, reached = vampire(Strength=dots), dots
    for points in asked:
        if reached + points > 6:
            with pytest.raises(Refusal, match="stops at 6"):
                boosting.boost(who, "Strength", points, NOW)
        else:
            who, reached = boosting.boost(who, "Strength", points, NOW), reached + points
    assert (who.value("Strength"), who.points("Blood")) == (reached, 10 - (reached - dots))


def test_a_fresh_boost_does_not_renew_an_old_one():
    who = boosting.boost(vampire(Strength=2), "Strength", 3, NOW)
    who = boosting.boost(who, "Strength", 1, NOW + HOUR - 60)
    assert upkeep.passed(who, NOW + HOUR).value("Strength") == 3


@pytest.mark.parametrize(("held", "left"), [(10, 9), (2, 1), (1, 1), (0, 0)])
def test_a_night_never_takes_the_last_point(held, left):
    assert feeding.rise(vampire(spent={"Blood": 10 - held})).points("Blood") == left


def test_a_night_runs_from_dusk_to_dusk():
    dusk = NOW + 6 * HOUR
    assert feeding.nightfall(vampire(), dusk - 1) == dusk - DAY
    assert {feeding.nightfall(vampire(), at) for at in (dusk, dusk + DAY - 1)} == {dusk}


def test_the_generation_table_is_the_rulebooks():
    pools = [f"{row[2]}/{row[3]}" for row in blood_pools(BOOK).rows]
    assert " ".join(pools) == "10/1 11/1 12/1 13/1 14/2 15/3 20/4 30/6 40/8 50/10"


@pytest.mark.parametrize(
    ("given", "fear", "dice"),
    [
        ({}, False, 4),
        ({}, True, 5),
        ({"Humanity": 2}, False, 2),
        ({"Humanity": 2}, True, 2),
        ({"spent": {"Blood": 9}}, False, 1),
        ({"spent": {"Blood": 9}}, True, 5),
        ({"spent": {"Blood": 10}}, False, 0),
        ({"Humanity": 3, "wounds": Wounds(lethal=2)}, False, 3),
    ],
)
def test_humanity_caps_both_rolls_and_blood_only_self_control(given, fear, dice):
    assert plan(vampire(**given), fear=fear).dice.total == dice


def test_short_fuse_makes_a_frenzy_likelier_for_both():
    assert plan(vampire(Short_Fuse=2)).difficulty.total == 8
    assert plan(character("werewolf", Short_Fuse=2)).difficulty.total == 4
    calm = house('traits.Calm = { kind = "merit", effects = ["+2 dice to frenzy"] }')
    assert plan(vampire(book=calm, Calm=1)).dice.total == 6
    assert plan(character("fera", calm, Rage=5, Calm=1)).dice.total == 3


@pytest.mark.parametrize(
    ("creature", "so_far", "successes", "ending"),
    [
        ("vampire", 4, 0, Ending.FRENZY),
        ("vampire", 2, 2, Ending.NOT_YET),
        ("vampire", 2, 3, Ending.CALM),
        ("werewolf", 0, 0, Ending.CALM),
        ("werewolf", 0, 3, Ending.CALM),
        ("werewolf", 0, 4, Ending.FRENZY),
    ],
)
def test_what_a_roll_comes_to(creature, so_far, successes, ending):
    provocation = Provocation(6, successes=so_far)
    assert frenzy.ending_of(character(creature), provocation, successes) is ending


def test_the_odds_of_a_whole_struggle_match_a_count_of_every_face():
    def lost(wanted):
        nets = [
            sum(face >= 7 for face in faces) - faces.count(1)
            for faces in product(range(1, 11), repeat=2)
        ]
        after = {net: lost(wanted - net) for net in (1, 2) if net < wanted}
        return sum(1 if net < 1 else after.get(net, 0) for net in nets) / 100

    who = vampire(Self_Control=2)
    for so_far in range(5):
        provocation = Provocation(7, successes=so_far)
        request = frenzy.request_for(who, provocation, Switches())
        assert frenzy.chance_of_frenzy(who, provocation, request) == pytest.approx(lost(5 - so_far))


@pytest.mark.parametrize("creature", ["vampire", "ghoul"])
@pytest.mark.parametrize(
    ("faces", "left"), [((8, 2, 2), (7, 3)), ((7, 7, 7), (6, 3)), ((1, 7, 7), (6, 2))]
)
def test_degeneration(creature, faces, left):
    who = character(creature, Conscience=3, Humanity=7)
    made, who = rolled(who, degeneration.request_for(who), faces)
    after = degeneration.degenerated(who, made.verdict)
    assert (after.rating("Humanity"), after.rating("Conscience")) == left


def test_a_houses_own_frenzied_stands():
    book = house('[conditions.FRENZIED]\neffect = "Wild."\nends = "at dawn"\ndice = -1')
    who = frenzy.frenzied(vampire(book=book), NOW)
    (held,) = who.conditions
    assert (held.name, held.until, book.conditions[held.name].effects) == ("FRENZIED", None, ())


@pytest.mark.parametrize(
    ("rules", "fault"),
    [
        ('creatures.vampire.frenzy.fear = "Corage"', "creatures.vampire.frenzy: .*Courage"),
        ('creatures.fera.frenzy.condition = "Frenzy"', "creatures.fera.frenzy.condition"),
        ('creatures.ghoul.boost.traits = ["Might"]', "creatures.ghoul.boost"),
        ("creatures.vampire.feeding.night_begins = 24", "night_begins"),
    ],
)
def test_a_bad_house_rule_is_named(rules, fault):
    with pytest.raises(Refusal, match=fault):
        house(rules)
