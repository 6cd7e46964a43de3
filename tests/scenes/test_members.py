"""Who is in a scene, who may read it, and who has a say in sharing it."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from harness.table import flat
from maple_shade.world.models import Entry, Scene, SceneLine, Sightline


def can_read(player, words="Ann waves."):
    return words in flat(player.type("+scene/log 1"))


def is_shared():
    return Scene.objects.get(pk=1).shared


def test_someone_who_only_listened_reads_it_and_can_withhold_consent(table, scene, dee):
    ann, bob = table.ann, table.bob
    ann.type(":waves.")
    ann.type("+scene/stop")
    assert can_read(bob)
    assert "once Bob agrees" in flat(ann.type("+scene/share"))
    assert not can_read(dee)
    bob.type("+scene/share")
    assert can_read(dee)


def test_walking_in_or_logging_in_there_makes_a_member(table, scene, dee, roof):
    dee.body.move_to(table.room)
    dee.body.move_to(roof)
    table.cal.log_out()
    assert scene.cast == ["Ann", "Bob", "Dee", "Cal"]


def test_a_shot_along_a_sightline_makes_no_member_of_the_other_room(table, scene, dee):
    mask = f"Sniper_{dee.sheet.pk}"
    Sightline(from_id=dee.body.location.id, to_id=table.room.id, yards=50, direction="north").save()
    table.st.type("+gear/give Dee=rifle")
    for line in ("+stat dex=3, firearms=3, stealth=3, wits=3", "+wield rifle", f"/cnpc {mask}"):
        dee.type(line)
    table.ann.type(":waves.")
    table.load("Dee", *[9] * 12)
    dee.type("+ambush Bob")
    dee.type("+ambush/fire")
    assert f"{mask} shoots Bob" in flat(table.bob.type("+scene/log"))
    assert scene.cast == ["Ann", "Bob", "Sam"]
    assert not can_read(dee)


@pytest.mark.parametrize("order", ["deleted first", "deleted last"])
def test_a_deleted_player_does_not_block_sharing(table, scene, order):
    table.bob.type(":nods.")
    table.ann.type("+scene/stop")
    table.bob.log_out()
    steps = [table.bob.body.delete, lambda: table.ann.type("+scene/share")]
    for step in steps if order == "deleted first" else reversed(steps):
        assert not is_shared()
        step()
    assert is_shared()


def test_a_refusal_outlives_its_player_until_a_storyteller_overrules_it(table, scene):
    ann, bob = table.ann, table.bob
    assert "still running" in table.st.type("+scene/share/force 1")
    ann.type("+scene/stop")
    bob.type("+scene/unshare")
    bob.log_out()
    bob.body.delete()
    table.st.type("+scene/leave 1")
    ann.type("+scene/share")
    assert "Only a storyteller" in ann.type("+scene/share/force 1")
    assert not is_shared()
    table.st.type("+scene/share/force 1")
    assert is_shared()
    assert "Sam, a storyteller, shares it" in flat(ann.heard())
    assert Entry.objects.latest("id").line == "+scene/share/force 1"
    ann.type("+scene/unshare")
    assert not is_shared()


def test_deleting_the_room_ends_the_scene_and_retires_its_npcs(table, dee, roof):
    dee.type("+scene/start")
    dee.type("+npc/create Thug=thug")
    roof.delete()
    assert "Scene 1 is over" in dee.heard()
    assert table.sheet("Thug").retired
    assert "Thug" not in table.ann.type("look")


def test_a_recap_counts_poses_however_much_the_game_has_said(table, scene):
    ann, bob = table.ann, table.bob
    ann.type(":opens the door.")
    for _ in range(12):
        ann.type("+scene/ask Bob=wits")
        bob.type("+roll 1")
    recap = bob.type("+scene/recap")
    assert "Ann opens the door." in recap
    assert "+roll" not in recap
    assert recap.count("[Log] Roll #") == 10


def test_each_line_is_stored_as_what_it_is(table, scene):
    ann, bob = table.ann, table.bob
    # She misses, so that Bob is not stunned out of his action.
    table.load("Ann", *[2] * 10)
    for line in (":waves.", "+roll 2", "+prove dex", "+combat/start Bob", "+attack Bob"):
        ann.type(line)
    bob.type("+declare other hums")
    ann.type("+combat/resolve")
    lines = list(scene.lines.order_by("id"))
    assert [line.kind for line in lines[:4]] == ["pose", "roll", "notice", "account"]
    assert [link.roll.label for link in lines[1].rolls.all()] == ["#1"]
    assert lines[-1].rolls.earliest("id").roll.label == "#2"
    assert "Bob acts: hums" in flat(bob.type("+scene/log"))


def test_a_tactic_is_logged_with_its_rolls_and_without_its_prompts(table, scene):
    for name in ("Ann", "Bob"):
        table.st.type(f"+stat {name}/wp=5, resolve=3, composure=3, integrity=8, empathy=3, cha=3")
        table.st.type(f"+stat {name}/expression=3, leadership=3, man=3")
    table.ann.type("+cell/create Vigil")
    table.st.type("+cell/add Vigil=Bob")
    table.st.type("+tactic/grant Vigil=moral support")
    table.ann.type("+hunt/start The mill")
    assert "opens" in table.ann.type("+tactic moral")
    table.bob.type("+tactic/join")
    table.ann.type("+tactic/perform")
    log = flat(table.bob.type("+scene/log"))
    assert "Bob joins." in log
    assert "+tactic" not in log
    assert scene.lines.get(kind="account").rolls.count() == 2


def test_an_undone_roll_reads_as_void(table, scene):
    table.ann.type("+roll 2")
    table.st.type("+undo")
    assert "(void)" in flat(table.bob.type("+scene/log"))


def test_whoever_can_read_of_a_roll_can_ask_why(table, scene, dee):
    table.ann.type("+roll 2")
    table.ann.type("+roll/private 3")
    assert "no roll #1" in dee.type("+why 1")
    table.ann.type("+scene/invite Dee")
    assert "Roll #1: Ann" in dee.type("+why 1")
    assert "no roll #2" in dee.type("+why 2")


def test_no_reply_tells_a_private_scene_from_one_that_was_never_played(table, scene, dee):
    table.ann.type(":waves.")
    table.ann.type("+scene/new Secrets")
    verbs = ("", "/log", "/stop", "/order", "/share", "/unshare", "/join", "/decline", "/leave")
    verbs += ("/watch", "/unwatch", "/open", "/private", "/undo", "/unread")
    forms = [f"+scene{verb} N" for verb in verbs]
    verbs = ("invite", "remove", "title", "summary", "edit", "pose", "roll", "recap")
    forms += [*(f"+scene/{verb} N=3" for verb in verbs), "+scene/typo N=a=b"]
    for form in forms:
        replies = {dee.type(form.replace("N", n)).replace(f"scene {n}", "") for n in "129"}
        assert replies == {"There is no  that you can read. See +scene/list."}, form
    assert dee.type("+scene/list") == "There are no scenes to read."


def test_a_guest_reads_and_watches_until_they_decline(table, scene, dee):
    ann = table.ann
    assert "Ann invites Dee" in ann.type("+scene/invite Dee")
    assert "+scene/decline 1" in flat(dee.heard())
    ann.type("+scene/invite Dee")
    assert not dee.heard()
    dee.type("+scene/watch 1")
    assert "Dee is watching" in ann.heard()
    for line in (":waves.", "ooc SECRET", "whisper Bob=SECRET", "+roll/private 7", "+roll 1"):
        ann.type(line)
    pose, roll = dee.heard().splitlines()
    assert pose == "[Scene 1] Ann waves."
    assert roll.startswith("[Scene 1] Roll #2: Ann, 1 die")
    assert can_read(dee)
    assert "Dee" not in scene.cast
    dee.type("+scene/decline")
    ann.type(":waves.")
    assert not dee.heard()
    assert not can_read(dee)


def test_opening_takes_the_runner_and_all_who_wrote_and_any_member_closes(table, scene, dee):
    ann, bob = table.ann, table.bob
    ann.type(":waves.")
    bob.type(":nods.")
    ann.type("+scene/open")
    assert not can_read(dee)
    assert "It is open" in bob.type("+scene/open")
    assert "running, open" in dee.type("+scene/list")
    dee.type("+scene/watch 1")
    assert "must be in scene 1" in dee.type("+scene/title 1=Mine")
    bob.type("+scene/private")
    dee.heard()
    ann.type(":whistles.")
    assert not dee.heard()
    ann.type("+scene/open")
    assert not can_read(dee)
    bob.type("+scene/open")
    ann.type("+scene/stop")
    assert not can_read(dee)


def test_an_open_scene_is_not_for_the_unapproved(table, settings, roof):
    table.ann.type("+scene/new Letters")
    table.ann.type("+scene/open")
    settings.MAPLE_REHEARSAL = False
    assert "no scene 1" in table.bob.type("+scene/join 1")


def test_one_who_leaves_reads_as_far_as_they_were_there(table, scene, roof):
    ann, bob = table.ann, table.bob
    ann.type(":waves.")
    assert "Walk out" in bob.type("+scene/leave")
    bob.body.move_to(roof)
    assert "have no say" in flat(bob.type("+scene/leave"))
    ann.type(":confesses.")
    assert can_read(bob)
    assert not can_read(bob, "confesses")
    assert "No scene" in bob.type("+scene/search confesses")
    assert "takes an invitation" in bob.type("+scene/join 1")
    ann.type("+scene/share")
    ann.type("+scene/stop")
    assert is_shared()


def test_one_who_is_removed_keeps_their_say(table, scene, roof):
    ann, bob = table.ann, table.bob
    assert "is in the room" in ann.type("+scene/remove Bob")
    bob.body.move_to(roof)
    assert "Only a storyteller" in bob.type("+scene/remove Ann")
    assert "Only a storyteller" in bob.type("+scene/stop 1")
    ann.type("+scene/remove Bob")
    assert "Ann removes Bob" in bob.heard()
    ann.type(":waves.")
    assert not can_read(bob)
    ann.type("+scene/stop")
    assert "once Bob agrees" in flat(ann.type("+scene/share"))


@pytest.fixture
def sniper(table, scene, dee):
    """Dee has crept in behind her placeholder."""
    mask = f"Sniper_{dee.sheet.pk}"
    table.admin.type(f"/cnpc {mask}")
    table.admin.body.location = dee.body.location
    dee.body.move_to(table.room)
    assert dee.sheet.mask == mask
    return mask


def all_that_is_shown(player, client):
    lines = ("", "/order", "/list", "/log", "/share", "/search shifts", "/search Dee", "/remove x")
    client.force_login(player.account)
    pages = ("/scenes/", "/scenes/1/", "/scenes/1.txt", "/scenes/?q=shifts")
    replies = [player.heard(), *(player.type(f"+scene{line}") for line in lines)]
    return "\n".join([*replies, *(client.get(page).text for page in pages)])


def test_a_snipers_own_name_is_nowhere(table, sniper, dee, client):
    assert sniper not in all_that_is_shown(table.ann, client)
    for line in (":shifts.", "+roll 2", "+scene/edit :shifts again.", "+scene/title Night"):
        dee.type(line)
    for line in ("+scene/open", "+scene/private", "+scene/invite Cal", "+scene/watch 1"):
        dee.type(line)
    shown = all_that_is_shown(table.ann, client)
    dee.type("+scene/stop")
    table.ann.type("+scene/stop")
    dee.type("+scene/summary 1=Dark.")
    shown += all_that_is_shown(table.ann, client)
    assert f"Ann, Bob, Admin and {sniper}" in flat(shown)
    assert "Dee" not in shown


def test_consent_does_not_link_a_member_to_their_mask(table, scene):
    ann, bob = table.ann, table.bob
    bob.type(f"/cnpc Sniper_{bob.sheet.pk}")
    bob.type(":shifts.")
    table.cal.type(":nods.")
    ann.type("+scene/stop")
    before = ann.type("+scene/share"), ann.type("+scene 1")
    bob.type("+scene/share")
    assert (ann.type("+scene/share"), ann.type("+scene 1")) == before
    table.cal.type("+scene/share")
    assert is_shared()


def test_a_hidden_listener_reads_only_what_they_heard(table, sniper, dee, roof):
    table.ann.type(":waves.")
    dee.body.move_to(roof)
    table.ann.type(":confesses.")
    assert can_read(dee)
    assert not can_read(dee, "confesses")


def test_a_hidden_listener_who_logs_out_reads_no_further(table, sniper, dee, client):
    table.ann.type(":waves.")
    dee.log_out()
    table.wait(3600)
    table.ann.type(":confesses.")
    client.force_login(dee.account)
    log = client.get("/scenes/1/").text
    assert "Ann waves." in log
    assert "confesses" not in log


def test_a_runner_who_hides_is_not_given_away_by_a_refusal(table, scene):
    table.ann.type(f"/cnpc Sniper_{table.ann.sheet.pk}")
    assert "is over" in table.bob.type("+scene/stop")


def test_the_first_switches_keep_their_short_forms(table, scene):
    assert "Pose order" in table.ann.type("+scene/o")
    assert "You agree" in table.ann.type("+scene/sh")
    assert "Lately" in table.ann.type("+scene/r")
    assert "only with +scene/roll" in table.ann.type("+scene/ask/wp Bob=wits")


def test_a_say_in_a_scene_takes_two_queries_more_than_one_outside(table):
    """One for its members and one for its line."""

    def queries():
        table.ann.type("say Hello.")
        with CaptureQueriesContext(connection) as made:
            table.ann.type("say Hello.")
        return len([one for one in made if "SAVEPOINT" not in one["sql"]])

    table.bob.type("look")
    outside = queries()
    table.ann.type("+scene/start")
    assert queries() == outside + 2
    assert SceneLine.objects.count() == 2


def test_whoever_walks_in_is_told_once_that_it_is_logged(table, scene, dee, roof):
    told = []
    for room in (table.room, roof, table.room):
        dee.body.move_to(room)
        told.append("The knock is being played here" in flat(dee.heard()))
    assert told == [True, False, False]
