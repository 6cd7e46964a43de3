"""+frenzy and +degeneration, as they are typed."""

import pytest

from harness.table import flat


def rolls(table, name, line, *faces, by=None):
    table.load(name, *faces)
    reply = flat((by or table.player(name)).type(line))
    table.thrown(name)
    return reply


def test_a_brujah_who_rolls_nothing_frenzies_and_feels_no_wounds(night):
    ann, cal = night.ann, night.cal
    night.st.type("+stat Ann/clan=Brujah")
    reply = rolls(night, "Ann", "+frenzy 6", 2, 7, 3)
    assert "difficulty 8" in reply
    assert cal.heard() == "[Frenzy] Ann flies into a frenzy."
    told = flat(night.st.heard())
    assert "[Claim] Ann: something provokes frenzy, at difficulty 6" in told
    assert "+frenzy/end Ann" in told
    assert "Frenzied" in ann.type("+condition")
    assert "already Frenzied" in ann.type("+frenzy")
    ann.type("+hurt 5l")
    rolls(night, "Ann", "+roll strength", 6, 6)


def test_five_successes_are_gathered_across_a_logout(night):
    ann = night.ann
    assert "2 of 5 successes" in rolls(night, "Ann", "+frenzy/fear 7", 7, 7, 2, 2)
    ann.log_out()
    night.wait(3600)
    night.admin.type("+time/advance 2 hours")
    assert "2 of 5 successes. To roll: +frenzy" in flat(ann.log_in())
    assert "Ann is on the edge of a frenzy of fear" in night.st.type("+frenzy/status")
    assert "Ann" not in night.cal.type("+frenzy/status")
    assert "only a storyteller can change it" in flat(ann.type("+frenzy 2"))
    assert "4 of 5" in rolls(night, "Ann", "+frenzy/wp", 7, 6, 6, 6)
    assert "keeps control" in rolls(night, "Ann", "+frenzy 7", 7, 6, 6, 6)
    assert night.cal.heard() == ""
    assert "not on the edge" in ann.type("+frenzy/status")


def test_each_cap_is_a_term_that_onlookers_cannot_read(night):
    night.st.type("+stat Ann/humanity=2")
    night.ann.type("+spend blood=11")
    rolls(night, "Ann", "+frenzy/open", 6)
    words = "-1 as it stops at Humanity, -1 as it stops at the Blood held (frenzy) = 1"
    assert words in flat(night.ann.type("+why"))
    assert "something unseen = 1" in flat(night.cal.type("+why"))


def test_in_a_fight_it_is_one_roll_a_round(night):
    ann = night.ann
    night.st.type("+combat/start Ann, Cal")
    assert "To roll next round" in rolls(night, "Ann", "+frenzy", 6, 2, 2)
    assert "already rolled for frenzy this round" in ann.type("+frenzy")
    ann.type("+declare pass")
    night.cal.type("+declare pass")
    night.st.type("+combat/resolve")
    assert "1 of 5 successes" in flat(ann.heard())
    assert "frenzy" not in night.cal.heard()
    assert "2 of 5" in rolls(night, "Ann", "+frenzy", 6, 2, 2)


def test_a_shapeshifter_frenzies_on_four(night):
    assert "keeps control" in rolls(night, "Bob", "+frenzy", 6, 6, 6, 6, 1)
    # Five hits, or four and no 1: 0.5^5 + 5 x 0.5^4 x 0.4.
    assert "The chance of a frenzy is 15.6%" in night.bob.type("+frenzy/odds")
    assert "takes no /wp" in flat(night.bob.type("+frenzy/wp"))
    rolls(night, "Bob", "+frenzy", 6, 6, 6, 6, 2)
    assert night.cal.heard() == "[Frenzy] Bob flies into a frenzy."


def test_it_lasts_the_scene_and_earns_no_beat(night):
    ann = night.ann
    ann.type("+scene/start")
    rolls(night, "Ann", "+frenzy", 2, 2, 2)
    night.admin.type("+time/advance 3 hours")
    assert "run out" not in ann.heard()
    assert ann.character.has("Frenzied")
    reply = ann.type("+scene/stop") + ann.type("+condition")
    assert "Frenzied has run out" in reply
    rolls(night, "Ann", "+frenzy", 2, 2, 2)
    assert "Only a storyteller" in ann.type("+condition/resolve Ann=Frenzied")
    assert "Only a storyteller" in ann.type("+frenzy/end Ann")
    assert "Ann's frenzy passes" in night.st.type("+frenzy/end Ann")
    assert (ann.character.conditions, ann.character.beats) == ((), 0)


