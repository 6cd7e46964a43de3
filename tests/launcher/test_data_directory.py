import re
import tomllib

import pytest
from msgspec import structs

from maple_shade.rules.loading import load_rulebook
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.tables import Settings
from maple_shade.server.conf.launch import Launch
from maple_shade.server.launcher.data_directory import DataDirectory


@pytest.fixture
def data(tmp_path):
    data = DataDirectory(tmp_path / "game")
    data.create()
    return data


def test_a_new_game_queues_purchases_and_changes_nothing_else(data):
    queued = {"xp_approval": ["power", "background", "merit"]}
    assert tomllib.loads(data.house_rules.read_text()) == queued


def test_an_old_game_with_no_house_rules_gains_none(data):
    data.house_rules.unlink()
    data.create()
    assert tomllib.loads(data.house_rules.read_text()) == {}


def test_the_starter_shows_every_default_and_examples_that_load(data):
    uncommented = re.sub(r"(?m)^# (\[|\w+ = )", r"\1", data.house_rules.read_text())
    keys = {*Settings.__struct_fields__, "gear", "traits", "powers"} - {"name"}
    assert set(tomllib.loads(uncommented)) == keys
    book = load_rulebook(uncommented.encode())
    assert structs.replace(book.settings, xp_approval=()) == load_rulebook().settings
    assert book.gear["knife"].price == 45
    assert "machete" in book.gear


def test_creating_again_overwrites_nothing(data):
    files = (data.house_rules, data.settings, data.secret_key)
    for file in files:
        file.write_text("mine")
    data.create()
    assert {file.read_text() for file in files} == {"mine"}


def test_each_game_has_a_private_key_of_its_own(data, tmp_path):
    other = DataDirectory(tmp_path / "other")
    other.create()
    assert data.secret_key.read_text() != other.secret_key.read_text()
    assert data.secret_key.stat().st_mode & 0o077 == 0


def test_options_are_stored(data):
    launch = Launch(5000, public=True, rehearsal=True)
    launch.write(data.root)
    assert Launch.read(data.root) == launch


def test_damaged_options_are_named(data):
    Launch.file(data.root).write_text("{")
    with pytest.raises(Refusal, match=r"launch\.json is damaged"):
        Launch.read(data.root)


def test_public_opens_only_the_ports_that_players_use():
    opened = [port for interface, port in Launch(public=True).addresses if interface != "127.0.0.1"]
    assert opened == [4000, 4001, 4002]
