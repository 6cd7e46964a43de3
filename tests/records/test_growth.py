"""A search does no more work in a long history than in a short one."""

import pytest
from django.db import connection

from maple_shade.world.models import Change, Entry, StoredRoll
from maple_shade.world.records import sifting

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="It counts SQLite's steps.")

FILTERS = (
    *("", "character=Ann", "character=Bob", "author=Sam", "author=Ann", "room=Parlor"),
    *("when=today", "when=1+June+2020", "when=yesterday+IC", "words=xyzzy", "before=3"),
    *("character=Ann&author=Sam", "character=Ann&room=Parlor&author=Ann&words=xyzzy"),
)
ENTRY_KINDS = ("money", "sheet", "rolls", "claims", "undone", "money&character=Ann")
ROLL_KINDS = ("secret", "private", "void", "botch", "secret&character=Ann")
ADDRESSES = [
    *(f"/records/{page}/?{asked}" for page in ("journal", "rolls") for asked in FILTERS),
    *(f"/records/journal/?kind={kind}" for kind in ENTRY_KINDS),
    *(f"/records/rolls/?kind={kind}" for kind in ROLL_KINDS),
    *("/records/", "/records/rolls/1/", "/records/journal/1/", "/admin/maple_shade/change/"),
    *("/admin/maple_shade/storedroll/", "/admin/maple_shade/sheet/1/history/"),
]


def double_the_rolls():
    """Each copy has its entry and its change."""
    roll, entry, change = (model.objects.latest("id").pk for model in (StoredRoll, Entry, Change))
    for model, which, shifts in (
        (StoredRoll, "1", {"id": roll, "number": roll}),
        (Entry, "line LIKE '+roll%'", {"id": entry}),
        (Change, "\"table\" = 'storedroll'", {"id": change, "entry_id": entry, "row_id": roll}),
    ):
        columns = [field.column for field in model._meta.concrete_fields]
        names = ", ".join(f'"{name}"' for name in columns)
        values = ", ".join(
            f'"{name}"' + (f" + {shifts[name]}" if name in shifts else "") for name in columns
        )
        table = model._meta.db_table
        connection.connection.execute(
            f"INSERT INTO {table} ({names}) SELECT {values} FROM {table} WHERE {which}"
        )


def test_no_page_works_harder_for_more_rolls(table, client, monkeypatch):
    monkeypatch.setattr(sifting, "FURTHER_LOOKS", (10,))
    monkeypatch.setattr("maple_shade.web.filters.PER_PAGE", 2)
    for player in (table.ann, table.bob):
        table.st.type(f"+money/grant {player.name}=5/a find")
    table.load("Ann", 9)
    table.ann.type("+roll 1")

    def steps_for(address):
        steps = []
        connection.connection.set_progress_handler(lambda: steps.append(1), 10)
        try:
            assert client.get(address, follow=True).status_code == 200, address
        finally:
            connection.connection.set_progress_handler(None, 0)
        return len(steps)

    def after_doubling(times):
        for _ in range(times):
            double_the_rolls()
        client.force_login(table.st.account)
        work = {address: steps_for(address) for address in ADDRESSES}
        client.force_login(table.ann.account)
        return work | {address: steps_for(address) for address in ("/rolls/", "/rolls/?kind=void")}

    short, long = after_doubling(6), after_doubling(6)
    assert StoredRoll.objects.count() == 4096
    # Finding a date takes one more look for each doubling.
    assert {key: (short[key], n) for key, n in long.items() if n > 2 * short[key]} == {}
