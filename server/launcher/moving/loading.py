"""Making a backup's tables in the other kind of database, and filling them.

The backup's own migrations make them, so its rows fit as they are and `up` upgrades them later.
This sets Django up, so a process can do it only once.
"""

import runpy
import sys
from contextlib import chdir
from typing import Any

import django
from django.conf import settings
from django.core.management.sql import emit_post_migrate_signal
from django.db import Error, connection, transaction
from django.db.migrations.executor import MigrationExecutor

from maple_shade.rules.refusal import Refusal
from maple_shade.server.conf import database_settings
from maple_shade.server.launcher import postgres_store
from maple_shade.server.launcher.data_directory import DataDirectory
from maple_shade.server.launcher.moving import copying, sources
from maple_shade.server.launcher.moving.destinations import query
from maple_shade.server.launcher.moving.layout import TableLayout, layout_of
from maple_shade.server.launcher.postgres_store import PostgresStore
from maple_shade.server.launcher.sqlite_store import SQLiteStore
from maple_shade.server.launcher.stores import Store


def load(data: DataDirectory, unpacked: DataDirectory, member: str, store: Store) -> None:
    """Put the database of an unpacked backup in the store: all of it, or nothing."""
    with sources.opened(unpacked.root / member) as source:
        try:
            if isinstance(store, PostgresStore):
                _into_postgres(data, unpacked, source, store)
            else:
                _into_sqlite(data, unpacked, source, store)
        except Error as error:
            raise Refusal(f"{store.kind} failed: {str(error).splitlines()[0]}") from None


def _into_postgres(
    data: DataDirectory, unpacked: DataDirectory, source: sources.Source, store: PostgresStore
) -> None:
    database = database_settings.postgres(store.url)
    # The game gives up on a server that takes nothing in for seconds, as a busy one may now.
    database["OPTIONS"]["tcp_user_timeout"] = "0"
    _set_up_django(data, unpacked, database)
    with transaction.atomic():
        with connection.wrap_database_errors:
            postgres_store.drop_tables(connection.connection)
        # PostgreSQL alters no table that has checks waiting for the commit.
        query("SET CONSTRAINTS ALL IMMEDIATE")
        tables = _make_tables(source)
        query("SET CONSTRAINTS ALL DEFERRED")
        # A server may be set to round the fractions that it shows.
        query("SET LOCAL extra_float_digits = 3")
        _fill(source, tables)


def _into_sqlite(
    data: DataDirectory, unpacked: DataDirectory, source: sources.Source, store: SQLiteStore
) -> None:
    draft = unpacked.root / store.member
    _set_up_django(data, unpacked, {"ENGINE": "django.db.backends.sqlite3", "NAME": str(draft)})
    tables = _make_tables(source)
    # Links are checked once, after the copy. Row by row, an early one is searched for each time.
    with connection.constraint_checks_disabled(), transaction.atomic():
        _fill(source, tables)
    connection.close()
    store.load(draft)


def _set_up_django(data: DataDirectory, unpacked: DataDirectory, database: dict[str, Any]) -> None:
    """With the backup's settings, which may add apps, read as if they were already in place."""
    sys.path.insert(0, str(data.root))
    try:
        with chdir(data.root):
            names = runpy.run_path(str(unpacked.settings), run_name="server.conf.settings")
            chosen = {name: value for name, value in names.items() if name.isupper()}
            settings.configure(**chosen | {"DATABASES": {"default": database}, "DEBUG": False})
            django.setup()
    except Refusal:
        raise
    except Exception as error:
        raise Refusal(
            "The backup's server/conf/settings.py cannot be used:",
            f"  {type(error).__name__}: {error}",
        ) from None


def _make_tables(source: sources.Source) -> list[TableLayout]:
    if sources.LEDGER not in source.tables:
        raise Refusal(f"The backup is damaged: {sources.LEDGER} is missing.")
    print(f"Making the tables in {connection.display_name}...")
    applied = set(source.rows(sources.LEDGER, ["app", "name"]))
    executor = MigrationExecutor(connection)
    latest = executor.loader.graph.leaf_nodes()
    plan = [
        (migration, backwards)
        for migration, backwards in executor.migration_plan(latest)
        if (migration.app_label, migration.name) in applied
    ]
    state = executor.migrate(latest, plan)
    state.clear_delayed_apps_cache()
    # This makes the search index. The content types and permissions that it adds are replaced.
    emit_post_migrate_signal(0, False, connection.alias, apps=state.apps, plan=plan)
    made = set(connection.introspection.table_names())
    models = state.apps.get_models(include_auto_created=True)
    models = [*models, executor.recorder.Migration]
    return [
        layout_of(model)
        for model in models
        if model._meta.db_table in made and not model._meta.proxy
    ]


def _fill(source: sources.Source, tables: list[TableLayout]) -> None:
    print("Copying the rows...")
    copying.copy(source, tables)
    print("Checking them...")
    rows = copying.check(source, tables)
    print(f"All {rows:,} rows of {len(tables)} tables are as the backup has them.")
