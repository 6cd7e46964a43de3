"""Release 0.1.0 kept a storyteller's leave to use Auspex as a column of its own."""

import json
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.db import connections
from django.db.migrations.executor import MigrationExecutor
from django.db.utils import ConnectionHandler

from maple_shade.world.models import Change, Sense


@pytest.fixture
def old(table, settings, tmp_path):
    """A connection to a copy of the frozen game's database."""
    settings.MIGRATION_MODULES = {}
    with ZipFile(Path(__file__).parent / "0.1.0" / "sqlite.zip") as backup:
        file = backup.extract("database.sqlite3", tmp_path)
    database = {"ENGINE": "django.db.backends.sqlite3", "NAME": file}
    connections["old"] = ConnectionHandler({"default": {}, "old": database})["old"]
    yield connections["old"]
    connections["old"].close()
    del connections["old"]


def test_its_rows_and_their_journal_entries_name_the_trait(old):
    with old.cursor() as cursor:
        cursor.executemany(
            "INSERT INTO maple_shade_sense (sheet_id, room_id, free_turns, vigilant, auspex,"
            " adjustment) VALUES (%s, 1, 0, 0, %s, 0)",
            [(1, True), (2, False)],
        )
        cursor.executemany(
            'INSERT INTO maple_shade_change (entry_id, "table", row_id, "before", "after")'
            " VALUES (1, 'sense', 99, %s, %s)",
            [
                (json.dumps({"auspex": False}), json.dumps({"auspex": True})),
                (json.dumps({"auspex": True, "adjustment": 1}), None),
            ],
        )
    MigrationExecutor(old).migrate([("maple_shade", "0002_sense_allowed")])
    senses = Sense.objects.using("old").filter(sheet_id__in=[1, 2]).order_by("sheet_id")
    assert list(senses.values_list("allowed", flat=True)) == [["Auspex"], []]
    changes = Change.objects.using("old").filter(table="sense", row_id=99).order_by("id")
    assert list(changes.values_list("before", "after")) == [
        ({"allowed": []}, {"allowed": ["Auspex"]}),
        ({"allowed": ["Auspex"], "adjustment": 1}, None),
    ]
