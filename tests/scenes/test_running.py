from harness.table import flat


def logged(scene):
    return "\n".join(line.text for line in scene.lines.order_by("id"))


def test_the_log_holds_poses_and_public_rolls_and_nothing_private(table, scene):
    ann, bob, st = table.ann, table.bob, table.st
    table.load("Ann", 8, 2)
    for line in (":waves.", "say Hello.", "@emit Rain falls.", "+roll 2"):
        ann.type(line)
    for line in ("ooc SECRET", "whisper Bob=SECRET", "page Bob=SECRET", "think SECRET"):
        ann.type(line)
    for line in ("+roll/private 7", "+roll 7=Bob, Sam", "+power SECRET=2 turns"):
        ann.type(line)
    bob.type("+stat danger sense=2")
    st.type("+dangersense Bob=sniper, north")
    assert logged(scene).splitlines() == [
        "Ann waves.",
        'Ann says, "Hello."',
        "Rain falls.",
        "[Roll #1] Ann, 2 dice, difficulty 6 (loaded): 8 2 -> 1 success",
    ]


def test_a_fight_is_logged_without_its_prompts(table, scene):
    table.ann.type("+combat/start Bob")
    assert "Round 1" in logged(scene)
    assert "+declare" not in logged(scene)


def test_a_hidden_sniper_is_logged_under_the_placeholder_alone(table, scene):
    cal = table.cal
    cal.type(f"/cnpc Sniper_{cal.sheet.pk}")
    cal.type(":shifts.")
    table.ann.type("+scene/stop")
    shown = "".join(table.ann.type(f"+scene/{verb} {scene.pk}") for verb in ("log", "share"))
    assert f"Sniper_{cal.sheet.pk} shifts." in shown
    assert "Cal" not in shown


def test_a_latecomer_gets_a_recap_that_cannot_pass_for_new_lines(table, scene):
    table.ann.type(":waves.%r[Roll #9] Ann -> 9 successes")
    table.ann.type("+roll 1")
    recap = table.cal.type("+scene/recap 2").splitlines()[1:]
    assert recap[0] == "[Log] Ann waves."
    assert not any("[Roll" in line for line in recap)


def test_pose_order_puts_whoever_has_waited_longest_first(table, scene):
    table.cal.type("look")
    for player in (table.bob, table.ann):
        player.type(":nods.")
    rows = table.ann.type("+scene/order").splitlines()[2:]
    assert [row.split()[0] for row in rows] == ["Cal", "Bob", "Ann"]


def test_it_is_shared_only_once_it_is_over_and_everyone_in_it_agrees(table, scene, dee):
    ann, bob, cal = table.ann, table.bob, dee
    bob.type(":answers.")

    def outsider_can_read():
        return "Bob answers." in cal.type(f"+scene/log {scene.pk}")

    assert "once Bob agrees" in flat(ann.type("+scene/share"))
    assert "no scene" in cal.type(f"+scene/share {scene.pk}")
    bob.type("+scene/share")
    assert not outsider_can_read()
    ann.type("+scene/stop")
    assert outsider_can_read()
    bob.type(f"+scene/unshare {scene.pk}")
    assert not outsider_can_read()
    assert "Bob answers." in ann.type(f"+scene/log {scene.pk}")


def test_a_runner_s_npcs_stay_in_the_scene_and_show_nobody_s_sheet(table, scene):
    ann, bob = table.ann, table.bob
    ann.type("+npc/create 2 Thug=thug")
    ann.type("+stat Thug 1/brawl=4")
    ann.type("+as Thug 1=:scowls.")
    assert "Thug 1 scowls." in bob.heard()
    assert "Thug 1 (run by Ann)" in ann.type("+as Thug 1=+roll brawl")
    assert "Only a storyteller" in ann.type("+sheet Bob")
    for line in ("+sheet Bob", "+hurt Bob=1l", "+bg Bob", "+frenzy Bob=6"):
        assert "Only a storyteller" in flat(ann.type(f"+as Thug 1={line}"))
    for line in ("page Bob=hi", "+cell/create Gang", "+join Bob", "+ooc", "@tel #1"):
        assert "nothing more" in ann.type(f"+as Thug 1={line}")
    assert "Only" in bob.type("+as Thug 1=:bows.")
    ann.type("+scene/stop")
    assert "Thug" not in bob.type("look")


def test_a_runner_s_npc_has_these_commands_and_no_others(table):
    commands = table.ann.body.cmdset.current
    assert {one.key for one in commands if getattr(one, "open_to_runners", False)} == {
        *("say", '"', "pose", ":", "semipose", ";", "@emit", "\\", "whisper", "think", "setdesc"),
        *("+roll", "+chance", "+lucky", "+odds", "+why", "+rolls", "+rule"),
        *("+sheet", "+stat", "+specialty", "+prove", "+shift", "+spend"),
        *("+health", "+hurt", "+heal", "+condition", "+time", "+timers", "+power"),
        *("+money", "+pay", "+shop", "+buy", "+gear", "+wield", "+wear", "+stow"),
        *("+combat", "+declare", "+attack", "+abort", "+retarget"),
        *("+firstaid", "+unstake", "+reload"),
        *("+ambush", "+spot", "+dangersense", "/cnpc"),
        *("+effect", "+soak", "+powers", "+use", "+cast"),
        *("+bg", "+boost", "+feed", "+frenzy"),
    }


def test_a_runner_asks_for_a_roll_and_does_not_make_it(table, scene):
    bob = table.bob
    table.ann.type("+scene/ask Bob=per+alert vs 8")
    assert "+roll Perception + Alertness vs 8" in flat(bob.heard())
    assert "no rolls" in bob.type("+rolls")
    assert "No trait" in table.ann.type("+scene/ask Bob=nonsense")


def test_danger_sense_lasts_for_a_running_scene_and_ends_with_it(table, scene):
    bob, st = table.bob, table.st
    bob.type("+stat danger sense=2, perception=5, alertness=1")
    table.load("Bob", *[9] * 6)
    st.type("+dangersense Bob=close, north, 3 yards")
    st.type("+time/advance 3 hours")
    assert "cannot be ambushed" in flat(bob.type("+dangersense"))
    table.ann.type("+scene/stop")
    assert "sensed nothing" in bob.type("+dangersense")


def test_one_scene_to_a_room_and_none_out_of_character(table, scene):
    assert "already running" in table.bob.type("+scene/start")
    table.ann.type("+scene/stop")
    table.admin.type("+zone ooc")
    assert "IC room" in table.bob.type("+scene/start")


def test_a_runner_s_ambush_shows_them_none_of_the_target_s_secret_rolls(table, scene):
    ann = table.ann
    table.bob.type("+stat danger sense=2")
    table.bob.type("+allow Ann")
    ann.type("+npc/create Thug=thug")
    table.load("Bob", 2, 2)
    told = flat(ann.type("+as Thug=+ambush Bob"))
    assert "to stay hidden" in told
    assert "Danger Sense" not in told
    assert "Perception" not in told


def test_a_declaration_is_logged_whatever_it_holds_and_an_offer_to_stop_is_not(table, scene):
    table.ann.type("+combat/start Bob")
    table.ann.type("+declare other chalks a+b on the wall")
    table.bob.type("+attack Ann")
    assert "would stop here" in table.ann.type("+combat/end")
    assert "Ann declares: other: chalks a+b on the wall." in logged(scene)
    assert "+combat" not in logged(scene)
