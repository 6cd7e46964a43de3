"""What a sniper sees and hears of another room."""

from ambush.stakeout import hits

from harness.table import flat


def overheard(street, *lines: str, by: str = "Bob") -> str:
    street.ann.heard()
    street.does(by, *lines)
    return flat(street.ann.heard())


def test_a_sniper_hears_the_room_only_while_it_is_in_their_sights(street):
    street.perch()
    assert overheard(street, "say One.") == ""
    street.stalk(3, 1)
    assert overheard(street, "say Two.", ":waves.%rHe sits.", "@emit Rain.") == (
        '[Sights] Bob says, "Two." [Sights] Bob waves. [Sights] He sits. [Sights] Rain.'
    )
    street.does("Ann", "+ambush/cancel")
    assert overheard(street, "say Three.") == ""
    street.does("Ann", "+ambush Bob")
    street.fire()
    assert overheard(street, "say Four.") == '[Sights] Bob says, "Four."'
    street.staff("+combat/end")
    assert overheard(street, "say Five.") == ""


def test_nothing_private_or_out_of_character_carries(street):
    street.perch()
    street.does("Bob", "+scene/start")
    street.stalk(3, 1)
    assert overheard(street, "ooc Hi.", "whisper Sam=Hi.", "page Sam=Hi.", "think Hi.") == ""
    assert "Hush" in overheard(street, "say Hush.")
    assert "Hush" not in street.does("Ann", "+scene/log 1")
    street.table.admin.type("+zone ooc")
    assert overheard(street, "say Hi.") == ""
    assert "cannot be watched" in street.refuses("Ann", "+ambush/look")


def test_comings_and_goings_are_seen(street):
    street.perch()
    street.dig("Yard")
    street.stalk(3, 1)
    told = overheard(street, "out", "in", by="Sam")
    assert told == "[Sights] Sam leaves. [Sights] Sam arrives."


def test_looking_takes_a_placeholder_and_a_sightline(street):
    street.table.room.db.desc = "A dusty room."
    street.perch()
    street.bob.heard()
    for line in ("+ambush/look", "+ambush/look parl", "look Parlor"):
        assert street.refuses("Ann", line) == (
            "[Sights] Parlor, 317 yards away, to the southwest. [Sights] A dusty room. "
            "[Sights] You see Bob and Sam."
        )
    assert street.bob.heard() == ""
    assert "no line of fire" in street.refuses("Bob", "+ambush/look Roof")
    street.does("Ann", "/cnpc/remove")
    assert "takes a placeholder" in street.refuses("Ann", "+ambush/look")


def test_a_placeholder_is_no_shield_from_a_sniper_and_no_way_to_find_ones_own(street):
    street.perch()
    street.table.admin.type("+sightline Roof=317 northeast")
    street.does("Bob", f"/cnpc {(other := f'Sniper_{street.bob.sheet.pk}')}")
    street.load(Ann=hits(3, 6))
    assert "you are unseen" in street.does("Ann", f"+ambush {other}")
    assert "You see nobody" in street.does("Bob", "+ambush/look")
    street.fire()
    assert "You see nobody" in street.does("Bob", "+ambush/look")
