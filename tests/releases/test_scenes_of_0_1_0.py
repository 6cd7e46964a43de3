"""Release 0.1.0 kept a scene's players and consents as JSON, and its rolls as flat text."""

import pytest
from django.db.migrations.executor import MigrationExecutor

from maple_shade.world.models import LoggedRoll, SceneLine, SceneMember

pytestmark = pytest.mark.slow

WHAT_IT_LACKS = """
    UPDATE maple_shade_scene SET consents = '[5]',
        players = '{"4": "Ann", "5": "Bob", "6": "Sniper_6"}' WHERE id = 2;
    UPDATE maple_shade_storedroll SET private = 1 WHERE id = 4;
    INSERT INTO maple_shade_sceneline (moment, kind, author, text, scene_id)
        VALUES (1796213100, 'game', '', '[Combat] Ann acts: points at (#5) and (#1)', 2)
"""


def test_members_consents_and_rolls_come_through(old):
    with old.cursor() as cursor:
        for statement in WHAT_IT_LACKS.split(";"):
            cursor.execute(statement)
    executor = MigrationExecutor(old)
    executor.migrate(executor.loader.graph.leaf_nodes("maple_shade"))
    members = SceneMember.objects.using("old").order_by("id")
    assert list(members.values_list("scene", "sheet", "name", "masked", "has_say", "consents")) == [
        (1, 7, "Dee", False, True, True),
        (2, 4, "Ann", False, True, None),
        (2, 5, "Bob", False, True, True),
        (2, 6, "Sniper_6", True, True, None),
    ]
    lines = SceneLine.objects.using("old").filter(scene=2).order_by("id")
    assert list(lines.values_list("kind", "member__name")) == [
        ("notice", None),
        ("pose", "Ann"),
        ("pose", "Bob"),
        ("roll", None),
        *[("account", None)] * 6,
    ]
    links = LoggedRoll.objects.using("old").order_by("id")
    assert list(links.values_list("line", "roll__number")) == [(6, 1), (10, 2), (11, 3)]
