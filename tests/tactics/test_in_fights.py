"""Box In, as each actor's action. The order is Bob, Thug, Ann, Cal, and each rolls 4 dice."""

import pytest
from combat.stage import Stage

from maple_shade.world.models import Attempt


@pytest.fixture
def stage(table):
    stage = Stage(table)
    table.house('tactics."Box In".new_penalty = 0')
    for name in ("Ann", "Bob", "Cal"):
        stage.player(name)
    stage.npcs("thug", "Thug")
    stage.does("Ann", "+cell/create Vigil")
    stage.staff("+cell/add Vigil=Bob, Cal", "+tactic/grant Vigil=Box In")
    stage.staff("+stat Thug/dex=2, wits=2, athletics=2")
    stage.load(Bob="9", Thug="7", Ann="5", Cal="1")
    stage.start("Ann", "Bob", "Cal", "Thug")
    stage.does("Ann", "+tactic box in=Thug")
    stage.does("Bob", "+tactic/join")
    stage.does("Cal", "+tactic/join")
    return stage


def declare(stage, switches=""):
    stage.staff("+declare Thug=pass")
    return stage.does("Ann", f"+tactic/perform{switches}")


def in_order(text, *phrases):
    places = [text.index(phrase) for phrase in phrases]
    return places == sorted(places)


def test_it_is_rolled_at_the_primarys_place_and_undone_with_the_round(stage):
    assert "Cal declares: Box In on Thug" in declare(stage, "/wp")
    assert stage.willpower("Ann") == 5
    assert "declared already" in stage.refuses("Ann", "+tactic/perform")
    table, before = stage.table, stage.snapshot()
    # Ann: 4, +1 for a third actor, +3 for Willpower and +1 from Bob. The last die is initiative.
    for name, faces in {"Bob": "8222", "Cal": "2222", "Ann": "882222222", "Thug": "8222"}.items():
        table.load(name, *map(int, faces), 5)
    told = stage.staff("+combat/resolve")
    table.thrown("Ann", "Bob", "Cal", "Thug")
    assert in_order(told, "Bob is in place", "Thug passes", "Ann leads", "Thug is under", "Round 2")
    assert "Next is" not in told
    assert stage.willpower("Ann") == 4
    assert "-2 Box In" in stage.staff("+as Thug=+odds attack Ann")
    assert "still standing" in stage.refuses("Cal", "+combat/leave")
    stage.staff("+undo")
    assert stage.snapshot() == before


def test_slot_by_slot_the_round_ends_only_after_it(stage):
    declare(stage)
    stage.staff("+combat/next", "+combat/next")
    assert "under way" in stage.refuses("Bob", "+tactic/join/wp")
    assert in_order(stage.staff("+combat/next"), "Ann leads", "Round 2")


@pytest.mark.parametrize("name", ["Bob", "Cal"])
@pytest.mark.parametrize(
    "mishap", ["+apply {}=stun 1 turn", "+damage {}=7 lethal, unsoakable", "+combat/leave {}"]
)
def test_a_secondary_who_cannot_act_by_then_drops_out(stage, name, mishap):
    declare(stage)
    stage.staff("+combat/next", mishap.format(name))
    told = stage.resolve()
    assert f"{name} is not ready" in told
    assert (told.count("helps:"), told.count("Ann leads")) == (1, 1)


def test_a_secondary_can_change_their_mind_and_is_never_overruled(stage):
    stage.declare(Bob="dodge")
    assert "+declare tactic" in stage.refuses("Ann", "+tactic/perform")
    stage.declare(Bob="tactic box")
    declare(stage)
    stage.declare(Bob="pass")
    told = stage.resolve()
    assert in_order(told, "Bob passes", "Bob is not ready", "Cal helps")


@pytest.mark.parametrize(
    ("mishap", "words"),
    [
        ("+apply Ann=stun 1 turn", "Ann is not leading it this round"),
        ("+damage Thug=7 lethal, unsoakable", "Thug is already down"),
        ("+apply Bob, Cal=stun 1 turn", "It comes to nothing this round"),
    ],
)
def test_when_it_cannot_go_on_nothing_is_paid_and_it_stays_open(stage, mishap, words):
    declare(stage, "/wp")
    stage.staff("+combat/next", mishap)
    told = stage.resolve()
    assert in_order(told, words, "one side is standing" if "Thug" in mishap else "Round 2")
    assert "leads" not in told
    assert (stage.willpower("Ann"), len(Attempt.objects.get().actor_ids)) == (5, 3)


def test_another_attempt_cannot_be_slipped_into_its_place(stage):
    declare(stage)
    stage.staff("+combat/next")
    stage.does("Ann", "+tactic/cancel")
    assert "under way" in stage.refuses("Ann", "+tactic/wp box in=Thug")
    assert "It was called off" in stage.resolve()


def test_a_declaration_does_not_pass_to_an_attempt_on_another_target(stage):
    declare(stage)
    stage.does("Ann", "+tactic/cancel", "+tactic box in=Cal")
    assert "It was called off" in stage.resolve()


def test_a_turn_still_has_one_point_of_willpower(stage):
    declare(stage, "/wp")
    stage.does("Ann", "+roll/wp 3")
    assert "Ann leads" in stage.resolve()
    assert stage.willpower("Ann") == 4


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("+declare tactic; dodge", "takes the whole turn"),
        ("+declare tactic debrief", "Bob has joined Box In"),
        ("+declare/spec tactic", "only /wp and /steadfast"),
        ("+declare/steadfast tactic", "Bob is not Steadfast"),
    ],
)
def test_a_bad_declaration_is_refused(stage, line, reply):
    assert reply in stage.refuses("Bob", line)


def test_all_must_be_in_the_fight_in_range_and_in_the_attempt(stage):
    assert "has joined no Tactic" in stage.refuses("Sam", "+declare Thug=tactic")
    stage.staff("+combat/range Bob/Thug=10")
    assert "out of Bob's reach for Box In" in stage.refuses("Ann", "+tactic/perform")
    stage.does("Bob", "+combat/leave")
    assert "Bob must be in that too" in stage.refuses("Ann", "+tactic/perform")


def test_work_that_takes_time_is_broken_off_by_a_fight(stage):
    stage.does("Ann", "+tactic/cancel")
    stage.staff("+stat Ann/investigation=2", "+tactic/grant Vigil=Case Review")
    stage.does("Ann", "+tactic case review")
    assert "more than a turn" in stage.refuses("Ann", "+tactic/perform")
    stage.staff("+combat/end")
    stage.does("Ann", "+tactic/perform")
    assert "The attempt ends: Ann is in a fight" in stage.start("Ann", "Thug")
    stage.staff("+undo")
    assert "The dice are thrown" in stage.does("Ann", "+tactic")
