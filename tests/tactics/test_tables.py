"""Tactics that are only a table: reading the row, and the rules that follow from it."""

from dataclasses import replace

import pytest
from tactics.cast import (
    ANN,
    BOB,
    CAL,
    conditions,
    faces,
    ghost,
    hunter,
    part,
    performed,
    pools,
    unmet,
    willpower,
)
from tactics.cast import team as any_team

from harness.characters import BOOK, NOW, house
from maple_shade.rules.character import Item, Wounds
from maple_shade.rules.durations import DAY
from maple_shade.rules.loading import load_rulebook
from maple_shade.rules.plans import Verdict
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.result_phrases import result_phrase
from maple_shade.rules.tactics.abjuration import Abjuration
from maple_shade.rules.tactics.catalog import RULES
from maple_shade.rules.tactics.odds import supposing, team_odds
from maple_shade.rules.tactics.outcome import Befalls, Withheld
from maple_shade.rules.tactics.tactic import TacticRules

ROW = '[tactics.Drill]\nprimary_pool = [["Wits"], ["Resolve"]]\n'


def drill(keys, actors=2, foe=None, absent=0, **given):
    """Everyone rolls 6 dice. `given` is for Bob."""
    book = house(ROW + keys)
    people = [hunter(n, book, **(given if n == BOB else {})) for n in range(1, actors + absent + 1)]
    made = any_team("Drill", *people[:actors], absent=people[actors:])
    return replace(made, foe=foe)


def befell(outcome):
    found = (one for one in outcome.effects if isinstance(one, Befalls))
    return [(one.who, result_phrase(one.result)) for one in found]


def again(attempt, outcome, later=0):
    actors = tuple(part(outcome.people[one.who.id]) for one in attempt.actors)
    return replace(attempt, actors=actors, now=NOW + later)


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ('oposed_by = "Wits"', "oposed_by: no such key. Did you mean opposed_by?"),
        ('opposed_by = "Wits + Athletcs"', 'Did you mean "Athletics"?'),
        ('success = { taget = ["Shaken"] }', "success.taget: no such key. Did you mean target?"),
        ('success = { actors = ["Stedfast"] }', 'success.actors: in "Stedfast"'),
        ('secondary = { botch = ["Shaken"] }', "secondary.botch: no such key."),
        ("lends = { sucess = 1 }", "lends.sucess: no such key. Did you mean success?"),
        ('lends = "dice"', 'lends: expected "successes"'),
        ('some_need = [{ traits = ["Wits"], ratng = 2 }]', "Did you mean rating?"),
        ('some_need = [{ traits = ["Medcine"], rating = 2 }]', 'Did you mean "Medicine"?'),
        ('secondary_pool = [["Wits"], []]', "secondary_pool: a list of traits is empty."),
        ('secondary_pool = "Wits + Empthy"', 'Did you mean "Empathy"?'),
        ('secondary_pool = "Wits +"', "secondary_pool: a list of traits is empty."),
        ('needs_gear = [["knife", "sord"]]', 'no gear "sord". Did you mean "sword"?'),
        ("most_actors = 1\nfewest_actors = 2", "most_actors: it is below fewest_actors"),
        ('entities_roll = "Power"', "entities_roll: it stands in for opposed_by"),
        ("yards = 5", "yards: it has no target."),
        ("reward_limit = { times = 0 }", "reward_limit.times: expected a whole number >= 1"),
    ],
)
def test_a_bad_row_is_refused_with_its_key_and_line(line, fault):
    with pytest.raises(Refusal) as refused:
        load_rulebook((ROW + line).encode())
    (reason,) = (one for one in refused.value.reasons if fault in one)
    assert reason.startswith("tactics.Drill.")
    assert reason.endswith("(line 3)")


def test_a_pool_can_be_a_phrase():
    table = house(ROW + 'secondary_pool = "wits+(Presence OR animal ken)"').tactics["Drill"]
    assert table.secondary_pool == (("Wits",), ("Presence", "Animal Ken"))


