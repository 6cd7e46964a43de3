"""Accounts and their characters, for games in pytest's own process.

Evennia takes some eighty queries to make one. What it wrote is kept, and is written again whenever
the same one is asked for in the same circumstances. A test that patches how characters are made
must make its own.
"""

from datetime import UTC, datetime

from django.conf import settings
from django.contrib.auth.hashers import get_hasher
from django.db import connection
from evennia.accounts.models import AccountDB
from evennia.objects.models import ObjectDB
from evennia.utils import create

from harness.live import PASSWORD
from maple_shade.world import house_rules

FOUNDED = datetime.now(UTC)
"""For every game's first room, since an Attribute names an object by its id and its date."""

_SETTINGS = ("MAPLE_REHEARSAL", "BASE_CHARACTER_TYPECLASS", "START_LOCATION", "DEFAULT_HOME")
_COUNTERS = {
    "sqlite": "SELECT name, seq FROM sqlite_sequence",
    "postgresql": "SELECT sequencename, last_value FROM pg_sequences ORDER BY 1",
}
_IDS_USED = ("accounts_", "objects_", "typeclasses_", "maple_shade_sheet")
_ROWS_READ = (
    "SELECT id, db_key FROM typeclasses_tag ORDER BY id",
    "SELECT objectdb_id, tag_id FROM objects_objectdb_db_tags ORDER BY id",
    "SELECT folded, retired FROM maple_shade_sheet ORDER BY id",
)
_made = {}


def account_with_character(name, permissions, room):
    in_a_hosts_game = not settings.BASE_ACCOUNT_TYPECLASS.startswith("maple_shade.")
    if in_a_hosts_game or room.db_date_created != FOUNDED:
        return _make(name, permissions, room)
    key = name, permissions, *_circumstances()
    if key in _made:
        return _write_again(*_made[key][:3])
    writes = []

    def note(execute, sql, parameters, *rest):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            writes.append((sql, parameters))
        return execute(sql, parameters, *rest)

    with connection.execute_wrapper(note):
        account, body = _make(name, permissions, room)
    if body.db.prelogout_location is room:
        # The rulebook is held, so that no other can take its id.
        _made[key] = writes, account.id, body.id, house_rules.book()
    return account, body


def _circumstances():
    hasher = get_hasher()
    yield from (id(house_rules.book()), type(hasher), getattr(hasher, "iterations", None))
    yield from (getattr(settings, setting) for setting in _SETTINGS)
    ask = connection.connection.execute
    yield from (row for row in ask(_COUNTERS[connection.vendor]) if row[0].startswith(_IDS_USED))
    yield from (tuple(ask(query)) for query in _ROWS_READ)


def _make(name, permissions, room):
    account = create.create_account(name, None, PASSWORD)
    account.permissions.add(list(permissions))
    body, problems = account.create_character(location=room)
    assert not problems
    account.db._last_puppet = body
    return account, body


def _write_again(writes, account_id, body_id):
    with connection.cursor() as cursor:
        for sql, parameters in writes:
            cursor.execute(sql, parameters)
    return AccountDB.objects.get(id=account_id), ObjectDB.objects.get(id=body_id)
