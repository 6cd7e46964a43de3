import pytest

from harness.characters import BOOK, character
from harness.table import flat
from maple_shade.rules import experience
from maple_shade.rules.refusal import Refusal


def raised(who, trait):
    return experience.raised(who, BOOK.traits[trait])


@pytest.mark.parametrize(
    ("creature", "traits", "trait", "price", "rating"),
    [
        ("human", {"Strength": 3}, "Strength", 12, 4),
        ("human", {}, "Occult", 3, 1),
        ("human", {"Occult": 2}, "Occult", 4, 3),
        ("human", {"Resources": 2}, "Resources", 6, 3),
        ("human", {"Willpower": 5}, "Willpower", 5, 6),
        ("human", {}, "Firearms License", 4, 2),
        ("vampire", {}, "Auspex", 10, 1),
        ("vampire", {"Auspex": 2}, "Auspex", 14, 3),
    ],
)
def test_prices(creature, traits, trait, price, rating):
    after = raised(character(creature, experience=20, **traits), trait)
    assert (after.experience, after.rating(trait)) == (20 - price, rating)


@pytest.mark.parametrize(("trait", "halves"), [("Willpower", (3, 3)), ("Resolve", (4, 2))])
def test_resolve_and_composure_go_on_adding_up_to_willpower(trait, halves):
    after = raised(character(experience=5, Willpower=5), trait)
    assert (after.rating("Resolve"), after.rating("Composure")) == halves
    assert after.rating("Willpower") == 6


@pytest.mark.parametrize(
    ("trait", "why"),
    [
        ("Celerity", "cannot raise"),
        ("Integrity", "cannot raise"),
        ("Enemy", "cannot raise"),
        ("Lucky", "already has"),
        ("Brawl", "as far as"),
        ("Strength", "costs 4 experience"),
    ],
)
def test_what_cannot_be_bought(trait, why):
    with pytest.raises(Refusal, match=why):
        raised(character(experience=3, Lucky=3, Brawl=5), trait)


def test_the_ledger_sums_to_the_sheet_through_awards_beats_spending_and_undo(table):
    ann, st = table.ann, table.st

    def in_beats():
        sheet = ann.sheet
        ledger = sum(line.beats for line in sheet.experience_lines.filter(void=False))
        assert ledger == 5 * sheet.experience + sheet.beats
        return ledger

    st.type("+xp/award Ann=3/the mill")
    st.type("+xp/award Ann=4 beats/good play")
    st.type("+condition/add Ann=Shaken")
    ann.type("+roll/shaken 3")
    assert (in_beats(), ann.sheet.experience) == (20, 4)
    assert "Occult 1 for 3 experience" in flat(ann.type("+xp/spend occ"))
    assert in_beats() == 5
    st.type("+undo")
    assert (in_beats(), ann.character.rating("Occult")) == (20, 0)
    shown = ann.type("+xp")
    assert all(reason in shown for reason in ("the mill", "good play", "Resolved Shaken"))


@pytest.mark.parametrize(
    "award", ["Ann=0/none", "Ann=-2/back", "Ann=--2/x", "Ann=2", "Ann, Nobody=2/both"]
)
def test_a_bad_award_changes_nothing(table, award):
    ann, st = table.ann, table.st
    assert "awarded" not in st.type(f"+xp/award {award}")
    assert ann.sheet.experience == 0


def test_the_ledger_says_what_a_pledge_was_for(table):
    ann = table.ann
    table.st.type("+xp/award Ann=2/play")
    for line in ("+cell/create Vigil", "+tactic/buy exorcism", "+cell/leave"):
        ann.type(line)
    ledger = flat(ann.type("+xp"))
    assert "-2 experience Pledged toward Exorcism" in ledger
    assert "+2 experience Pledge toward Exorcism returned" in ledger
