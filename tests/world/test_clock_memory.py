"""The clock and the next deadline are kept in memory, which must never mislead."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import pytest
from django.db import connection, transaction
from django.db.models import F

from maple_shade.rules.durations import DAY
from maple_shade.typeclasses.scripts import MapleClock
from maple_shade.world.kernel import clock, schedule, storing
from maple_shade.world.kernel.actions import action
from maple_shade.world.models import Clock, statements
from maple_shade.world.models.remembered import Remembered
from maple_shade.world.recording import Recording


@contextmanager
def rolled_back(outer, inner):
    with outer(), suppress(KeyError), inner():
        yield
        raise KeyError


@pytest.fixture
def hurt(table, wall):
    """On a running clock, Ann has a bruise that heals within the day."""
    table.st.type("+time/resume")
    table.ann.type("+hurt 1b")
    return table.ann


def test_a_command_reads_neither_from_the_database(hurt, wall):
    with statements.overheard() as queries:
        for line in ("+roll 3", "+time", "+hurt 1b", "+roll 3", "say Ouch."):
            wall.now += 2
            hurt.type(line)
    read = " ".join(sql for sql in queries if sql.startswith("SELECT"))
    assert "maple_shade_sheet" in read
    assert "maple_shade_clock" not in read
    assert "maple_shade_deadline" not in read
    assert Clock.objects.get().reached == clock.state().reached


@pytest.mark.parametrize("outer", [transaction.atomic, storing.all_or_nothing])
@pytest.mark.parametrize("inner", [transaction.atomic, storing.all_or_nothing])
def test_a_rollback_brings_both_back(hurt, wall, outer, inner):
    before = clock.read()
    with rolled_back(outer, inner):
        with action(Recording(before, "The test", "advances")):
            clock.advance(DAY)
        while schedule.catch_up().behind:
            pass
        assert (clock.read(), hurt.character.wounds.total) == (before + DAY, 0)
    assert (clock.read(), hurt.character.wounds.total) == (before, 1)
    wall.now += DAY
    hurt.type("+time")
    assert hurt.character.wounds.total == 0


def test_a_deadline_that_an_undo_brings_back_is_met(table, hurt, wall):
    table.st.type("+heal Ann=1b")
    schedule.look_again()
    table.st.type("+undo")
    assert hurt.character.wounds.total == 1
    wall.now += DAY
    hurt.type("+time")
    assert hurt.character.wounds.total == 0


def test_the_next_tick_finds_what_another_program_wrote(table, hurt):
    Clock.objects.update(anchor=F("anchor") + DAY)
    MapleClock.at_repeat(None)
    table.settle()
    assert hurt.character.wounds.total == 0


def test_a_mark_that_another_program_has_passed_is_not_set_back(hurt):
    now = clock.read()
    Clock.objects.update(reached=now + 100)
    clock.mark(now + 50)
    assert Clock.objects.get().reached == clock.state().reached == now + 100


def in_a_thread(work):
    def done():
        try:
            return work()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(done).result()


def test_other_threads_see_only_the_database_and_their_writes_are_noticed(db):
    stored = ["old"]
    memory = Remembered(lambda: stored[0])
    memory.get()
    memory.revise(lambda _: "not yet committed")
    assert (memory.get(), in_a_thread(memory.get)) == ("not yet committed", "old")
    stored[0] = "new"
    in_a_thread(lambda: memory.revise(lambda _: "new"))
    assert memory.get() == "new"
