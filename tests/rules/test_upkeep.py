"""What IC time does to wounds, Willpower and stuns."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.characters import NOW, character, quickly
from maple_shade.rules import health, traits, upkeep
from maple_shade.rules.character import Harm, Wounds
from maple_shade.rules.durations import DAY, HOUR, MINUTE


def timed(creature="human", **state):
    return upkeep.retimed(character(), character(creature, **state), NOW)


@pytest.mark.parametrize(
    ("waited", "left"),
    [
        (HOUR - 1, Wounds(1, 2)),
        (HOUR, Wounds(0, 2)),
        (HOUR + 3 * DAY - 1, Wounds(0, 2)),
        (HOUR + 3 * DAY, Wounds(0, 1)),
        (HOUR + 4 * DAY, Wounds()),
    ],
)
def test_wounds_heal_deepest_first(waited, left):
    assert upkeep.passed(timed(wounds=Wounds(1, 2)), NOW + waited).wounds == left


@pytest.mark.parametrize(("bashing", "takes"), [(1, HOUR), (7, 12 * HOUR)])
def test_a_new_wound_restarts_the_timer(bashing, takes):
    who, later = timed(wounds=Wounds(bashing)), NOW + 30 * MINUTE
    assert upkeep.retimed(who, health.hurt(who, Harm.BASHING, 1), later).heals_at == later + takes


def test_other_changes_leave_the_timer_running():
    who = timed(wounds=Wounds(1))
    assert upkeep.retimed(who, traits.earn_beats(who), NOW + MINUTE).heals_at == NOW + HOUR


def test_shifting_form_changes_the_pace():
    who = timed("werewolf", wounds=Wounds(0, 3))
    assert upkeep.retimed(who, replace(who, form="crinos"), NOW).heals_at == NOW + 10 * MINUTE


def test_timers_stop_with_nothing_left_to_do():
    who = timed(wounds=Wounds(1), spent={"Willpower": 1})
    mended = traits.regain(health.heal(who, Harm.BASHING, 1), "Willpower")
    assert upkeep.retimed(who, mended, NOW) == character()
    assert upkeep.passed(who, NOW + 9 * DAY) == character()


@pytest.mark.parametrize(("hours", "points"), [(23, 2), (24, 3), (47, 3), (48, 4), (999, 5)])
def test_willpower_returns_daily_from_the_first_point_spent(hours, points):
    who = timed(Willpower=5, spent={"Willpower": 1})
    who = upkeep.retimed(who, traits.spend(who, "Willpower", 2), NOW + 12 * HOUR)
    assert upkeep.passed(who, NOW + hours * HOUR).points("Willpower") == points


def test_a_stun_wears_off():
    who = character(stunned_until=NOW + MINUTE)
    assert (upkeep.passed(who, NOW), upkeep.passed(who, NOW + MINUTE)) == (who, character())


@quickly
@given(
    st.sampled_from([("human", ""), ("werewolf", "crinos"), ("vampire", "")]),
    st.builds(Wounds, st.integers(0, 3), st.integers(0, 2), st.integers(0, 2)),
    st.lists(st.integers(0, 4 * DAY), min_size=1, max_size=8),
)
def test_one_long_wait_equals_many_short_ones(kind, wounds, steps):
    start = timed(kind[0], form=kind[1], wounds=wounds, Willpower=9, spent={"Willpower": 9})
    who, now = start, NOW
    for step in steps:
        now += step
        who = upkeep.passed(who, now)
    assert who == upkeep.passed(start, now)


def test_retiming_at_a_deadline_agrees_with_what_passed():
    who = timed(wounds=Wounds(5), spent={"Willpower": 2})
    after = upkeep.passed(who, who.heals_at)
    assert upkeep.retimed(who, after, who.heals_at) == after
