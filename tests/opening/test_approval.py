"""No way through approval leaves a sheet that nobody will look at, or one that nobody has seen."""

import pytest

from harness.table import flat
from maple_shade.world.kernel import hooks
from maple_shade.world.models import Entry, Place, Sheet
from maple_shade.world.models.community import Request


@pytest.fixture
def lounge(table, settings):
    """Ann has submitted a sheet. Everyone stands in the Parlor, which is in town."""
    from evennia.utils.create import create_object

    settings.MAPLE_REHEARSAL = False
    room = create_object("maple_shade.typeclasses.rooms.MapleRoom", key="Lounge")
    room.tags.add("ooc_lounge", "maple_shade")
    Place(room_id=room.id, ooc=True).save()
    _ = table.st
    table.ann.type("+chargen/take sniper")
    table.ann.type("+chargen/submit")
    return room


def number():
    return Request.objects.latest("id").pk


def waiting(table):
    """Whether Ann's sheet awaits approval, on which the sheet and the queue must agree."""
    queued = table.st.type("+jobs").count("Approve Ann")
    assert queued == table.ann.sheet.submitted
    return bool(queued)


def test_a_player_who_closes_the_request_withdraws_the_sheet(table, lounge):
    ann, first = table.ann, number()
    assert "withdrawn" in ann.type(f"+myjobs/close {first}")
    assert not waiting(table)
    ann.type(f"+myjobs/reopen {first}")
    assert waiting(table)
    ann.type(f"+myjobs/close {first}")
    ann.type("+chargen/submit")
    assert "submitted already" in ann.type(f"+myjobs/reopen {first}")
    assert waiting(table)


def test_a_storyteller_who_closes_it_sends_the_sheet_back(table, lounge):
    assert "not approved" in table.st.type(f"+jobs/close {number()}=Pick a Vice.")
    assert "sent back:\nPick a Vice." in table.ann.heard()
    assert not waiting(table)
    table.ann.type("+stat str=5, dex=5, sta=5")
    assert "over its budget" in table.ann.type(f"+myjobs/reopen {number()}")
    assert not waiting(table)


@pytest.mark.parametrize("line", ["+approve Ann", "+reject Ann=No.", "+jobs/close {}"])
def test_undoing_a_ruling_puts_the_sheet_back_in_the_queue(table, lounge, line):
    table.st.type(line.format(number()))
    assert not waiting(table)
    table.st.type("+undo")
    assert "with the storytellers again" in table.ann.heard()
    assert waiting(table)
    assert "$4,000 to start" in table.st.type("+approve Ann")
    assert not waiting(table)


def test_undoing_a_submission_takes_it_out_of_the_queue(table, lounge):
    table.st.type("+undo")
    assert "no longer submitted" in table.ann.heard()
    assert not waiting(table)


def test_a_rejection_says_all_of_its_reason_to_a_player_here_or_away(table, lounge):
    ann, st, more = table.ann, table.st, "word " * 300 + "end."
    st.type(f"+reject Ann=One.%r[Health] Two. {more}")
    heard = ann.heard()
    assert "sent back:\nOne.\n> [Health] Two." in heard
    assert more in flat(heard)
    ann.type("+chargen/submit")
    ann.log_out()
    st.type(f"+reject Ann=One.%rTwo. {more}")
    assert f"sent back: One. Two. {more}" in flat(ann.log_in())
    assert "One.\nTwo." in ann.type(f"+myjobs {number()}")


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("+stat virtue=Greedy", "Greedy"),
        ("+specialty dex=Knives", "Dexterity specialties none Knives"),
        ("+stat enemy=1", "Enemy 0 1"),
        ("+chargen/take veteran", "Firearms"),
    ],
)
@pytest.mark.parametrize("approve", ["+approve Ann", "+approve/force Ann"])
def test_a_change_is_shown_before_it_is_approved(table, lounge, line, shown, approve):
    table.ann.type(line)
    assert shown in flat(table.st.type(approve))
    assert not table.ann.sheet.approved
    table.st.type(approve)
    assert table.ann.sheet.approved


