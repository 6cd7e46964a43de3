"""Who is in a fight, through the command handler: joining, leaving, absence, deletion and +undo."""

import pytest

from harness.table import flat
from maple_shade.world.models import Fight


def trade_blows(stage):
    stage.start()
    stage.declare(Bob="attack Ann", Ann="attack Bob")
    stage.resolve()


def test_starting_alone_and_joining(stage):
    assert "Ann is ready to fight" in stage.does("Ann", "+combat/start")
    assert "Round 1. Initiative: Ann 6, Bob 6." in stage.does("Bob", "+combat/join")
    assert "Cal joins" in stage.does("Cal", "+combat/start")
    assert (stage.fighting(), Fight.objects.count()) == (["Ann", "Bob", "Cal"], 1)


def test_a_storyteller_is_not_counted_among_all(stage):
    assert stage.ann
    assert stage.bob
    stage.staff("+combat/start all")
    assert stage.fighting() == ["Ann", "Bob"]


def test_nobody_is_dragged_in_from_another_room(stage):
    stage.dig("Yard")
    stage.does("Bob", "out")
    assert 'No character here "Bob"' in stage.refuses("Ann", "+combat/start Bob")


def test_there_is_no_fighting_out_of_character(stage):
    assert "Only a builder" in stage.refuses("Ann", "+zone ooc")
    assert "out of character" in stage.table.admin.type("+zone ooc")
    for name, line in (("Ann", "+combat/start"), ("Sam", "+combat/start Ann")):
        assert "no fighting in an OOC room" in stage.refuses(name, line)


def test_a_normal_game_lets_only_the_approved_fight(stage, settings):
    assert stage.ann
    assert stage.bob
    settings.MAPLE_REHEARSAL = False
    stage.staff("+approve/force Ann", "+approve Ann")
    assert "Bob is not approved" in stage.refuses("Ann", "+combat/start Bob")


def test_one_with_no_opponent_may_leave_and_the_last_two_end_it(stage):
    stage.start("Ann", "Bob", "Cal")
    assert "Cal leaves the fight" in stage.does("Cal", "+combat/leave")
    assert "The fight is over" in stage.does("Bob", "+combat/leave")
    assert stage.fighting() == []


def test_one_with_an_opponent_must_flee(stage):
    yard = stage.dig("Yard")
    trade_blows(stage)
    assert "+declare flee" in stage.refuses("Bob", "+combat/leave")
    assert "+declare flee" in stage.refuses("Bob", "out")
    assert stage.bob.body.location is stage.table.room
    stage.declare(Bob="flee", Ann="attack Bob")
    told = stage.resolve()
    assert told.index("Ann attacks Bob") < told.index("Bob flees")
    assert told.endswith("The fight is over. It is won by Ann.")
    assert "Round 3" not in told
    stage.does("Bob", "out")
    assert stage.bob.body.location is yard


def test_a_declared_attack_cannot_be_left_or_ended(stage):
    stage.start()
    stage.declare(Ann="attack Bob")
    assert "under attack" in stage.refuses("Bob", "+combat/leave")
    assert "+combat/end from Ann too" in stage.does("Bob", "+combat/end")


def test_players_end_a_fight_by_agreeing_within_a_round(stage):
    trade_blows(stage)
    assert "+combat/end from Bob too" in stage.does("Ann", "+combat/end")
    stage.resolve()
    assert "+combat/end from Ann too" in stage.does("Bob", "+combat/end")
    assert "The fight is over" in stage.does("Ann", "+combat/end")
    assert stage.fighting() == []


def test_the_last_one_standing_needs_nobodys_leave(stage):
    trade_blows(stage)
    stage.staff("+hurt Bob=7b")
    assert "It is won by Ann" in stage.does("Ann", "+combat/end")


def test_a_storyteller_names_the_winners(stage):
    trade_blows(stage)
    stage.staff("+condition/add Bob=Demoralized")
    assert "It is won by Bob. [Combat] Bob is no longer Demoralized" in stage.staff(
        "+combat/end bob"
    )


