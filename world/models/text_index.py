"""Full-text search: FTS5 in SQLite, and a tsvector index in PostgreSQL.

Both index a column of words that are already folded, so that both find the same rows, and what a
player typed never reaches either one's query language.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from django.db import connection, connections, models, transaction
from django.db.models.expressions import RawSQL

from maple_shade.wording.scenes.searching import Phrase, words_in

if TYPE_CHECKING:
    _Text = models.TextField[str, str]
else:
    _Text = models.TextField

_REMOVE = "INSERT INTO {index}({index}, rowid, words) VALUES ('delete', old.id, old.words);"
_ADD = "INSERT INTO {index}(rowid, words) VALUES (new.id, new.words);"
_TRIGGERS = {
    "insert": f"AFTER INSERT ON {{table}} BEGIN {_ADD} END",
    "delete": f"AFTER DELETE ON {{table}} BEGIN {_REMOVE} END",
    "update": f"AFTER UPDATE OF words ON {{table}} BEGIN {_REMOVE} {_ADD} END",
}
_VECTOR = "to_tsvector('simple', words)"


class Words(_Text):
    """The searchable words of a row's other fields, kept as it is saved. Name it `words`."""

    def __init__(self, of: Sequence[str] = (), **options: Any) -> None:
        options.update(default="", editable=False)
        super().__init__(**options)
        self.of = of

    def deconstruct(self) -> Any:
        name, _, arguments, options = super().deconstruct()
        return name, "django.db.models.TextField", arguments, options

    def pre_save(self, model_instance: models.Model, add: bool) -> str:
        return " ".join(words_in(" ".join(getattr(model_instance, name) for name in self.of)))


def install(model: type[models.Model], using: str) -> None:
    """Run after every `migrate`, since SQLite loses a table's triggers when Django alters it."""
    database, table = connections[using], model._meta.db_table
    index = f"{table}_search"
    with transaction.atomic(using), database.cursor() as cursor:
        if table not in database.introspection.table_names(cursor):
            return
        columns = database.introspection.get_table_description(cursor, table)
        if "words" not in (column.name for column in columns):
            return
        if database.vendor == "postgresql":
            cursor.execute(f"CREATE INDEX IF NOT EXISTS {index} ON {table} USING gin ({_VECTOR})")
            return
        cursor.execute(
            f"CREATE VIRTUAL TABLE IF NOT EXISTS {index} USING "
            f"fts5(words, content={table}, content_rowid=id, tokenize=ascii, columnsize=0)"
        )
        cursor.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'")
        present = {name for (name,) in cursor.fetchall()}
        missing = [event for event in _TRIGGERS if f"{index}_{event}" not in present]
        for event in missing:
            body = _TRIGGERS[event].format(table=table, index=index)
            cursor.execute(f"CREATE TRIGGER {index}_{event} {body}")
        if missing:
            cursor.execute(f"INSERT INTO {index}({index}) VALUES ('rebuild')")


def holding(model: type[models.Model], phrases: Sequence[Phrase]) -> models.Q:
    """The rows that hold every one of these."""
    table = model._meta.db_table
    if connection.vendor == "postgresql":
        sql = f"SELECT id FROM {table} WHERE {_VECTOR} @@ to_tsquery('simple', %s)"
        query = " & ".join(map(_for_postgres, phrases))
    else:
        sql = f"SELECT rowid FROM {table}_search WHERE {table}_search MATCH %s"
        query = " AND ".join(map(_for_sqlite, phrases))
    return models.Q(pk__in=RawSQL(sql, [query]))


def _for_postgres(phrase: Phrase) -> str:
    words = " <-> ".join(f"'{word}'" for word in phrase.words)
    return f"{words}:*" if phrase.open_ended else words


def _for_sqlite(phrase: Phrase) -> str:
    words = f'"{" ".join(phrase.words)}"'
    return f"{words}*" if phrase.open_ended else words
