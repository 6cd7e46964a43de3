"""What a roll earns, and what someone else's roll cannot take away."""

import pytest


@pytest.mark.parametrize("privately", ["+roll/shaken/private 3", "+roll/shaken 3=Sam"])
def test_a_condition_earns_one_beat_a_day_and_none_in_private(table, privately):
    ann = table.ann
    for line, beats in ((privately, 0), ("+roll/shaken 3", 1), ("+roll/shaken 3", 1)):
        table.st.type("+condition/add Ann=Shaken")
        ann.type(line)
        assert (ann.character.conditions, ann.sheet.beats) == ((), beats)
    for name, beats in (("Shaken", 1), ("Steadfast", 2)):
        table.st.type(f"+condition/add Ann={name}")
        told = table.st.type(f"+condition/resolve Ann={name}")
        assert (ann.sheet.beats, "no Beat" in told) == (beats, beats == 1)


def test_a_private_power_earns_no_beat(table):
    table.house('powers.Trick = { roll = "Willpower", on_self = ["+1 die for the scene"] }')
    ann = table.ann
    table.st.type("+condition/add Ann=Shaken")
    ann.type("+use/private/shaken Trick")
    assert (ann.character.conditions, ann.sheet.beats) == ((), 0)


def test_anothers_contest_leaves_the_chance_of_lucky(table):
    ann, bob = table.ann, table.bob
    table.st.type("+stat Ann/lucky=1")
    table.load("Ann", 2, 9, 8)
    ann.type("+roll 1")
    bob.type("+roll 1 against Ann:1")
    assert "rerolling #1" in ann.type("+lucky")
    table.thrown("Ann")
