"""A storyteller's rolls for other people."""

import re

import pytest
from evennia.utils import create

from harness.table import flat


@pytest.fixture
def st(table):
    table.ann.type("+stat stamina=3, resolve=3")
    table.bob.type("+stat stamina=2")
    table.st.type("look")
    table.ann.heard()
    return table.st


def rollers(text):
    return re.findall(r"\[Roll #S?\d+\] ([\w ]+?)(?: \(|,)", text)


def test_each_rolls_with_their_own_traits_wounds_and_effects(table, st):
    st.type("+hurt Ann=2b")
    table.bob.type("+power Vigor=3 turns, stamina +2")
    table.load("Ann", 7, 6)
    table.load("Bob", 7, 8, 9, 2)
    table.ann.heard()
    seen = st.type("+rollfor Ann, Bob=stamina vs 7")
    assert seen.splitlines() == [
        "[Roll #1] Ann (rolled by Sam), Stamina, difficulty 7 (loaded): 7 6 -> 1 success",
        "[Roll #2] Bob (rolled by Sam), Stamina, difficulty 7 (loaded): 7 8 9 2 -> 3 successes",
    ]
    table.thrown("Ann", "Bob")
    assert table.ann.heard() == seen
    assert "3 Stamina (traits), -1 Hurt" in flat(table.ann.type("+why 1"))


@pytest.mark.parametrize(
    ("names", "meant"),
    [
        ("here", ["Ann", "Bob", "Thug 1", "Thug 2"]),
        ("ALL", ["Ann", "Bob", "Thug 1", "Thug 2"]),
        ("npcs", ["Thug 1", "Thug 2"]),
        ("thug*, Ann, Thug 1, me", ["Thug 1", "Thug 2", "Ann", "Sam"]),
        ("Bob Ann", ["Bob", "Ann"]),
    ],
)
def test_lists_of_names(st, names, meant):
    st.type("+npc/create 2 Thug=thug")
    assert rollers(st.type(f"+rollfor {names}=3")) == meant


def test_a_group_gives_away_nobody_who_is_hidden(table, st):
    mask = f"Sniper_{table.ann.sheet.pk}"
    table.ann.type(f"/cnpc 0 {mask}")
    st.type("+entity/create Shade=kind ghost, rank 2, power 4, resistance 3, bane salt")
    st.type("+entity/manifest Shade=possessed/Bob")
    table.bob.heard()
    st.type("+rollfor here=3")
    assert rollers(table.bob.heard()) == [mask, "Bob"]


def test_someone_elsewhere_is_seen_there_and_someone_away_is_told_later(table, st):
    table.bob.body.location = create.create_object(type(table.room), key="Roof", nohome=True)
    table.cal.log_out()
    table.ann.heard()
    assert rollers(st.type("+rollfor Bob, Cal=3")) == ["Bob", "Cal"]
    assert (rollers(table.bob.heard()), table.ann.heard()) == (["Bob"], "")
    assert "Sam rolled for you. To see it: +why 2" in table.cal.log_in()
    assert "Roll #2: Cal" in table.cal.type("+why 2")


def test_one_who_cannot_act_is_reported_to_the_storyteller_alone(table, st):
    st.type("+stat Ann/creature=vampire")
    st.type("+hurt Ann=8l")
    table.bob.heard()
    reply = st.type("+rollfor Ann, Bob=stamina")
    assert rollers(reply) == ["Bob"]
    assert "No roll for Ann: Ann is in torpor" in reply
    assert "Ann" not in table.bob.heard()
    before = table.snapshot()
    assert "cannot act" in st.type("+rollfor Ann=stamina")
    assert table.snapshot() == before
    assert rollers(st.type("+rollfor/nowound Ann=stamina")) == ["Ann"]


def test_switches_that_cost_nothing(table, st):
    table.load("Ann", 10, 6, 2)
    assert "3 successes" in st.type("+rollfor/spec Ann=stamina")
    table.load("Bob", 9, 2, 8)
    assert "9 2, again 8 -> 2 successes" in st.type("+rollfor/9 Bob=stamina")
    table.thrown("Ann", "Bob")


