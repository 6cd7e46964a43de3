"""Placeholders, and what builders say of the ground."""

from harness.table import flat
from maple_shade.world.kernel import bodies


def test_a_ranged_ambush_is_refused_with_the_line_to_type(street):
    street.arm()
    assert f"First type: /cnpc 0 {street.mask}" in street.refuses("Ann", "+ambush Bob=21 yards")
    assert f"/cnpc 0 {street.mask}" in street.refuses("Ann", "/cnpc")


def test_every_form_hides_its_owner_behind_a_real_npc(street):
    for line in (f"/cnpc 0 {street.mask}", f"/cnpc {street.mask}", f"+cnpc {street.mask.lower()}"):
        street.does("Ann", line)
        seen = street.does("Bob", "look")
        assert (street.mask in seen, "Ann" in seen) == (True, False)
        assert "already in Parlor" in street.refuses("Ann", line)
        assert "is gone" in street.does("Ann", "/cnpc/remove")
        seen = street.does("Bob", "look")
        assert (street.mask in seen, "Ann" in seen) == (False, True)


def test_a_player_has_only_their_own(street):
    street.hide()
    for typed in (f" 0 {street.mask}", " Sniper_999", " Ann", f"/remove {street.mask}"):
        assert "takes your own ID" in street.refuses("Bob", f"/cnpc{typed}")
    assert "no such placeholder" in street.refuses("Bob", "/cnpc/remove all")
    assert "no placeholder to show" in street.refuses("Bob", "/cnpc")
    assert "Only staff" in street.refuses("Ann", f"/cnpc {street.mask}=Parlor")


def test_others_reach_the_sniper_through_it(street):
    street.hide()
    assert "hard to make out" in street.does("Bob", f"look {street.mask}")
    assert f"Bob looks at {street.mask}" in street.ann.heard()
    for line in (":waves.", f"whisper {street.mask}=waves", f"page {street.mask}=waves"):
        street.does("Bob", line)
        assert "waves" in street.ann.heard()
    street.does("Ann", "say Go away.")
    assert street.bob.heard() == f'{street.mask} says, "Go away."'


def test_one_beside_it_can_attack_it_and_the_sniper_is_hurt(street):
    street.hide()
    street.st.heard()
    street.does("Bob", f"+combat/start {street.mask}", f"+attack {street.mask}")
    assert f"[Claim] Bob: stands beside {street.mask}" in street.st.heard()
    street.does("Ann", "+pass")
    assert f"{street.mask} takes 1 bashing" in street.resolve(Bob="6 2 2 2  6")
    assert street.wounds("Ann") == (1, 0)
    assert "during a fight" in street.refuses("Ann", "/cnpc/remove")
    assert "during a fight" in street.refuses("Sam", "/cnpc/remove all")


def test_it_goes_when_the_sniper_leaves(street):
    street.perch()
    assert f"{street.mask} is gone" in street.does("Ann", "down")
    assert street.mask not in [thing.key for thing in street.roof.contents]


def test_it_outlasts_a_logout_by_10_minutes_or_by_a_fight(street):
    street.hide()
    street.staff("+time/advance 25m")
    street.ann.log_out()
    street.staff("+time/advance 1h")
    street.table.wait(9 * 60)
    assert "lies in wait" not in street.does("Bob", f"+ambush/odds {street.mask}")
    street.does("Bob", f"+combat/start {street.mask}")
    street.table.wait(60)
    street.staff("+time/advance 1h", "+combat/end")
    assert street.mask in street.does("Bob", "look")
    street.staff("+time/advance 10m")
    assert street.mask not in street.does("Bob", "look")
    assert "away too long" in flat(street.ann.log_in())


def test_a_sniper_who_has_logged_out_can_be_ambushed(street):
    street.hide()
    street.ann.log_out()
    street.load(Bob="9")
    assert f"Bob attacks {street.mask}" in street.does("Bob", f"+ambush {street.mask}")


def test_staff_place_list_and_clear_them_for_anyone(street):
    roof, builder = street.dig("Roof", "up", "down"), street.table.player("Bea", "Builder")
    street.npcs("sniper", "Viper")
    assert "Viper is hidden behind it" in flat(builder.type("/cnpc Viper"))
    assert "will hide on arriving" in street.staff(f"/cnpc 0 {street.mask}=Roof")
    assert "Ann" in street.does("Bob", "look")
    assert f"hidden behind {street.mask}" in street.does("Ann", "up")
    assert f"{street.mask} Ann Roof" in flat(builder.type("/cnpc"))
    assert "No character has the ID 999" in street.refuses("Sam", "/cnpc Sniper_999")
    assert street.staff("/cnpc/remove all").count("is gone") == 2
    assert [thing.key for thing in roof.contents] == ["down", "Ann"]


def test_one_placed_for_a_player_who_logged_out_there_hides_them_at_login(street):
    street.ann.log_out()
    street.staff("/cnpc Ann")
    street.bob.heard()
    street.ann.log_in()
    street.does("Ann", "say Hello.")
    assert "Ann" not in street.bob.heard()


def test_undo_deletion_and_start_up_keep_the_npc_in_step(street):
    def standing():
        return [thing for thing in street.table.room.contents if thing.key == street.mask]

    street.hide()
    street.staff("+undo")
    assert not standing()
    street.hide()
    standing()[0].location = None
    bodies.reconcile()
    (body,) = standing()
    body.delete()
    assert not standing()
    assert "Ann" in street.does("Bob", "look")


def test_a_deleted_room_takes_its_placeholder_and_ambush_with_it(street):
    street.perch()
    street.stalk(4, 0)
    street.roof.delete()
    assert "no placeholder" in street.does("Ann", "/cnpc")
    assert "not lying in wait" in street.refuses("Ann", "+ambush/fire")


def test_a_builder_sets_the_ground_and_a_shot_needs_no_numbers(street):
    street.dig("Roof", "up", "down")
    builder = street.table.player("Bea", "Builder")
    for line in ("+visibility fog", "up", "+visibility night", "+terrain Forest"):
        builder.type(line)
    drawn = flat(builder.type("+sightline/both parl=1,000 yards, south down"))
    assert "From Parlor, Roof is 1000 yards north and above" in drawn
    builder.type("+sightline Parlor=250 south")
    street.does("Ann", "up")
    street.hide("ghillie suit")
    shown = street.does("Ann", "+wear ghillie", "+ambush/odds Bob")
    assert "+2 ghillie suit (ambush) = 8" in shown
    assert "+2 for 250 yards, +2 fog (sniper) = 10" in shown
    assert "The attack 4 dice at difficulty 10" in shown
    assert "no longer in sight" in builder.type("+sightline/remove Parlor")
    assert 'No target "Bob"' in street.refuses("Ann", "+ambush Bob")


def test_the_ground_is_for_builders_and_refuses_nonsense(street):
    street.dig("Roof")
    for line in (
        "+sightline Roof=9 north",
        "+sightline/remove Roof",
        "+visibility 1",
        "+terrain x",
    ):
        assert "Only a builder" in street.refuses("Ann", line)
    admin = street.table.admin
    for line, told in {
        "+sightline Roof=90": "Give the yards and the direction",
        "+sightline Roof=90 sideways": "is no direction",
        "+sightline Roof=-5 north": "whole number",
        "+sightline here=90 north": "Within one room",
        "+sightline/remove Roof": "no sightline",
        "+visibility 3": "from 0 to 2",
        "+visibility nihgt": "Did you mean night?",
        "+visibility night 2": "night: +2",
        "+visibility 0": "clear: +0",
    }.items():
        assert told in flat(admin.type(line)), line
