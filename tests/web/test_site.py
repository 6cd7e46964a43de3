"""The site's pages, through Django's test client."""

import html
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags
from django.utils.text import slugify

from harness.table import PASSWORD, flat
from maple_shade.wording.kernel import rule_pages
from maple_shade.world.models import Scene

MARKUP = "<img src=x onerror=alert(1)>"


def words(response):
    main = re.search(r"<main.*</main>", response.text, re.DOTALL)[0]
    return flat(html.unescape(strip_tags(main.replace("><", "> <"))))


@pytest.fixture
def scene(table):
    table.ann.type(f"+scene/start Wake {MARKUP}")
    table.ann.type(f":lights a candle {MARKUP}%r[Roll #7] Ann, 9 dice")
    table.bob.type("+roll 2")
    table.ann.type("+scene/stop")
    return Scene.objects.get()


def test_the_front_page_says_how_to_join(visit, settings):
    assert f"testserver, port {settings.TELNET_PORTS[0]}" in words(visit("/"))


def test_every_rule_has_a_page(visit):
    index = visit("/rules/").text
    for topic in rule_pages.written_topics():
        assert f'"/rules/{slugify(topic)}/"' in index
        assert rule_pages.summary(topic) in words(visit(f"/rules/{slugify(topic)}/"))
    assert visit("/rules/nonsense/").status_code == 404


def test_the_rules_have_this_games_settings(table, visit):
    table.house('default_system = "chronicles"')
    assert "throws chronicles dice" in words(visit("/rules/dice/"))


@pytest.mark.parametrize(
    ("query", "line"),
    [
        ("pool=5&difficulty=13", "+odds 5 vs 13"),
        ("pool=dex%2B2&difficulty=7&willpower=on&specialty=on", "+odds/wp/spec dex+2 vs 7"),
        ("system=chronicles&pool=6&again=8&rote=on&lucky=on", "+odds/8/rote 6"),
        ("system=chronicles&pool=0", "+odds/cofd 0"),
        ("pool=7+vs+13&difficulty=6", "+odds 7 vs 13"),
        ("system=chronicles&pool=7+vs+13", "+odds 7 vs 13"),
        ("system=chronicles&pool=4&difficulty=", "+odds/cofd 4"),
        ("system=chronicles&pool=4&difficulty=99", "+odds/cofd 4"),
        ("pool=4&difficulty=&nowound=on", "+odds/nowound 4 vs 6"),
        ("pool=100&lucky=on", "+odds/lucky 100 vs 6"),
    ],
)
def test_the_odds_are_those_of_the_command(table, visit, query, line):
    table.ann.type("+stat dex=4")
    table.ann.type("+hurt 2l")
    page = visit(f"/odds/?{query}", table.ann)
    title, _, report = table.ann.type(line).partition("\n")
    assert title in words(page)
    assert flat(report) in words(page)
    charted = sum(float(bar.chance.rstrip("%")) for bar in page.context["bars"])
    assert charted == pytest.approx(100, abs=1)


@pytest.mark.parametrize(
    ("query", "problem"),
    [
        ("pool=101", "at most 100 dice"),
        ("pool=dexterty", "Did you mean Dexterity?"),
        ("pool=dex", "sign in"),
        ("pool=", "required"),
        ("pool=%00", "Null characters"),
        ("difficulty=31", "30"),
        ("pool=7+vs+31", "1 to 30"),
        ("pool=7+at+Bob", "in the game"),
        ("system=fate", "valid choice"),
    ],
)
def test_bad_odds_name_their_cause(visit, query, problem):
    page = visit(f"/odds/?{query}")
    assert problem in words(page)
    assert "<svg" not in page.text


def test_the_odds_say_whether_wounds_count(table, visit):
    table.ann.type("+hurt 2l")
    assert "As Ann would roll it now" in words(visit("/odds/", table.ann))
    for page in (visit("/odds/?anyone=on", table.ann), visit("/odds/")):
        assert re.search(
            "No wounds or effects are counted|wounds and effects are left out", words(page)
        )
        assert "(health)" not in words(page)


@pytest.mark.parametrize("address", ["/sheet/", "/ledger/", "/rolls/"])
def test_a_personal_page_takes_a_login(visit, address):
    assert visit(address).url == f"/auth/login/?next={address}"


def test_signing_in_leads_on_to_the_page(table, client):
    form = {"username": table.ann.name.lower(), "password": "wrong", "next": "/sheet/"}
    assert "incorrect" in words(client.post("/auth/login/", form))
    assert "Ann: human" in words(
        client.post("/auth/login/", {**form, "password": PASSWORD}, follow=True)
    )


