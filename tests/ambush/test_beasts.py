"""Natural weapons and shifting, from hiding."""


def test_an_ambush_with_empty_hands_opens_with_the_claws(street):
    street.staff("+stat Ann/creature=werewolf, form=crinos")
    assert "Ann attacks Bob (claw)" in street.stalk(4, 1)


def test_a_hidden_snipers_shift_is_not_seen(street):
    street.staff("+stat Ann/creature=werewolf")
    street.hide()
    street.stalk(4, 1, "317 yards, north")
    street.fire()
    street.bob.heard()
    street.does("Ann", "+shift glabro")
    street.resolve(Ann="9 9")
    assert street.ann.sheet.form == "glabro"
    assert "crinos form at once" in street.does("Ann", "+shift/now crinos")
    seen = street.bob.heard()
    assert "acts, unseen" in seen
    seen += "".join(street.does("Bob", line) for line in ("+combat", "+why", "+rolls"))
    seen += "".join(street.does("Bob", f"+why {number}") for number in range(1, 9))
    assert not [word for word in ("glabro", "crinos", "Primal", "shift", "Rage") if word in seen]
