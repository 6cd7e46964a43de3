"""Factions, and the board and channel that follow each group's membership."""

import pytest
from evennia.utils.create import create_channel

from harness.table import flat
from maple_shade.world.community import boards, chat
from maple_shade.world.kernel import presence, schedule
from maple_shade.world.models.groups import ChatLine


@pytest.fixture(params=["Cell", "Faction"])
def kind(request, table):
    """Ann and Bob are in Night Watch, and Bob's joining is the last thing done."""
    ann, st = table.ann, table.st
    table.bob, table.cal  # noqa: B018
    if request.param == "Cell":
        ann.type("+cell/create Night Watch")
    else:
        st.type("+faction/create/secret Night Watch")
        st.type("+faction/add night=Ann")
    st.type(f"+{request.param}/add Night Watch=Bob")
    for player in table.players.values():
        player.heard()
    return request.param


def is_in(player):
    """By the channel and by the board, which must agree."""
    ann = player.table.ann
    player.heard()
    ann.type("+chat night=Ping")
    hears = "Ann: Ping" in player.heard()
    ann.type("+bbpost night/Ping=Pong")
    told = "+bbread Night Watch/" in flat(player.heard())
    reads = "Pong" in player.type("+bbread night/1")
    assert hears == told == reads == ("Ping" in player.type("+chat/history night"))
    return hears


def test_both_follow_joining_leaving_and_undo(table, kind):
    bob, st = table.bob, table.st
    assert (is_in(bob), is_in(table.cal)) == (True, False)
    bob.type("+cell/leave" if kind == "Cell" else "+faction/leave night")
    assert not is_in(bob)
    st.type("+undo")
    assert "undone" in bob.heard()
    assert is_in(bob)
    st.type("+undo")
    assert "a change among the members of Night Watch" in flat(bob.heard())
    assert not is_in(bob)


def test_both_follow_the_character_and_not_the_account(table, kind):
    bob = table.bob
    bob.type("+alts/create Rex")
    bob.type("+alts/play Rex")
    assert not is_in(bob)
    bob.type("+alts/play Bob")
    assert is_in(bob)


def test_retiring_ends_it_and_an_undo_brings_it_back(table, kind):
    with schedule.acting(table.st.body, "retires Bob"):
        presence.retire(table.bob.sheet)
    assert "Bob" not in table.ann.type("+chat/who")
    table.st.type("+undo")
    assert "Bob" in table.ann.type("+chat/who")


def test_talk_is_tagged_text_that_can_be_muted_and_ignored(table, kind):
    ann, bob = table.ann, table.bob
    assert ann.type("+chat :waves |rred") == bob.heard() == f"[{kind}: Night Watch] Ann waves |rred"
    bob.type("+chat/mute")
    ann.type("+chat night=2+2=4")
    assert bob.heard() == ""
    assert "Bob yes no" in flat(ann.type("+chat/who"))
    assert "will hear no answer" in bob.type("+chat Hello")
    assert "Ann: 2+2=4" in bob.type("+chat/history")
    bob.type("+chat/unmute")
    bob.type("+ignore Ann")
    ann.type("+chat Again")
    assert bob.heard() == ""
    assert "Ann" not in bob.type("+chat/history")


def test_the_channel_command_leads_there_but_never_from_a_public_name(table, kind):
    ann, bob = table.ann, table.bob
    for line in ("channel Night Watch=Hi", "channel night watch Hi", "@chan ni Hi"):
        assert ann.type(line) == bob.heard() == f"[{kind}: Night Watch] Ann: Hi"
    assert "Night Watch" in ann.type("channel")
    assert "Ann: Hi" in bob.type("channel/history night")
    assert "follows its members" in ann.type("channel/unsub night")
    ann.type("nick nw $1=+chat Night Watch=$1")
    assert "Ann: Short" in ann.type("nw Short")
    create_channel("Night", locks="listen:all();send:all()").connect(ann.account)
    bob.heard()
    assert "could be Night Watch or a public channel" in ann.type("channel nig=Which?")
    assert "[Night] Ann: Open" in ann.type("channel Night=Open")
    assert bob.heard() == ""


