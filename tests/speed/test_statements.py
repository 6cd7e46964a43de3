"""The SQL that is written once does what Django's own would, and follows indexes."""

import re

import pytest
from django.apps import apps
from django.db import connection
from django.db.models import Model
from django.test.utils import CaptureQueriesContext

from maple_shade.world.kernel import sheets
from maple_shade.world.models import Change, Entry, Sheet, statements
from maple_shade.world.models.statements import Prepared, QuicklyLoaded

QUICK = [model for model in apps.get_models() if issubclass(model, QuicklyLoaded)]
AWKWARD = [None, "text", "%s", 0, True, [1, "é"], {"a": {"b": None}}]


def test_a_prepared_query_gives_what_the_queryset_does(table):
    table.st.type(f"+stat {table.ann.name}/dex=4")
    between = Prepared(lambda high, low: Sheet.objects.filter(pk__gte=low, npc=False, pk__lte=high))
    for sheet in Sheet.objects.all():
        (found,) = between(sheet.pk, sheet.pk)
        assert repr(found._values()) == repr(sheet._values())
    assert len(between(10**12, 0)) == 2
    assert between.first(0, 10**12) is None


def test_a_prepared_query_is_composed_once_and_keeps_no_rows(table):
    composed = []

    @Prepared
    def names(body_id):
        composed.append(body_id)
        return Sheet.objects.filter(body_id=body_id).values_list("name", flat=True)

    assert names(table.ann.body.id) == ["Ann"]
    Sheet.objects.update(name="Anne")
    assert (names(table.ann.body.id), names(table.bob.body.id)) == (["Anne"], ["Bob"])
    assert len(composed) == 1


@pytest.mark.parametrize("value", AWKWARD, ids=repr)
def test_inserts_and_updates_store_what_django_would(db, value):
    entry = Entry(moment=2**40, by="%s 'Ann'", line="", final=True)
    statements.insert(entry)
    stored = Entry.objects.get(pk=entry.pk)
    assert (stored.made, stored.by, stored.final) == (entry.made, entry.by, True)

    given = {"entry_id": entry.pk, "table": "sheet", "row_id": 1, "before": value}
    statements.insert(ours := Change(**given))
    theirs = Change.objects.create(**given, after=value)
    assert statements.update(Change, {"id": ours.pk, "row_id": 2}, {"after": 1}) == 0
    assert statements.update(Change, {"id": ours.pk, "row_id": 1}, {"after": value}) == 1
    rows = [
        Change.objects.filter(pk=row.pk).values(*given, "after").get() for row in (ours, theirs)
    ]
    assert repr(rows[0]) == repr(rows[1])


def test_the_mask_is_the_placeholder_in_the_same_room(table):
    assert sheets.mask_of(table.ann.body) == ""
    table.ann.type(f"/cnpc 0 Sniper_{table.ann.sheet.pk}")
    assert sheets.mask_of(table.ann.body) == f"Sniper_{table.ann.sheet.pk}"
    assert sheets.mask_of(table.bob.body) == ""


def queries_of(player, line):
    with CaptureQueriesContext(connection) as queries:
        player.type(line)
    return [query["sql"] for query in queries if "SAVEPOINT" not in query["sql"]]


@pytest.mark.parametrize(("line", "most"), [("say Hello.", 5), ("+roll 5", 10), ("+sheet", 3)])
def test_everyday_commands_make_few_queries_however_many_listen(table, settings, line, most):
    settings.MAPLE_REHEARSAL = False
    for name in ("Ann", "Bob", "Cal", "Dee"):
        table.player(name).type(line)
    # The clock notes each new second that it reaches.
    queries = [sql for sql in queries_of(table.ann, line) if not sql.startswith("UPDATE")]
    assert len(queries) <= most, queries


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It reads SQLite's query plans.")
def test_no_lookup_reads_all_the_rolls_or_the_whole_journal(table):
    table.ann.type("+roll/wp 5")
    lines = ["+roll 5", "+why", "+why 1", "+rolls", "+rolls Ann", "+sheet", "+lucky"]
    asked = [sql for line in lines for sql in queries_of(table.bob, line)]
    for line in (*lines, "+journal", "+journal Ann", "+undo", "+undo"):
        asked += queries_of(table.st, line)
    growing = [
        sql for sql in asked if re.search(r'FROM "maple_shade_(storedroll|entry|change)', sql)
    ]
    assert len(growing) > 20
    with connection.cursor() as cursor:
        for sql in growing:
            plan = [row[-1] for row in cursor.execute(f"EXPLAIN QUERY PLAN {sql}")]
            assert not [step for step in plan if step.startswith("SCAN")], sql
            # A limit is no help if everything has to be sorted first.
            few = re.search(r'"id" IN \(', sql)
            assert few or "LIMIT" not in sql or "TEMP B-TREE" not in " ".join(plan), sql


@pytest.mark.parametrize("model", QUICK, ids=lambda model: model.__name__)
def test_a_new_row_holds_what_django_would_give_it(model):
    stock = model.__new__(model)
    Model.__init__(stock, id=7)
    ours, other = model(id=7), model()
    assert vars(ours).keys() == vars(stock).keys()
    for name in statements.attribute_names(model):
        wanted = getattr(stock, name)
        # Some default to the present time.
        is_a_time = type(wanted) in (int, float) and wanted > 10**9
        assert getattr(ours, name) == (pytest.approx(wanted, abs=60) if is_a_time else wanted)
    assert ours._state.adding
    changeable = (name for name, value in vars(ours).items() if isinstance(value, list | dict))
    assert not [name for name in changeable if getattr(ours, name) is getattr(other, name)]
    with pytest.raises(TypeError, match="no_such_column"):
        model(no_such_column=1)
