"""Gathering for a Tactic, the ways that it breaks up, and undoing it."""

import pytest

from harness.table import flat


def test_the_room_gets_one_account_of_it(vigil):
    ann, bob, cal = vigil.ann, vigil.bob, vigil.table.cal
    ann.type("+tactic exo=sha")
    assert "+tactic/join" in bob.heard()
    bob.type("+tactic/join/wp")
    assert "+tactic/perform" in ann.heard()
    vigil.staff("+tactic/ritual Ann=virtue", "+tactic/ritual Bob=vice")
    assert vigil.willpower("Bob") == 6
    assert "Only Ann, the primary actor" in bob.type("+tactic/perform")
    vigil.load(Bob=(5, 6 + 3 - 2), Ann=(1, 6 + 2 + 5), Shade=(4, 4))
    cal.heard()
    ann.type("+tactic/perform/dramatic")
    vigil.table.thrown("Ann", "Bob", "Shade")
    assert [line.strip() for line in flat(cal.heard()).split("[Exorcism]")[1:]] == [
        "Bob helps: 5 successes (#1, loaded), which lends 5 dice.",
        "Ann leads: 1 success (#2, loaded).",
        "Shade resists: 4 successes (#3, loaded).",
        "Dramatic failure.",
        "Bob: now Steadfast; now Cowed (Shade); 2 bashing damage.",
        "Ann: now Cowed (Shade); 3 bashing damage.",
    ]
    assert (vigil.willpower("Bob"), bob.character.wounds.bashing) == (4, 2)
    assert (vigil.conditions("Ann"), ann.sheet.beats) == (["Cowed"], 1)


def test_the_cell_keeps_what_practice_it_has_had(vigil):
    vigil.table.house("")
    vigil.staff("+cell/remove Ann")
    vigil.ann.type("+cell/create Dawn")
    vigil.staff("+tactic/grant Dawn=warding", "+banes/reveal Dawn=Shade")
    assert "next time it costs 2 dice" in vigil.perform("warding=Shade/small", Ann=(0, 2))
    assert "no longer new" in vigil.perform("warding=ghost rank 2/small", Ann=(1, 1))
    assert "known, no penalty" in vigil.ann.type("+tactic warding")


def test_a_mistake_changes_nothing_and_shows_the_right_form(vigil):
    vigil.staff("+entity/create Wisp=kind spirit, bane ash", "+as Shade=out")
    before = vigil.table.snapshot()
    for line, words in (
        ("+tactic exorsism=Shade", "Did you mean Exorcism?"),
        ("+tactic exorcism Shade", "+tactic exorcism=<entity>"),
        ("+tactic exorcism=Bob", 'No entity "Bob"'),
        ("+tactic exorcism=Wisp", "knows no bane of Wisp"),
        ("+tactic warding=Shade", "small, apartment or building"),
        ("+tactic warding=Shade/castle", 'No area "castle"'),
        ("+tactic warding=ghost/small", "<kind> rank <n>"),
        ("+tactic warding=ghost rank -1/small", "from 0 to 10"),
        ("+tactic warding=spirit rank 1/small", "a kind whose bane Vigil knows"),
        ("+tactic moral support=Bob", "like this: +tactic moral support"),
        ("+tactic/join", "Nobody has opened"),
        ("+tactic/perform", "Nobody has opened"),
    ):
        assert words in flat(vigil.ann.type(line)), line
    assert vigil.table.snapshot() == before


def test_each_joins_for_themselves_and_is_checked(vigil):
    ann, bob, cal = vigil.ann, vigil.bob, vigil.table.cal
    ann.type("+tactic moral support")
    assert "at least 2 actors" in ann.type("+tactic/perform")
    assert "You are the primary" in ann.type("+tactic/join")
    assert "Cal is not in Vigil. Cal needs Resolve 2." in flat(cal.type("+tactic/join"))
    assert "Only Ann" in cal.type("+tactic/cancel")
    assert "If you join" in bob.type("+tactic/odds")
    bob.type("+tactic/join/wp")
    assert "Bob stays in." in bob.type("+tactic/join")
    assert "makes no difference" in vigil.staff("+tactic/ritual Bob=virtue")
    assert "Bob steps back" in bob.type("+tactic/leave")
    assert "not taking part" in bob.type("+tactic/leave")


