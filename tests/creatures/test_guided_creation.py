"""A newcomer who only ever types what the game suggests ends with a legal sheet."""

import re
from dataclasses import replace

import pytest

from harness.characters import BOOK
from harness.table import flat
from maple_shade.rules.chargen import spending_of

MOST_STEPS = 120


@pytest.mark.parametrize("creature", BOOK.creatures)
def test_following_each_next_step_spends_every_free_dot_and_no_freebie(table, settings, creature):
    settings.MAPLE_REHEARSAL = False
    line = f"+stat creature={creature}, str=2"
    for _ in range(MOST_STEPS):
        step = flat(table.ann.type(line)).partition("Next: ")[2]
        if not (example := re.search(r"as in (\+stat [^.]*)", step)):
            break
        line = example[1]
    spending = spending_of(table.ann.character)
    assert f"spend {spending.freebies} freebie points" in step
    assert spending.problems == []
    assert [one.name for one in spending.allowances if one.left] == []
    reply = flat(table.ann.type("+chargen/submit"))
    assert "with the storytellers" in reply
    assert f"lost at approval: {spending.freebies} freebie points." in reply


def test_a_change_of_creature_says_how_to_shed_the_old_ones_dots(table, settings):
    settings.MAPLE_REHEARSAL = False
    table.ann.type("+stat creature=vampire, clan=Ventrue, dominate=2, courage=3")
    step = flat(table.ann.type("+stat creature=mage, tradition=verbena")).partition("Next: ")[2]
    table.ann.type(step.partition("with ")[2])
    assert spending_of(table.ann.character).problems == []


def test_a_sheet_cannot_be_submitted_without_its_choices(table, settings):
    settings.MAPLE_REHEARSAL = False
    table.ann.type("+stat creature=werewolf, auspice=theurge")
    assert "Still to choose: Tribe." in table.ann.type("+chargen/submit")
    assert not table.ann.sheet.submitted


def test_a_dot_that_takes_freebies_says_so(table, settings):
    settings.MAPLE_REHEARSAL = False
    table.ann.type("+stat creature=vampire, clan=Brujah")
    assert "That takes" not in table.ann.type("+stat celerity=1")
    assert "That takes 7 freebie points." in table.ann.type("+stat auspex=1")
    assert "That takes" not in table.ann.type("+stat auspex=0")


def test_a_screen_reader_hears_gifts_listed_without_a_column_name(table):
    table.ann.type("+stat creature=werewolf, auspice=ahroun")
    table.ann.type("option screenreader=on")
    listing = flat(table.ann.type("+stat/list gifts"))
    assert "Level 1, favoured: Master of Fire" in listing


def test_a_lore_goes_by_its_last_word(table):
    table.ann.type("+stat creature=demon, flesh=2")
    assert table.ann.character.rating("Lore of the Flesh") == 2
    assert "Manipulate Nerves" in table.ann.type("+powers flesh")
    assert "Vicissitude" in table.bob.type("+powers flesh")


def test_a_storyteller_can_approve_a_sheet_that_was_made_before_there_were_choices(table):
    table.ann.sheet.store(replace(table.ann.character, creature="mage"))
    reply = flat(table.st.type("+approve Ann"))
    assert "Ann is approved. The sheet still lacks Tradition and Arete" in reply
