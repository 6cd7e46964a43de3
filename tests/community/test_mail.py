from harness.table import flat
from maple_shade.world.community import arrival, mail


def test_mail_waits_for_whoever_is_away(table):
    ann, bob, cal = table.ann, table.bob, table.cal
    cal.log_out()
    assert "Sent to Bob and Cal" in ann.type("@mail bob, cal=Friday/Salt and/or iron?%r1+1=2")
    assert "From Ann: Friday" in bob.heard()
    cal.log_in()
    assert "1 unread letter" in arrival.waiting_for(cal.sheet)[0]
    assert "unread" in cal.type("+mail")
    assert "Salt and/or iron?\n1+1=2" in cal.type("mail/next")
    assert "no unread mail" in cal.type("mail/next")
    assert "unread" in bob.type("mail")
    assert "To Bob and Cal" in flat(ann.type("mail/sent 1"))


def test_replies_and_forwards(table):
    ann, bob, cal, st = table.ann, table.bob, table.cal, table.st
    ann.type("mail Bob,Cal=Friday/Are you free?")
    assert "Sent to Ann." in bob.type("mail/reply 1=Yes.")
    assert "Sent to Ann and Bob." in cal.type("mail/replyall 1=No.")
    ann.type("mail/reply 1=Good.")
    assert "Letter 3: Re: Friday\n" in bob.type("mail 3")
    bob.type("mail/forward 1=Sam")
    forwarded = flat(st.type("mail 1"))
    assert "Fwd: Friday From Bob" in forwarded
    assert forwarded.endswith("UTC: Are you free?")


def test_deleting_leaves_the_other_numbers_and_copies(table):
    bob = table.bob
    for subject in ("One", "Two", "Three"):
        table.ann.type(f"mail Bob={subject}/text")
    assert "1 letter deleted" in bob.type("mail/delete 1")
    assert "Two" in bob.type("mail 2")
    assert "1 letter deleted" in bob.type("mail/delete read")
    assert "Three" in bob.type("mail 3")
    assert "One" in table.ann.type("mail/sent")


MISTAKES = [
    ("mail Bob=no subject", "<subject>/<text>"),
    ("mail Bob", "<subject>/<text>"),
    ("mail Bob, Nemo=Hi/text", 'No character "Nemo"'),
    ("mail Bob, Rocco=Hi/text", "Rocco is an NPC"),
    ("mail Bob, Ann=Hi/text", "Ann's mailbox is full"),
    ("mail 2", "no letter 2"),
    ("mail/delete 1 2", "no letter 2"),
]


def test_a_mistake_names_its_cause_and_changes_nothing(table, monkeypatch):
    monkeypatch.setattr(mail, "MOST_KEPT", 1)
    ann = table.ann
    table.st.type("+npc/create Rocco")
    table.bob.type("mail Ann=Hi/text")
    before = table.snapshot()
    for line, cause in MISTAKES:
        reply = flat(ann.type(line))
        assert cause in reply, line
        assert "Sent" not in reply
    assert table.snapshot() == before