def test_a_row_named_for_a_shipped_tactic_changes_it_unless_it_replaces_it():
    row = '[tactics."box in"]\nprimary_pool = [["Wits"]]\n'
    assert house(row).tactics["Box In"].opposed_by == "Wits + Athletics"
    assert not house(row + "replaces = true").read_tactics["Box In"].has_target


def test_a_hosts_own_class_takes_nothing_from_a_shipped_row_of_its_name(monkeypatch):
    monkeypatch.setitem(RULES, "Debrief", TacticRules())
    table = load_rulebook(b'tactics.Debrief.primary_pool = [["Wits"]]').tactics["Debrief"]
    assert (table.minutes, table.some_need, table.success.actors) == (0, (), ())


def test_a_hosts_abjuration_needs_no_results_in_its_table(monkeypatch):
    monkeypatch.setitem(RULES, "Drill", Abjuration())
    outcome = performed(drill("", foe=ghost()), bob=faces(5, 6), ann=faces(0, 11))
    assert (conditions(outcome, ANN), conditions(outcome, BOB)) == (["Frustrated"], ["Steadfast"])


@pytest.mark.parametrize(
    ("lends", "scored", "lent"),
    [
        ('"successes"', 3, 3),
        ("{ success = 1, exceptional = 2 }", 3, 1),
        ("{ success = 1, exceptional = 2 }", 5, 2),
        ("{ success = 2 }", 5, 2),
        ("{ success = 2 }", 0, 0),
    ],
)
def test_what_a_helper_lends(lends, scored, lent):
    outcome = performed(drill(f"lends = {lends}"), bob=faces(scored, 6), ann=faces(1, 6 + lent))
    assert outcome.helpers[0].dice == lent


def test_numbers_and_effects_change_the_dice():
    keys = 'per_actor = { beyond = 2, dice = 2 }\neffects = ["-1 die"]'
    assert [pools(drill(keys, actors)) for actors in (2, 4)] == [[5, 5], [9, 5, 5, 5]]


def test_only_so_many_need_a_trait_and_only_one_the_gear():
    keys = """most_actors = 2
        needs_gear = ["scope", ["knife", "axe"]]
        some_need = [
            { traits = ["Medicine"], rating = 2 },
            { traits = ["Wits"], rating = 3, actors = 2 },
        ]"""
    assert unmet(drill(keys, Medicine=2, gear=(Item("scope"), Item("axe")))) == []
    assert unmet(drill(keys, Wits=2, gear=(Item("scope"),))) == [
        "Drill takes 1 actor with Medicine 2.",
        "Drill takes 2 actors with Wits 3.",
        "One of the actors must carry the knife or axe: +buy knife",
    ]
    assert "Drill takes at most 2 actors." in unmet(drill(keys, 3))


def test_each_share_reaches_its_own_people():
    keys = """secondary.success = ["heal 1 per success", "1 bashing per success"]
        success.target = ["stun 1 turn per success"]
        success.primary = ["Shaken"]
        success.secondaries = ["Disquieted"]
        success.actors = ["lose 1 Willpower"]
        success.cell = ["Demoralized"]"""
    attempt = drill(keys, foe=ghost(), absent=1)
    outcome = performed(attempt, bob=faces(2, 6), ann=faces(5, 8))
    assert befell(outcome) == [(BOB, "heal 2"), (BOB, "2 bashing"), (99, "stun 5 turns")]
    assert [(conditions(outcome, who), willpower(outcome, who)) for who in (ANN, BOB, CAL)] == [
        (["Shaken", "Demoralized"], 5),
        (["Disquieted", "Demoralized"], 5),
        (["Demoralized"], 6),
    ]


def test_a_tie_fails_and_counts_as_one_success():
    keys = 'opposed_by = "Power"\nfailure.primary = ["1 bashing per success"]'
    outcome = performed(drill(keys, 1, ghost()), ann=faces(2, 6), shade=faces(2, 2))
    assert (outcome.verdict, befell(outcome)) == (Verdict.FAILURE, [(ANN, "1 bashing")])


