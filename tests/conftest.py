import os

import pytest
from django.db import connection

pytest.register_assert_rewrite(
    "harness.table",
    "ambush.stakeout",
    "combat.stage",
    "plugin.live_host",
    "releases.shop",
    "tactics.cast",
    "tactics.vigil",
)


def pytest_collection_modifyitems(config, items):
    """Slow tests run in CI, when -m names them, and when they are asked for one by one.

    A run on PostgreSQL leaves out the tests that no database could affect.
    """
    by_name = any("::" in argument for argument in config.args)
    wants_slow = os.environ.get("CI") or "slow" in config.option.markexpr or by_name
    on_postgres = os.environ.get("MAPLE_TEST_POSTGRES")
    kept, left_out = [], []
    for item in items:
        too_slow = item.get_closest_marker("slow") and not wants_slow
        (left_out if too_slow or (on_postgres and not _stores(item)) else kept).append(item)
    config.hook.pytest_deselected(items=left_out)
    items[:] = kept


def _number_from_one():
    """Tests name rows by number, and PostgreSQL's counters outlive a rollback."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT setval(oid, 1, false) FROM pg_class "
                "WHERE relkind = 'S' AND relname !~ '^(auth|django)_'"
            )


def _stores(item):
    # What a browser is served is tested in this process too.
    if item.get_closest_marker("one_database") or "browser" in item.fixturenames:
        return False
    marked = item.get_closest_marker("live") or item.get_closest_marker("django_db")
    return marked or {"db", "transactional_db", "stored"} & set(item.fixturenames)


@pytest.fixture
def table(db, settings, monkeypatch):
    """A game in this process, with a room and whatever players the test names."""
    # Imported here, so that tests of pure rules never wait for Evennia.
    from harness.questions import allow_answers
    from harness.table import laid

    _number_from_one()
    with laid(settings, monkeypatch) as table:
        allow_answers(table, monkeypatch)
        yield table


@pytest.fixture(scope="session")
def django_db_use_migrations():
    """Evennia's take ten seconds. The live games run them, and ours."""
    return False
