"""An ambush from +ambush to the fight that it opens."""

from ambush.stakeout import hits


def test_the_worked_example_in_one_room(street):
    street.hide("scope")
    assert "2 extra turns" in street.stalk(4, 2, "150 yards, prone")
    assert "5 dice at difficulty 6" in street.does("Ann", "+ambush/aim")
    assert "6 dice at difficulty 4" in street.does("Ann", "+ambush/aim")
    assert "no extra turn left" in street.refuses("Ann", "+ambush/aim")
    # The margin gives no dice: 6 to hit, 8 + 1 for damage, then initiative.
    street.table.load("Ann", 4, *[2] * 5, 6, *[2] * 8, 9)
    street.table.load("Bob", 2, 2, 2, 2)
    told = street.does("Ann", "+ambush/fire")
    street.table.thrown("Ann", "Bob")
    assert f"Bob takes 1 lethal and is Bruised. [Combat] Round 1. Initiative: {street.mask}" in told
    assert "not lying in wait" in street.refuses("Ann", "+ambush/aim")


def test_the_second_roll_must_beat_the_stealth_roll_once_for_each_shot(street):
    street.perch()
    street.stalk(3, 0)
    assert "no hidden shooter" in street.refuses("Bob", "+spot")
    street.fire()
    assert "has not located" in street.refuses("Bob", f"+attack {street.mask}")
    street.load(Bob=hits(3, 5))
    assert "cannot make out" in street.does("Bob", "+spot")
    assert "-4 for a loud shot (sniper) = 5" in street.staff("+why")
    assert "one roll for each shot" in street.refuses("Bob", "+spot")
    street.declare(Bob="dodge")
    street.does("Ann", "+shoot Bob")
    assert "Bob dodges" in street.resolve(Ann="9", Bob="9")
    street.load(Bob=hits(3, 5))
    assert f"{street.mask}, 317 yards away, to the northeast" in street.does("Bob", "+spot/wp")
    street.staff("+gear/give Bob=rifle")
    for name in ("Ann", street.mask):
        assert f"Bob declares: shoot {street.mask}" in street.does("Bob", f"+shoot {name}")


def test_a_silencer_and_the_night(street):
    street.table.admin.type("+visibility night")
    street.perch("silencer")
    street.stalk(3, 0, "behind")
    assert "threshold 3" in street.staff("+why S2")
    street.fire()
    assert "+2 at long range (attacks), +1 night (sniper) = 9" in street.staff("+why 1")
    street.does("Bob", "+spot")
    assert "-3 for the shot (sniper) = 9" in street.staff("+why")


def test_on_a_tie_the_sniper_shoots_first_and_the_target_may_defend(street):
    street.perch()
    assert "a tie" in street.stalk(2, 2)
    assert street.fighting() == []
    assert "Bob dodges" in street.fire()


def test_a_defender_who_wins_has_located_the_sniper(street):
    street.perch()
    assert "you are noticed" in street.stalk(1, 2)
    heard = " ".join(street.bob.heard().split())
    assert f"You make out {street.mask}, 317 yards away, to the northeast" in heard
    assert "Round 1" in heard
    assert "no hidden shooter" in street.refuses("Bob", "+spot")
    # Or the sniper could try again and again.
    assert "+combat/end from Bob too" in street.does("Ann", "+combat/end")


def test_cancelling_keeps_both_rolls_for_the_scene(street):
    street.perch()
    street.stalk(3, 1)
    assert "already lying in wait for Bob" in street.refuses("Ann", "+ambush Bob")
    street.does("Ann", "+ambush/cancel", "down", "up", f"/cnpc {street.mask}")
    assert "Your 3 against Bob's 1" in street.stalk(6, 0)
    street.staff("+time/advance 1h")
    assert "the moment has passed" in street.ann.heard()
    assert "Your 6 against Bob's 0" in street.stalk(6, 0)


def test_a_target_who_logs_out_or_leaves_cannot_be_shot(street):
    street.perch()
    street.dig("Yard")
    street.stalk(3, 1)
    street.bob.log_out()
    assert "out of your line of fire" in street.refuses("Ann", "+ambush/fire")
    street.bob.log_in()
    street.does("Bob", "out")
    assert "is off" in street.ann.heard()


def test_leaving_the_line_of_fire_escapes_unless_a_shot_is_declared(street):
    street.perch()
    yard = street.dig("Yard")
    street.stalk(3, 1)
    street.fire()
    street.does("Ann", "+shoot Bob")
    assert "+declare flee" in street.refuses("Bob", "out")
    street.resolve()
    street.does("Bob", "out")
    assert (street.bob.body.location, street.fighting()) == (yard, [])


