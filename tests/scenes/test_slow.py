"""Scenes that are played by post."""

from harness.table import flat
from maple_shade.world.models import Entry, Scene, SceneLine
from maple_shade.world.scenes import joining, slow


def test_posts_reach_the_members_as_notices_and_nobody_else(table, letters):
    ann, bob, cal = table.ann, table.bob, table.cal
    bob.heard()
    assert "Posted. Next is Bob." in ann.type("+scene/pose 1=:writes.%r“Come home,” it says.")
    assert flat(bob.heard()) == (
        "[Scene 1] Ann posts in Letters. It is your turn. To read: +scene/unread 1"
    )
    assert not cal.heard()
    assert "1 unread, your turn" in bob.type("+scene/list")
    _, byline, *post, turn = bob.type("+scene/unread").splitlines()
    assert byline.startswith("[Log] Ann, ")
    assert post == ["[Post] Ann writes.", "[Post] “Come home,” it says."]
    assert turn == "It is your turn. To post: +scene/pose 1=<text>"
    assert "have read all" in bob.type("+scene/unread")
    assert "have read all" in ann.type("+scene/unread")


def test_several_go_at_once_beside_a_rooms_scene(table, letters, dee):
    ann = table.ann
    ann.type("+scene/start")
    dee.type("+scene/new Calls=Ann")
    dee.type("+scene/pose 3=It rings.")
    assert "1 unread post" in flat(ann.type("+scene/pose 3=:answers."))
    table.bob.type("+scene/pose 1=Dear Ann.")
    assert "1 other scene" in ann.type("+scene/unread")
    assert "It rings." in ann.type("+scene/unread")
    assert not Scene.objects.get(pk=2).lines.exists()
    assert "played in Parlor" in ann.type("+scene/pose 2=From afar.")
    assert "Something is missing" in ann.type("+scene/pose Dear Bob, 1=2.")


def test_a_login_tells_of_invitations_posts_and_turns(table, letters, dee):
    ann, bob = table.ann, table.bob
    for player in (bob, dee):
        player.log_out()
    for line in ("pose 1=One.", "pose 1=Two.", "invite 1=Dee"):
        ann.type(f"+scene/{line}")
    assert "[Scene 1] Letters: 2 unread, your turn." in flat(bob.log_in())
    assert "You are invited to Letters" in flat(dee.log_in())
    assert "Dee declines" in dee.type("+scene/decline")
    assert "no scene 1" in dee.type("+scene/pose 1=After all.")
    assert "no invitation" in dee.type("+scene/decline")


def test_the_last_post_of_a_scene_that_has_ended_is_still_unread(table, letters):
    table.ann.type("+scene/pose 1=Farewell.")
    assert "Only a storyteller" in table.bob.type("+scene/stop 1")
    table.ann.type("+scene/stop 1")
    assert "is over" in table.bob.type("+scene/pose 1=Wait.")
    assert "Farewell." in table.bob.type("+scene/unread")


def test_an_edited_post_is_unread_again(table, letters):
    table.ann.type("+scene/pose 1=Yes.")
    table.bob.type("+scene/unread")
    table.ann.type("+scene/edit No.")
    assert "No. (edited)" in table.bob.type("+scene/unread")


def test_nothing_is_marked_read_before_it_is_shown(table, letters):
    for number in range(3):
        table.ann.type(f"+scene/pose 1=Part{number}. {'word ' * 1500}")
    for number in range(3):
        shown = table.bob.type("+scene/unread")
        assert f"Part{number}." in shown
        assert "+more" not in shown


def test_a_roll_is_real_and_is_for_the_scene_alone(table, letters):
    ann, bob, cal = table.ann, table.bob, table.cal
    ann.type("+stat dex=2, wp=3")
    table.load("Ann", 8, 2)
    assert "-> 2 successes" in ann.type("+scene/roll/wp 1=dex vs 7")
    table.thrown("Ann")
    assert ann.sheet.spent == {"Willpower": 1}
    assert "[Scene 1] Roll #1: Ann, Dexterity, difficulty 7" in flat(bob.heard())
    assert "Roll #1: Ann" in bob.type("+why 1")
    assert not cal.heard()
    assert "no roll #1" in cal.type("+why 1")
    assert "no pose" in ann.type("+scene/undo 1")
    for typed in ("dex=Bob", "dex at Bob", "dexterty"):
        ann.type(f"+scene/roll 1={typed}")
    assert "no contests" in ann.type("+scene/roll 1=dex against Bob:dex")
    assert letters.lines.count() == 1
    table.st.type(f"+undo {Entry.objects.latest('id').pk}")
    assert "roll #1, now void" in bob.heard()


def test_a_hidden_sniper_posts_and_rolls_under_their_own_name(table, letters):
    ann = table.ann
    ann.type(f"/cnpc Sniper_{ann.sheet.pk}")
    table.bob.heard()
    for line in ("pose 1=:writes.", "roll 1=2", "title 1=Post", "invite 1=Dee"):
        ann.type(f"+scene/{line}")
    shown = table.bob.heard() + "".join(map(table.bob.type, ("+scene/log 1", "+why 1", "+scene 1")))
    assert "Roll #1: Ann" in shown
    assert "Invited  Dee" in shown
    assert "Sniper" not in shown


