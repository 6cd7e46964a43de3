import re

import pytest

from maple_shade.wording.blocks import Speech
from maple_shade.world.community import ignoring, overheard
from maple_shade.world.models import Entry


def test_ignoring_stops_mail_and_offers_without_telling_the_sender(table, room):
    ann, bob = table.ann, table.bob
    room("Diner", bob)
    lines = ("mail Ann=Hi/there", "+meet Ann")
    replies = [bob.type(line) for line in lines]
    ann.type("mail/delete 1")
    ann.type("+ignore bob")
    assert bob.heard() == ""
    assert [bob.type(line) for line in lines] == replies
    assert ann.heard() == ""
    assert "no mail" in ann.type("mail")
    assert "Nobody is asking" in ann.type("+meet")
    assert ann.type("+ignore") == "You are ignoring Bob."
    assert ignoring.hearers(bob.sheet, [ann.body, bob.body]) == [bob.body]
    ann.type("+ignore/remove bob")
    bob.type("mail Ann=Hi/again")
    assert "From Bob" in ann.heard()


def test_a_placeholder_and_its_owner_are_ignored_apart(table, hide):
    ann, bob, cal = table.ann, table.bob, table.cal
    mask = hide(bob)
    ann.type("+ignore Bob")
    assert "Bob" not in cal.type(f"+ignore {mask}") + cal.type("+ignore")
    both = [ann.body, cal.body]
    assert ignoring.hearers(bob.sheet, both) == [ann.body]
    assert ignoring.hearers(bob.sheet, both, as_name="Bob") == [cal.body]


def test_who_cannot_be_ignored(table):
    table.player("Sam", "Storyteller")
    assert "storyteller" in table.ann.type("+ignore Sam")
    assert "yourself" in table.ann.type("+ignore me")
    assert "No ignored name" in table.ann.type("+ignore/remove Sam")


def test_a_report_gives_only_the_staff_the_latest_talk_with_its_true_authors(table, hide):
    ann, bob, st = table.ann, table.bob, table.st
    mask = hide(bob)
    for number in range(overheard.KEPT + 1):
        overheard.remember([ann.body], bob.sheet, Speech(f"{mask} jeers {number}.", "<OOC>"))
    overheard.remember([st.body], bob.sheet, Speech("Not for Ann."))
    ann.type("+report Someone keeps jeering.")
    assert bob.heard() == ""
    shown = st.type("+jobs 1")
    assert f"by Bob (OOC)\n  > {mask} jeers 1." in shown
    assert "jeers 0." not in shown
    assert "Not for Ann" not in shown
    assert "Bob" not in ann.type("+myjobs 1")


def test_a_report_to_the_admins_is_hidden_from_storytellers(table):
    st, admin = table.st, table.admin
    table.ann.type("+report/admin Sam plays favorites.")
    assert st.heard() == ""
    assert "Ann opens request 1" in admin.heard()
    assert "no request 1" in st.type("+jobs 1")
    assert "no requests" in st.type("+jobs/all")
    assert "Sam is no admin" in admin.type("+jobs/assign 1=Sam")
    assert "plays favorites" in admin.type("+jobs 1")


@pytest.mark.parametrize("linear", [False, True])
def test_what_players_write_stays_text_and_out_of_the_journal(table, linear):
    ann, st = table.ann, table.st
    st.session.protocol_flags["SCREENREADER"] = linear
    entries = Entry.objects.count()
    title = "[Roll #9] |r|lclook|ltx|le"
    text = f"x%r{title}%r[Staff only] Sam notes|/{'word ' * 40}{'y' * 200}"
    for line in ("+request {}={}", "+bbpost 2/{}={}", "mail Sam={}/{}", "+finger/set hooks={}{}"):
        ann.type(line.format(title, text))
    ann.type(f"+finger/set doing={title}")
    for line in (
        "+jobs",
        "+jobs 1",
        "+bbread 2",
        "+bbnext",
        "mail",
        "mail 1",
        "+finger Ann",
        "who",
    ):
        st.send(line)
    assert not any(re.search(r"\|l[cte]", sent) for sent in st.unread)
    shown = st.heard()
    assert shown.count("(Roll #9") >= 11
    assert "[Roll #" not in shown
    assert not re.search(r"(?<!^> )\[Staff only\]", shown, re.MULTILINE)
    assert ("Ann: On for 0m" in shown) == linear
    assert Entry.objects.count() == entries
