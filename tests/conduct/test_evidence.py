import time

import pytest

from maple_shade.rules.durations import DAY
from maple_shade.world.community import overheard
from maple_shade.world.kernel import hooks


@pytest.fixture
def handover(settings, tmp_path):
    settings.GAME_DIR = str(tmp_path)
    (tmp_path / "server").mkdir()
    return tmp_path / "server" / "overheard.json"


def test_talk_is_handed_over_in_a_private_file_that_does_not_stay(table, handover):
    ann, st = table.ann, table.st
    table.bob.type("page Ann=Something vile.")
    hooks.reloading()
    assert handover.stat().st_mode & 0o077 == 0
    overheard._by_body.clear()
    overheard.take_over()
    assert not handover.exists()
    ann.type("+report Bob.")
    st.type("+timezone tokyo")
    assert "JST, by Bob (Page)\n  > Bob pages Ann" in st.type("+jobs 1")
    assert "vile" not in ann.type("+myjobs 1")


def test_talk_is_forgotten_after_three_days(table, handover, monkeypatch):
    table.bob.type(f"page {table.ann.name}=Something vile.")
    later = time.time() + 3 * DAY
    monkeypatch.setattr(time, "time", lambda: later)
    hooks.reloading()
    assert "vile" not in handover.read_text()
    table.ann.type("+report Bob.")
    assert "Nothing lately." in table.st.type("+jobs 1")


def test_a_damaged_file_does_not_stop_the_game_from_starting(table, handover):
    handover.write_text('{"1": [{"mom')
    with table.expecting_errors():
        overheard.take_over()
    assert not handover.exists()
