"""Entities: their secrets, Research, possession and banishment."""

import re

from harness.table import flat


def test_a_bad_description_makes_nothing(table):
    st = table.st
    before = table.snapshot()
    for described, words in (
        ("rank 2", "needs a kind, as in: kind ghost An entity needs a bane"),
        ("ghost, bane salt", '"ghost" is not like'),
        ("kind ghost, bane salt, powr 3", "Did you mean Power?"),
        ("kind ghost, bane salt, rank 99", "Rank must be a whole number"),
    ):
        assert words in flat(st.type(f"+entity/create Wisp={described}"))
    assert table.snapshot() == before


def test_a_storyteller_sees_and_changes_all_of_it(vigil):
    shown = vigil.staff("+entity/manifest Shade=anchor", "+entity/set Shade=power 9")
    assert "Rank 2, Power 9, Finesse 7, Resistance 1 Banes salt, iron" in shown
    assert "Known to Vigil (salt) Where Parlor Manifested Anchor" in shown
    assert 'No present Condition "open"' in vigil.staff("+entity/withdraw Shade=open")
    assert "withdraws: Anchor" in vigil.staff("+entity/withdraw Shade")
    assert "no Manifestation Condition" in vigil.staff("+entity/withdraw Shade")


def test_the_cells_research_adds_up_at_one_roll_an_hour_each(vigil):
    ann, bob, cal = vigil.ann, vigil.bob, vigil.table.cal
    assert "in no cell" in cal.type("+research Shade")
    vigil.load(Ann=(3, 4), Bob=(2, 4))
    assert "3 successes toward a bane" in ann.type("+research sha")
    assert "5 successes toward a bane" in bob.type("+research Shade")
    vigil.table.thrown("Ann", "Bob")
    vigil.staff("+time/advance 59m")
    assert "Your next comes in 1 minute" in flat(ann.type("+research Shade"))
    assert "iron" not in ann.type("+banes")
    vigil.staff("+time/advance 1m")
    vigil.load(Ann=(1, 4))
    assert "a bane of the ghost Shade: iron" in ann.type("+research Shade")
    assert "salt, iron" in bob.type("+banes")
    assert "no more banes of Shade to find" in flat(bob.type("+research Shade"))
    assert not re.search("salt|iron", cal.heard())


VIEWS = (
    *(f"{command} Shade" for command in ("look", "+sheet", "+health", "+gear", "+timers")),
    *(f"{command} Shade" for command in ("+entity", "+condition", "+rolls", "+journal")),
    *(f"{command} Vigil" for command in ("+cell", "+banes", "+hunt")),
    *("look", "+entity", "+npc", "+banes", "+wards", "+timers", "+rolls", "+why 1", "+why 2"),
    *("+why 3", "+tactic", "+tactic/odds", "+tactic/join", "+tactic/perform", "+tactic/leave"),
)


def test_no_view_gives_away_a_bane_or_a_trait(vigil):
    bob, cal = vigil.bob, vigil.table.cal
    vigil.perform("exorcism=Shade", Ann=(0, 6), Shade=(3, 4))
    vigil.perform("warding=Shade/small", Ann=(1, 5))
    vigil.ann.type("+tactic warding=Shade/building")
    secrets = r"iron|(Rank|Power|Finesse|Resistance) \d|\d (Rank|Power|Finesse|Resist)|: 8 8 8 2 -"
    for player, hidden in ((cal, f"salt|{secrets}"), (bob, secrets)):
        seen = flat(" ".join([player.heard(), *map(player.type, VIEWS)]))
        assert "dice hidden -> 3 successes" in seen
        assert "-2 for what you cannot see" in seen
        assert not re.search(hidden, seen.replace("Rank of 2, a guess", ""))
    assert "3 Power, +1 Resistance" in vigil.staff("+why 2")
    assert "-2 for Rank 2" in vigil.staff("+why 3")


