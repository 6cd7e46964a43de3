"""Release 0.1.0 kept each relation to many as JSON, in a column of the row that had it."""

import json

from django.apps import apps
from django.db.migrations.executor import MigrationExecutor

GONE_ROOM = 9999
WHAT_IT_LACKS = f"""
    UPDATE maple_shade_cell SET invited = '[4, 5]';
    UPDATE maple_shade_entity SET living_banes = '{{"9": 1800000001, "8": 1800000000}}';
    UPDATE maple_shade_fight SET for_ending = '[5]', free_turns = '{{"4": 2}}';
    UPDATE maple_shade_sheet SET scene_id = 2 WHERE name = 'Acolyte';
    INSERT INTO maple_shade_ward (cell_id, place, room_ids, circle, standing, against, kind, bane,
        bane_known, until) VALUES (1, '', '[7, {GONE_ROOM}, 6]', 1, '[8, 9]', '', '', '', 1, 1)
"""


def test_every_list_comes_through_in_its_order(old):
    models = apps.get_app_config("maple_shade").get_models()
    relations = [(model, name) for model in models for name in getattr(model, "links", ())]
    before = {}
    with old.cursor() as cursor:
        for statement in WHAT_IT_LACKS.split(";"):
            cursor.execute(statement)
        cursor.execute("UPDATE sqlite_sequence SET seq = 50 WHERE name = 'maple_shade_fight'")
        for model, name in relations:
            cursor.execute(f"PRAGMA table_info({model._meta.db_table})")
            if name in [column[1] for column in cursor.fetchall()]:
                cursor.execute(f"SELECT id, {name} FROM {model._meta.db_table}")
                before[model, name] = cursor.fetchall()
    assert len(before) == 10

    MigrationExecutor(old).migrate([("maple_shade", "0003_links")])
    for (model, name), rows in before.items():
        assert any(json.loads(value) for _, value in rows), (model, name)
        links = model.links[name]
        for row_id, value in rows:
            found = links.table.objects.using("old").filter(owner=row_id).order_by("id")
            joined = links.joined(list(found.values_list("target", "detail")))
            assert json.dumps(joined) == value
    with old.cursor() as cursor:
        cursor.execute("SELECT name, scene_id FROM maple_shade_sheet WHERE scene_id IS NOT NULL")
        assert cursor.fetchall() == [("Acolyte", 2)]
        # The journal still names the fights that are over, so their ids must not be used again.
        cursor.execute("SELECT seq FROM sqlite_sequence WHERE name = 'maple_shade_fight'")
        assert cursor.fetchall() == [(50,)]
