"""@pemit, @remit and @wall."""

from harness.table import flat


def test_a_pemit_reaches_only_those_named_and_no_log(table, room):
    ann, bob, cal, st = table.ann, table.bob, table.cal, table.st
    room("Cellar", cal)
    ann.type("+scene/start")
    bob.heard()
    assert st.type("@pemit Ann, Cal=|rCold.") == "[Emit] To Ann and Cal: |rCold."
    assert (ann.heard(), bob.heard(), cal.heard()) == ("|rCold.", "", "|rCold.")
    assert "Cold" not in bob.type("+scene/recap")
    cal.log_out()
    assert st.type("@pemit Ann, Cal=Again.") == "Cal is not connected."
    assert ann.heard() == ""


def test_a_remit_reaches_a_room_and_its_log_from_afar(table, room):
    ann, bob, st = table.ann, table.bob, table.st
    room("Old Mill", ann)
    ann.type("+scene/start")
    assert st.type("@remit old=A door slams.") == "[Emit] To Old Mill: A door slams."
    assert (ann.heard(), bob.heard()) == ("A door slams.", "")
    assert "A door slams." in ann.type("+scene/recap")
    assert "No room" in st.type("@remit Attic=Hello.")


def test_a_wall_reaches_every_connection_once(table, room):
    ann, bob, st = table.ann, table.bob, table.st
    room("Cellar", ann)
    bob.account.unpuppet_object(bob.session)
    for player in (ann, bob):
        player.heard()
    line = '[Announcement] Sam shouts "Back in |rfive."'
    assert [st.type("@wall Back in |rfive."), ann.heard(), bob.heard()] == [line] * 3
    assert "Only a storyteller" in ann.type("wall Hello")
    assert "shouts" in flat(table.player("Hal", "wall").type("wall Hello"))
