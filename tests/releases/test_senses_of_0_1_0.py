"""Release 0.1.0 kept a storyteller's leave to use Auspex as a column of its own."""

import json

from django.db.migrations.executor import MigrationExecutor

from maple_shade.world.models import Change, Sense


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
    with old.cursor() as cursor:
        cursor.execute("SELECT seq FROM sqlite_sequence WHERE name = 'maple_shade_sense'")
        assert cursor.fetchall() == [(99,)], "No new row takes the id of one that is journaled."
