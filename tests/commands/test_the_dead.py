"""The dead do not talk, walk or draw pay, and look dead."""

import pytest
from evennia.utils import create

from harness.table import flat
from maple_shade.world.kernel import clock
from maple_shade.world.models import Deadline, Place, SceneLine

IN_CHARACTER = (
    *("say Boo", '"Boo', "'Boo", "pose Boo", "emote Boo", ":Boo", "semipose Boo", ";Boo"),
    *("@emit Boo", "emit Boo", "\\Boo", "whisper Bob=Boo", "whisper Bob=:Boo"),
)


@pytest.fixture
def ann(table):
    """Dead in the parlor, with Bob beside her."""
    table.bob.type("look")
    table.st.type(f"+health/dead {table.ann.name}")
    table.bob.heard()
    return table.ann


@pytest.fixture
def yard(table, settings):
    made = create.create_object(type(table.room), key="Yard", nohome=True)
    create.create_object(
        settings.BASE_EXIT_TYPECLASS, key="north", location=table.room, destination=made
    )
    return made


def test_the_dead_say_nothing_in_character_and_are_told_what_is_left(table, ann):
    assert "You can still use ooc, page, channels, mail and +request." in flat(ann.heard())
    for line in IN_CHARACTER:
        assert flat(ann.type(line)) == (
            "Ann is dead, and cannot speak or pose. "
            "You can still use ooc, page, channels, mail and +request."
        ), line
    assert table.bob.heard() == ""


def test_their_player_still_talks_out_of_character(table, ann):
    channel = create.create_channel("Public", locks="listen:all();send:all()")
    for player in (ann, table.bob):
        channel.connect(player.account)
    for line in (
        "ooc Boo",
        "ooc :says Boo",
        "page Bob=Boo",
        "channel Public=Boo",
        "mail Bob=Boo/x",
    ):
        ann.type(line)
        assert "Boo" in table.bob.heard(), line
    table.st.heard()
    ann.type("+request Burial=A quiet one, please.")
    assert "Burial" in table.st.heard()


@pytest.mark.parametrize("way", ["pose", "emit"])
def test_held_prose_is_refused_and_stays_kept(table, ann, way):
    ann.type("Quit stalling, she thinks.")
    assert "is dead" in ann.type(f"+unsent/{way}")
    assert table.bob.heard() == ""
    assert "Quit stalling" in ann.type("+unsent")


def test_a_slow_scene_takes_no_post_or_edit_but_a_pose_can_be_withdrawn(table):
    ann = table.ann
    ann.type(f"+scene/new Letters={table.bob.name}")
    ann.type("+scene/pose 1=Dear Bob.")
    table.st.type("+health/dead Ann")
    for line in ("+scene/pose 1=Boo", "+scene/edit 1=Boo", "+scene/typo 1=Bob=Boo"):
        assert "is dead" in ann.type(line), line
    assert not SceneLine.objects.filter(text__contains="Boo").exists()
    assert "gone from the log" in ann.type("+scene/undo 1")


def test_a_dead_npc_neither_talks_nor_walks_for_a_storyteller(table, yard):
    bob, st = table.bob, table.st
    st.type("+npc/create Rocco")
    st.type("+health/dead Rocco")
    bob.heard()
    for line in (*IN_CHARACTER, "north"):
        assert "use your own @emit" in flat(st.type(f"+as Rocco={line}")), line
    assert (bob.heard(), table.sheet("Rocco").room) == ("", table.room)


def test_a_dead_runner_still_runs_the_living(table):
    ann = table.ann
    for line in ("+scene/start Wake", "+npc/create Rocco"):
        ann.type(line)
    table.st.type("+health/dead Ann")
    assert 'Rocco says, "Sad."' in ann.type("+as Rocco=say Sad.")


def test_a_dead_storyteller_narrates_and_gets_about_but_does_not_speak(table, yard):
    st = table.st
    st.type("+health/dead me")
    assert "is dead" in st.type("say Boo")
    assert st.type("@emit Rain falls.") == "Rain falls."
    st.type("north")
    assert st.body.location is yard


