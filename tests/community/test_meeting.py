import pytest

from harness.table import flat
from maple_shade.world.community import meeting
from maple_shade.world.models import Ambush, Cell, Ward


@pytest.fixture
def diner(table, room):
    table.player("Ann")
    return room("Diner", table.bob)


@pytest.mark.parametrize(
    ("asks", "answers", "meet_in"),
    [
        ("+meet", "+join", "Parlor"),
        ("+meet", "+summon", "Diner"),
        ("+join", "+summon", "Diner"),
        ("+summon", "+join", "Parlor"),
    ],
)
def test_nobody_moves_until_both_agree(table, diner, asks, answers, meet_in):
    ann, bob = table.ann, table.bob
    ann.type(f"{asks} Bob")
    assert f"{answers} Ann" in flat(bob.heard())
    assert f"{answers} Ann" in flat(bob.type("+meet"))
    assert ann.body.location is not bob.body.location
    bob.type(f"{answers} Ann")
    assert ann.body.location.key == bob.body.location.key == meet_in
    assert "Nobody is asking" in bob.type("+meet")


@pytest.mark.parametrize("command", ["+join", "+summon"])
def test_consent_to_one_thing_is_not_consent_to_the_other(table, diner, command):
    table.ann.type(f"{command} Bob")
    assert "You ask Ann" in table.bob.type(f"{command} Ann")
    assert (table.ann.body.location, table.bob.body.location) == (table.room, diner)


@pytest.mark.parametrize("ending", ["declined", "cancelled", "moved", "lapsed"])
def test_an_offer_ends(table, diner, room, monkeypatch, ending):
    table.ann.type("+summon Bob")
    if ending == "declined":
        table.bob.type("+meet/decline Ann")
        assert "Bob declines" in table.ann.heard()
    elif ending == "cancelled":
        table.ann.type("+meet/cancel")
    elif ending == "moved":
        room("Bedroom", table.ann)
    else:
        monkeypatch.setattr(meeting, "OPEN_FOR", 0)
    assert "You ask Ann" in table.bob.type("+join Ann")
    assert table.bob.body.location is diner


def test_a_storyteller_needs_no_consent_and_rooms_learn_nothing_of_each_other(table, diner):
    table.st.type("+join Bob")
    assert table.ann.heard() == "[Move] Sam leaves."
    assert table.bob.heard() == "[Move] Sam arrives."
    table.st.type("+summon Ann")
    assert "Sam summons you" in table.ann.heard()
    assert table.ann.body.location is diner


def test_nothing_takes_anyone_out_of_a_fight(table, diner, room):
    ann, bob = table.ann, table.bob
    room("Lounge", table.st, ooc=True, tag="ooc_lounge")
    table.player("Cal")
    ann.type("+join Bob")
    ann.type("+combat/start Ann, Cal")
    assert "Ann is busy" in bob.type("+summon Ann")
    bob.type("+summon Cal")
    assert "in a fight" in table.cal.type("+join Bob")
    assert "in a fight" in ann.type("+ooc")
    assert "in a fight" in table.st.type("+summon Ann")
    assert ann.body.location is table.cal.body.location is table.room
    ann.type("+summon Bob")
    bob.type("+join Ann")
    assert bob.body.location is table.room


def test_a_hidden_sniper_is_not_given_away_by_a_meeting(table, diner, room, hide):
    ann, bob, cal = table.ann, table.bob, table.cal
    cal.body.location = diner
    bob.type("+summon Ann")
    hide(bob)
    assert "Bob is busy" in ann.type("+join Bob")
    assert "You ask Bob" in cal.type("+join Bob")
    assert "stop hiding" in bob.type("+summon Ann")
    room("Lounge", ann, ooc=True, tag="ooc_lounge")
    cal.heard()
    bob.type("+ooc")
    assert "Bob" not in cal.heard()
    assert ann.heard() == "[Move] Bob arrives."


def test_ic_returns_to_where_ooc_left(table, room):
    ann = table.ann
    lounge = room("Lounge", table.bob, ooc=True, tag="ooc_lounge")
    square = room("Square", tag="ic_start")
    assert "IC room already" in ann.type("+ic")
    assert "<OOC> Ann says" in ann.type("ooc brb")
    assert "<OOC> Ann says" in ann.type("+ooc brb")
    assert "nothing to send" in ann.type("ooc")
    assert ann.body.location is table.room
    assert "Lounge" in ann.type("+ooc")
    assert ann.body.location is lounge
    assert "already" in ann.type("+ooc")
    ann.type("ic")
    table.bob.type("+ic")
    assert (ann.body.location, table.bob.body.location) == (table.room, square)


def test_the_unapproved_stay_out_of_town(table, room, settings):
    settings.MAPLE_REHEARSAL = False
    ann, bob = table.ann, table.bob
    lounge = room("Lounge", ann, ooc=True, tag="ooc_lounge")
    assert "approves" in flat(ann.type("+ic"))
    bob.type("+summon Ann")
    assert "approves" in flat(ann.type("+join Bob"))
    assert "Ann cannot come" in bob.heard()
    assert "Ann cannot come" in table.st.type("+summon Ann")
    assert ann.body.location is lounge


def test_a_ward_turns_back_what_is_summoned(table, room):
    table.st.type("+entity/create Wisp=kind ghost, rank 2, power 4, resistance 3, bane salt")
    chapel = room("Chapel", table.st)
    cell = Cell.objects.create(name="Watch", folded="watch")
    Ward(cell=cell, room_ids=[chapel.id], kind="ghost", bane="salt", until=2**40).save()
    assert "Wisp cannot come" in table.st.type("+summon Wisp")
    assert table.sheet("Wisp").room is table.room


def test_leaving_is_not_refused_to_a_target_who_knows_of_no_sniper(table, room, hide):
    ann, bob = table.ann, table.bob
    lounge = room("Lounge", ooc=True, tag="ooc_lounge")
    table.st.type("+gear/give Bob=rifle")
    bob.type("+wield rifle")
    bob.type("+stat dexterity=3, stealth=3, firearms=3")
    hide(bob)
    table.load("Bob", *[10] * 12)
    table.load("Ann", *[2] * 12)
    bob.type("+ambush Ann=100 yards")
    assert Ambush.objects.exists()
    assert "fight" not in ann.type("+ooc")
    assert ann.body.location is lounge
