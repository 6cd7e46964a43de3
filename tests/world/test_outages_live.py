"""Real storage faults, met by a running game."""

import time
import urllib.error
import urllib.request
from urllib.parse import urlencode

import pytest

from harness import databases, faults
from harness.live import PASSWORD, running, until
from harness.table import flat

pytestmark = [pytest.mark.live, pytest.mark.slow]

OVER = r"\[Storage\] The game can save again"
UNWRITABLE = "its database is read-only" if databases.POSTGRES else "its disk is full or failing"


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    with running(tmp_path_factory.mktemp("outages") / "game") as game:
        game.admin, game.ann, game.bob = game.connect(), game.create("Ann"), game.create("Bob")
        place = game.sql("SELECT db_location_id FROM objects_objectdb WHERE db_key = 'Ann'")
        game.admin.type(f"@tel #{place[0]['db_location_id']}")
        for line in ("@dig Cellar=down,up", "@create/drop lamp"):
            game.admin.type(line)
        yield game


def fetch(game, path, form=None):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        page = direct.open(game.url + path, form and urlencode(form).encode(), timeout=30)
    except urllib.error.HTTPError as refusal:
        page = refusal
    with page:
        return page.status, page.read().decode()


@pytest.mark.parametrize(
    ("fault", "why"),
    [(faults.locked, "another program has locked its database"), (faults.unwritable, UNWRITABLE)],
)
def test_the_game_says_what_is_wrong_changes_nothing_and_recovers(game, fault, why):
    admin, ann, bob = game.admin, game.ann, game.bob
    leaver = game.create(f"Cal{fault.__name__}")
    for player in (admin, ann, bob):
        player.heard()
    room, refused = ann.type("look"), f"The game cannot save just now, because {why}."
    with fault(game):
        ann.send("+roll 3")
        admin.expect(rf"\[Storage\] .* because {why[:16]}")
        ann.heard()
        for line in ("setdesc Tall.", "down", "get lamp", "nick x=look", "+roll 3"):
            assert flat(ann.type(line)).startswith(refused), line
        assert "[Storage]" not in admin.heard()
        assert flat(admin.type("@dig Attic=ladder")).startswith(refused)
        admin.send("@destroy lamp")
        admin.expect("Are you sure")
        admin.send("yes")
        admin.expect("cannot save")
        assert ann.type("look") == room
        assert "Tall" not in ann.type("look me")
        assert "Strength" in ann.type("+sheet")
        ann.type("say Can you hear me?")
        assert bob.heard() == 'Ann says, "Can you hear me?"'

        stranger = game.dial()
        stranger.send(f"connect Bob {PASSWORD}")
        stranger.expect("cannot save")
        stranger.send(f"create Eve {PASSWORD}")
        stranger.expect(r"\[Y\]")
        stranger.send("y")
        stranger.expect("cannot save")
        leaver.send("quit")
        with pytest.raises(AssertionError, match="hung up"):
            leaver.expect("never")
        assert "Still here" in bob.type("say Still here.")
    for player in (ann, admin, stranger):
        player.expect(OVER)
    assert bob.heard().count("has left the game") == 1
    assert "Cellar" in ann.type("down")
    assert "lamp" in ann.type("up")
    assert not game.sql("SELECT id FROM objects_objectdb WHERE db_key = 'Attic'")
    assert "[Roll #" in ann.type("+roll 3")


def test_pay_that_falls_due_in_an_outage_comes_once_when_it_ends(game):
    admin, bob = game.admin, game.bob
    for line in ("+stat Bob/resources=1", "+approve Bob", "+time/advance 167 hours"):
        admin.type(line)
    paid = len(game.sql("SELECT id FROM maple_shade_ledgerline"))
    admin.type("+time/ratio 1000")
    admin.type("+time/resume")
    with faults.locked(game):
        admin.expect(r"\[Storage\] The game cannot save")
        (due,) = game.sql("SELECT min(due) AS due FROM maple_shade_deadline")
        (clock,) = game.sql("SELECT anchor, anchored_at, ratio FROM maple_shade_clock")
        falls_due = clock["anchored_at"] + (due["due"] - clock["anchor"]) / clock["ratio"]
        until(lambda: time.time() > falls_due + 1, patience=20)
        assert "Payday" not in bob.heard()
    admin.expect(OVER)
    bob.expect("Payday")
    admin.type("+time/pause")
    assert len(game.sql("SELECT id FROM maple_shade_ledgerline")) == paid + 1


def test_the_site_can_be_read_and_refuses_forms_in_words(game):
    with faults.locked(game):
        game.ann.type("+roll 3")
        assert fetch(game, "/rules/")[0] == 200
        status, page = fetch(game, "/auth/login/", {"username": "Ann", "password": PASSWORD})
        assert status == 503
        assert "because another program has locked its database" in page
    game.admin.expect(OVER)


@pytest.mark.skipif(not databases.POSTGRES, reason="SQLite has no server to lose.")
def test_the_game_outlives_its_database_server(game):
    admin, ann, leaver = game.admin, game.ann, game.create("Dee")
    ann.heard()
    with faults.unreachable(game):
        admin.expect(r"\[Storage\] .* its database cannot be")
        assert "connect" in game.dial().banner
        for line in ("down", "+roll 3", "say Hello?"):
            ann.send(line)
            ann.expect("because its database cannot be reached")
        leaver.send("quit")
        with pytest.raises(AssertionError, match="hung up"):
            leaver.expect("never")
        status, page = fetch(game, "/scenes/")
        assert (status, "its database cannot be reached" in page) == (503, True)
    assert "Dee has left the game" in ann.expect(OVER)
    assert "Cellar" in ann.type("down")
    assert "lamp" in ann.type("up")