def test_the_dead_go_nowhere(table, ann, yard):
    bob = table.bob
    Place(room_id=yard.id, ooc=True).save()
    yard.tags.add("ooc_lounge", "maple_shade")
    bob.type("north")
    bob.type("+summon Ann")
    for line in ("north", "+join Bob", "+ooc"):
        assert flat(ann.type(line)).startswith("Ann is dead, and cannot go anywhere. You"), line
        assert ann.body.location is table.room, line
    ann.type("+meet Bob")
    assert bob.body.location is yard
    assert "+summon Ann" not in flat(bob.heard())


def test_an_offer_made_in_life_moves_no_body(table, yard):
    ann, bob = table.ann, table.bob
    bob.type("north")
    ann.type("+join Bob")
    table.st.type("+health/dead Ann")
    assert "Ann cannot come" in bob.type("+summon Ann")
    assert ann.body.location is table.room


def test_a_dead_builder_does_not_teleport(table, yard):
    bea = table.player("Bea", "Builder")
    bea.body.home = yard
    table.st.type("+health/dead Bea")
    for line in ("home", f"@tel {yard.dbref}", "@dig/tel Crypt"):
        assert "is dead" in bea.type(line), line
        assert bea.body.location is table.room


def test_staff_move_the_body(table, ann, yard):
    table.st.type("north")
    assert "[Move] Ann is carried in." in table.st.type("+summon Ann")
    assert "[Move] Ann is carried away." in table.bob.heard()
    assert ann.body.location is yard
    table.admin.type(f"@tel Ann={table.room.dbref}")
    assert ann.body.location is table.room


@pytest.mark.parametrize("remedy", ["+undo", "+health/revive Ann"])
def test_pay_stops_and_starts_again_with_nothing_owed(table, yard, remedy):
    ann, st = table.ann, table.st
    for line in ("+stat Ann/resources=3", "+approve Ann", "+health/dead Ann"):
        st.type(line)
    death = st.type("+journal Ann").rpartition("Entry ")[2].partition(",")[0]
    assert "Next payday none for the dead" in flat(ann.type("+money"))
    assert "Payday" not in ann.type("+timers")
    st.type("+time/advance 22 days")
    assert (ann.sheet.balance, ann.heard().count("Payday")) == (4000_00, 0)
    assert not Deadline.objects.filter(due__lte=clock.read()).exists()

    st.type(f"+undo {death}" if remedy == "+undo" else remedy)
    assert "Ann has $4,000 Next payday $600 in" in flat(ann.type("+money"))
    st.type("+time/advance 7 days")
    assert ann.sheet.balance == 4600_00
    assert ann.type("say Back.") == 'Ann says, "Back."'
    ann.type("north")
    assert ann.body.location is yard


def test_the_fallen_look_it_and_torpor_looks_like_dying(table, ann):
    st, bob = table.st, table.bob
    for line in (
        *("+npc/create Vlad", "+stat Vlad/creature=vampire", "+hurt Vlad=8l"),
        *("+npc/create Otto", "+hurt Otto=8l", "+npc/create Kay", "+hurt Kay=7b", "+hurt Sam=6b"),
    ):
        st.type(line)
    assert [table.sheet(name).fate for name in ("Vlad", "Otto")] == ["in torpor", "dying"]
    assert "\nDead: Ann\nDown: Kay, Otto and Vlad" in bob.type("look")
    assert bob.type("look Ann").endswith("\nAnn is dead.")
    assert bob.type("look Otto").endswith("\nOtto is down.")
    assert bob.type("look Vlad").replace("Vlad", "Otto") == bob.type("look Otto")
    assert "Sam is" not in bob.type("look Sam")
    st.type("+health/revive Ann")
    assert "dead" not in (bob.type("look") + bob.type("look Ann")).lower()


def test_a_hidden_sniper_is_not_listed_among_the_fallen(table):
    ann, bob = table.ann, table.bob
    ann.type(f"/cnpc 0 Sniper_{ann.sheet.pk}")
    table.st.type("+hurt Ann=8l")
    assert "Ann" not in bob.type("look")
    assert "Down: Ann" in table.st.type("look")
