"""Finding names does a bounded amount of work, however long the line or large the game."""

import difflib

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from harness.table import flat
from maple_shade.rules.names import nearest
from maple_shade.world.models import Sheet

CROWD = [f"Player{number:04}x" for number in range(2000)]
LINES = {
    "spaced": " ".join(["Bob"] * 1900),
    "spaced strangers": ", ".join(" ".join(["Bob"] * 18 + [f"z{n}"]) for n in range(100)),
    "a few words each": ", ".join(f"Bob Ann Playr{n}" for n in range(100)),
    "slips": ", ".join(f"Playr{n:04}" for n in range(100)),
    "ambiguous": ", ".join(f"Player{n:03}" for n in range(100)),
    "in full": " ".join(CROWD[:100]),
}


@pytest.fixture
def crowd(table):
    _ = table.ann, table.bob
    Sheet._base_manager.bulk_create(Sheet(name=name, folded=name.lower()) for name in CROWD)


@pytest.mark.parametrize("form", ["page {}=hi", "whisper {}=hi", "mail {}=hi/there"])
def test_no_list_of_names_multiplies_the_work(table, crowd, monkeypatch, form):
    compared, ratio = [], difflib.SequenceMatcher.ratio
    monkeypatch.setattr(
        difflib.SequenceMatcher, "ratio", lambda self: compared.append(1) or ratio(self)
    )
    for kind, names in LINES.items():
        compared.clear()
        with CaptureQueriesContext(connection) as queries:
            reply = table.ann.type(form.format(names))
        assert reply, kind
        assert len(queries) < 30, kind
        assert len(compared) < 100, kind


def test_a_crowd_hides_no_name(table, crowd):
    ann = table.ann
    assert "Player1999x" in ann.type("+finger player1999")
    assert "Did you mean Player1999x?" in ann.type("+finger player1999z")
    assert "Sent to Player0000x" in ann.type(f"mail {LINES['in full']}=hi/there")
    assert "1 to 100" in ann.type(f"mail {' '.join(CROWD[:101])}=hi/there")
    assert "95 more names" in flat(ann.type(f"mail {LINES['slips']}=hi/there"))
    assert nearest("Dexterty", [*CROWD, "Dexterity"]) == "Dexterity"
