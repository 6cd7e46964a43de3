"""Choosing between SQLite and PostgreSQL."""

import os

from maple_shade.rules.refusal import Refusal
from maple_shade.server.conf.database_settings import remembered_url, sqlite_file, url_file
from maple_shade.server.launcher.data_directory import DataDirectory
from maple_shade.server.launcher.postgres_store import PostgresStore
from maple_shade.server.launcher.sqlite_store import SQLiteStore

type Store = SQLiteStore | PostgresStore

MEMBERS = {store.kind: store.member for store in (SQLiteStore, PostgresStore)}
"""The name that each kind of database has in a backup."""


def current(data: DataDirectory) -> Store:
    url = remembered_url(data.root)
    return PostgresStore(url) if url else SQLiteStore(sqlite_file(data.root))


def asked_for(data: DataDirectory, kind: str | None = None) -> Store:
    """The one in DATABASE_URL, unless that would lose sight of a game or take over another's.

    A game leaves one kind of database only if the other `kind` is named.
    """
    if kind == SQLiteStore.kind:
        return SQLiteStore(sqlite_file(data.root))
    url, held = url_given(), current(data)
    if not url:
        if isinstance(held, PostgresStore):
            held.require_utf8()
        elif kind:
            raise Refusal("Name an empty PostgreSQL database in DATABASE_URL.")
        return held
    if isinstance(held, SQLiteStore) and not held.is_empty() and not kind:
        raise Refusal(
            f"The game in {data.root} is in SQLite, and DATABASE_URL would start another. "
            "Unset it, or choose another --data directory.",
            "To move the game there, run `backup`, then `restore FILE --to postgresql`.",
        )
    asked = PostgresStore(url)
    if not asked.is_empty() and isinstance(held, SQLiteStore):
        raise Refusal(
            f"The database in DATABASE_URL is not empty, and the game in {data.root} is not in it. "
            "Each game needs a database of its own."
        )
    asked.require_utf8()
    return asked


def url_given() -> str:
    return os.environ.get("DATABASE_URL", "").strip()


def remember(data: DataDirectory, store: Store) -> None:
    if isinstance(store, SQLiteStore):
        url_file(data.root).unlink(missing_ok=True)
    elif store != current(data):
        draft = url_file(data.root).with_suffix(".new")
        draft.touch(mode=0o600)
        with draft.open("w") as file:
            print(store.url, file=file, flush=True)
            # After a move it is the only way to the game.
            os.fsync(file.fileno())
        draft.replace(url_file(data.root))
