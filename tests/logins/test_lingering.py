"""A dropped link is not leaving: the body waits in its room."""

from harness.table import flat
from maple_shade.world.kernel import lingering, messages

GRACE = 600


def test_the_body_stays_and_hears_until_the_grace_runs_out(table, monkeypatch):
    ann, bob, heard = table.ann, table.bob, []
    ann.drop()
    assert lingering.is_lingering(ann.sheet)
    assert messages.connected([ann.sheet]) == [ann.body]
    monkeypatch.setattr(ann.body, "msg", lambda text, **_: heard.append(text[0]))
    bob.type("say Still there?")
    bob.type("page Ann=Hello?")
    assert ["Still there?" in heard[0], "Hello?" in heard[1]] == [True, True]
    table.wait(GRACE - 10)
    assert ann.body.location is table.room
    assert flat(bob.heard()).startswith("[Link] Ann's link is down. Their place is kept for")
    table.wait(10)
    assert bob.heard() == "Ann has left the game."
    assert (ann.body.location, lingering.in_grace(ann.sheet)) == (None, False)
    monkeypatch.delattr(ann.body, "msg")
    assert "You were away for 10 minutes." in ann.log_in()
    assert bob.heard() == "Ann has entered the game."
