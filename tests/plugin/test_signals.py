import pytest
from django.db import connection
from tactics.vigil import Vigil

from maple_shade import api


@pytest.fixture
def listen():
    connected = []

    def connect(signal, receiver=None):
        """Gives the list of what has been sent."""
        sent = []
        receiver = receiver or (lambda **details: sent.append(details))
        signal.connect(receiver)
        connected.append((signal, receiver))
        return sent

    yield connect
    for signal, receiver in connected:
        signal.disconnect(receiver)


@pytest.fixture
def vigil(host):
    return Vigil(host("tactics", "money"))


def test_a_roll_is_announced_once_and_a_refused_one_never(host, listen):
    table = host("dice")
    rolls = listen(api.roll_made)
    table.load("Ann", 8, 2)
    table.ann.type("+roll/private 2")
    table.ann.type("+roll nonsense")
    [sent] = rolls
    stored = sent["stored"]
    assert sent["roll"].successes == 1
    assert (stored.label, stored.private, stored.secret) == ("#1", True, False)
    assert stored.sheet.puppet is table.ann.body


def test_a_receiver_runs_after_the_commit_and_may_call_the_api(host, listen):
    table = host("dice")
    outside, depths = len(connection.atomic_blocks), []

    def backfire(stored, roll, **_):
        depths.append(len(connection.atomic_blocks))
        if roll.verdict is api.Verdict.BOTCH:
            api.hurt(stored.sheet.puppet, 1, "lethal")

    listen(api.roll_made, backfire)
    table.load("Ann", 1, 2)
    table.ann.type("+roll 2")
    assert depths == [outside]
    assert table.ann.character.wounds.lethal == 1


def test_a_broken_receiver_stops_neither_the_game_nor_the_next(host, listen):
    table = host("dice")
    listen(api.roll_made, lambda **_: 1 / 0)
    rolls = listen(api.roll_made)
    with table.expecting_errors():
        assert "[Roll #1]" in table.ann.type("+roll 2")
        assert "test_signals.py" in "".join(table.faults)
    assert len(rolls) == 1


@pytest.mark.parametrize(("successes", "verdict"), [(2, "success"), (0, "failure")])
def test_a_tactic_is_announced_with_its_rolls(vigil, listen, successes, verdict):
    tactics, rolls = listen(api.tactic_resolved), listen(api.roll_made)
    vigil.exorcise(successes)
    [sent] = tactics
    assert (sent["tactic"], sent["cell"].name, sent["room"]) == ("Exorcism", "Vigil", vigil.parlor)
    assert sent["outcome"].verdict == verdict
    assert sent["outcome"].effects
    assert {roll["stored"].sheet.name for roll in rolls} == {"Ann", "Shade"}


def test_a_ward_is_announced_when_it_runs_out(vigil, listen, example):
    wards = listen(api.ward_ended)
    listen(api.ward_ended, example("chill"))
    vigil.ward()
    vigil.staff("+time/advance 1 day")
    assert wards == []
    assert "The air turns cold." in vigil.staff("+time/advance 1 day")
    [sent] = wards
    assert (sent["ward"].place, sent["ward"].room_ids) == ("Parlor", [vigil.parlor.id])
    assert "Shade" in sent["ward"].against