def test_the_odds_show_what_each_helper_is_worth(vigil):
    vigil.ann.type("+tactic warding=ghost rank 4/apartment")
    # Two dice succeed unless both miss, which is 0.7 squared.
    assert "Any success 51.0%" in flat(vigil.ann.type("+tactic/odds"))
    assert "Any success 83.2%" in flat(vigil.ann.type("+tactic/odds/wp"))
    vigil.bob.type("+tactic/join")
    assert "Without Bob 51.0%" in flat(vigil.ann.type("+tactic/odds"))


def test_perform_checks_again_and_applies_nothing_if_one_is_out_of_willpower(vigil):
    ann, bob, cal = vigil.ann, vigil.bob, vigil.enlist("Cal")
    ann.type("+tactic exorcism=Shade")
    cal.type("+tactic/join")
    bob.type("+tactic/join")
    bob.type("+spend willpower=6")
    vigil.load(Cal=(0, 6), Ann=(1, 6), Shade=(0, 4))
    before = vigil.table.snapshot()
    assert ann.type("+tactic/perform/wp").splitlines() == [
        "Bob needs 1 point of Willpower, and has 0."
    ]
    assert vigil.table.snapshot() == before
    ann.type("+tactic/drop Bob")
    assert "banished" in ann.type("+tactic/perform")
    vigil.table.thrown("Ann", "Cal", "Shade")


@pytest.mark.parametrize(
    ("line", "deed"),
    [("out", "has left the room"), ("+cell/leave", "has left the cell"), ("", "has logged out")],
)
def test_a_secondary_who_goes_drops_out_and_a_primary_ends_it(vigil, line, deed):
    vigil.ann.type("+tactic exorcism=Shade")
    vigil.bob.type("+tactic/join")
    for player, news in (
        (vigil.bob, f"Bob {deed}, and so takes no part."),
        (vigil.ann, f"ends: Ann, the primary actor, {deed}. Nothing was paid or thrown."),
    ):
        player.type(line) if line else player.log_out()
        vigil.table.wait(600)
        assert news in flat(vigil.st.heard())
    assert "Nobody has opened" in vigil.staff("+tactic/perform")
    assert vigil.willpower("Bob") == 6


def test_a_warding_is_paid_for_at_the_start_and_rolled_at_the_end(vigil):
    ann, bob, cal = vigil.ann, vigil.bob, vigil.enlist("Cal")
    ann.type("+tactic warding=Shade/building")
    bob.type("+tactic/join")
    cal.type("+tactic/join")
    assert "thrown in 1 hour" in ann.type("+tactic/perform/wp")
    assert [vigil.willpower(name) for name in ("Ann", "Bob", "Cal")] == [5, 5, 5]
    assert "already begun" in ann.type("+tactic/perform")
    cal.type("out")
    cal.type("in")
    assert "already begun" in cal.type("+tactic/join")
    bob.type("+spend willpower=5")
    vigil.load(Bob=(1, 4), Ann=(3, 4 - 1 + 3 + 1))
    assert "Success" not in vigil.staff("+time/advance 59m")
    assert "warded against Shade and its like for 3 days" in vigil.staff("+time/advance 61m")
    vigil.table.thrown("Ann", "Bob")
    assert [vigil.willpower(name) for name in ("Ann", "Bob", "Cal")] == [5, 0, 5]
    assert "Ends in 2 days 23 hours" in flat(ann.type("+wards"))


def test_a_warding_ends_unrolled_if_the_primary_leaves(vigil):
    vigil.ann.type("+tactic warding=Shade/apartment")
    vigil.bob.type("+tactic/join")
    vigil.ann.type("+tactic/perform")
    assert "Willpower paid stays spent" in flat(vigil.ann.type("out"))
    vigil.staff("+time/advance 10m")
    assert vigil.willpower("Bob") == 5
    assert "no rolls" in vigil.staff("+rolls")


def test_a_warding_that_loses_its_sample_tells_only_the_actors_why(vigil):
    ann, bob, cal = vigil.ann, vigil.bob, vigil.table.cal
    vigil.staff("+banes/reveal Vigil=Shade", "+gear/give Bob=sample of iron")
    ann.type("+tactic warding=Shade with ir/apartment")
    bob.type("+tactic/join")
    ann.type("+tactic/perform")
    vigil.staff("+hurt Bob=7 lethal", "+time/advance 10m")
    assert "needs a sample of iron" in flat(ann.heard())
    overheard = flat(cal.heard())
    assert "Bob could not see it through" in overheard
    assert "it could not be finished" in overheard
    assert "iron" not in overheard