def test_a_storyteller_posts_and_rolls_as_an_npc(table, letters):
    st = table.st
    st.type("+npc/create Rocco=thug")
    st.type("+as Rocco=+scene/pose 1=:knocks.")
    st.type("+as Rocco=+scene/roll 1=brawl")
    log = flat(table.bob.type("+scene/log 1"))
    assert "Rocco knocks." in log
    assert "Rocco (run by Sam)" in log
    assert letters.cast == ["Ann", "Bob", "Sam"]


def test_someone_who_is_ignored_cannot_tell_and_is_not_heard(table, letters, dee):
    ann, bob = table.ann, table.bob
    for player in (bob, dee):
        player.type("+ignore Ann")
    assert "Ann invites Dee" in ann.type("+scene/invite 1=Dee")
    assert "Invited Dee" in flat(ann.type("+scene 1"))
    bob.heard()
    for line in ("pose 1=Hi.", "edit 1=Hello?", "title 1=Talk to me", "roll 1=3"):
        ann.type(f"+scene/{line}")
    assert not bob.heard()
    ann.type("+scene/remove 1=Dee")
    assert not dee.heard()
    assert "no scene 1" in dee.type("+scene/log 1")
    assert "Hello?" in bob.type("+scene/unread")


def test_an_ignored_invitation_keeps_no_other_out_but_a_removal_does(table, letters, dee):
    dee.type("+ignore Ann")
    for host in (table.ann, table.bob):
        host.type("+scene/invite Dee")
    assert "Bob invites you" in dee.heard()
    table.ann.type("+scene/remove Dee")
    assert "only Ann can ask them back" in table.bob.type("+scene/invite Dee")


def test_it_takes_approval(table, settings):
    settings.MAPLE_REHEARSAL = False
    ann, bob, st = table.ann, table.bob, table.st
    assert "Ann is not approved" in ann.type("+scene/new Letters")
    st.type("+approve Ann")
    assert "Bob is not approved" in ann.type("+scene/new Letters=Bob")
    assert not Scene.objects.exists()
    st.type("+approve Bob")
    st.log_out()
    assert "invites Bob and Sam" in ann.type("+scene/new Letters=Bob, Sam")
    st.log_in()
    st.type("+approve/revoke Bob")
    assert "Bob is not approved" in bob.type(f"+scene/pose {Scene.objects.get().pk}=Hello.")


def test_its_limits_are_stated(table, letters, monkeypatch):
    ann = table.ann
    monkeypatch.setattr(joining, "MOST_SLOW_SCENES", 1)
    monkeypatch.setattr(joining, "MOST_MEMBERS", 2)
    monkeypatch.setattr(slow, "MOST_IN_A_MINUTE", 2)
    assert "at most 1 slow" in ann.type("+scene/new Another")
    assert "at most 2 members" in ann.type("+scene/invite Dee")
    assert "empty" in ann.type("+scene/pose 1=:")
    replies = [ann.type("+scene/pose 1=Again.") for _ in range(3)]
    assert "in a minute" in replies[-1]
    assert SceneLine.objects.count() == 2


def test_it_passes_on_when_its_runner_goes_and_ends_with_its_last_member(table, letters):
    ann, bob = table.ann, table.bob
    ann.type("+scene/pose 1=Goodbye.")
    assert "keep your say" in flat(ann.type("+scene/leave"))
    assert "Bob now runs Letters" in bob.heard()
    bob.log_out()
    bob.body.delete()
    assert not Scene.objects.get().is_running
    ann.type("+scene/share")
    assert Scene.objects.get().shared


def test_no_line_of_a_post_passes_for_a_roll(table, letters):
    table.ann.type("+scene/roll 1=2")
    real = table.bob.type("+scene/log 1").splitlines()[1]
    table.ann.type(f"+scene/pose 1=:tries again.%r{real.removeprefix('[Log] ')}")
    assert table.bob.type("+scene/unread").splitlines().count(real) == 1


def test_a_storyteller_who_follows_it_is_shown_what_a_roll_claims(table, letters):
    ann, st = table.ann, table.st
    st.type("+scene/watch 1")
    table.bob.heard()
    ann.type("+scene/roll/spec 1=3")
    assert f"To overrule it: +undo {Entry.objects.latest('id').pk}" in flat(st.heard())
    assert "[Claim]" not in table.bob.heard()


def test_consent_and_stopping_never_guess_at_a_slow_scene(table, scene, letters):
    ann = table.ann
    ann.type("+scene/stop")
    for verb in ("share", "unshare", "stop"):
        assert f"+scene/{verb} <number>" in flat(ann.type(f"+scene/{verb}"))
    assert not letters.members.exclude(consents=None).exists()
    assert Scene.objects.get(pk=letters.pk).is_running
