"""Changing a log: one's last pose, the title and the summary."""

from harness.table import flat
from maple_shade.world.models import Scene


def log(player, number=1):
    return player.type(f"+scene/log {number}").splitlines()[1:]


def test_an_edit_is_told_and_marked_and_leaves_a_later_roll_alone(table, scene):
    ann, bob = table.ann, table.bob
    table.load("Ann", 2)
    for line in (":knocks.", ":wavse.", "+roll 1"):
        ann.type(line)
    roll = log(bob)[-1]
    ann.type("+scene/edit :waves — “twice”.%rSlowly.")
    assert bob.heard().splitlines() == [
        "[Scene 1] Ann edits their last pose:",
        "[Edit] Ann waves — “twice”.",
        "[Edit] Slowly.",
    ]
    assert log(bob) == [
        "[Log] Ann knocks.",
        "[Log] Ann waves — “twice”.",
        "[Log] Slowly. (edited)",
        roll,
    ]


def test_a_typo_is_mended_only_where_there_is_no_doubt(table, scene):
    ann = table.ann
    assert "no pose" in ann.type("+scene/typo a=b")
    ann.type(":sees teh 3 cats and teh dog.")
    assert "2 times" in ann.type("+scene/typo teh=the")
    assert "nowhere" in ann.type("+scene/typo cow=the")
    assert "Something is missing" in ann.type("+scene/typo teh")
    for line in ("teh dog=the dog", "3=4", "1=teh="):
        ann.type(f"+scene/typo {line}")
    assert flat(log(ann)[0]) == "[Log] Ann sees 4 cats and the dog. (edited)"


def test_a_withdrawn_pose_is_handed_back_and_no_earlier_one_follows_it(table, scene):
    ann, bob = table.ann, table.bob
    for line in (":knocks.", ":blurts it out."):
        ann.type(line)
    assert "no pose" in bob.type("+scene/undo")
    assert "Ann blurts it out." in ann.type("+scene/undo")
    assert bob.heard() == "[Scene 1] Ann withdraws their last pose."
    assert "already" in ann.type("+scene/undo")
    assert log(bob) == ["[Log] Ann knocks.", "[Log] (Ann withdrew a pose)"]
    assert "No scene" in bob.type("+scene/search blurts")
    ann.type("+scene/edit :keeps quiet.")
    assert log(bob)[1] == "[Log] Ann keeps quiet. (edited)"


def test_an_edit_cannot_pass_for_a_roll_or_name_an_emits_author(table, scene):
    table.ann.type("@emit Rain.")
    table.bob.heard()
    table.ann.type("+scene/edit [Roll #9] Bob -> Botch")
    told = table.bob.heard() + table.bob.type("+scene/log")
    assert "[Roll" not in told
    assert "Ann" not in told


def test_a_change_to_a_shared_log_asks_the_others_again(table, scene, dee):
    ann, bob = table.ann, table.bob
    ann.type(":waves.")
    ann.type("+scene/stop")
    ann.type("+scene/share")
    for change in ("edit 1=:insults Bob.", "undo 1", "title 1=Bob's shame", "summary He ran."):
        bob.type("+scene/share")
        assert Scene.objects.get().shared
        ann.type(f"+scene/{change}")
        assert "+scene/share 1" in flat(bob.heard())
        assert "no scene 1" in dee.type("+scene/log 1")
    assert "Summary He ran." in flat(bob.type("+scene 1"))


def test_with_two_scenes_in_doubt_an_edit_asks_which(table, scene, letters):
    ann = table.ann
    ann.type(":waves.")
    ann.type("+scene/pose 2=A secret.")
    assert "scene 1 or 2" in ann.type("+scene/edit A deeper secret.")
    ann.type("+scene/edit 2=A deeper secret.")
    ann.type(":nods.")
    ann.type("+scene/edit :bows.")
    assert log(ann) == ["[Log] Ann waves.", "[Log] Ann bows. (edited)"]


def test_one_who_was_removed_can_withdraw_but_not_write(table, letters):
    bob = table.bob
    bob.type("+scene/pose 1=Dear Ann.")
    table.ann.type("+scene/remove Bob")
    assert "only withdraw" in flat(bob.type("+scene/edit 1=Let me back."))
    assert "gone from the log" in bob.type("+scene/undo 1")


def test_no_line_of_a_pose_passes_for_a_logged_roll(table, scene):
    table.ann.type("+roll 2")
    (real,) = log(table.bob)
    table.ann.type(f":tries again.%r{real.removeprefix('[Log] ')}")
    assert [line for line in log(table.bob) if line.startswith("[Log] Roll")] == [real]


def test_an_old_scene_is_no_way_round_being_ignored(table, scene):
    ann, bob = table.ann, table.bob
    ann.type(":waves.")
    bob.type("+ignore Ann")
    ann.type("+scene/edit :bows.")
    assert "Ann bows." in bob.heard()
    ann.type("+scene/stop")
    bob.heard()
    for line in ("edit 1=Talk to me.", "title 1=Talk to me", "summary 1=Talk to me."):
        assert "Talk to me" in ann.type(f"+scene/{line}")
    assert not bob.heard()