def test_a_storyteller_can_look_in_but_has_no_news(table, kind):
    ann, st = table.ann, table.st
    ann.type("+bbpost night/Plan=Salt.")
    ann.type("+chat Psst")
    assert st.heard() == ""
    assert [boards.count_unread(one.sheet) for one in (table.bob, table.cal, st)] == [1, 0, 0]
    assert "Night Watch" not in st.type("+bbread")
    assert "Night Watch" in st.type("+board")
    assert "Salt." in st.type("+bbread night/u")
    assert "Ann: Psst" in st.type("+chat/history night")
    assert "follows its name and members" in st.type("+board/access night=open")
    assert "Board 4 is Plots" in st.type("+board/create Plots")


def test_history_is_bounded(table, monkeypatch):
    monkeypatch.setattr(chat, "LINES_KEPT", 2)
    table.ann.type("+cell/create Vigil")
    for word in ("one", "two", "three"):
        table.ann.type(f"+chat {word}")
    assert [line.text for line in ChatLine.objects.order_by("id")] == ["Ann: two", "Ann: three"]


def test_namesakes_are_told_apart_only_for_those_who_know_both(table):
    ann, bob, cal, st = table.ann, table.bob, table.cal, table.st
    for founder in (ann, bob):
        founder.type("+cell/create General")
        founder.type("+cell/invite Cal")
    assert "#" not in bob.type("+cell/all")
    assert "General #1 or General #2" in st.type("+cell/add General=Cal")
    assert "General #2 unknown: it is led by Bob" in flat(cal.type("+cell/all"))
    cal.type("+cell/join General #2")
    assert "Cal" in bob.type("+chat/who")
    assert "General #1 or General #2" in bob.type("+bbpost general/Plan=Salt.")
    bob.type("+bbpost general #2/Plan=Salt.")
    assert "Salt." in cal.type("+bbnext")
    assert "no posts" in st.type("+bbread general")
    assert "no posts" in ann.type("+bbread general #2")


def test_an_open_faction_shows_its_members_but_not_its_talk(table):
    ann, bob, st = table.ann, table.bob, table.st
    for line in ("+faction/create Court", "+faction/add Court=Ann", "+faction/desc court=Old."):
        st.type(line)
    ann.type("+bbpost court/Plan=Salt.")
    assert "Court (open) Old. Member Joined Ann" in flat(bob.type("+faction court"))
    assert "No board" in bob.type("+bbread court")
    assert "already" in st.type("+faction/create COURT")
    st.type("+faction/secret court")
    assert bob.type("+faction") == "You know of no factions."
    st.type("+faction/rename court=Synod")
    st.type("+faction/disband synod")
    assert "No board" in ann.type("+bbread synod")
    st.type("+undo")
    assert "Salt." in ann.type("+bbread synod/1")


def test_a_founding_can_be_undone_after_talk(table):
    for line in ("+cell/create Vigil", "+chat Hello", "+bbpost vigil/Plan=Salt."):
        table.ann.type(line)
    assert "is undone" in table.st.type("+undo")
    assert "Vigil" not in table.ann.type("+bbread")


def test_a_storytellers_mute_holds_in_a_group(table):
    ann, bob = table.ann, table.bob
    ann.type("+cell/create Vigil")
    table.st.type("+cell/add Vigil=Bob")
    table.st.type("+mute Ann=1h/spam")
    bob.heard()
    for line in ("+chat Hello", "channel Vigil=Hello", "+bbpost vigil/Hi=Hello"):
        assert "muted" in ann.type(line), line
    assert bob.heard() == ""
    assert "Nothing has been said" in bob.type("+chat/history")