def test_the_sheet_is_ones_own_and_as_the_game_shows_it(table, visit):
    table.ann.type("+stat dex=4, occult=3")
    shown = flat(table.ann.type("+sheet"))
    table.ann.log_out()
    assert shown in words(visit("/sheet/", table.ann))
    key = table.ann.sheet.pk
    for address in (f"/sheet/?id={key}&name=Ann", f"/sheet/{key}/", "/characters/", "/api/"):
        assert "Ann" not in visit(address, table.bob).text


def test_the_ledger_keeps_a_reason_as_text(table, visit):
    table.st.type(f"+money/grant {table.ann.name}=1200/{MARKUP}")
    page = visit("/ledger/", table.ann)
    assert f"+$1,200 {MARKUP}" in words(page)
    assert MARKUP not in page.text
    assert "1,200" not in visit("/ledger/", table.bob).text


def test_rolls_come_a_page_at_a_time(table, visit):
    for _ in range(26):
        table.ann.type("+roll 1")
    assert "[Roll #26]" in words(visit("/rolls/", table.ann))
    assert re.findall(r"Roll #\d+", words(visit("/rolls/?page=2", table.ann))) == ["Roll #1"]


def test_a_private_roll_reads_as_one_never_made(table, visit):
    bob, cal, st = table.bob, table.cal, table.st
    table.ann.type("+stat dex=4")
    table.ann.type("+roll dex=Bob")
    st.log_out()
    assert "4 Dexterity" in words(visit("/rolls/?number=1", st))
    assert "Dexterity (traits)" in words(visit("/rolls/?number=1", bob))
    assert "4 Dexterity" not in words(visit("/rolls/?number=1", bob))
    hidden, unmade = (visit(f"/rolls/?number={number}", cal) for number in (1, 2))
    assert hidden.status_code == unmade.status_code == 404
    assert words(hidden) == words(unmade).replace("#2", "#1")


def test_no_page_gives_a_sniper_away(table, visit, sniper):
    table.st.type("+stat Bob/danger sense=2")
    table.load("Ann", *[9] * 6, 9, *[2] * 20)
    table.load("Bob", *[2] * 20)
    table.ann.type("+ambush Bob=150 yards, prone")
    assert "made no roll yet" in words(visit("/rolls/", table.bob))
    table.ann.type("+ambush/fire")
    numbered = [f"/rolls/?number={s}{number}" for s in ("", "S") for number in range(1, 6)]
    seen = " ".join(words(visit(one, table.bob)) for one in ["/sheet/", "/rolls/", *numbered])
    assert sniper in seen
    assert not re.search(r"\bAnn\b|150|Roll #S", seen)


def test_an_unshared_scene_is_for_those_who_were_in_it(table, visit, scene):
    for address in (f"/scenes/{scene.pk}/", f"/scenes/{scene.pk}.txt"):
        for reader in (table.ann, table.bob, table.st):
            assert "candle" in visit(address, reader).text
        for other in (table.cal, None):
            assert visit(address, other).status_code == 404
            assert words(visit(address, other)) == words(visit("/scenes/999/", other))
    assert "Wake" not in visit("/scenes/").text


def test_a_shared_scene_is_for_anyone_and_stays_text(visit, scene):
    Scene.objects.update(shared=True)
    for address in ("/scenes/", f"/scenes/{scene.pk}/"):
        assert MARKUP in words(visit(address))
        assert MARKUP not in visit(address).text
    download = visit(f"/scenes/{scene.pk}.txt")
    assert download["Content-Type"] == "text/plain; charset=utf-8"
    assert download["Content-Disposition"].startswith('attachment; filename="wake-')
    assert re.findall(r"\[Roll #\d+\]", download.text) == ["[Roll #1]"]


def test_no_page_writes_to_the_game(table, client, scene):
    table.st.type("+time/resume")
    client.force_login(table.ann.account)
    with CaptureQueriesContext(connection) as made:
        for address in ("", "sheet/", "ledger/", "rolls/", "odds/?pool=dex", f"scenes/{scene.pk}/"):
            assert client.get(f"/{address}").status_code == 200
    writes = [one["sql"] for one in made if one["sql"].startswith(("INSERT", "UPDATE", "DELETE"))]
    assert [sql for sql in writes if "django_session" not in sql] == []


def test_a_long_log_is_read_in_pages_and_downloaded_whole(table, visit, scene, monkeypatch):
    monkeypatch.setattr("maple_shade.web.scenes._LINES_PER_PAGE", 1)
    Scene.objects.update(shared=True)
    first, second = (words(visit(f"/scenes/{scene.pk}/?page={page}")) for page in (1, 2))
    assert "Later" in first
    assert "lights a candle" in first
    assert "Bob, 2 dice" in second
    assert "lights a candle" not in second
    assert "Bob, 2 dice" in visit(f"/scenes/{scene.pk}.txt").text
