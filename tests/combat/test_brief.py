"""A fight in one line for each action, with a prompt only for whoever is up."""

from random import Random

import pytest
from django.conf import settings

from harness.table import flat


@pytest.fixture
def stage(stage):
    settings.MAPLE_FIGHTS_IN_FULL = False
    return stage


def duel(stage, ann, bob="dodge", **faces):
    stage.start()
    stage.declare(Bob=bob, Ann=ann)
    return stage.resolve(**faces)


@pytest.mark.parametrize(
    ("faces", "line"),
    [
        (
            {"Ann": "6 7 8 2  6 6 6 2", "Bob": "6 2 2 2  6"},
            "hits Bob: 2 bashing, Hurt (#1 #2 #3 #4).",
        ),
        ({"Ann": "6 2 2 2  6 2 2", "Bob": "2 2 2 2  6"}, "hits Bob: no damage (#1 #2 #3 #4)."),
        ({"Ann": "6", "Bob": "6"}, "attacks Bob, who dodges (#1 #2)."),
        ({"Ann": "1"}, "attacks Bob and botches (#1"),
    ],
)
def test_an_attack_is_one_line(stage, faces, line):
    assert duel(stage, "attack Bob", **faces).startswith(f"[Combat] Ann {line}")


def test_a_tasers_botched_soak_is_told(stage):
    assert stage.ann
    stage.staff("+gear/give Ann=taser")
    told = duel(stage, "shoot Bob", "pass", Ann="8", Bob="1")
    assert "Ann shoots Bob: 5 bashing, Mauled (#1 #2)." in told
    assert "Bob botches the soak, and is at -10 dice in rounds 2 to 6 and stunned" in told


def test_each_reads_as_much_as_they_chose_and_the_log_is_brief(stage):
    stage.does("Cal", "+combat/full", "+scene/start")
    duel(stage, "attack Bob", Ann="6 7 8 2  6 6 6 2", Bob="6 2 2 2  6")
    assert "Damage 3 (#3), soak 1 (#4)" in flat(heard := stage.cal.heard())
    assert "Ann hits Bob" not in heard
    assert "Ann hits Bob" in stage.does("Cal", "+scene/log")
    stage.does("Cal", "+combat/brief")
    stage.declare(Bob="pass", Ann="attack Bob")
    stage.resolve()
    assert "Ann attacks Bob and misses" in stage.cal.heard()


def test_only_whoever_is_up_is_prompted_and_only_once(stage):
    assert "Cal declares first." in stage.start("Ann", "Bob", "Cal")
    for line in ("+pass", "+dodge", "+combat/reflex dodge"):
        stage.bob.send(line)
    assert stage.cal.heard().count("can +declare") == 1
    assert "can +declare" not in stage.bob.heard() + stage.ann.heard()
    assert "can +declare" not in stage.does("Cal", "+pass")
    assert stage.ann.heard().count("Ann can +declare") == 1


@pytest.mark.parametrize("seed", range(3))
def test_a_round_of_thirteen_takes_three_commands_and_at_most_25_lines(stage, seed):
    random, names = Random(seed), ["Ann", "Bob", "Cal"]
    assert all(map(stage.player, names))
    stage.staff("+npc/create 10 Thug=thug")
    for name in [*names, *(f"Thug {number}" for number in range(1, 11))]:
        stage.table.load(name, *(random.randint(1, 10) for _ in range(100)))
    stage.st.heard()
    stage.st.send("+combat/start Ann, Bob, Cal vs Thug*")
    for number, name in enumerate(names, 1):
        stage.player(name).send(f"+attack Thug {number}")
    stage.st.send("+combat/resolve")
    heard = stage.st.heard()
    assert heard.count("(#") >= 7, "most of them strike a blow"
    assert len(heard.splitlines()) <= 25


def test_what_befalls_many_alike_is_told_once(stage):
    stage.staff("+npc/create 4 Thug=thug")
    stage.start("Ann", "Bob", "Thug*")
    stage.staff("+declare Thug*=attack Bob", "+hurt Bob=7b", "+apply Ann, Thug 4=stun 1 turn")
    told = stage.resolve()
    assert "Thug 1 to 3 lose their actions: Bob is already down" in told
    assert "[Combat] Thug 4 is stunned, and cannot act." in told
    assert told.count("can act again") == 1
