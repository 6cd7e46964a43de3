"""Tactics that are only a table, through the command handler and outside a fight."""

import pytest

from harness.table import flat

RULES = """
traits.Knack = { kind = "merit", cost = 1, effects = ["+2 dice if claimed"] }
traits.Aim = { kind = "merit", cost = 1, effects = ["+2 dice to shot if claimed"] }
powers.Chill = { about = "Frost spreads.", reach = "touch", on_target = ["1 lethal"] }
powers.Stun = { about = "A jolt." }

[tactics.Rush]
about = "All at once."
new_penalty = 0
primary_pool = [["Wits"], ["Resolve"]]
opposed_by = "Stamina + 2"
effects = ["+1 die against vampire"]
success.target = ["2 bashing", "-1 die per success for 2 turns", 'tell "It limps."']
success.cell = ["+1 initiative for 1 day"]
"""


@pytest.fixture
def rush(vigil):
    vigil.table.house(RULES)
    vigil.table.cal.heard()
    vigil.staff("+tactic/grant Vigil=Rush", "+stat Cal/stamina=3")
    return vigil


def learn(vigil, name):
    vigil.table.house(f'tactics."{name}".new_penalty = 0')
    vigil.staff(f"+tactic/grant Vigil={name}")


def test_a_player_must_agree_and_then_takes_the_results_which_undo_takes_back(rush):
    ann, cal, table = rush.ann, rush.table.cal, rush.table
    ann.type("+tactic rush=Cal")
    assert "+allow Ann" in cal.heard()
    assert "Cal must agree first" in ann.type("+tactic/perform")
    assert "powers and Tactics" in cal.type("+allow Ann")
    table.load("Ann", 8, 8, 2, 2, 2, 2)
    table.load("Cal", 8, 2, 2, 2, 2, 6, 2, 2)
    before = table.snapshot(records=False)
    told = flat(ann.type("+tactic/perform"))
    table.thrown("Ann", "Cal")
    assert "Cal takes 1 bashing" in told
    assert "Cal is under Rush: -2 dice" in told
    assert "To Ann, of Cal: It limps." in told
    assert "limps" in rush.st.heard()
    assert "limps" not in cal.heard() + rush.bob.heard()
    assert "+1 initiative" in rush.bob.type("+effect")
    rush.staff("+undo")
    assert table.snapshot(records=False) == before


def test_a_storyteller_needs_no_leave_and_nor_does_anyone_against_an_npc(rush):
    rush.ann.type("+tactic rush=Cal")
    assert "Cal resists" in rush.staff("+tactic/perform")
    rush.ann.type("+tactic rush=Shade")
    assert "Shade resists" in rush.ann.type("+tactic/perform")


def test_a_member_who_is_elsewhere_is_told_alone(rush):
    rush.bob.type("out")
    told = rush.perform("rush=Shade", Ann=(0, 6), Shade=(0, 3))
    assert "Failure" in told
    rush.ann.type("+tactic rush=Shade")
    rush.load(Ann=(1, 6), Shade=(0, 3))
    assert "Bob" not in rush.ann.type("+tactic/perform")
    assert "Bob is under Rush" in rush.bob.heard()


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("rush Cal", "Open it like this: +tactic rush=<name>"),
        ("rush=Ann", "Ann is its target, and so cannot be an actor."),
        ("rush=Bob", "Bob is not here."),
        ("rush=Cal using Nonesuch", 'No effect "Nonesuch"'),
        ("rush=Cal using Aim", "Aim does nothing for this roll."),
    ],
)
def test_a_bad_opening_is_refused(rush, line, reply):
    rush.staff("+stat Ann/Aim=1")
    rush.bob.type("out")
    assert reply in flat(rush.ann.type(f"+tactic {line}"))
    assert "Nobody has opened" in rush.ann.type("+tactic/perform")


def test_the_odds_tell_a_player_nothing_of_the_target(rush):
    rush.ann.type("+tactic rush=Cal")
    before, true = rush.ann.type("+tactic/odds"), rush.staff("+tactic/odds")
    rush.staff("+stat Cal/creature=vampire")
    assert rush.staff("+tactic/odds") != true
    rush.staff("+stat Cal/stamina=5")
    assert rush.ann.type("+tactic/odds") == before


@pytest.mark.parametrize(("opening", "performing"), [(" using knack", ""), ("", " using knack")])
def test_each_actor_can_claim_an_effect(rush, opening, performing):
    rush.staff("+stat Ann/Knack=1", "+stat Bob/Knack=1")
    rush.ann.type(f"+tactic/wp rush=Shade{opening}")
    assert "claiming Knack" in rush.bob.type("+tactic/join using knack")
    rush.load(Bob=(0, 8), Ann=(0, 11), Shade=(0, 3))
    rush.ann.type(f"+tactic/perform{performing}")
    rush.table.thrown("Ann", "Bob", "Shade")