@pytest.mark.parametrize("foe", [None, ghost()])
def test_frustration_hinders_until_the_tactic_succeeds(foe):
    attempt = drill('failure.primary = ["Frustrated"]', 1, foe)
    attempt = again(attempt, performed(attempt, ann=faces(0, 6)))
    other = replace(ghost(), name="Other", entity=replace(ghost().entity, id=77))
    assert pools(replace(attempt, foe=other)) == [6]
    outcome = performed(attempt, ann=faces(1, 4))
    assert (conditions(outcome, ANN), outcome.people[ANN].beats) == ([], 1)


def test_failing_and_succeeding_by_turns_earns_one_beat_a_day():
    attempt = drill('failure.primary = ["Frustrated"]', 1)
    for thrown in (faces(0, 6), faces(1, 4)) * 2:
        attempt = again(attempt, performed(attempt, ann=thrown))
    assert (attempt.primary.who.conditions, attempt.primary.who.beats) == ((), 1)


def test_willpower_comes_once_a_day_whatever_the_table_says():
    gives = 'success.secondaries = ["gain 1 Willpower", "Steadfast", "+1 initiative for 1 day"]\n'
    thrown = {"bob": faces(0, 6), "ann": faces(1, 6)}

    def second(keys, later):
        attempt = drill(gives + keys, spent={"Willpower": 3})
        first = performed(attempt, **thrown)
        assert (willpower(first, BOB), conditions(first, BOB)) == (4, ["Steadfast"])
        return performed(again(attempt, first, later), **thrown)

    too_soon = second("", DAY - 1)
    assert (willpower(too_soon, BOB), len(befell(too_soon))) == (4, 1)
    assert [one.who for one in too_soon.effects if isinstance(one, Withheld)] == [BOB]
    assert willpower(second("", DAY), BOB) == 5
    assert willpower(second("reward_limit.times = 2", 0), BOB) == 4
    assert willpower(second("reward_limit.hours = 0", 0), BOB) == 4


@pytest.mark.parametrize(("keys", "healed"), [("", 1), ("reward_limit = {}", 0)])
def test_only_a_table_that_asks_for_it_limits_healing(keys, healed):
    attempt = drill(f'success.secondaries = ["heal 1"]\n{keys}', wounds=Wounds(1))
    thrown = {"bob": faces(0, 6), "ann": faces(1, 6)}
    first = performed(attempt, **thrown)
    assert befell(first) == [(BOB, "heal 1")]
    assert len(befell(performed(again(attempt, first), **thrown))) == healed


def test_a_reward_that_does_nothing_is_not_counted():
    outcome = performed(drill('success.actors = ["gain 1 Willpower"]', 1), ann=faces(1, 6))
    assert outcome.people[ANN].uses == {}


def test_a_try_counts_against_every_actor_whatever_comes_of_it():
    attempt = drill("try_limit = { hours = 24 }")
    outcome = performed(attempt, bob=faces(0, 6), ann=faces(0, 6))
    assert [one[:22] for one in unmet(again(attempt, outcome))] == [
        "Ann can next take part",
        "Bob can next take part",
    ]
    assert unmet(again(attempt, outcome, DAY)) == []


def test_odds_follow_the_table_and_the_guess_alone():
    keys = 'opposed_by = "Power"\nlends = { success = 1 }\neffects = ["-5 dice"]'
    # One die each. Ann rolls 1 or 2 against a chance die, which ties just 1 success.
    one, two = (0.3, 0.27), (0.51, 2 * 0.7 * 0.27)
    expected = sum(p * (hit - 0.1 * once) for p, (hit, once) in ((0.7, one), (0.3, two)))
    for power in (1, 20):
        odds = team_odds(supposing(drill(keys, foe=ghost(Power=power)), 0))
        assert odds[Verdict.SUCCESS] + odds[Verdict.EXCEPTIONAL] == pytest.approx(expected)


def test_every_shipped_table_has_a_description():
    assert [name for name, row in BOOK.tactics.items() if not row.about] == list(RULES)
