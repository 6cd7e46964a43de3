from pathlib import Path
from zipfile import ZipFile

import pytest
from django.db import connections
from django.db.utils import ConnectionHandler


@pytest.fixture
def shop(table, monkeypatch):
    # Evennia's commands can be imported only once the table has started it.
    from releases.shop import Shop

    return Shop(table, monkeypatch)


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