@pytest.mark.parametrize("line", ["+entity/delete Shade", "@destroy/force Shade"])
def test_deleting_the_entity_ends_it(vigil, line):
    vigil.ann.type("+tactic warding=Shade/apartment")
    vigil.ann.type("+tactic/perform")
    vigil.table.admin.type(line)
    assert "The attempt ends: Shade is gone" in vigil.ann.heard()
    assert "[Warding]" not in vigil.staff("+time/advance 1h")


def test_deleting_the_room_ends_the_attempt_and_the_ward(vigil):
    vigil.ann.type("out")
    vigil.ward()
    vigil.ann.type("+tactic warding=Shade/building")
    vigil.ann.type("+tactic/perform")
    vigil.yard.delete()
    told = flat(vigil.ann.heard())
    assert "The attempt ends: the room is gone" in told
    assert "is gone, with the place itself" in told
    assert vigil.table.snapshot()["deadline"] == []


def test_an_entitys_making_cannot_be_undone_from_under_an_attempt(vigil):
    entries = vigil.table.snapshot()["entry"]
    made = next(entry["id"] for entry in entries if "+entity/create" in entry["line"])
    vigil.ann.type("+tactic exorcism=Shade")
    assert "has Exorcism open against Shade" in vigil.staff(f"+undo {made}")
    assert "It is ready" in vigil.ann.type("+tactic")


def test_two_attempts_at_once(vigil):
    ann, bob = vigil.ann, vigil.bob
    ann.type("+tactic moral support")
    assert "Ann has already opened Moral Support here" in bob.type("+tactic exorcism=Shade")
    bob.type("out")
    assert "open in Parlor" in bob.type("+tactic moral support")
    ann.type("+tactic/cancel")
    vigil.staff("+gear/give Bob=sample of salt")
    vigil.load(Ann=(1, 4), Bob=(2, 4))
    for player in (ann, bob):
        player.type("+tactic warding=Shade/apartment")
        player.type("+tactic/perform")
    vigil.staff("+time/advance 10m")
    vigil.table.thrown("Ann", "Bob")
    assert ann.type("+wards").count("Laid by") == 2


def lasting(table):
    """An undo leaves the clock alone, and keeps the record of a move that it reverses."""
    rows = table.snapshot(records=False)
    return {name: rows[name] for name in rows if name not in ("clock", "move")}


@pytest.mark.parametrize(
    ("opening", "switches", "wait", "rolls"),
    [
        ("exorcism=Shade", "/wp", "", {"Bob": (5, 6), "Ann": (5, 14), "Shade": (0, 4)}),
        ("exorcism=Shade", "/dramatic", "", {"Bob": (0, 6), "Ann": (0, 6), "Shade": (4, 4)}),
        ("warding=Shade/apartment", "/wp", "10m", {"Bob": (1, 4), "Ann": (5, 8)}),
        ("warding=Shade/small", "/dramatic", "", {"Bob": (0, 4), "Ann": (0, 5)}),
        ("moral support", "", "", {"Bob": (5, 6), "Ann": (5, 9)}),
    ],
)
def test_one_undo_takes_a_whole_performance_back(vigil, opening, switches, wait, rolls):
    table = vigil.table
    vigil.staff(f"+entity/manifest Shade=possessed/{table.cal.name}")
    vigil.ann.type(f"+tactic {opening}")
    vigil.bob.type("+tactic/join")
    vigil.load(**rolls)
    before = lasting(table)
    vigil.ann.type(f"+tactic/perform{switches}")
    if wait:
        vigil.staff(f"+time/advance {wait}")
        assert vigil.room_of("Cal") is vigil.room_of("Shade") is vigil.yard
    table.thrown(*rolls)
    assert lasting(table) != before
    assert "is undone" in vigil.staff("+undo")
    assert lasting(table) == before
    assert vigil.room_of("Cal") is vigil.room_of("Shade") is vigil.parlor
    assert "void" in vigil.ann.type("+rolls")
    assert "It is ready" in vigil.ann.type("+tactic")
