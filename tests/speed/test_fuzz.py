"""A short run of the fuzzer. benchmarks/fuzz.py makes a long one, and times it."""

import pytest
from speed.doors import Doors
from speed.fuzzer import OPENINGS, Fuzzer

from maple_shade.commands.rolls.dice import CmdRoll
from maple_shade.rules.refusal import Refusal
from maple_shade.world.kernel import storing

LINES = 200


# Each opening once, some in a rehearsal and some in a normal game.
@pytest.mark.parametrize("seed", range(0, 2 * len(OPENINGS), 2))
def test_no_line_makes_a_command_fail_or_half_succeed(table, settings, monkeypatch, seed):
    outcomes = list(Fuzzer(table, settings, monkeypatch, seed).play(LINES))
    assert [one for one in outcomes if one.faults] == []
    assert any(one.refused for one in outcomes)
    assert any(one.changed for one in outcomes)


def test_nothing_at_the_login_screen_out_of_band_or_in_a_form_fails(table, settings, monkeypatch):
    outcomes = list(Doors(table, settings, monkeypatch, 4).play(LINES))
    assert [one for one in outcomes if one.faults] == []
    assert {one.typist for one in outcomes} == {"A client", "A browser"}


def _fails(command):
    raise KeyError


def _renames_and_refuses(command):
    # A refusal takes back all else, even changes to Evennia's objects.
    command.caller.db_key += "x"
    raise Refusal("No.")


def _tells_and_refuses(command):
    storing.if_taken_back(lambda: command.caller.location.msg_contents("Too soon."))
    raise Refusal("No.")


@pytest.mark.parametrize(
    ("run", "fault"),
    [
        (_fails, "KeyError"),
        (_renames_and_refuses, "yet changed"),
        (_tells_and_refuses, "others were told"),
        (lambda command: None, "no reply"),
    ],
)
def test_the_fuzzer_finds_a_planted_fault(table, settings, monkeypatch, run, fault):
    fuzzer = Fuzzer(table, settings, monkeypatch, 0)
    fuzzer.commands = [command for command in fuzzer.commands if isinstance(command, CmdRoll)]
    fuzzer.stock_share = 0
    monkeypatch.setattr(CmdRoll, "run", run)
    assert any(fault in found for one in fuzzer.play(5) for found in one.faults)
