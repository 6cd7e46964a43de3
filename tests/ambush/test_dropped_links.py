"""A dropped link makes nobody immune, helpless or seen."""

from harness.table import flat


def test_nobody_can_start_on_one_whose_link_is_down(street):
    street.perch()
    street.stalk(3, 1)
    cal = street.cal
    street.bob.drop()
    for name, line in (
        ("Ann", "+ambush/fire"),
        ("Cal", "+ambush Bob"),
        ("Cal", "+combat/start Bob"),
    ):
        assert "Bob's link is down" in street.refuses(name, line)
    assert "Bob" not in cal.type("+combat/start all")
    street.bob.log_in()
    street.staff("+combat/end")
    assert "Bob" in street.fire()
    assert street.wounds("Bob") != (0, 0)


def test_a_fighter_whose_link_is_down_is_attacked_and_skipped_as_any_other(street):
    street.start()
    street.bob.drop()
    street.declare(Ann="attack Bob")
    street.table.wait(9 * 60)
    assert "That is in 1 minute" in street.refuses("Ann", "+combat/skip Bob")
    street.table.wait(60)
    assert "desperate defense" in street.does("Ann", "+combat/skip Bob")
    assert "You are still in the fight, in round 1" in street.bob.log_in()


def test_a_hidden_sniper_stays_hidden_from_the_drop_to_the_end(street):
    bob, mask = street.bob, street.mask
    bob.type("+scene/start Noon")
    street.hide()
    street.does("Ann", "pose waits.")
    lines = ("look", f"look {mask}", "+scene/order", f"page {mask}=Hi", f"whisper {mask}=Hi")
    before = [bob.type(line) for line in lines]
    street.ann.drop()
    street.table.wait(60)
    assert bob.heard() == ""
    assert [bob.type(line) for line in lines] == before
    assert "Ann" not in flat(bob.type("+where"))
    assert f"You are hidden behind {mask}" in street.ann.log_in()
    street.ann.drop()
    street.table.wait(10 * 60)
    assert bob.heard() == ""
    assert not {"Ann", mask} & {thing.key for thing in street.table.room.contents}
    assert "away too long" in flat(street.ann.log_in())


def test_a_placeholder_can_be_ambushed_while_its_owner_lingers(street):
    street.hide()
    street.ann.drop()
    street.load(Bob="9")
    assert f"Bob attacks {street.mask}" in street.does("Bob", f"+ambush {street.mask}")