def test_a_teleport_takes_someone_out(stage):
    stage.dig("Yard")
    stage.start("Ann", "Bob", "Cal")
    stage.declare(Ann="attack Bob")
    stage.table.admin.type("@tel Bob=Yard")
    assert "Bob leaves the fight" in stage.ann.heard()
    assert stage.fighting() == ["Ann", "Cal"]
    assert "The target has left the fight" in stage.resolve()


def test_logging_out_is_no_escape(stage):
    stage.start()
    stage.bob.log_out()
    stage.declare(Ann="attack Bob")
    assert "That is in" in stage.refuses("Ann", "+combat/skip Bob")
    stage.staff("+time/advance 10m")
    assert "Bob by default will: desperate defense" in stage.does("Ann", "+combat/skip Bob")
    stage.load(Ann="6 2 2 2  6")
    stage.does("Ann", "+combat/resolve")
    assert "Bob takes 1 bashing" in flat(stage.bob.log_in())
    assert stage.fighting() == ["Ann", "Bob"]
    assert "Bob declares" in stage.does("Bob", "+dodge")


@pytest.mark.parametrize("since", ["round", "typing"])
def test_ten_real_minutes_make_a_player_skippable(stage, since):
    stage.start()
    assert "away for 10 minutes" in stage.refuses("Ann", "+combat/skip Bob")
    if since == "round":
        Fight.objects.update(round_began=Fight.objects.get().round_began - 600)
    else:
        stage.bob.session.cmd_last_visible -= 600
    assert "Bob by default" in stage.does("Ann", "+combat/skip Bob")


def test_a_storyteller_or_the_player_can_skip_at_once(stage):
    stage.start()
    assert "Bob by default" in stage.staff("+combat/skip Bob")
    assert "Nobody is waiting for Bob" in stage.refuses("Sam", "+combat/skip Bob")
    assert "Ready" in stage.does("Ann", "+combat/skip me")


def test_a_deleted_npc_drops_out_and_undo_brings_it_back(stage):
    stage.npcs("thug", "Rocco")
    stage.start("Ann", "Bob", "Rocco")
    stage.declare(Ann="attack Rocco")
    before = stage.snapshot()
    assert "Rocco leaves the fight" in stage.staff("+npc/delete Rocco")
    assert stage.fighting() == ["Ann", "Bob"]
    assert "Ann loses an action" in stage.resolve()
    stage.staff("+undo", "+undo")
    assert stage.snapshot() == before


def test_a_deleted_character_drops_out(stage):
    stage.npcs("thug", "Rocco")
    stage.start("Ann", "Rocco")
    stage.table.sheet("Rocco").puppet.delete()
    assert "The fight is over" in stage.ann.heard()
    assert stage.fighting() == []


def test_a_deleted_room_ends_its_fight(stage):
    yard = stage.dig("Yard")
    stage.does("Bob", "out")
    stage.does("Ann", "out", "+power Shroud=2 turns", "+combat/start Bob")
    yard.delete()
    assert "The fight is over" in stage.bob.heard()
    assert stage.fighting() == []
    assert "20 minutes" in stage.does("Ann", "+power")


def test_undo_takes_back_every_step_in_turn(stage):
    stage.npcs("thug", "Rocco")
    stage.does("Ann", "+power Shroud=1 turn")
    stage.does("Bob", "+power Veil=3 turns")
    steps = [
        lambda: stage.start("Ann", "Bob", "Rocco"),
        lambda: stage.does("Bob", "+attack Rocco"),
        lambda: stage.does("Ann", "+attack/wp Bob"),
        lambda: (stage.load(Ann="6 6 6 2  6 6 6 6"), stage.staff("+combat/next")),
        lambda: stage.resolve(),
        lambda: stage.staff("+combat/end"),
    ]
    states = []
    for step in steps:
        states.append(stage.snapshot())
        step()
    assert (stage.wounds("Bob"), stage.willpower("Ann")) == ((4, 0), 4)
    for state in reversed(states):
        assert "is undone" in stage.staff("+undo")
        assert stage.snapshot() == state
    assert "now void" in stage.bob.heard()


def test_a_fight_that_undo_brings_back_starts_its_ten_minutes_afresh(stage):
    stage.start()
    stage.staff("+combat/end", "+undo")
    assert "away for 10 minutes" in stage.refuses("Ann", "+combat/skip Bob")
