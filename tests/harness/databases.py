"""Databases for test games: SQLite, or PostgreSQL if MAPLE_TEST_POSTGRES is a server's URL.

Migrating is most of a first start, so it is done once and each game gets a copy.
"""

import atexit
import fcntl
import os
import secrets
import shutil
import sqlite3
import subprocess
import sysconfig
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from urllib.parse import urlsplit

from maple_shade.server.conf.database_settings import parameters, remembered_url, sqlite_file
from maple_shade.server.launcher import stores
from maple_shade.server.launcher.data_directory import DataDirectory
from maple_shade.server.launcher.postgres_store import PostgresStore

POSTGRES = os.environ.get("MAPLE_TEST_POSTGRES", "")
_ROOT = Path(__file__).parents[2]
_SCHEMA = ("world/migrations/*.py", "world/models/*.py", "world/scenes/search.py")

# A test must never reach the game that its host's own shell is set up for.
for _name in ("DATABASE_URL", "NOTIFY_SOCKET"):
    os.environ.pop(_name, None)
# Without bytecode, each of a start's four processes would compile the game anew.
ENVIRONMENT = {name: value for name, value in os.environ.items() if "DONTWRITEBYTECODE" not in name}


def provide(data: DataDirectory) -> None:
    """Give a game that has no database one with every table and no accounts."""
    if remembered_url(data.root) or sqlite_file(data.root).exists():
        return
    data.create()
    if POSTGRES:
        stores.remember(data, PostgresStore(new_postgres(remembered_url(_migrated().root))))
    else:
        shutil.copyfile(_migrated_file(), sqlite_file(data.root))


def new_postgres(like: str = "", encoding: str = "UTF8") -> str:
    """The URL of a new database, empty or a copy, that is dropped when the tests end."""
    name = f"maple_test_{secrets.token_hex(6)}"
    locale = "C.UTF-8" if encoding == "UTF8" else "C"
    template = parameters(like)["dbname"] if like else "template0"
    on_the_server(
        f"CREATE DATABASE {name} TEMPLATE {template} ENCODING '{encoding}' LOCALE '{locale}'"
    )
    atexit.register(on_the_server, f"DROP DATABASE {name} WITH (FORCE)")
    return urlsplit(POSTGRES)._replace(path=f"/{name}").geturl()


def on_the_server(statement: str) -> None:
    import psycopg

    with psycopg.connect(POSTGRES, autocommit=True) as server:
        server.execute(statement)


@contextmanager
def opened(data: DataDirectory) -> Iterator[Callable[[str], list[dict]]]:
    """A function that runs SQL, all in one transaction that sees one moment's state."""
    if url := remembered_url(data.root):
        import psycopg

        database = psycopg.connect(url)
        database.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
    else:
        database = sqlite3.connect(sqlite_file(data.root), timeout=20)
        # What a test drops must not linger in the file, whichever way SQLite was built.
        database.execute("PRAGMA secure_delete = ON")
        database.execute("BEGIN")

    def run(statement: str) -> list[dict]:
        cursor = database.execute(statement)
        names = [column[0] for column in cursor.description or ()]
        return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()] if names else []

    with closing(database):
        yield run
        database.commit()


@cache
def _migrated_file() -> Path:
    """Kept from run to run, for as long as the code that makes its tables stays the same."""
    ours = (file.read_text() for pattern in _SCHEMA for file in sorted(_ROOT.glob(pattern)))
    digest = sha256(repr([version("evennia"), version("django"), *ours]).encode()).hexdigest()
    kept = _ROOT / ".pytest_cache" / f"migrated-{digest[:16]}.db3"
    kept.parent.mkdir(exist_ok=True)
    with kept.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not kept.exists():
            stores.current(_migrated()).dump(unfinished := kept.with_suffix(f".{os.getpid()}"))
            unfinished.rename(kept)
    return kept


@cache
def _migrated() -> DataDirectory:
    data = DataDirectory(Path(tempfile.mkdtemp(prefix="maple-shade-")))
    atexit.register(shutil.rmtree, data.root, ignore_errors=True)
    data.create()
    if POSTGRES:
        stores.remember(data, PostgresStore(new_postgres()))
    subprocess.run(
        [
            Path(sysconfig.get_path("scripts"), "django-admin"),
            "migrate",
            "--verbosity=0",
            "--skip-checks",
        ],
        cwd=data.root,
        env={
            **ENVIRONMENT,
            "DJANGO_SETTINGS_MODULE": "server.conf.settings",
            "PYTHONPATH": os.pathsep.join(filter(None, [str(data.root), os.getenv("PYTHONPATH")])),
        },
        check=True,
    )
    return data