def test_a_tactic_and_a_power_have_pages_by_name(rush, client):
    ann = rush.ann
    for line in ("+rule rush", "+rule rus", "help rush", "+tactic/info rush"):
        page = flat(ann.type(line))
        assert "Target rolls Stamina + 2" in page
        assert "limps" not in page
    assert "Frost spreads." in ann.type("+rule chill")
    assert "Frost spreads." in ann.type("help chill")
    both = ann.type("+rule stun")
    assert "A jolt." in both
    assert "Ruling." in both
    listed = flat(ann.type("+rule"))
    assert "Field Surgery, Rush" in listed
    assert "Chill, Stun" in listed
    index = client.get("/rules/").text
    for slug, words in (("rush", "All at once."), ("chill", "Frost"), ("box-in", "5 yards")):
        assert f'href="/rules/{slug}/"' in index
        assert words in client.get(f"/rules/{slug}/").text
    beside = client.get("/rules/rush/").text
    assert ("/rules/box-in/" in beside, "/rules/chill/" in beside) == (True, False)
    assert client.get("/rules/rus/").status_code == 404


def test_case_review_takes_an_hour_and_is_tried_once_a_day(vigil):
    learn(vigil, "Case Review")
    vigil.staff("+stat Ann/intelligence=2, investigation=2")
    told = vigil.perform("case review", wait="1h", Bob=(3, 6), Ann=(1, 5))
    assert "To Ann and Bob: Ask a storyteller one question" in told
    assert "+2 Case Review" in flat(vigil.bob.type("+odds wits + investigation"))
    assert "Ann can next take part in Case Review" in flat(vigil.ann.type("+tactic case review"))


def test_debrief_needs_two_listeners_and_rewards_once_in_three_days(vigil):
    learn(vigil, "Debrief")
    vigil.enlist("Cal")
    vigil.staff("+stat Cal/empathy=0", "+apply Cal=lose 3 Willpower; Shaken")
    vigil.ann.type("+tactic debrief")
    vigil.table.cal.type("+tactic/join")
    assert "takes 2 actors with Empathy 2" in vigil.ann.type("+tactic/perform")
    vigil.ann.type("+tactic/cancel")
    rolls = {"Bob": (0, 6), "Cal": (0, 6), "Ann": (1, 6)}
    vigil.perform("debrief", wait="1 day", **rolls)
    assert (vigil.willpower("Cal") >= 4, vigil.conditions("Cal")) == (True, [])
    vigil.staff("+apply Cal=lose 3 Willpower")
    assert "Cal: too soon for another reward" in vigil.perform("debrief", wait="30m", **rolls)
    assert "once in 3 days" in flat(vigil.ann.type("+rule debrief"))


def test_field_surgery_needs_its_kit_and_a_patient_who_stays_willing(vigil):
    learn(vigil, "Field Surgery")
    ann, bob = vigil.ann, vigil.bob
    vigil.staff("+stat Ann/dexterity=2, medicine=3", "+damage Bob=3 lethal, unsoakable")
    assert "+buy surgical kit" in ann.type("+tactic field surgery=Bob")
    vigil.staff("+gear/give Ann=surgical kit")
    bob.type("+allow Ann")
    # Its hour would be up in the middle of the work.
    vigil.staff("+time/advance 50m")
    vigil.perform("field surgery=Bob", wait="30m", Ann=(2, 5))
    assert bob.character.wounds.lethal == 2
    bob.type("+allow Ann")
    ann.type("+tactic field surgery=Bob")
    ann.type("+tactic/perform")
    bob.type("+allow/remove Ann")
    assert "could not be finished" in vigil.staff("+time/advance 30m")
    bob.type("+allow Ann")
    vigil.perform("field surgery=Bob", wait="30m", Ann=(2, 5))
    assert bob.character.wounds.lethal == 2


def test_an_attempt_whose_row_gains_a_target_cannot_go_on(vigil):
    row = 'tactics.Rally = {{ primary_pool = "Wits", minutes = 10{} }}'.format
    vigil.table.house(row(""))
    vigil.staff("+tactic/grant Vigil=Rally")
    vigil.ann.type("+tactic rally")
    vigil.table.house(row(', opposed_by = "Wits"'))
    for line in ("+tactic/odds", "+tactic/perform"):
        assert "Rally now takes a target" in vigil.ann.type(line)
    vigil.table.house(row(""))
    vigil.ann.type("+tactic/perform")
    vigil.table.house(row(', opposed_by = "Wits"'))
    assert "could not be finished" in vigil.staff("+time/advance 10m")


def test_an_entity_inside_a_host_is_neither_a_target_nor_given_away(rush):
    ann = rush.ann
    ann.type("+tactic rush=Shade")
    rush.staff("+entity/manifest Shade=possessed/Cal")
    assert "Shade is not here" in ann.type("+tactic/perform")
    ann.type("+tactic/cancel")
    beside_it = ann.type("+tactic box in=Shade")
    rush.table.cal.type("out")
    assert ann.type("+tactic box in=Shade") == beside_it


def test_someone_who_is_down_can_be_helped_and_not_opposed(rush):
    rush.staff("+damage Cal=7 lethal, unsoakable", "+gear/give Ann=surgical kit")
    rush.staff("+stat Ann/medicine=3", "+tactic/grant Vigil=Field Surgery")
    assert "Cal is already down" in rush.ann.type("+tactic rush=Cal")
    assert "opens Field Surgery on Cal" in rush.ann.type("+tactic field surgery=Cal")
