"""Writing, telling, sharing and uncovering secrets, and the staff's notes."""

import pytest

from harness.table import flat
from maple_shade.world.kernel import presence, schedule
from maple_shade.world.models import Entry


@pytest.fixture
def st(table):
    for player in (table.ann, table.bob, table.cal):
        player.heard()
    table.st.type("+secret/add Mill fire=The |rmayor set it.%r[Roll #1] He did.")
    return table.st


def play_a_second(player, name):
    player.type(f"+alts/create {name}")
    assert player.table.sheet(name).account_id == player.account.id


def test_a_secret_goes_from_hand_to_hand_on_the_record(table, st):
    ann, bob = table.ann, table.bob
    assert ann.type("+secrets") == "You know no secrets."
    st.type("+secret/tell mill=Ann")
    assert ann.heard().splitlines() == [
        "[Secret] You learn a secret, from Sam (storyteller): Mill fire",
        "[Secret] The |rmayor set it.",
        "[Secret] (Roll #1) He did.",
    ]
    st.type("+time/advance 2h")
    assert ann.type("+secrets/share mill=Bob") == '[Secret] You share "Mill fire" with Bob.'
    assert "from Ann: Mill fire" in bob.heard()
    assert "The |rmayor set it." in bob.type("+secrets HE DID")
    record = flat(st.type("+secret mill")).partition("Since")[2]
    assert "Ann Sam (storyteller)" in record
    assert "12:00 Bob Ann" in record
    assert record.endswith("14:00")
    assert "14:00 Ann" in flat(st.type("+secret/who Bob"))
    assert "Secret" not in table.cal.heard()


def test_the_sharer_learns_nothing_about_the_hearer(table, st):
    ann, bob = table.ann, table.bob
    st.type("+secret/tell mill=Ann")
    usual = ann.type("+secrets/share mill=Bob")
    assert ann.type("+secrets/share mill=Bob") == usual
    assert "which you knew already" in bob.heard()
    st.type("+secret/forget mill=Bob")
    assert "no longer know" in bob.heard()
    bob.type("+ignore Ann")
    assert ann.type("+secrets/share mill=Bob") == usual
    assert bob.heard() == ""
    bob.type("+ignore/remove Ann")
    play_a_second(bob, "Rex")
    st.type("+secret/tell mill=Rex")
    assert ann.type("+secrets/share mill=Bob") == usual
    assert "does not count, because your other character Rex knows it" in flat(bob.heard())
    assert bob.type("+secrets") == "You know no secrets."


def test_two_characters_of_one_account_cannot_both_know(table, st):
    ann = table.ann
    play_a_second(ann, "Rex")
    assert "also plays Ann, who would know it" in flat(st.type("+secret/tell mill=Bob, Ann, Rex"))
    assert "Nobody knows it" in st.type("+secret mill")
    st.type("+secret/tell mill=Ann")
    assert "Rex's player also plays Ann, who knows it" in st.type("+secret/tell mill=Rex")
    assert "Rex is your own character" in ann.type("+secrets/share mill=Bob, Rex")
    assert table.bob.type("+secrets") == "You know no secrets."


@pytest.mark.parametrize("way", ["forgetting", "retiring"])
def test_no_undo_leaves_both_knowing(table, st, way):
    play_a_second(table.ann, "Rex")
    st.type("+secret/tell mill=Rex")
    if way == "forgetting":
        st.type("+secret/forget mill=Rex")
    else:
        with schedule.acting(st.body, "retires Rex"):
            presence.retire(table.sheet("Rex"))
    entry = Entry.objects.latest("id").pk
    assert "You tell" in st.type("+secret/tell mill=Ann")
    assert "First: +secret/forget Mill fire=Ann" in flat(st.type(f"+undo {entry}"))
    st.type("+secret/forget mill=Ann")
    assert "is undone" in st.type(f"+undo {entry}")


def test_someone_away_hears_at_login_unless_it_was_taken_back(table, st):
    ann = table.ann
    ann.log_out()
    st.type("+secret/tell mill=Ann")
    st.type("+undo")
    assert "ecret" not in (greeting := ann.log_in())
    assert "Mill" not in greeting
    ann.drop()
    st.type("+secret/tell mill=Ann")
    table.wait(3600)
    assert "You have 1 unread secret" in ann.log_in()
    assert "(unread)" in ann.type("+secrets")
    ann.type("+secrets mill")
    assert "(unread)" not in ann.type("+secrets")


