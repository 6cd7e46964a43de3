import itertools
import random
from types import SimpleNamespace

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from maple_shade.world.kernel import backlog, clock, schedule
from maple_shade.world.models import Deadline, Sheet
from maple_shade.world.money import payroll

TROUBLES = (
    "+stat {}/creature=werewolf, form=crinos",
    "+hurt {}=4b",
    "+hurt {}=2l",
    "+hurt {}=1a",
    "+approve {}",
    "+approve {}",
    "+condition/add {}=Demoralized",
    "+time/advance 95m",
)


@pytest.fixture
def slowly(monkeypatch):
    """Each slice of catching up handles one batch, as on a slow machine."""
    monkeypatch.setattr(payroll, "MOST_PAYDAYS", 1)
    ticks = itertools.count(step=schedule.SLICE_SECONDS * 0.6)
    monkeypatch.setattr(schedule, "time", SimpleNamespace(monotonic=lambda: next(ticks)))


@pytest.fixture
def earning(table):
    table.ann.type("+stat resources=1")
    table.st.type("+approve Ann")
    return table.ann


def outcome(table, steps):
    """The tables and the news after these advances, which are then rolled back."""
    with transaction.atomic():
        for seconds in steps:
            table.st.type(f"+time/advance {seconds}s")
        found = table.snapshot(records=False), table.snapshot()["notice"]
        transaction.set_rollback(True)
    # PostgreSQL does not roll its counters back.
    tables = {**found[0], "notice": found[1]}
    return {name: [{**row, "id": 0} for row in rows] for name, rows in tables.items()}


@pytest.mark.parametrize("seed", range(6))
def test_advancing_in_one_step_or_in_many_gives_the_same_state(table, wall, seed):
    chance = random.Random(seed)
    for player in (table.ann, table.bob):
        player.type(f"+stat resources={chance.randint(1, 5)}, willpower=6")
        player.type(f"+spend willpower={chance.randint(1, 6)}")
        player.type(f"+power Shroud={chance.randint(1, 1000)} turns")
        for trouble in chance.sample(TROUBLES, 5):
            table.st.type(trouble.format(player.name))
        player.log_out()
    steps = [chance.choice([1, 600, 3600, 86400, 604800, 1234567]) for _ in range(12)]
    before = outcome(table, [])
    assert outcome(table, steps) == outcome(table, [sum(steps)]) != before


def test_an_idle_tick_asks_the_same_of_an_index_however_many_deadlines_wait(table):
    later, asked = clock.read() + 1000, []
    for count in (10, 10_000):
        Deadline.objects.all().delete()
        rows = (Deadline(table="sheet", row_id=row, due=later + row) for row in range(count))
        Deadline.objects.bulk_create(rows)
        with CaptureQueriesContext(connection) as queries:
            schedule.look_again()
            backlog.clear()
        asked.append([query["sql"] for query in queries])
    assert asked[0] == asked[1]
    assert len(asked[0]) == 2
    for query in asked[0] if connection.vendor == "sqlite" else ():
        plan = connection.cursor().execute(f"EXPLAIN QUERY PLAN {query}").fetchall()
        assert [" USING " in step[-1] for step in plan] == [True], plan


def test_others_are_served_during_an_advance_and_its_typists_lines_wait(table, earning, slowly):
    st, bob = table.st, table.bob
    st.send("+time/advance 10 weeks")
    st.send("+money Ann")
    bob.send("think Meanwhile.")
    assert (len(bob.unread), st.unread) == (1, [])
    assert earning.sheet.balance < 3000_00
    reply = st.heard()
    assert reply.startswith("[Time] 70 days on")
    assert "Ann has $3,000" in reply


def test_lines_that_wait_are_dropped_if_their_typist_leaves(table, earning, slowly):
    st = table.st
    st.send("+time/advance 10 weeks")
    st.send("+hurt Ann=1a")
    st.log_out()
    assert (earning.sheet.balance, earning.character.wounds.total) == (3000_00, 0)


def test_ticks_during_an_advance_start_no_second_run_of_slices(table, earning, slowly):
    table.st.send("+time/advance 10 weeks")
    backlog.clear()
    backlog.clear()
    assert len(table.waiting) == 1


def test_an_error_in_catching_up_stops_neither_the_typist_nor_the_clock(
    table, earning, slowly, monkeypatch
):
    table.st.send("+time/advance 10 weeks")
    with monkeypatch.context() as broken, table.expecting_errors():
        broken.setattr(schedule, "catch_up", lambda: 1 / 0)
        table.settle()
    backlog.clear()
    table.settle()
    assert "Ann has $3,000" in table.st.type("+money Ann")


def test_one_broken_sheet_does_not_stop_everyones_pay(table, earning):
    table.bob.type("+hurt 1b")
    Sheet._base_manager.filter(name="Bob").update(wounds="nonsense")
    with table.expecting_errors():
        table.st.type("+time/advance 2 weeks")
    assert earning.sheet.balance == 1400_00
