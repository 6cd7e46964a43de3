"""The filters of +journal and +rolls, over telnet and on the site."""

import re
from datetime import UTC, datetime

import pytest
from django.conf import settings
from evennia.utils import create

from harness.table import flat
from maple_shade.world.models import Entry, SceneLine
from maple_shade.world.records import sifting

THEN = datetime(2020, 6, 1, 21, tzinfo=UTC)


def entries(text):
    return sorted(map(int, re.findall(r"Entry (\d+)", text)))


def rolls(text):
    return sorted(re.findall(r"\[Roll #(\w+)\]", text))


@pytest.fixture
def evening(table):
    """Entries 1 to 3 are from 1 June 2020, and the rest from a week later in character."""
    ann, bob, st = table.ann, table.bob, table.st
    st.type("+money/grant Ann=100/wages")
    ann.type("+scene/start The wake")
    table.load("Ann", 1, 2)
    ann.type("+roll 2 for the locked gate")
    bob.type("+hurt 1b")
    Entry.objects.update(made=THEN)
    SceneLine.objects.update(made=int(THEN.timestamp()))
    ann.type("+scene/stop")
    st.type("+time/advance 7 days")
    first = Entry.objects.latest("id").pk + 1
    st.type("+npc/create Man in Black=thug")
    table.load("Man in Black", 9, 9)
    st.type("+as Man in Black=+roll 2")
    table.load("Ann", 8, 8)
    st.type("+rollfor/secret Ann=2")
    st.type("+hurt Ann=2l")
    cellar = create.create_object(settings.BASE_ROOM_TYPECLASS, key="Cellar", nohome=True)
    bob.body.location = cellar
    table.load("Bob", 3, 3)
    bob.type("+roll/private 2")
    names = ("npc", "driven", "secret", "hurt", "cellar")
    assert Entry.objects.latest("id").pk == first + len(names) - 1
    return {"wages": 1, "gate": 2, "bruise": 3} | {name: n for n, name in enumerate(names, first)}


def test_the_journal_is_filtered_alike_in_the_game_and_on_the_site(table, evening, read):
    for typed, asked, wanted in (
        ("Ann kind sheet", "character=Ann&kind=sheet", "wages hurt"),
        ("Ann kind rolls", "character=Ann&kind=rolls", "gate secret"),
        ("Ann by Sam kind money", "character=Ann&author=Sam&kind=money", "wages"),
        ("by Sam kind rolls", "author=Sam&kind=rolls", "driven secret"),
        ("Man in Black by Sam", "character=Man+in+B&author=Sam", "npc driven"),
        ("in Cellar", "room=cell", "cellar"),
        ("anywhere with LOCKED", "words=LOCKED", "gate"),
        ("on 1 June 2020", "when=2020-06-01", "wages gate bruise"),
        (
            "Bob since 2 June 2020 kind rolls",
            "character=Bob&when=since+2+June+2020&kind=rolls",
            "cellar",
        ),
        ("with hurt until 2 days ago IC", "words=hurt&when=until+2+days+ago+IC", "bruise"),
    ):
        numbers = sorted(evening[name] for name in wanted.split())
        assert entries(table.st.type(f"+journal {typed}")) == numbers, typed
        assert entries(read(f"/records/journal/?{asked}", table.st)) == numbers, asked
    assert "time passes" in table.st.type("+journal by the game")


def test_rolls_are_filtered_alike_in_the_game_and_on_the_site(table, evening, read):
    for typed, asked, wanted in (
        ("Ann", "character=Ann", "1 S1"),
        ("by Sam", "author=Sam", "2 S1"),
        ("anywhere kind botch", "kind=botch", "1"),
        ("anywhere kind failure", "kind=failure", "1 3"),
        ("anywhere kind secret", "kind=secret", "S1"),
        ("anywhere kind private", "kind=private", "3"),
        ("in Cellar", "room=Cellar", "3"),
        ("with gate", "words=gate", "1"),
        ("until 2 June 2020", "when=until+2+June+2020", "1"),
        ("anywhere since yesterday IC", "when=since+yesterday+IC", "2 3 S1"),
    ):
        assert rolls(table.st.type(f"+rolls {typed}")) == wanted.split(), typed
        assert rolls(read(f"/records/rolls/?{asked}", table.st)) == wanted.split(), asked


def test_a_change_has_its_author_and_both_times(table, evening, read):
    table.st.type("+timezone Europe/Paris")
    for told in (
        flat(table.st.type("+journal Ann kind sheet")),
        read("/records/journal/?character=Ann&kind=sheet", table.st),
    ):
        assert re.search(
            r"Sam: \+money/grant .* Mon 1 Jun 2020, 23:00 CEST \(\w+ 1 \w+ \d+, 12:00 IC\)", told
        )
        assert "balance $0 to $100" in told


