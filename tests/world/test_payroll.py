"""The payroll pays many sheets at once, and must leave just what paying them one by one does."""

import pytest
from django.db import transaction

from harness.faults import disk_full
from harness.table import flat
from maple_shade.rules.durations import DAY
from maple_shade.world.kernel import backlog, clock, hooks, schedule
from maple_shade.world.kernel.actions import action
from maple_shade.world.models import Change, Entry, LedgerLine, Sheet
from maple_shade.world.money import ledger
from maple_shade.world.recording import Recording


def approve_extras(count):
    """Three to a moment, an hour apart. Some have no Resources."""
    with action(Recording(clock.read(), "The test", "approves", final=True)) as doing:
        for number in range(count):
            doing.now -= 3600 * (number % 3 == 0)
            sheet = Sheet(name=f"Extra {number}", folded=f"extra {number}")
            sheet.change(ratings={"Resources": number % 6} if number % 7 else {})
            ledger.approve(sheet)


def after_ten_weeks(table):
    with transaction.atomic():
        table.st.type("+time/advance 10 weeks")
        found = table.snapshot(records=False) | {"notice": table.snapshot()["notice"]}
        transaction.set_rollback(True)
    # Only the order of one player's news matters.
    found["notice"].sort(key=lambda row: row["sheet_id"] or 0)
    tables = {name: [{**row, "id": 0} for row in rows] for name, rows in found.items()}
    return tables, [player.heard() for player in (table.ann, table.bob, table.cal)]


@pytest.mark.parametrize("longest_run", [7, 600])
def test_it_leaves_what_paying_one_by_one_does(table, wall, monkeypatch, longest_run):
    monkeypatch.setattr(schedule, "_LONGEST_RUN", longest_run)
    approve_extras(20)
    for player in (table.ann, table.bob, table.cal):
        player.type("+stat resources=2")
        table.st.type(f"+approve {player.name}")
    # Her seventh point comes back at the very moment of a payday.
    table.st.type("+stat Ann/willpower=8")
    table.ann.type("+spend willpower=8")
    assert table.ann.character.points("Willpower") == 0
    table.st.type("+hurt Bob=4l")
    table.bob.log_out()
    table.cal.drop()
    Sheet.objects.get(name="Extra 1").change(fate="dead")
    Sheet.objects.get(name="Extra 2").change(approved=False)
    for player in table.players.values():
        player.heard()
    at_once = after_ten_weeks(table)
    monkeypatch.setattr(hooks, "sheets_due", hooks.Hook())
    tables, heard = after_ten_weeks(table)
    for name, rows in tables.items():
        assert at_once[0][name] == rows, name
    assert at_once[1] == heard
    assert heard[0].count("Payday: you are paid $400.") == 10


def test_the_journal_accounts_for_every_cent_in_entries_that_a_page_can_read(table):
    approve_extras(100)
    before = dict(Sheet.objects.values_list("id", "balance"))
    table.st.type("+time/advance 5 weeks")
    entries = Entry.objects.filter(by="The clock")
    assert [entry.changes.count() for entry in entries.order_by("id")] == [40, 40, 20]
    for change in Change.objects.filter(entry__in=entries):
        sheet = Sheet.objects.get(pk=change.row_id)
        assert change.before.get("balance", sheet.balance) == before[sheet.pk]
        assert change.after.get("balance", before[sheet.pk]) == sheet.balance
        assert sum(line.cents for line in sheet.ledger.all()) == sheet.balance
    moments = LedgerLine.objects.filter(reason="Paycheck").order_by("id").values_list("moment")
    assert list(moments) == sorted(moments)


def test_an_undo_cannot_reach_back_past_a_paycheck(table):
    table.ann.type("+stat resources=1")
    table.st.type("+approve Ann")
    approval = Entry.objects.latest("id").pk
    table.st.type("+time/advance 3 weeks")
    assert "time passes) has since changed" in flat(table.st.type(f"+undo {approval}"))


def test_a_run_that_cannot_be_stored_pays_nobody_and_is_paid_once_later(table, monkeypatch):
    approve_extras(50)
    with action(Recording(clock.read(), "The test", "advances")):
        clock.advance(14 * DAY)
    before = table.snapshot()
    # The first entry is written, and the second is not.
    with disk_full(after=7) as disk:
        assert schedule.catch_up().behind
    assert disk.refused
    assert table.snapshot() == before
    while schedule.handle_due().behind:
        pass
    assert Sheet.objects.get(name="Extra 1").ledger.filter(reason="Paycheck").count() == 2


def test_a_broken_sheet_in_the_middle_of_a_run_costs_nobody_else_their_pay(table):
    approve_extras(20)
    Sheet._base_manager.filter(name="Extra 9").update(ratings={"Resources": "nonsense"})
    with table.expecting_errors():
        table.st.type("+time/advance 2 weeks")
    paid = LedgerLine.objects.filter(reason=ledger.PAYCHECK)
    counts = [paid.filter(sheet__name=f"Extra {number}").count() for number in (1, 8, 9, 10, 19)]
    assert counts == [2, 2, 0, 2, 2]


def test_a_command_during_a_backlog_does_none_of_it(table, monkeypatch):
    approve_extras(3)
    ann = table.ann
    with action(Recording(clock.read(), "The test", "advances")):
        clock.advance(14 * DAY)
    with monkeypatch.context() as patched:
        patched.setattr(schedule, "SLICE_SECONDS", -1)
        backlog.clear()
    ann.send("+roll 3")
    assert "[Roll #" in ann.unread[-1]
    assert not LedgerLine.objects.filter(reason=ledger.PAYCHECK).exists()
    table.settle()
    assert LedgerLine.objects.filter(reason=ledger.PAYCHECK, sheet__name="Extra 1").count() == 2