def test_a_players_odds_do_not_depend_on_the_secret(vigil):
    ann = vigil.ann
    for opening, truth in (("exorcism=Shade", "pool 18"), ("warding=Shade/small", "rank 4")):
        vigil.staff("+entity/set Shade=rank 1, power 1, resistance 1")
        ann.type(f"+tactic {opening}")
        guessed = ann.type("+tactic/odds")
        vigil.staff("+entity/set Shade=rank 4, power 9, resistance 9")
        assert ann.type("+tactic/odds") == guessed
        stated, true = flat(ann.type(f"+tactic/odds {truth}")), vigil.staff("+tactic/odds")
        assert stated.partition("Any")[2] == true.partition("Any")[2]
        assert stated.partition("Any")[2] != flat(guessed).partition("Any")[2]
        ann.type("+tactic/cancel")


def test_a_refusal_does_not_confirm_a_guessed_bane(vigil):
    right, wrong = (
        vigil.ann.type(f"+tactic warding=Shade with {bane}/small") for bane in ("iron", "gold")
    )
    assert "No known bane" in right
    assert right.replace("iron", "gold") == wrong


def test_one_in_a_host_is_unseen_and_goes_where_the_host_goes(vigil):
    ann, bob = vigil.ann, vigil.bob
    assert "needs a host" in vigil.staff("+entity/manifest Shade=possessed")
    vigil.staff("+entity/create Wisp=kind spirit, bane ash", "+entity/manifest Wisp=possessed/Bob")
    assert "cannot be a host" in vigil.staff("+entity/manifest Shade=possessed/Wisp")
    assert "First: +entity/withdraw" in vigil.staff("+entity/manifest Wisp=claimed/Ann")
    assert "goes only where they go" in vigil.staff("+as Wisp=out")
    assert "Wisp" not in ann.heard() + ann.type("look") + ann.type("+research Wis")
    bob.type("out")
    assert vigil.room_of("Wisp") is vigil.yard
    vigil.staff("+entity/withdraw Wisp")
    assert "Wisp" in bob.type("look")


def test_exorcism_frees_the_host_and_banishes_until_its_time_is_up(vigil):
    ann = vigil.ann
    vigil.staff("+entity/manifest Shade=anchor", "+entity/manifest Shade=possessed/Bob")
    assert "Success. Shade is driven out, and banished for 2 days." in vigil.exorcise(2)
    assert "Where Yard Manifested not at all" in vigil.staff("+entity Shade")
    assert "The banishment of Shade ends 2 days" in flat(ann.type("+timers"))
    assert "Shade" not in vigil.bob.type("out")
    vigil.staff("+time/advance 1d23h59m")
    for condition in ("anchor", "possessed/Bob"):
        assert "is banished" in vigil.staff(f"+entity/manifest Shade={condition}")
    vigil.staff("+time/advance 1m")
    assert "The banishment of Shade is over" in ann.heard()
    assert "Shade" in vigil.bob.type("look")
    assert "manifests" in vigil.staff("+entity/manifest Shade=possessed/Bob")
    assert "Shade is not in sight" in ann.type("+tactic exorcism=Shade")


def test_a_living_bane_needs_no_sample_for_a_day_per_success(vigil):
    ann = vigil.ann
    ann.type("+spend willpower=3")
    told = vigil.exorcise(5)
    assert "banished for 5 weeks (35 days). Ann is its bane for 5 days." in told
    assert vigil.willpower("Ann") == 6
    vigil.staff("+entity/set Shade=bane silver", "+time/advance 4 days")
    assert "banished already" in ann.type("+tactic exorcism=Shade")
    vigil.staff("+entity/release Shade")
    assert "for 1 day." in vigil.exorcise(1)
    vigil.perform("warding=Shade/small", Ann=(2, 5))
    assert "Bars Shade and its like" in flat(ann.type("+wards"))
    vigil.staff("+time/advance 1 day")
    assert "no longer a bane" in ann.heard()
    assert "knows no bane" in ann.type("+tactic exorcism=Shade")


def test_a_storyteller_overrules_a_banishment_on_the_record(vigil):
    vigil.exorcise()
    vigil.staff("+entity/summon Shade")
    assert "Shade" not in vigil.ann.type("look")
    assert "manifests" in vigil.staff("+entity/manifest/force Shade=materialized")
    assert "Shade" in vigil.ann.type("look")
    assert "Claimed overrules: Shade is banished" in vigil.staff("+journal")
    assert "is over" in vigil.staff("+entity/release Shade")
    assert "manifests" in vigil.staff("+entity/manifest Shade=anchor")
    assert "free already" in vigil.staff("+entity/release Shade")
