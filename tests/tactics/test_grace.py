"""Logging out counts as leaving only after 10 real minutes."""

import pytest

from harness.table import flat
from maple_shade.world.accounts import logins

either_way = pytest.mark.parametrize("go", ["drop", "log_out"])


@pytest.fixture
def warding(vigil):
    vigil.ann.type("+tactic warding=Shade/building")
    vigil.bob.type("+tactic/join")
    vigil.ann.type("+tactic/perform")
    return vigil


@either_way
def test_a_warding_goes_on_through_a_short_absence(warding, go):
    getattr(warding.ann, go)()
    warding.table.wait(9 * 60)
    back = flat(warding.ann.log_in())
    assert "You were away for 9 minutes." in back
    assert "Your Warding goes on. The dice are thrown in 1 hour" in back
    warding.table.wait(10 * 60)
    assert "Bob helps" in warding.staff("+time/advance 1h")


@either_way
def test_one_that_falls_due_meanwhile_is_rolled_with_them_and_they_are_told(warding, go):
    for player in (warding.ann, warding.bob):
        getattr(player, go)()
    warding.table.load("Ann", 9, 9, *[2] * 10)
    warding.table.load("Bob", *[2] * 10)
    assert "is warded" in warding.staff("+time/advance 1h")
    for player in (warding.ann, warding.bob):
        back = flat(player.log_in())
        assert ("is warded" in back, "goes on" in back) == (True, False)


@either_way
def test_it_ends_once_the_primary_has_been_gone_for_the_grace(warding, go):
    getattr(warding.ann, go)()
    warding.table.wait(10 * 60)
    assert "Ann, the primary actor, has logged out" in flat(warding.bob.heard())
    assert "any Willpower paid stays spent" in flat(warding.ann.log_in())


@either_way
def test_no_way_of_going_shields_a_warder(warding, go):
    ann, table = warding.ann, warding.table
    getattr(ann, go)()
    logins.sign_out_everywhere(ann.account)
    assert "Round 1" in table.cal.type("+combat/start Ann")
    table.wait(10 * 60)
    assert ann.body.location is None


def test_a_storyteller_whose_link_is_down_can_read_what_only_storytellers_were_told(warding):
    table = warding.table
    table.load("Ann", 9, 9, *[2] * 10)
    table.load("Bob", *[2] * 10)
    assert "is warded" in warding.staff("+time/advance 1h")
    other = table.player("Sue", "Storyteller")
    for player in (other, table.cal):
        player.drop()
    warding.staff("+time/advance 30 days")
    for player, told in ((other, True), (table.cal, False)):
        player.log_in()
        assert ("has run out" in flat(player.type("+missed"))) is told


@either_way
def test_nobody_who_is_away_holds_up_a_gathering(vigil, go):
    vigil.ann.type("+tactic exorcism=Shade")
    vigil.bob.type("+tactic/join")
    getattr(vigil.bob, go)()
    assert "Bob is stood down" in vigil.ann.type("+tactic/drop Bob")
    getattr(vigil.ann, go)()
    assert "Cal calls it off" in vigil.table.cal.type("+tactic/cancel")