def test_undo_reaches_telling_rewriting_and_deleting(table, st):
    ann = table.ann
    st.type("+secret/tell mill=Ann")
    st.type("+secret/edit mill=It was lightning.")
    assert "rewritten" in ann.heard()
    assert "lightning" in ann.type("+secrets mill")
    st.type("+secret/delete mill")
    assert ann.type("+secrets") == "You know no secrets."
    st.type("+undo")
    st.type("+undo")
    assert "mayor" in ann.type("+secrets mill")
    st.type("+undo")
    assert 'undone your learning of "Mill fire"' in ann.heard()
    assert ann.type("+secrets") == "You know no secrets."


def test_research_uncovers_it_for_the_roller_even_after_the_last_bane(table, st):
    ann, bob = table.ann, table.bob
    ann.type("+cell/create Vigil")
    for line in (
        *("+cell/add Vigil=Bob", "+stat Ann/int=2, occult=1", "+stat Bob/int=2, occult=1"),
        "+entity/create Shade=kind ghost, rank 1, bane salt",
        "+secret/attach mill=Shade/4",
    ):
        st.type(line)
    table.load("Ann", 8, 8, 8, 2, 2, 2)
    table.load("Bob", 8, 2, 2)
    assert "Secret" not in (found := ann.type("+research Shade"))
    assert "salt" in found
    assert "from research on Shade: Mill fire" in bob.type("+research Shade")
    st.type("+time/advance 1h")
    assert "Secret" not in ann.type("+research Shade")
    assert ann.type("+secrets") == "You know no secrets."
    table.thrown("Ann", "Bob")
    assert "no longer uncovers" in st.type("+secret/detach mill=sha")


def test_an_npc_can_pass_it_on_and_the_dead_cannot(table, st):
    for line in ("+npc/create Rocco", "+secret/tell mill=Rocco", "+as Rocco=+secrets/share m=Ann"):
        st.type(line)
    assert "from Rocco" in table.ann.heard()
    st.type("+health/dead Ann")
    assert "is dead" in table.ann.type("+secrets/share mill=Bob")


def test_mistakes_change_nothing(table, st):
    st.type("+secret/tell mill=Ann")
    before = table.snapshot()
    for line, cause in {
        "+secret/add MILL FIRE=Again.": "already",
        "+secret/add Empty=": "missing",
        f"+secret/add {'x' * 61}=Long.": "at most 60",
        "+secret/rename mill=a=b": "no = in it",
        "+secret/tell mill=Ann": "already",
        "+secret/tell mill=Bob, Zed": "Zed",
        "+secret/forget mill=Ann, Bob": "Bob does not know",
        "+secret/attach mill=Bob/3": "No entity",
        "+secret/attach mill=Shade": "missing",
        "+note/remove 99": "no note 99",
    }.items():
        assert cause in flat(st.type(line)), line
    assert "Name someone else" in table.ann.type("+secrets/share mill=me")
    assert table.snapshot() == before


def test_notes_are_the_staffs_and_outlast_the_character(table, st):
    number = st.type("+note ann=Owes the Prince.").split()[4].rstrip(",")
    assert table.ann.heard() == ""
    other = table.player("Tess", "Storyteller")
    assert "for Sam, or an admin" in other.type(f"+note/remove {number}")
    table.ann.body.delete()
    assert "Ann (retired) 1" in flat(other.type("+note"))
    assert "Owes the Prince." in other.type("+note Ann")
    assert "is removed" in table.admin.type(f"+note/remove {number}")
    assert "no notes on Ann" in st.type("+note Ann")


def test_a_word_names_the_one_title_that_holds_it(table, st):
    assert 'tell "Mill fire"' in st.type("+secret/tell fire=Ann")
    st.type("+secret/add Barn fire=Lightning.")
    assert "No secret" in st.type("+secret/tell fire=Bob")
    assert 'share "Mill fire"' in table.ann.type("+secrets/share fire=Bob")
