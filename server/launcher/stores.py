"""Choosing between SQLite and PostgreSQL."""

import os

from maple_shade.rules.refusal import Refusal
from maple_shade.server.conf.database_settings import remembered_url, sqlite_file, url_file
from maple_shade.server.launcher.data_directory import DataDirectory
from maple_shade.server.launcher.postgres_store import PostgresStore
from maple_shade.server.launcher.sqlite_store import SQLiteStore

type Store = SQLiteStore | PostgresStore


def current(data: DataDirectory) -> Store:
    url = remembered_url(data.root)
    return PostgresStore(url) if url else SQLiteStore(sqlite_file(data.root))


def asked_for(data: DataDirectory) -> Store:
    """The one in DATABASE_URL, unless that would lose sight of a game or take over another's."""
    url, held = os.environ.get("DATABASE_URL", "").strip(), current(data)
    if not url:
        if isinstance(held, PostgresStore):
            held.require_utf8()
        return held
    if isinstance(held, SQLiteStore) and not held.is_empty():
        raise Refusal(
            f"The game in {data.root} is in SQLite, and DATABASE_URL would start another. "
            "Unset it, or choose another --data directory."
        )
    asked = PostgresStore(url)
    if not asked.is_empty() and isinstance(held, SQLiteStore):
        raise Refusal(
            f"The database in DATABASE_URL is not empty, and the game in {data.root} is new. "
            "Each game needs a database of its own."
        )
    asked.require_utf8()
    return asked


def remember(data: DataDirectory, store: Store) -> None:
    if isinstance(store, PostgresStore) and store != current(data):
        draft = url_file(data.root).with_suffix(".new")
        draft.touch(mode=0o600)
        draft.write_text(f"{store.url}\n")
        draft.replace(url_file(data.root))
