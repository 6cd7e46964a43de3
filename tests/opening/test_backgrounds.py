"""+bg: who reads a written background, who changes it, and what an approval has seen of it."""

import pytest

from harness.table import flat
from maple_shade.wording.creation.backgrounds import changed_passages
from maple_shade.world.creation import has_background
from maple_shade.world.creation.backgrounds import background_of

STORY = "She buried her brother in May. The grave was empty by June."


@pytest.fixture
def eve(table):
    return table.player("Eve")


def test_it_is_set_added_to_and_cleared(eve):
    assert "Write it with +bg/set" in eve.type("+bg")
    assert "now has 12 words" in eve.type(f"+bg/set {STORY}")
    eve.type("+bg/add E=mc2, |rshe said.%r[Roll #4] Ann wins")
    assert background_of(eve.sheet) == f"{STORY}\n\nE=mc2, |rshe said.\n[Roll #4] Ann wins"
    shown = eve.type("+bg")
    assert "June.\n\nE=mc2, |rshe said." in shown
    assert "[Roll" not in shown
    assert has_background(eve.sheet)
    assert "is cleared" in eve.type("+bg/clear")
    assert not has_background(eve.sheet)


def test_mistakes_lose_nothing(eve):
    eve.type(f"+bg/set {STORY * 6}")
    assert "use +bg/set/force" in flat(eve.type("+bg/set And then."))
    assert "use +bg/clear/force" in flat(eve.type("+bg/clear"))
    assert "Something is missing" in eve.type("+bg/set %r")
    assert "+bg/add <text>" in eve.type(f"+bg {STORY}")
    eve.type("+bg/add Twice.")
    assert "already" in eve.type("+bg/add Twice.")
    assert background_of(eve.sheet) == f"{STORY * 6}\n\nTwice."
    eve.type("+bg/set/force Short.")
    assert background_of(eve.sheet) == "Short."


def test_it_has_a_limit_and_a_long_one_comes_in_pages(eve):
    for word in ("one", "two"):
        eve.type("+bg/add " + f"{word} " * 1900)
    assert "at most 20,000 characters" in eve.type("+bg/add " + "six " * 1900)
    eve.type("+bg/add " + "ten " * 1000)
    assert "+more" in eve.type("+bg")
    assert "ten ten" in eve.type("+more")


def test_only_its_owner_and_storytellers_read_or_write_it(table, eve):
    table.bob.heard()
    eve.type(f"+bg/set {STORY}")
    assert table.bob.heard() == ""
    for line in ("+bg Eve", "+bg/set/for Eve=Mine", "+bg/add/for Eve=Mine", "+bg/clear Eve"):
        assert "Only a storyteller" in table.bob.type(line)
    for line in ("+finger Eve", "look Eve", "+journal Eve", "+sheet Eve"):
        assert "brother" not in table.bob.type(line)
    assert STORY in table.st.type("+bg Eve")


def test_approval_locks_it_to_all_but_storytellers(table, eve):
    eve.type(f"+bg/set {STORY}")
    table.st.type("+approve Eve")
    for line in ("+bg/set New", "+bg/add More", "+bg/clear"):
        assert "only a storyteller can change" in eve.type(line)
    table.st.type("+bg/add/for Eve=He came back.")
    assert "background now has 15 words" in eve.heard()
    table.st.type("+undo")
    assert background_of(eve.sheet) == STORY


@pytest.mark.parametrize("read_first", [True, False])
def test_a_change_since_submission_is_shown_before_approval(table, eve, read_first):
    eve.type(f"+bg/set {STORY}")
    eve.type("+chargen/submit")
    if read_first:
        assert "has changed" not in table.st.type("+bg Eve")
    eve.type("+bg/add She owns the bank.")
    assert "She owns the bank." in table.st.type("+approve Eve")
    assert not eve.sheet.approved
    assert "is approved" in table.st.type("+approve Eve")


def test_one_first_written_after_submission_is_shown_too(table, eve):
    eve.type("+chargen/submit")
    eve.type("+bg/set She owns the bank.")
    assert "She owns the bank." in table.st.type("+approve Eve")
    assert not eve.sheet.approved


def test_undoing_a_revocation_does_not_approve_a_new_background(table, eve):
    table.st.type("+approve Eve")
    table.st.type("+approve/revoke Eve")
    revocation = table.st.type("+journal Eve").rpartition("Entry ")[2].partition(",")[0]
    eve.type("+bg/set She owns the bank.")
    assert "cannot be undone" in table.st.type(f"+undo {revocation}")


def test_only_the_sentences_that_differ_are_shown():
    before, after = "One. Two. Three.\n\nFour.\n\nFive.", "One. [Six]. Three.\n\nFour."
    assert changed_passages(before, after) == [
        ("Background", "Two.", "(Six)."),
        ("Background", "Five.", "none"),
    ]
    assert changed_passages("One. Two.", "One.\n\nTwo.") == []


def test_it_is_the_last_step_of_creation(eve):
    eve.type("+chargen/take exorcist")
    eve.type("+stat concept=Priest, nature=Judge, demeanor=Loner")
    assert "Next: write your background with +bg/set" in eve.type("+chargen")
    eve.type(f"+bg/set {STORY}")
    assert "Next: send it to the storytellers" in eve.type("+chargen")