def test_a_reason_goes_on_each_roll(st):
    seen = st.type("+rollfor here=perception for the creak vs 7")
    assert seen.count("the creak, difficulty 7") == 2


def test_mistakes_roll_nothing(table, st):
    before = table.snapshot()
    for line, cause in {
        **{
            f"+rollfor/{switch} Ann=3": f"Only the roller can choose /{switch}"
            for switch in ("wp", "lucky", "steadfast", "shaken", "dramatic")
        },
        "+rollfor Ann": "Something is missing",
        "+rollfor Ann, Zed=3": 'No character "Zed"',
        "+rollfor Thug*=3": "Nobody's name fits",
        "+rollfor npcs=3": "Nobody here fits",
        "+rollfor Ann=stamna": "Did you mean Stamina?",
        "+rollfor here=3 using luck": "Only the roller can claim an effect",
        "+rollfor Ann=3 vs 99": "The difficulty",
        "+rollfor Ann=3 against Bob:3": "Only a plain +roll",
        "+rollfor/spec/cofd here=3": "/spec is for classic rolls",
    }.items():
        assert cause in flat(st.type(line)), line
    assert "Only a storyteller" in table.ann.type("+rollfor Bob=3")
    assert table.snapshot() == before


def test_a_runners_npc_cannot_use_it(table, st):
    for line in ("+scene/start Raid", "+npc/create Rocco"):
        table.ann.type(line)
    assert "and nothing more" in table.ann.type("+as Rocco=+rollfor Bob=3")


def test_an_open_roll_ends_a_condition_and_one_undo_takes_all_back(table, st):
    st.type("+condition/add Ann=Disquieted")
    before = table.snapshot(records=False)
    st.type("+rollfor here=resolve + 2")
    assert (table.ann.character.conditions, table.ann.character.beats) == ((), 1)
    table.bob.heard()
    st.type("+undo")
    assert "rolls #1 and #2, now void" in table.bob.heard()
    assert table.snapshot(records=False) == before


def test_of_a_secret_roll_they_learn_nothing(table, st, client):
    ann, bob = table.ann, table.bob
    ann.type("+scene/start Vigil")
    st.type("+condition/add Ann=Disquieted")
    ann.type("+roll 3")
    client.force_login(ann.account)
    asked = ("+rolls", "+rolls Ann", "+rolls Sam", "+why", "+why S1", "+journal", "+condition")
    asked += ("+xp", "+scene/log", "+scene")

    def known():
        pages = [client.get(address).text for address in ("/rolls/", "/scenes/1.txt")]
        typed = [player.type(line) for player in (ann, bob) for line in asked]
        return [re.findall(r"#S?\d+", page) for page in pages], typed, ann.character

    before = known()
    table.load("Ann", 8)
    seen = st.type("+rollfor/secret/spec here=resolve")
    assert "[Roll #S1] Ann (rolled by Sam), Resolve" in seen
    assert "[Roll #S2] Bob" in seen
    table.thrown("Ann")
    assert (ann.heard(), bob.heard()) == ("", "")
    assert known() == before
    assert "-2 Disquieted" in flat(why := st.type("+why S1"))
    assert "resolved" not in why

    st.type("+undo")
    assert "(specialty, loaded, void)" in st.type("+rolls Ann")
    assert (ann.heard(), bob.heard()) == ("", "")
    assert "Resolve" not in ann.type("+missed")
    assert ann.type("+roll 3").startswith("[Roll #2]")


def test_no_secret_roll_waits_for_a_login(table, st):
    table.ann.drop()
    table.bob.log_out()
    st.type("+rollfor/secret Ann, Bob=stamina")
    assert "roll" not in (table.ann.log_in() + table.bob.log_in()).lower().replace("+roll", "")


@pytest.mark.parametrize("form", ["+rollfor", "+rollfor/secret"])
def test_lucky_still_rerolls_ones_own_last_roll(table, st, form):
    ann = table.ann
    ann.type("+stat lucky=1")
    table.load("Ann", 2, 2, 3, 3, 3, 8, 8)
    ann.type("+roll 2")
    st.type(f"{form} Ann=3")
    assert re.search(r"rerolling #1.*8 8 -> 2 successes", ann.type("+lucky"))
    table.thrown("Ann")
