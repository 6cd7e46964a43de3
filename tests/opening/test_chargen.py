import pytest

from harness.characters import BOOK, character, house
from harness.table import flat
from maple_shade.rules import chargen
from maple_shade.rules.tactics.catalog import OF_THE_CHRONICLE
from maple_shade.rules.tactics.prerequisites import lacking
from maple_shade.rules.traits import fill_in


def left(who):
    return chargen.spending_of(who).freebies_left


def allowances(who):
    return {allowance.name: allowance.allowed for allowance in chargen.spending_of(who).allowances}


@pytest.mark.parametrize(
    ("creature", "attributes", "abilities", "freebies"),
    [
        ("human", [6, 4, 3], [11, 7, 4], 21),
        ("hunter", [6, 4, 3], [11, 7, 4], 21),
        ("vampire", [7, 5, 3], [13, 9, 5], 15),
        ("mage", [7, 5, 3], [13, 9, 5], 15),
    ],
)
def test_each_creature_has_its_budget(creature, attributes, abilities, freebies):
    who = fill_in(character(), {"Creature": creature})
    allowed = allowances(who)
    assert [allowed[name] for name in ("Physical", "Social", "Mental")] == attributes
    assert [allowed[name] for name in ("Talents", "Skills", "Knowledges")] == abilities
    assert (allowed["Backgrounds"], left(who)) == (7 if creature == "mage" else 5, freebies)


def test_the_fullest_group_gets_the_largest_allowance():
    who = character(Perception=3, Intelligence=3, Wits=3, Charisma=5, Occult=5, Law=5)
    allowed = allowances(who)
    assert (allowed["Mental"], allowed["Social"], allowed["Physical"]) == (6, 4, 3)
    assert (allowed["Knowledges"], left(who)) == (11, 21)


@pytest.mark.parametrize(
    ("traits", "cost"),
    [
        ({"Strength": 5, "Dexterity": 4}, 5),
        ({"Brawl": 5, "Athletics": 5, "Empathy": 3}, 4),
        ({"Resources": 5, "Allies": 2}, 2),
        ({"Willpower": 6}, 3),
        ({"Lucky": 3, "Enemy": 2}, 1),
        ({"Enemy": 5, "Haunted": 5}, -7),
    ],
)
def test_freebies_pay_for_the_rest(traits, cost):
    assert left(character(**traits)) == 21 - cost


@pytest.mark.parametrize("creature", BOOK.creatures)
def test_firearms_license_costs_everyone_two(creature):
    assert left(character(creature)) - left(character(creature, Firearms_License=2)) == 2


@pytest.mark.parametrize(
    ("traits", "problem"),
    [
        ({"Strength": 6}, "at most Strength 5"),
        ({"Integrity": 8}, "at most Integrity 7"),
        ({"Celerity": 1}, "cannot have Celerity"),
        ({"Rage": 2}, "cannot have Rage"),
        ({"Rank": 1}, "cannot have Rank"),
        ({"Willpower": 5, "Resolve": 3, "Composure": 3}, "must add up to Willpower 5"),
        ({"Strength": 5, "Dexterity": 5, "Stamina": 5}, "over its budget by 9 freebie points"),
    ],
)
def test_what_a_new_human_cannot_have(traits, problem):
    (found,) = chargen.spending_of(character(**traits)).problems
    assert problem in found


def test_a_game_can_change_a_budget():
    book = house("[budgets.mortal]\nfreebies = 30\nprices = { attribute = 4 }")
    assert left(character(book=book, Strength=5, Dexterity=4)) == 26


@pytest.mark.parametrize("name", ["exorcist", "counselor", "veteran", "sniper"])
def test_a_ready_made_hunter_is_complete_and_can_help_with_the_chronicles_tactics(name):
    who = chargen.ready_made(character(), BOOK.ready_made[name])
    spending = chargen.spending_of(who)
    assert (spending.problems, spending.freebies_left) == ([], 0)
    assert not any(allowance.left for allowance in spending.allowances)
    tactics = (BOOK.tactics[one] for one in OF_THE_CHRONICLE)
    assert not any(lacking(who, tactic, name == "exorcist") for tactic in tactics)


@pytest.fixture
def normal(table, settings):
    settings.MAPLE_REHEARSAL = False
    return table


def test_every_step_says_what_is_next(normal):
    ann = normal.ann
    assert "+chargen/take" in flat(ann.type("+chargen"))
    assert "Next: spend 4 more dots on Physical" in flat(ann.type("+stat strength=3"))
    assert "over its budget" in ann.type("+stat str=5, dex=5, sta=5")
    assert "over its budget" in ann.type("+chargen/submit")
    assert "+chargen/submit" in ann.type("+chargen/take/force sniper")
    assert "within its budget" in ann.type("+chargen/check")


def test_submitting_rejecting_and_approving(normal):
    ann, st = normal.ann, normal.st
    assert "has not submitted" in st.type("+reject Ann=No.")
    ann.type("+chargen/take sniper")
    ann.type("+chargen/submit")
    assert "Approve Ann" in st.type("+jobs")
    assert "already" in ann.type("+chargen/submit")
    st.type("+reject Ann=Too quiet.")
    assert "sent back: Too quiet." in flat(ann.heard())
    assert "Approve Ann" not in st.type("+jobs")
    ann.type("+chargen/submit")
    assert "$4,000 to start" in st.type("+approve Ann")
    assert "Approve Ann" not in st.type("+jobs")
    assert "creation is over" in ann.type("+chargen/take veteran")
    assert "Only a storyteller" in ann.type("+stat dex=5")


def test_a_sheet_changed_after_it_was_submitted_is_checked_again(normal):
    ann, st = normal.ann, normal.st
    ann.type("+chargen/take sniper")
    ann.type("+chargen/submit")
    ann.type("+stat strength=5")
    assert "+approve/force Ann" in flat(st.type("+approve Ann"))
    assert not ann.sheet.approved
    st.type("+approve/force Ann")
    assert ann.sheet.approved
    assert "waives the budget" in st.type("+journal Ann")


def test_a_login_says_what_to_type_until_approval(normal):
    ann = normal.ann
    ann.log_out()
    assert "+chargen/take" in flat(ann.log_in())
    normal.st.type("+approve Ann")
    ann.log_out()
    assert "+chargen" not in ann.log_in()
