"""A few of the kills that benchmarks/crash.py makes hundreds of."""

import pytest

from harness import databases
from harness.audit import Books
from harness.crashing import crashable
from harness.live import until
from maple_shade.server.launcher import processes

pytestmark = [pytest.mark.live, pytest.mark.slow]


@pytest.fixture(scope="module")
def crashing(tmp_path_factory):
    with crashable(tmp_path_factory.mktemp("crash") / "game", seed=9) as crashing:
        crashing.found = [fault for _ in range(3) for fault in crashing.crash()]
        yield crashing


def test_what_was_acknowledged_outlives_kills_and_nothing_is_half_done(crashing):
    assert crashing.found == []
    assert crashing.tally.rolls


def lose_a_roll(rows):
    rows["storedroll"].popitem()


def lose_a_journal_entrys_changes(rows):
    rows["change"].popitem()


def lose_a_cent(rows):
    next(iter(rows["ledgerline"].values()))["cents"] -= 1


def pay_twice(rows):
    line = next(line for line in rows["ledgerline"].values() if line["reason"] == "Starting money")
    rows["ledgerline"][0] = {**line, "reason": "Paycheck", "cents": 0}


@pytest.mark.parametrize(
    "tamper", [lose_a_roll, lose_a_journal_entrys_changes, lose_a_cent, pay_twice]
)
def test_the_audit_would_notice(crashing, tamper):
    books = Books(crashing.game)
    tamper(books.rows)
    assert list(books.faults())


@pytest.mark.skipif(bool(databases.POSTGRES), reason="There each commit waits by itself.")
def test_the_game_plays_on_through_a_wait_for_the_disk_but_tells_nobody(crashing):
    game, stall = crashing.game, crashing.game.data.root / "stall"
    players = [game.connect(name) for name in ("Ann", "Bob")]

    def rolls():
        return len(game.sql("SELECT id FROM maple_shade_storedroll"))

    before = rolls()
    stall.touch()
    for player in players:
        player.send("+roll 3")
    until(lambda: rolls() == before + 2)
    for server in processes.find(game.data, "server"):
        server.kill()
    for player in players:
        assert "[Roll" not in player.expect("may not have run this")
    stall.unlink()
    game.kill()
    game.up()
    assert (rolls(), list(Books(game).faults())) == (before + 2, [])


@pytest.mark.skipif(not databases.POSTGRES, reason="Run it with .ci/postgres.")
def test_the_game_goes_on_after_postgresql_drops_its_connections(crashing):
    ann = crashing.game.connect("Ann")
    assert crashing.game.sql(
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
        "WHERE datname = current_database() AND pid <> pg_backend_pid()"
    )

    def rolls():
        ann.send("+roll 3")
        return "[Roll #" in ann.expect(r"\[Roll #|cannot save")

    until(rolls, patience=60)
