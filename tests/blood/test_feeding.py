"""+boost and +feed, as they are typed."""

import pytest

from harness.table import flat


def blood(player):
    return player.character.points("Blood")


def test_a_boost_counts_for_the_scene_and_onlookers_learn_nothing(night):
    ann, cal = night.ann, night.cal
    assert "raise Strength to 4 for the scene" in flat(ann.type("+boost strength=2"))
    assert (blood(ann), cal.heard()) == (10, "")
    assert "Ann spends 2 Blood" in night.st.heard()
    assert "Blood boost +2 Strength for the scene" in flat(ann.type("+effect"))
    night.load("Ann", 6, 6, 6, 6)
    ann.type("+roll strength")
    night.thrown("Ann")
    assert "+2 Blood boost (blood)" in flat(ann.type("+why"))
    assert "blood" not in cal.type("+why").lower()
    night.admin.type("+time/advance 1 hour")
    assert "no longer under Blood boost" in ann.heard()
    assert ann.character.value("Strength") == 2


@pytest.mark.parametrize("typed", ["str=2", "STR 2", "str + 2", "strength = 2", "str2"])
def test_ways_to_type_a_boost(night, typed):
    night.ann.type(f"+boost {typed}")
    assert night.ann.character.value("Strength") == 4


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("+boost", "Something is missing"),
        ("+boost 2", "Something is missing"),
        ("+boost wits", "Strength, Dexterity or Stamina, not Wits"),
        ("+boost s", "could be Stamina or Strength."),
        ("+boost strenght", "Did you mean Strength?"),
        ("+boost str=5", "4 points more at most"),
        ("+boost str=0", "The points"),
        ("+boost str=-1", "The points"),
        ("+boost str=lots", "The points"),
        ("+feed 20", "one Attribute + one Ability"),
        ("+feed cha + subterfuge + 5", "one Attribute + one Ability"),
        ("+feed cha + str", "one Attribute + one Ability"),
        ("+feed cha + herd", "one Attribute + one Ability"),
        ("+feed cha - subterfuge", "one Attribute + one Ability"),
        ("+feed cha + subterfuge vs 2", "The room decides"),
        ("+feed herd", "+feed/herd"),
        ("+feed/herd", "can hold no more"),
        ("+feed/lucky", "does not have the Lucky Merit"),
        ("+feed/difficulty 2", "Only a builder"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(night, line, words):
    before = night.snapshot()
    assert words in flat(night.ann.type(line))
    assert night.snapshot() == before


def test_a_ghoul_boosts_but_does_not_hunt_and_a_mortal_does_neither(night):
    cal = night.cal
    assert "no blood to raise" in cal.type("+boost str")
    night.st.type("+stat Cal/creature=ghoul")
    assert "Blood 0/1" in flat(cal.type("+boost sta"))
    assert "needs 1 point of Blood, and has 0" in cal.type("+boost sta")
    assert "does not hunt" in cal.type("+feed")


def test_in_a_fight_the_limit_a_turn_binds_and_nobody_hunts(night):
    ann = night.ann
    night.st.type("+combat/start Ann, Cal")
    assert "1 point of Blood a turn" in flat(ann.type("+boost str=2"))
    ann.type("+boost str")
    assert "has spent 1" in flat(ann.type("+boost dex"))
    assert "is in a fight" in ann.type("+feed")
    assert "is in a fight" in ann.type("+feed/herd")
    assert "Blood" not in night.cal.type("+combat")


def test_a_hunt_gives_two_points_a_success_once_an_hour(night):
    ann = night.ann
    ann.type("+spend blood=9")
    assert "is 8" in night.admin.type("+feed/difficulty 8")
    assert "Any success" in ann.type("+feed/odds cha + subterfuge")
    night.cal.heard()
    night.load("Ann", 8, 9, 7)
    assert "gains 4 points: Blood 7/12" in flat(ann.type("+feed cha + subterfuge"))
    night.thrown("Ann")
    assert night.cal.heard() == ""
    assert "hunting" not in night.cal.type("+rolls Ann")
    assert "8 to hunt here (blood)" in ann.type("+why")
    assert "can again in 1 hour" in flat(ann.type("+feed"))
    assert "You can +feed again" in ann.type("+timers")
    night.admin.type("+time/advance 1 hour")
    assert "the usual 6" in night.admin.type("+feed/difficulty usual")
    night.load("Ann", 6, 6, 6)
    assert "gains 5 points: Blood 12/12" in flat(ann.type("+feed subterfuge + cha"))


def test_a_botch_reaches_a_storyteller_who_is_away_and_lucky_comes_too_late(night):
    ann = night.ann
    night.st.type("+stat Ann/lucky=3")
    night.st.log_out()
    night.load("Ann", 1, 2, 3)
    assert "goes badly" in ann.type("+feed cha + subterfuge")
    assert "add /lucky beforehand" in flat(ann.type("+lucky"))
    assert "Ann botched a hunt in Parlor" in flat(night.st.log_in())


def test_lucky_beforehand_counts_the_reroll(night):
    night.st.type("+stat Ann/lucky=3")
    night.ann.type("+spend blood=5")
    night.load("Ann", 1, 2, 3, 6, 2, 2)
    night.ann.type("+feed/lucky cha + subterfuge")
    assert blood(night.ann) == 9
    assert "botched" not in night.st.heard()


def test_a_herd_gives_its_rating_once_a_day(night):
    ann = night.ann
    ann.type("+spend blood=9")
    assert "gains 3 points: Blood 6/12" in flat(ann.type("+feed/herd"))
    assert "can again in 1 day" in flat(ann.type("+feed/herd"))
    night.st.type("+stat Ann/herd=0")
    assert "no Herd" in ann.type("+feed/herd")


def test_every_obstacle_is_named_at_once(night, settings):
    night.admin.type("+zone ooc")
    night.ann.type("+hurt 7l")
    settings.MAPLE_REHEARSAL = False
    reply = flat(night.ann.type("+feed"))
    assert ("not approved" in reply, "OOC room" in reply, reply.count("cannot act")) == (1, 1, 1)


@pytest.mark.parametrize("line", ["+boost dex=3", "+feed", "+feed/herd", "+frenzy 2", "+frenzy 30"])
def test_each_can_be_undone(night, line):
    night.ann.type("+spend blood=5")
    before = night.snapshot(records=False)
    night.ann.type(line)
    assert night.snapshot(records=False) != before
    night.st.type("+undo")
    assert night.snapshot(records=False) == before
