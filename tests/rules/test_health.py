"""The health track."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.characters import character, quickly
from maple_shade.rules import health
from maple_shade.rules.character import Fate, Harm, Wounds
from maple_shade.rules.durations import DAY, HOUR, MINUTE
from maple_shade.rules.refusal import Refusal

BASHING, LETHAL, AGGRAVATED = Harm


@pytest.mark.parametrize(
    ("damage", "name", "dice"),
    [
        (0, "unhurt", 0),
        (1, "Bruised", 0),
        (2, "Hurt", -1),
        (3, "Injured", -1),
        (4, "Wounded", -2),
        (5, "Mauled", -2),
        (6, "Crippled", -5),
    ],
)
def test_the_deepest_level_sets_the_penalty(damage, name, dice):
    who = health.hurt(character(), LETHAL, damage)
    assert (health.state(who), health.penalty(who).amount, health.unable(who)) == (name, dice, [])


def test_the_seventh_level_incapacitates():
    who = health.hurt(character(), LETHAL, 7)
    assert (health.unable(who), who.fate) == (["Ann is Incapacitated, and cannot act."], Fate.ALIVE)


def test_a_merit_adds_a_level_at_the_top():
    huge = character(Huge_Size=4)
    states = [health.state(health.hurt(huge, LETHAL, damage)) for damage in (2, 7, 8)]
    assert states == ["Bruised", "Crippled", "Incapacitated"]
    assert not health.is_down(health.hurt(huge, LETHAL, 7))


def test_worse_damage_sits_on_top():
    assert health.boxes(character(wounds=Wounds(2, 1, 1))) == [AGGRAVATED, LETHAL, BASHING, BASHING]


@pytest.mark.parametrize(
    ("before", "harm", "amount", "after", "fate"),
    [
        (Wounds(7), BASHING, 2, Wounds(5, 2), Fate.ALIVE),
        (Wounds(6), BASHING, 3, Wounds(5, 2), Fate.ALIVE),
        (Wounds(7), LETHAL, 2, Wounds(5, 2), Fate.ALIVE),
        (Wounds(2, 5), AGGRAVATED, 2, Wounds(0, 5, 2), Fate.ALIVE),
        (Wounds(), BASHING, 14, Wounds(0, 7), Fate.ALIVE),
        (Wounds(1, 6), LETHAL, 2, Wounds(0, 7), Fate.DYING),
        (Wounds(0, 7), BASHING, 1, Wounds(0, 7), Fate.DYING),
        (Wounds(0, 7), AGGRAVATED, 1, Wounds(0, 7), Fate.DYING),
    ],
)
def test_a_full_track_worsens_and_then_kills(before, harm, amount, after, fate):
    who = health.hurt(character(wounds=before), harm, amount)
    assert (who.wounds, who.fate) == (after, fate)


@pytest.mark.parametrize("fate", [Fate.ALIVE, Fate.TORPOR])
@pytest.mark.parametrize(
    ("harm", "expected"), [(BASHING, Fate.TORPOR), (LETHAL, Fate.TORPOR), (AGGRAVATED, Fate.DYING)]
)
def test_a_vampire_enters_torpor_unless_the_blow_is_aggravated(fate, harm, expected):
    assert (
        health.hurt(character("vampire", wounds=Wounds(0, 7), fate=fate), harm, 1).fate is expected
    )


@quickly
@given(st.lists(st.sampled_from(Harm), max_size=25))
def test_no_damage_is_ever_dropped_and_code_never_kills(blows):
    who = character()
    for harm in blows:
        before, who = who, health.hurt(who, harm, 1)
        assert who.wounds != before.wounds or who.fate is Fate.DYING
    assert who.wounds.total == min(7, len(blows))
    assert who.wounds.aggravated <= blows.count(AGGRAVATED)
    assert who.fate is not Fate.DEAD


@pytest.mark.parametrize(
    ("harm", "unit", "times"),
    [
        (BASHING, HOUR, [1, 1, 1, 1, 3, 6, 12]),
        (LETHAL, DAY, [1, 3, 7, 30, 60, 90, 150]),
        (AGGRAVATED, DAY, [1, 3, 7, 30, 60, 90, 150]),
    ],
)
def test_mortals_heal_each_level_in_its_own_time(harm, unit, times):
    found = [health.healing_time(health.hurt(character(), harm, depth)) for depth in range(1, 8)]
    assert found == [time * unit for time in times]


@pytest.mark.parametrize(
    ("creature", "state", "seconds"),
    [
        ("werewolf", {"form": "crinos", "wounds": Wounds(3)}, 10 * MINUTE),
        ("fera", {"form": "lupus", "wounds": Wounds(0, 3, 1)}, 10 * MINUTE),
        ("werewolf", {"form": "crinos", "wounds": Wounds(0, 0, 3)}, DAY),
        ("werewolf", {"form": "homid", "wounds": Wounds(0, 3)}, 7 * DAY),
        ("werewolf", {"form": "crinos", "wounds": Wounds(3), "fighting": True}, None),
        ("vampire", {"wounds": Wounds(1)}, None),
        ("demon", {"wounds": Wounds(1)}, None),
        ("human", {"wounds": Wounds(0, 7), "fate": Fate.DYING}, None),
    ],
)
def test_others_heal_by_their_kind(creature, state, seconds):
    assert health.healing_time(character(creature, **state)) == seconds


@pytest.mark.parametrize(("creature", "pool"), [("vampire", "Blood"), ("demon", "Faith")])
@pytest.mark.parametrize(("harm", "cost"), [(BASHING, 2), (LETHAL, 2), (AGGRAVATED, 10)])
def test_healing_costs_a_point_a_level_and_five_for_aggravated(creature, pool, harm, cost):
    hurt = health.hurt(character(creature, **{pool: 10}), harm, 2)
    who = health.heal_by_spending(hurt, harm, 2)
    assert (who.wounds, who.points(pool)) == (Wounds(), 10 - cost)


@pytest.mark.parametrize(
    ("who", "cause"),
    [
        (character(wounds=Wounds(0, 0, 1)), "heals with time"),
        (character("demon", wounds=Wounds(0, 0, 1)), "needs 5 points of Faith"),
        (character("vampire", wounds=Wounds(1)), "has 0 aggravated"),
        (character("vampire", wounds=Wounds(0, 6, 1), fate=Fate.TORPOR), "storyteller"),
    ],
)
def test_healing_by_spending_is_refused_by_cause(who, cause):
    with pytest.raises(Refusal, match=cause):
        health.heal_by_spending(who, AGGRAVATED, 1)


@pytest.mark.parametrize(("before", "after"), [(Fate.DYING, Fate.ALIVE), (Fate.DEAD, Fate.DEAD)])
def test_healing_saves_the_dying_but_not_the_dead(before, after):
    assert health.heal(character(wounds=Wounds(0, 7), fate=before), LETHAL, 1).fate is after