def test_it_outlasts_its_hour_in_a_fight(night):
    night.st.type("+combat/start Ann, Cal")
    rolls(night, "Ann", "+frenzy", 2, 2, 2)
    night.admin.type("+time/advance 2 hours")
    assert night.ann.character.has("Frenzied")
    night.st.type("+combat/end")
    assert "no Conditions" in night.ann.type("+condition")


def test_a_storyteller_rolls_for_someone_or_asks_them_to(night):
    st = night.st
    assert "+frenzy/ask Ann" in st.type("+frenzy/wp Ann=7")
    assert "(rolled by Sam)" in rolls(night, "Ann", "+frenzy Ann=7", 7, 2, 2, by=st)
    assert "need not roll again" in flat(st.type("+frenzy/end Ann"))
    st.type("+frenzy/ask Bob=4")
    assert "To roll: +frenzy" in flat(night.bob.heard())
    assert "only a storyteller can change it" in flat(night.bob.type("+frenzy 30"))
    assert "flies into a frenzy" in rolls(night, "Bob", "+frenzy", 4, 4, 4, 4, 2)
    assert "Claim" not in st.heard()


def test_an_npc_is_rolled_for_by_name_or_with_as(night):
    st = night.st
    st.type("+npc/create Fang")
    st.type("+stat Fang/creature=vampire, self-control=2, humanity=4")
    assert "+as Fang=+frenzy" in rolls(night, "Fang", "+frenzy Fang", 6, 2, by=st)
    reply = rolls(night, "Fang", "+as Fang=+frenzy", 2, 2, by=st)
    assert "Fang flies into a frenzy" in reply
    assert "no storyteller called" not in reply


@pytest.mark.parametrize(
    ("name", "line", "words"),
    [
        ("Cal", "+frenzy", "does not frenzy"),
        ("Cal", "+frenzy Ann", "Only a storyteller can name someone"),
        ("Cal", "+frenzy/odds Bob=6", "Only a storyteller can name someone"),
        ("Cal", "+degeneration Ann", "Only a storyteller"),
        ("Ann", "+frenzy fire", "+frenzy/fear"),
        ("Ann", "+frenzy 31", "The difficulty"),
        ("Ann", "+frenzy -3", "The difficulty"),
        ("Ann", "+frenzy/ask Ann", "Only a storyteller"),
        ("Sam", "+frenzy Bob 7", "+frenzy Bob=7"),
        ("Sam", "+frenzy/end Ann", "not in a frenzy"),
        ("Sam", "+degeneration Bob", "makes no degeneration roll"),
        ("Sam", "+degeneration/wp Ann", "Willpower cannot be spent"),
        ("Sam", "+degeneration", "Something is missing"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(night, name, line, words):
    before = night.snapshot()
    assert words in flat(night.player(name).type(line))
    assert night.snapshot() == before


def test_an_old_sheet_is_told_what_it_lacks(night):
    night.ann.sheet.change(ratings={})
    assert "no Self-Control or Humanity yet. A storyteller" in flat(night.ann.type("+frenzy"))
    assert "no Conscience or Humanity yet" in night.st.type("+degeneration Ann")


def test_a_botched_degeneration_costs_both_in_private_and_can_be_undone(night):
    reply = rolls(night, "Ann", "+degeneration Ann", 1, 7, 7, by=night.st)
    assert "Humanity falls to 5 and Conscience falls to 2" in reply
    assert "Humanity falls to 5" in flat(night.ann.heard())
    assert night.cal.heard() == ""
    night.st.type("+undo")
    assert [night.ann.character.rating(name) for name in ("Humanity", "Conscience")] == [6, 3]


def test_a_prefix_still_means_frustrated(night):
    assert "Ann is Frustrated" in night.st.type("+condition/add Ann=Fr")
    assert "Ann is Frenzied" in night.st.type("+condition/add Ann=Fre")
