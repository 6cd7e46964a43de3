"""Membership, pledges, hunts, and the record that Moral Support reads."""

from harness.table import flat


def test_founding_inviting_joining_and_leaving(table):
    ann, bob = table.ann, table.bob
    assert "Ann founds Vigil, and leads it" in ann.type("+cell/create Vigil")
    assert "+cell/invite Bob" in flat(bob.type("+cell/join Vigil"))
    assert "Bob is in no cell" in bob.type("+cell/invite Bob")
    ann.type("+cell/invite Bob")
    assert "+cell/join Vigil" in flat(bob.heard())
    assert "Bob joins Vigil" in bob.type("+cell/join")
    assert "already in Vigil" in bob.type("+cell/create Dawn")
    assert "12:00 leader Bob" in flat(bob.type("+cell"))
    assert "Bob leaves Vigil" in bob.type("+cell/leave")
    assert "+cell/invite Bob" in flat(bob.type("+cell/join Vigil"))


def test_only_the_approved_can_be_in_a_cell(table, settings):
    settings.MAPLE_REHEARSAL = False
    assert "not approved" in table.ann.type("+cell/create Vigil")


def test_who_names_the_leader(vigil):
    ann, bob, cal = vigil.ann, vigil.bob, vigil.table.cal
    assert "Only Vigil's leader" in bob.type("+cell/leader Bob")
    assert "Cal is not in Vigil" in ann.type("+cell/leader Cal")
    assert "Bob now leads" in ann.type("+cell/leader Bob")
    assert "Ann now leads" in vigil.staff("+cell/leader Ann")
    assert "has no leader" in ann.type("+cell/leave")
    assert "Cal is in no cell" in cal.type("+cell/leader Bob")
    assert "Bob now leads" in bob.type("+cell/leader me")


def test_players_are_refused_what_is_for_staff(vigil):
    before = vigil.table.snapshot()
    for line in (
        "+cell/add Vigil=Sam",
        "+cell/remove Bob",
        "+cell/loss Bob=died",
        "+hunt/end Vigil=victory",
        "+tactic/grant Vigil=warding",
        "+tactic/ritual Ann=virtue",
        "+banes/reveal Vigil=Shade",
        "+entity Shade",
        "+entity/release Shade",
        "+wards/lift 1",
        "+area House=here",
    ):
        assert vigil.ann.type(line).startswith("Only a"), line
    assert vigil.table.snapshot() == before


def test_members_pledge_toward_a_tactic_that_is_then_new(table):
    ann, bob, st = table.ann, table.bob, table.st
    ann.type("+cell/create Vigil")
    st.type("+cell/add Vigil=Bob")
    assert "has 0 experience" in ann.type("+tactic/buy exorcism")
    st.type("+stat Ann/experience=2")
    st.type("+stat Bob/experience=5")
    assert "whole number" in ann.type("+tactic/buy exorcism=-1")
    assert "cannot pledge 3" in ann.type("+tactic/buy exorcism=3")
    assert "needs 1 more" in flat(ann.type("+tactic/buy exo"))
    assert "2 of 3 experience pledged" in bob.type("+tactic exorcism")
    assert "Vigil learns Exorcism" in bob.type("+tactic/buy exorcism=4")
    assert "known, and new: -3 dice" in bob.type("+tactic exorcism")
    assert "already knows" in bob.type("+tactic/buy exorcism")
    assert "pledged nothing" in ann.type("+tactic/unpledge exorcism")
    ann.type("+cell/leave")
    assert (ann.sheet.experience, bob.sheet.experience) == (0, 4)


def test_a_pledge_comes_back_to_whoever_made_it(table):
    table.house("tactic_cost = 5")
    ann, st = table.ann, table.st
    ann.type("+cell/create Vigil")
    st.type("+stat Ann/experience=4")
    for player, line in (
        (ann, "+tactic/unpledge warding"),
        (st, "+tactic/grant Vigil=warding"),
        (ann, "+cell/leave"),
    ):
        ann.type("+tactic/buy exorcism" if "leave" in line else "+tactic/buy warding")
        assert ann.sheet.experience == 0
        player.type(line)
        assert ann.sheet.experience == 4


