import re

import pytest
from evennia.objects.models import ObjectDB

from harness.table import flat
from maple_shade.world.models import Cell, Fight, Sheet
from maple_shade.world.tutorial import lessons, practice


def asked(reply):
    return re.findall(r"Type: (.*)", reply)[-1]


def traces():
    npcs = Sheet.objects.filter(npc=True, retired=False)
    return [rows.count() for rows in (ObjectDB.objects, Cell.objects, Fight.objects, npcs)]


def test_a_newcomer_tries_a_roll_a_tactic_a_fight_and_an_ambush_and_keeps_nothing(table, settings):
    settings.MAPLE_REHEARSAL = False
    ann, bob = table.ann, table.bob
    before, sheet = traces(), ann.character
    replies = [ann.type("+tutorial")]
    while "yourself again" not in replies[-1] and len(replies) < 12:
        replies.append(ann.type(asked(replies[-1])))
    story = "\n".join(replies)
    assert all(tag in story for tag in ("[Roll #", "[Exorcism]", "[Combat]", "[Ambush]"))
    assert len(replies) == 9
    assert (traces(), ann.character, bob.heard()) == (before, sheet, "")
    assert "] Ann, " in ann.type("+roll 1")


def test_a_wisp_or_a_dummy_elsewhere_does_not_stop_the_lesson(table):
    table.st.type("+entity/create Wisp=kind ghost, bane salt")
    table.st.type("+npc/create Dummy")
    reply = table.ann.type("+tutorial")
    for _ in range(8):
        reply = table.ann.type(asked(reply))
    assert "yourself again" in reply


def test_a_mistake_or_another_command_does_not_move_the_lesson_on(table):
    ann = table.ann
    ann.type("+tutorial")
    for line in ("+roll nonsense", "+odds 3", "say Hm."):
        assert "2 of 8" not in ann.type(line)
    assert "2 of 8" in ann.type("+roll 3")
    assert "3 of 8" not in ann.type("+why 99")
    assert "3 of 8" in ann.type("+why")
    assert "4 of 8" in ann.type("+tutorial/skip")


def test_a_step_is_done_by_its_command_and_verb_however_they_are_spelt(table):
    ann = table.ann
    for line in ("+tutorial", "+tutorial/skip", "+tutorial/skip"):
        ann.type(line)
    assert "4 of 8" in ann.type("+tactics exorcism=Wisp")
    for line in ("+tactic/xyzzy", "+tactic/odds", "+tactic/cancel", "+tactic exorcism=Wisp"):
        assert "5 of 8" not in ann.type(line)
    assert "5 of 8" in ann.type("+tactic/wp/perf")


def test_logging_out_clears_the_yard(table):
    ann = table.ann
    before = traces()
    ann.type("+tutorial")
    ann.type("+combat/start Dummy")
    ann.log_out()
    table.wait(600)
    assert traces() == before
    ann.log_in()
    assert "] Ann, " in ann.type("+roll 1")


def test_starting_up_clears_yards_that_a_crash_left(table):
    before = traces()
    practice.open_yard()
    lessons.resume_all()
    assert traces() == before


@pytest.mark.parametrize("go", ["drop", "log_out"])
def test_a_lesson_waits_for_the_grace_and_outlasts_a_restart(table, go):
    ann = table.ann
    ann.type("+tutorial")
    ann.type("+tutorial/skip")
    getattr(ann, go)()
    table.wait(540)
    ann.body.cmdset.update(init_mode=True)
    lessons.resume_all()
    assert "still the trainee, at step 2" in ann.log_in()
    assert "] Trainee" in ann.type("+roll 1")
    getattr(ann, go)()
    table.wait(600)
    assert "away too long, so it is over" in ann.log_in()


def test_deleting_a_pupil_clears_their_yard(table):
    table.ann.type("+tutorial")
    table.ann.drop()
    table.ann.body.delete()
    table.settle()
    assert not practice.yards()


@pytest.mark.parametrize(
    "meddling",
    ["@destroy/force #{room}", "@destroy/force #{body}", "+npc/delete Trainee {room}"],
)
def test_a_lesson_ends_in_words_if_staff_remove_what_it_needs(table, meddling):
    ann = table.ann
    first_step = asked(ann.type("+tutorial"))
    yard = lessons.of(ann.body).yard
    table.admin.type(meddling.format(room=yard.room.id, body=yard.trainee.id))
    assert "that line was not run" in flat(ann.type(first_step))
    assert (practice.yards(), traces()[1:]) == ([], [0, 0, 0])
    assert not Sheet.objects.filter(npc=True, body__db_location__isnull=False).exists()
    assert "] Ann, " in ann.type("+roll 1")
    assert "1 of 8" in ann.type("+tutorial")
