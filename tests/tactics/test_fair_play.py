"""No order of commands makes a Tactic give more, or tell more, than it should."""

from dataclasses import replace

import pytest
from tactics.cast import hunter

from harness.table import flat
from maple_shade.rules.tactics.prerequisites import lacking


@pytest.mark.parametrize(
    ("specialties", "qualifies"),
    [
        ({"Occult": ("Demonic possession",)}, True),
        ({"Occult": ("Repossession",)}, False),
        ({"Larceny": ("Possession",)}, False),
    ],
)
def test_a_specialty_counts_on_its_own_trait_and_by_whole_word(specialties, qualifies):
    who = replace(hunter(1), specialties=specialties)
    who = replace(who, ratings={**who.ratings, "Occult": 2})
    assert (not lacking(who, who.book.tactics["Exorcism"], primary=True)) == qualifies


def test_frustrated_follows_the_place_and_the_type_and_earns_one_beat_a_day(vigil):
    # A small ward is 7 dice, less the Rank, and less 2 for each Frustrated that counts.
    vigil.perform("warding=Shade/small", Ann=(0, 5))
    vigil.ann.type("out")
    vigil.perform("warding=Shade/small", Ann=(1, 5))
    assert vigil.conditions("Ann") == ["Frustrated"]
    vigil.ann.type("in")
    vigil.perform("warding=ghost rank 0/small", Ann=(1, 5))
    assert (vigil.conditions("Ann"), vigil.ann.sheet.beats) == ([], 1)
    for wait, beats in (("23h", 1), ("1h", 2)):
        vigil.staff(f"+time/advance {wait}")
        vigil.perform("warding=ghost rank 5/small", Ann=(0, 2))
        vigil.perform("warding=Shade/small", Ann=(1, 3))
        assert (vigil.conditions("Ann"), vigil.ann.sheet.beats) == ([], beats)


def test_exorcism_refills_willpower_once_a_day(vigil):
    for left in (6, 3):
        vigil.ann.type("+spend willpower=3")
        vigil.exorcise(5)
        assert vigil.willpower("Ann") == left
        vigil.staff("+entity/release Shade")


def test_an_unheard_of_entity_reads_the_same_here_elsewhere_and_nowhere(vigil):
    lines = ("+tactic exorcism=Lord", "+tactic warding=Lord/small", "+research/steadfast Lord")

    def replies():
        return [vigil.ann.type(line) for line in lines]

    nowhere = replies()
    vigil.staff("+entity/create Lord=kind demon, bane ash", "+entity/manifest Lord=possessed/Bob")
    here = replies()
    vigil.bob.type("out")
    assert nowhere == here == replies()


def test_only_performing_shows_whether_a_known_entitys_host_is_here(vigil):
    ann = vigil.ann

    def replies():
        return [ann.type(f"+tactic{rest}") for rest in (" exorcism=Shade", "", "/odds", "/cancel")]

    vigil.staff("+entity/manifest Shade=possessed/Bob")
    here = replies()
    vigil.bob.type("out")
    assert replies() == here
    assert "Nothing answers" in vigil.perform("exorcism=Shade", "/wp")
    assert (vigil.willpower("Ann"), vigil.conditions("Ann")) == (5, [])


def test_a_loss_falls_on_each_cell_of_the_last_month(vigil):
    for line in ("+cell/leave", "+cell/create Solo"):
        vigil.bob.type(line)
    vigil.staff("+time/advance 30d")
    assert "Bob has betrayed Vigil" in vigil.staff("+cell/loss Bob=betrayed")
    assert "betrayed" in vigil.ann.type("+cell")
    vigil.staff("+time/advance 1m")
    told = vigil.staff("+health/dead Bob")
    assert "lost to Solo" in told
    assert "Vigil" not in told


def test_a_wildcard_names_several_entities(vigil):
    for number in (1, 2):
        vigil.staff(f"+entity/create Wisp {number}=kind spirit, bane ash")
    assert vigil.staff("+entity/delete Wisp*").count("is deleted") == 2
    assert "Wisp" not in flat(vigil.staff("+entity"))
