import re

import pytest

from harness.table import flat


def test_loaded_dice_come_first_and_are_counted(table):
    ann, admin = table.ann, table.admin
    assert "Loaded 2 dice for Ann" in admin.type("+dice/load Ann=10, 1")
    assert admin.type("+dice Ann") == "Ann: 2 loaded dice left, 0 real dice thrown"
    rolled = ann.type("+roll 5")
    assert ": 10 1 " in rolled
    assert "loaded" in rolled
    assert admin.type("+dice Ann") == "Ann: 0 loaded dice left, 3 real dice thrown"
    assert "loaded" not in ann.type("+roll 5")


def test_loading_replaces_what_was_loaded_and_restarts_the_count(table):
    table.ann.type("+roll 3")
    table.admin.type("+dice/load Ann=1 1 1")
    table.admin.type("+dice/load Ann=7")
    assert ": 7 -> 1 success" in table.ann.type("+roll 1")
    table.thrown("Ann")


def test_clearing(table):
    table.load("Ann", 5, 5)
    table.admin.type("+dice/clear")
    assert "0 loaded dice left" in table.admin.type("+dice Ann")


@pytest.mark.parametrize("faces", ["0", "11", "x", "5 5.5", ",", "1 " * 1001])
def test_bad_faces_load_nothing(table, faces):
    table.load("Ann", 5)
    table.admin.type(f"+dice/load Ann={faces}")
    assert "1 loaded dice left" in table.admin.type("+dice Ann")


def test_only_an_admin_loads_dice(table):
    assert "Only an admin" in table.st.type("+dice/load me=10")


def test_a_normal_game_has_no_such_command(table, settings):
    settings.MAPLE_REHEARSAL = False
    assert 'No command "+dice"' in flat(table.admin.type("+dice/load me=10"))


def test_a_normal_game_ignores_dice_left_loaded(table, settings):
    table.load("Ann", 10, 10)
    settings.MAPLE_REHEARSAL = False
    assert "loaded" not in table.ann.type("+roll 2")


def test_the_clock_starts_paused_at_noon_on_the_first(table):
    told = table.ann.type("+time")
    assert re.search(r" 1 \w+ \d{4}, 12:00", told)
    assert "paused" in told
