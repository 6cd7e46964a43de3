"""What fighters type, and what they read."""

import pytest

from harness import as_typed
from harness.fights import ANN, BOB, CAL, Ring, person, plain
from maple_shade.rules import combat
from maple_shade.rules.character import Wounds
from maple_shade.rules.plans import Switches
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.fights.tracker import hit_odds, tracker
from maple_shade.wording.layout import WIDTH, Screen, render


def armed():
    ring = Ring(person("heavy pistol", "knife"), person(), person())
    return ring.change(CAL, name="Zoë van Dyke")


@pytest.mark.parametrize(
    ("typed", "read"),
    {
        "ATT bo": "attack Bob with knife",
        "attack=Bob": "attack Bob with knife",
        "attack zoe van dyke with my fists": "attack Zoë van Dyke",
        "fire at Bob": "shoot Bob with heavy pistol",
        "throw the knife at zoe": "throw knife at Zoë van Dyke",
        "aim at Bob": "aim at Bob",
        "dodge with ath ;parry Bob;": "dodge with Athletics; parry Bob",
        "desp": "desperate defense",
        "break": "break free",
        "touch Bob with wits+occult@8": "touch Bob with Wits + Occult vs 8",
        "touch Bob with wp diff 7": "touch Bob with Willpower vs 7",
        "move 5 yards away from Bob": "move 5 yards away from Bob",
        "move up the stairs": "move up the stairs",
        "other Bar the door and/or window": "other: Bar the door and/or window",
        "move prone; shoot Bob/wp": "move prone; shoot Bob with heavy pistol (Willpower)",
    }.items(),
)
def test_declarations_are_read_as_people_type_them(typed, read):
    assert f"Ann declares: {read}." in armed().declare(ANN, typed).said


@pytest.mark.parametrize(
    ("typed", "reason"),
    {
        "": "Name an action. Choose from attack <name>",
        "atack Bob": "Did you mean attack",
        "juggle": "Choose from attack .* or other <text>",
        "d": "could be desperate or dodge",
        "attack": "Name the fighter. Choose from Bob or Zoë",
        "attack Ann": "own target",
        "attack Bob with sword": "Choose from heavy pistol, knife, fists",
        "attack Bbo; shoot Zed": 'No fighter "Bbo".*No fighter "Zed"',
        "throw knife": "throw <weapon> at <name>",
        "touch Bob": "Name the power's roll",
        "touch Bob with wits vs 99": "from 2 to 30",
        "move": "Say where",
        "move away 99 yards": "at most 26 yards",
        "flee quickly": "Nothing follows flee",
        "flee/wp": "takes no roll switches",
        "attack Bob/lucky": "does not have the Lucky Merit",
        "let go": "holding nobody",
        "aim Bob; shoot Bob": "whole turn",
        "clinch Bob; clinch Bob": "Only one",
        "dodge;" * 11: "at most 10 actions",
        "other " + "x" * 201: "at most 200",
    }.items(),
)
def test_a_bad_declaration_is_refused_with_its_cause(typed, reason):
    with pytest.raises(Refusal, match=reason):
        armed().declare(ANN, typed)


def test_chronicles_switches_are_refused():
    with pytest.raises(Refusal, match="Chronicles"):
        armed().declare(ANN, "attack Bob", Switches(rote=True))


def test_a_players_text_cannot_pass_for_a_roll_or_a_template():
    ring = armed().declare(ANN, "other {actor} [Roll #9] Bob: 5 successes")
    said = ring.said + ring.tracker(BOB) + ring.round(None, "pass", "pass").said
    assert (said.count("{actor}"), "[Roll" in said) == (3, False)


def test_the_tracker_shows_order_declarations_wounds_effects_and_who_is_awaited():
    ring = Ring(person(), person(Dexterity=7, wounds=Wounds(2)), person(), npcs=(CAL,))
    ring.do(combat.set_cover, ANN, combat.Cover.PRONE).declare(BOB, "attack Ann")
    assert ring.tracker(ANN).splitlines() == [
        "Combat, round 1: declaring",
        "Bob: Initiative 10; Health Hurt; Declared attack Ann.",
        "Ann: Initiative 6; Health unhurt; Declared awaited; Effects prone.",
        "Cal: Initiative 6; Health unhurt; Declared acts by itself.",
        "Ann's initiative: 2 on the die (initiative), +2 Dexterity, +2 Wits (traits) = 6",
        "Waiting for Ann. Ann can +declare attack <name>, dodge, flee or another action.",
    ]
    assert "+7 Dexterity" in ring.tracker(ANN, storyteller=True)
    drawn = render(tracker(ring.fight, ring.context, ANN), Screen())
    assert max(len(line) for line in drawn.splitlines() if line.startswith(" ")) <= WIDTH


def test_whoever_is_next_is_told_what_to_type():
    ring = Ring(person(), person())
    assert "Bob can +declare" in ring.said
    assert "+combat/resolve" in ring.declares("pass", "dodge").said
    assert "Next is Bob: +combat/next" in ring.next().said
    assert "Bob only defends" in ring.next().said


def odds(ring, typed):
    return as_typed.chance_to_hit(ring.fight, ring.context, ANN, typed)


def test_the_odds_to_hit_are_exact():
    ring = Ring(person(), person())
    # Two dice at 6: both succeed, or one does and the other is not a 1.
    assert odds(ring, "attack Bob").odds.success == pytest.approx(0.5**2 + 2 * 0.5 * 0.4)
    assert "To hit: 65.0%" in plain(hit_odds(odds(ring, "attack Bob"), ring.context))


def test_the_odds_use_nothing_hidden_on_the_targets_sheet():
    feeble, able = person(), person(Dodge=5, Stamina=5, guard=3)
    rings = [Ring(person(), bob).declare(BOB, "dodge") for bob in (feeble, able)]
    assert odds(rings[0], "attack Bob") == odds(rings[1], "attack Bob")


def test_the_odds_are_of_the_very_plan_that_is_thrown():
    ring = Ring(person(Brawl=5), person("buckler"), person())
    ring.declares("attack Bob; dodge", "attack Ann", "attack Ann")
    foreseen = odds(ring, "attack Bob").plan
    assert (foreseen.dice.total, foreseen.difficulty.total) == (5, 8)
    assert ring.resolve().plans(ANN)[0] == foreseen


def test_the_odds_allow_for_a_move_first_and_need_an_attack():
    ring = Ring(person("light pistol", Firearms=4), person()).do(combat.set_range, ANN, BOB, 25)
    assert odds(ring, "shoot Bob").plan.difficulty.total == 8
    assert odds(ring, "move to Bob; shoot Bob").plan.difficulty.total == 4
    with pytest.raises(Refusal, match="Name an attack"):
        odds(ring, "dodge")