def test_one_who_climbs_up_to_the_sniper_fights_at_close_quarters(street):
    street.table.admin.type("+visibility fog")
    street.perch()
    street.stalk(3, 1)
    street.fire()
    assert f"Cal has located {street.mask}" in street.does("Cal", "up", "+combat/join")
    assert f"Cal declares: attack {street.mask}" in street.does("Cal", "+attack Ann")
    street.resolve()
    assert "You are in a fight" in street.refuses("Ann", "down")
    assert "fog" in street.does("Ann", "+odds shoot Bob")
    assert "fog" not in street.does("Ann", "+odds shoot Cal")
    assert "Bob has located" in street.staff("+combat/locate Bob=Ann")
    assert "not hidden from Bob" in street.refuses("Sam", "+combat/locate Bob=Ann")


def test_a_close_ambush_attacks_at_once_with_the_margin_as_dice(street):
    street.staff("+gear/give Ann=knife")
    street.does("Ann", "+wield knife")
    street.table.load("Ann", *map(int, hits(3, 5).split()), 6, *[2] * 5, 6, 6, 2, 2, 9)
    street.table.load("Bob", *map(int, hits(1, 5).split()), 2, 2, 2, 2)
    told = street.does("Ann", "+ambush Bob=15 yards")
    street.table.thrown("Ann", "Bob")
    assert "Bob has no chance to defend" in told
    assert "+2 for surprise (ambush) = 6" in street.does("Bob", "+why 1")
    assert (street.wounds("Bob"), street.fighting()) == ((0, 2), ["Ann", "Bob"])


def test_a_close_tie_may_be_defended_and_a_loss_rolls_initiative(street):
    street.load(Ann=f"{hits(1, 5)} 6", Bob=f"{hits(1, 5)} 6")
    assert "Bob dodges: 1 success" in street.does("Ann", "+ambush Bob")
    street.staff("+combat/end")
    told = street.stalk(0, 0)
    assert ("Round 1" in told, "Ann attacks" in told) == (True, False)
    assert "You notice Ann" in street.bob.heard()


def test_a_storyteller_runs_an_npc_sniper_from_anywhere(street):
    street.npcs("sniper", "Viper")
    street.dig("Yard")
    street.staff("/cnpc Viper", "out")
    street.load(Viper=hits(3, 6))
    told = street.staff("+as Viper=+ambush Bob=200 yards")
    assert "to spot a sniper" in told
    assert "3 extra turns" in told
    assert "shoots at Bob" in street.staff("+as Viper=+ambush/fire")
    street.declare(Bob="dodge")
    assert "shoots at Bob" in street.does("Bob", "+combat/resolve")


def test_what_cannot_be_an_ambush_is_refused_before_any_roll(street):
    for line, cause in {
        "+ambush Ann": "cannot ambush yourself",
        "+ambush Zed": 'No target "Zed"',
        "+ambush Bob=50 yards": "has no gun",
        "+ambush/lucky Bob": "Lucky Merit",
        "+ambush/odds": "Something is missing",
        "+ambush/cancel": "not lying in wait",
    }.items():
        assert cause in street.refuses("Ann", line), line
    street.start("Bob", "Cal")
    assert "only an attack that opens one" in street.refuses("Ann", "+ambush Bob")
    street.staff("+combat/end")
    street.table.admin.type("+zone ooc")
    assert "OOC room" in street.refuses("Ann", "+ambush Bob")
    assert "OOC room" in street.refuses("Ann", f"/cnpc {street.mask}")


def test_nobody_creeps_up_from_another_room(street):
    street.dig("Yard")
    street.table.admin.type("+sightline Yard=10 north")
    street.does("Bob", "out")
    assert "takes a gun" in street.refuses("Ann", "+ambush Bob")


def test_undo_takes_an_ambush_back_a_step_at_a_time(street):
    street.hide()
    states = [street.snapshot()]
    street.stalk(3, 1, "150 yards")
    states.append(street.snapshot())
    street.fire()
    for state in reversed(states):
        street.staff("+undo")
        assert street.snapshot() == state


def test_undo_in_the_street_takes_back_a_shot_from_the_roof(street):
    street.perch()
    street.stalk(3, 1)
    before = street.snapshot()
    street.fire()
    street.staff("+undo")
    assert street.snapshot() == before