def test_a_room_on_a_night_has_its_scenes_too(table, evening, read):
    assert "Scene 1, The wake, with Ann" in table.st.type("+journal on 1 June 2020")
    assert "The wake, with Ann" in read("/records/journal/?room=Parlor&when=1+June+2020", table.st)
    assert "wake" not in read("/records/journal/?room=Parlor&when=2+June+2020", table.st)
    assert "wake" not in read("/records/journal/?room=Cellar&when=1+June+2020", table.st)


def test_a_roll_is_found_by_its_number_and_leads_to_its_entry(table, evening, read):
    page = read("/records/rolls/?q=%231", table.st)
    assert rolls(page) == ["1"]
    for part in ("a 1, and no die succeeded", "Ann, Bob and Sam", "Entry 2, Ann", "of The wake"):
        assert part in page
    assert rolls(table.st.type("+rolls 3")) == ["3"]
    assert "It is secret" in read("/records/rolls/S1/", table.st)
    assert entries(table.st.type("+journal roll S1")) == [evening["secret"]]
    assert "no roll #248" in read("/records/rolls/?q=248", table.st, 404)


def test_the_retired_and_the_undone_stay_on_record(table, evening, read):
    table.st.type(f"+undo {evening['hurt']}")
    assert entries(table.st.type("+journal kind undone")) == [evening["hurt"]]
    assert "Sam undid it" in read(f"/records/journal/{evening['hurt']}/", table.st)
    table.st.type("+npc/delete Man in Black")
    assert rolls(table.st.type('+rolls "Man in Black"')) == ["2"]
    assert "No character" in table.ann.type('+rolls "Man in Black"')


def test_no_filter_shows_a_player_what_they_did_not_see(table, evening, read):
    ann = table.ann
    for typed in ("", "me", "me kind secret", "Bob kind private", "me since 3 days", "me with 2"):
        assert {*rolls(ann.type(f"+rolls {typed}"))} <= {"1", "2"}, typed
    for typed in ("by Sam", "in Cellar", "in Nowhere", "anywhere", "Bob with gate"):
        assert re.match("Only a storyteller|You can search only", ann.type(f"+rolls {typed}"))
    assert ann.type("+rolls before S1") == ann.type("+rolls before S9").replace("S9", "S1")
    for asked in ("", "kind=secret", "character=Bob&author=Sam", "when=today"):
        page = read(f"/rolls/?{asked}", ann)
        assert {*rolls(page)} <= {"1"}
        assert "Entry" not in page
    page = read("/rolls/?kind=botch&when=1+June+2020&words=gate", ann)
    assert "Mon 1 Jun 2020, 21:00 UTC" in page
    assert rolls(page) == ["1"]


def test_the_records_are_for_storytellers(table, evening, read):
    for address in ("", "journal/", "journal/1/", "journal/999/", "rolls/", "rolls/S1/"):
        for player in (table.ann, table.player("Bea", "Builder")):
            assert "Only a storyteller" in read(f"/records/{address}", player, 403)
    assert "Only a storyteller" in table.ann.type("+waiting")


def test_a_mistake_is_named(table, evening, read):
    for asked, problem in (
        ("character=Anne", "Did you mean Ann?"),
        ("room=Attic", "No room"),
        ("kind=mony", "Did you mean money?"),
        ("when=soon", "is not a date"),
        ("before=x", "whole number"),
        ("record=letter-1", "follows no table"),
        ("record=rulesversion-1", "Only an admin"),
    ):
        assert problem in read(f"/records/journal/?{asked}", table.st, 400)


@pytest.mark.parametrize("looks", [(300,), (1,)])
def test_following_the_way_back_finds_each_roll_once(table, monkeypatch, looks):
    monkeypatch.setattr(sifting, "FURTHER_LOOKS", looks)
    table.load("Ann", *[9, 2] * 13)
    for line in ("+roll/extended 1 to 6", "+roll 1", "+roll/extended 1 to 7", "+roll 1"):
        table.ann.type(line)
    for asker, line in (
        (table.ann, "+rolls me kind success"),
        (table.st, "+rolls by Ann kind succ"),
    ):
        found = []
        while line:
            reply = flat(asker.type(line))
            found += map(int, rolls(reply))
            line = reply.partition("For older ones: ")[2]
        assert sorted(found) == list(range(1, 26, 2))