def test_each_storyteller_must_have_seen_the_latest_change(table, lounge):
    ann, st = table.ann, table.st
    ann.type("+stat virtue=Greedy")
    assert "has changed" in st.type("+sheet Ann")
    assert "has changed" in table.admin.type("+approve Ann")
    ann.type(f"+myjobs/close {number()}")
    ann.type("+stat virtue=Sly")
    ann.type("+chargen/submit")
    assert "Virtue Greedy Sly" in flat(st.type("+approve Ann"))
    st.type("+stat Ann/vice=Proud")
    assert "is approved" in st.type("+approve Ann")


def test_a_change_that_is_put_back_is_no_change(table, lounge):
    virtue = table.ann.sheet.virtue
    table.ann.type("+stat virtue=Greedy")
    table.ann.type(f"+stat virtue={virtue}")
    assert "is approved" in table.st.type("+approve Ann")


@pytest.mark.parametrize("line", ["+approve/revoke Ann", "+undo"])
@pytest.mark.parametrize("away", [False, True])
def test_losing_approval_means_leaving_town(table, lounge, line, away):
    ann, st = table.ann, table.st
    st.type("+approve Ann")
    if away:
        ann.log_out()
    st.type(line)
    assert "You wait in Lounge" in (ann.log_in() if away else ann.heard())
    assert ann.body.location is lounge
    assert "once a storyteller approves" in flat(ann.type("+ic"))
    st.type("+approve Ann")
    ann.type("+ic")
    assert ann.body.location is table.room


@pytest.mark.parametrize("away", [False, True])
def test_and_leaving_a_fight_which_an_undo_puts_right(table, lounge, away):
    ann, st = table.ann, table.st
    st.type("+approve Ann")
    st.type("+npc/create 2 Thug=thug")
    st.type("+combat/start Ann, Thug 1, Thug 2")
    if away:
        ann.log_out()
    assert ann.sheet.fighting
    st.type("+approve/revoke Ann")
    assert not ann.sheet.fighting
    assert ann.body.location is (None if away else lounge)
    st.type("+undo")
    if away:
        ann.log_in()
    assert (ann.sheet.approved, ann.sheet.fighting, ann.body.location) == (True, True, table.room)


def test_a_hidden_sniper_leaves_unseen(table, lounge):
    ann, bob = table.ann, table.bob
    table.st.type("+approve Ann")
    ann.type(f"/cnpc 0 Sniper_{ann.sheet.pk}")
    bob.heard()
    table.st.type("+approve/revoke Ann")
    assert (ann.sheet.mask, ann.body.location) == ("", lounge)
    assert "Ann" not in bob.heard()


def test_undoing_a_revocation_cannot_approve_a_changed_sheet(table, lounge):
    ann, st = table.ann, table.st
    st.type("+approve Ann")
    st.type("+approve/revoke Ann")
    revoked = Entry.objects.get(line="+approve/revoke Ann").pk
    ann.type("+stat strength=5")
    assert "+stat strength=5" in flat(st.type(f"+undo {revoked}"))
    assert not ann.sheet.approved


def test_a_guest_whom_a_builder_brought_to_town_stays(table, lounge):
    table.ann.log_out()
    table.ann.log_in()
    assert table.ann.body.location is table.room


def test_a_ready_made_character_replaces_work_only_when_asked_twice(table, lounge):
    bob = table.bob
    assert "You are now" in bob.type("+chargen/take sniper")
    assert "You are now" in bob.type("+chargen/take veteran")
    bob.type("+specialty dex=Knives")
    built = bob.character
    assert "+chargen/take/force sniper" in flat(bob.type("+chargen/take sniper"))
    assert bob.character == built
    assert "You are now" in bob.type("+chargen/take/force sniper")


def test_start_up_mends_sheets_that_were_left_stranded(table, lounge):
    bob, cal = table.bob, table.cal
    Request.objects.update(closed=True)
    bob.type("+chargen/submit")
    Sheet._base_manager.filter(name="Bob").update(submitted=False)
    Sheet._base_manager.filter(name="Cal").update(payday_at=2**40)
    hooks.started()
    assert waiting(table)
    assert "Approve Bob" not in table.st.type("+jobs")
    before = table.snapshot()
    hooks.started()
    assert table.snapshot() == before
    cal.log_out()
    cal.log_in()
    assert cal.body.location is lounge