def test_moral_support_reads_its_modifiers_from_the_record(vigil):
    for name in ("Cal", "Dee", "Eve"):
        vigil.enlist(name)
    vigil.staff("+time/advance 170 days", "+cell/loss Eve=died", "+time/advance 31 days")
    vigil.staff("+cell/loss Cal=died", "+cell/loss Dee=betrayed", "+cell/loss Dee=died")
    assert "already on Vigil's record" in vigil.staff("+cell/loss Cal=died")
    for result in ("defeat", "victory"):
        vigil.ann.type("+hunt/start")
        vigil.staff(f"+hunt/end Vigil={result}")
    shared = 3 + 1 - 3 - 5
    vigil.perform("moral support", Bob=(0, 6 + shared), Ann=(0, 7 + shared))
    why = flat(vigil.ann.type("+why"))
    assert "+3 for over 180 days together, +1 for the last hunt's victory" in why
    assert "-3 for Cal's death, -5 for Dee's betrayal, +1 as the leader" in why


def test_a_death_that_a_storyteller_rules_goes_on_the_record(vigil):
    vigil.staff("+health/dead Bob")
    assert "died" in vigil.ann.type("+cell")


def test_a_hunt_runs_until_a_storyteller_ends_it(vigil):
    assert "not on a hunt" in vigil.staff("+hunt/end Vigil=victory")
    assert "begins a hunt: Elm Street" in vigil.bob.type("+hunt/start Elm Street")
    assert "still on a hunt" in vigil.ann.type("+hunt/start")
    assert "victory or defeat" in vigil.staff("+hunt/end Vigil=draw")
    vigil.staff("+hunt/end vig=def")
    assert "Elm Street: defeat" in vigil.ann.type("+hunt")


def test_points_are_spent_alone_and_lapse_with_the_hunt(vigil):
    ann, bob, cal, table = vigil.ann, vigil.bob, vigil.enlist("Cal"), vigil.table
    cal.log_out()
    vigil.perform("moral support", Bob=(1, 6), Ann=(4, 8))
    assert "4 points for the hunt" in flat(cal.log_in())
    vigil.load(Bob=(1, 6 + 2 * 2))
    assert "2 points of Moral Support left" in bob.type("+resist resolve + composure with 2")
    table.thrown("Bob")
    vigil.load(Bob=(1, 6 + 1))
    assert "difficulty 7" in bob.type("+resist willpower vs 7 with 1 point")
    table.thrown("Bob")
    before = table.snapshot()
    assert "has 1 point of Moral Support, not 2" in bob.type("+resist resolve with 2")
    assert "not Steadfast" in bob.type("+resist/steadfast resolve with 1")
    assert "exceptional" in bob.type("+hunt/defend 1")
    assert table.snapshot() == before
    ann.type("+hunt/start")
    vigil.staff("+time/advance 20 days")
    assert "4 points" in ann.type("+hunt")
    assert "Ann 4, Bob 1, Cal 4" in vigil.staff("+hunt Vigil")
    assert "already tried" in ann.type("+tactic moral support")
    vigil.staff("+hunt/end Vigil=victory")
    assert "lapsed" in bob.heard()
    assert [one.sheet.support for one in (ann, bob, cal)] == [0, 0, 0]
    assert "opens" in ann.type("+tactic moral support")


def test_exceptional_points_defend_and_lapse_after_a_week_with_no_hunt(vigil):
    ann, bob = vigil.ann, vigil.bob
    vigil.perform("moral support", "/wp", Bob=(1, 6), Ann=(5, 11))
    assert vigil.willpower("Ann") == 6
    assert "loses 2 dice. You have 3 points left" in flat(ann.type("+hunt/defend 2"))
    bob.type("+cell/leave")
    assert bob.sheet.support == 0
    vigil.staff("+time/advance 6d23h59m")
    assert (ann.sheet.support, ann.sheet.guard) == (3, 2)
    vigil.staff("+time/advance 1m")
    assert (ann.sheet.support, ann.sheet.guard) == (0, 0)


def test_a_failure_counts_as_the_try_and_a_new_hunt_waits_for_a_new_day(vigil):
    ann = vigil.ann
    ann.type("+hunt/start")
    vigil.perform("moral support", Bob=(0, 6), Ann=(0, 7))
    assert "already tried" in ann.type("+tactic moral support")
    vigil.staff("+hunt/end Vigil=defeat")
    assert "once in an IC day" in ann.type("+tactic moral support")
    vigil.staff("+time/advance 1 day")
    assert "opens" in ann.type("+tactic moral support")
