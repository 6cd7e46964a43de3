"""What a target and a bystander can learn from their own connections."""

import re

from ambush.stakeout import hits

from harness.table import flat

GIVEAWAYS = re.compile(r"\bAnn\b|\b3[14]\d\b|north|south|east|west|Roof|rifle|long range")


def prying(mask):
    """Lines that change nothing, and that name the sniper only by the placeholder."""
    lines = ["look", "+sheet", "+health", "+timers", "+dangersense", "+combat", "+ambush", "/cnpc"]
    lines += ["+rolls", "+why", "+why 1", "+why 2", "+why 3", "+why 4", "+why S1", "+why S2"]
    named = ["look", "+rolls", "+sheet", "+health", "+gear", "+finger", "+ambush/odds", "/cnpc"]
    named += ["+odds attack", "+odds shoot", "+combat/skip", "+retarget"]
    lines += [f"{start} {mask}" for start in named]
    return [*lines, f"page {mask}=Hello?", f"whisper {mask}=Hello?"]


def views(street, lines, names=("Bob", "Cal")):
    return {(name, line): street.does(name, line) for name in names for line in lines}


def assert_no_giveaway(seen):
    assert not {key: text for key, text in seen.items() if GIVEAWAYS.search(text)}


def test_an_ambush_being_prepared_and_a_failed_danger_sense_change_no_view(street):
    bob, cal = street.bob, street.cal
    street.perch()
    street.staff("+stat Bob/danger sense=2")
    lines = [*prying(street.mask), "+spot", "+rolls Bob", "+rolls Ann", "+lucky", "+combat/join"]
    before = views(street, lines)
    bob.heard(), cal.heard()
    street.stalk(4, 1, "prone", sense=0)
    street.does("Ann", "+ambush/aim", "+ambush/odds Bob", "+ambush/cancel", "+ambush Bob")
    street.staff("+dangersense Bob=subtle", "+dangersense/allow Bob=+1")
    assert (bob.heard(), cal.heard()) == ("", "")
    assert views(street, lines) == before
    assert "[Roll #1]" in street.does("Bob", "+roll 1")


def test_nor_does_its_undoing_or_lapsing_or_a_login(street):
    bob, cal = street.bob, street.cal
    street.hide()
    street.staff("+stat Bob/danger sense=2")
    bob.heard(), cal.heard()
    street.stalk(4, 1, "317 yards", sense=0)
    assert "is undone" in street.staff("+undo")
    street.stalk(4, 1, "317 yards", sense=0)
    street.ann.log_out()
    street.ann.log_in()
    assert (bob.heard(), cal.heard()) == ("", "")
    bob.log_out()
    street.staff("+time/advance 1h")
    assert not re.search("Ann|mbush|Danger|away", bob.log_in())


def test_an_unlocated_sniper_on_a_roof_gives_nothing_away(street):
    bob, cal = street.bob, street.cal
    street.perch()
    street.staff("+gear/give Bob=light pistol")
    bob.heard(), cal.heard()
    street.stalk(4, 1, "prone")
    street.fire()
    heard = {"Bob": bob.heard(), "Cal": cal.heard()}
    assert f"{street.mask} shoots at Bob" in heard["Cal"]
    heard["spot"] = street.does("Bob", "+spot")
    actions = ["+shoot", "+attack", "+aim", "+move toward", "+move behind", "+combat/behind"]
    lines = [f"{action} {street.mask}" for action in actions]
    lines += [f"+combat/range {street.mask}=2", f"+combat/cover {street.mask}=none"]
    seen = views(street, [*prying(street.mask), *lines])
    assert_no_giveaway(heard | seen)
    for number in (1, 2, 4):
        assert "Difficulty" not in seen["Bob", f"+why {number}"]


def test_nor_does_anything_that_the_sniper_does_in_the_same_room(street):
    bob = street.bob
    street.hide()
    street.staff("+gear/give Ann=black clothes", "+stat Ann/creature=werewolf, lucky=3, rage=2")
    bob.heard()
    for line in (
        *('"Hi.', ":waves.", ";'s here.", "ooc Hi.", "@emit Hush.", "whisper Bob=Hi."),
        *("+roll 3", "+lucky", "+chance", "+roll 2 against Bob:2", "+roll/extended 2 to 1"),
        *("+prove wits", "+wear black", "+shift glabro", "+hurt 1b"),
        *("+spend willpower", "+power Veil=2 turns, blur", "+power/end Veil", "+resist willpower"),
    ):
        street.does("Ann", line)
    street.stalk(4, 1, "317 yards, north")
    street.fire()
    for line in ("+aim Bob", "+move 20 yards toward Bob", "+declare other reload", "+move prone"):
        street.does("Ann", line)
        street.resolve()
    street.does("Ann", "+combat/reflex dodge", "+combat/range Bob=310", "+combat/end")
    street.staff("+undo", "+undo", "+undo", "+undo", "+hurt Ann=1b", "+combat/end")
    heard = bob.heard().splitlines()
    assert len(heard) > 30
    assert_no_giveaway(dict(enumerate(heard)))


def test_naming_the_hidden_sniper_is_like_naming_someone_elsewhere(street):
    street.dig("Yard")
    street.does("Cal", "out")
    street.hide()
    street.stalk(4, 1, "317 yards")
    street.fire()
    for form in (
        *("look {}", "whisper {}=Hi", "page {}=Hi", "+rolls {}", "+sheet {}", "+attack {}"),
        *("+combat/start {}", "+combat/skip {}", "+ambush {}", "+roll 2 at {}", "+retarget {}"),
    ):
        elsewhere = street.does("Bob", form.format("Cal"))
        assert street.does("Bob", form.format("Ann")) == elsewhere.replace("Cal", "Ann")
    for line in ("who", "+who", "+where", "+finger Ann"):
        assert street.mask not in street.does("Bob", line)
    assert "Ann" in street.does("Bob", "who")


def test_a_sightline_does_not_show_a_placeholder(street):
    street.perch()
    street.table.admin.type("+sightline Roof=317 northeast")
    street.staff("+gear/give Bob=rifle")
    assert "No target" in street.refuses("Bob", f"+ambush/odds {street.mask}")


def test_what_one_fighter_finds_out_tells_the_others_no_range(street):
    street.perch()
    street.stalk(1, 0)
    street.fire()
    street.does("Cal", "+combat/join")
    dee = street.player("Dee")
    street.does("Dee", "up")
    street.cal.heard()
    street.load(Bob=hits(5, 5))
    assert "317 yards" in street.does("Bob", "+spot")
    dee.type("+combat/join")
    dee.type("+move 5 yards toward Cal")
    street.resolve()
    heard = {"all": flat(street.cal.heard())}
    seen = views(street, ["+combat", "+rolls", "+why 4", "+attack Dee"], ["Cal"])
    assert "Difficulty" not in seen["Cal", "+why 4"]
    assert_no_giveaway(heard | seen)


def test_storytellers_at_either_end_see_all_of_it(street):
    street.perch()
    street.staff("+stat Bob/danger sense=2")
    street.stalk(4, 1, sense=0)
    heard = flat(street.st.heard())
    for part in ("to stay hidden", "for Danger Sense", "to spot a sniper", "Ann lies in wait"):
        assert part in heard
    assert "317 yards away, to the northeast: 4 against 1" in street.staff("+ambush")
    assert "for Danger Sense" in street.staff("+rolls Bob")
    assert "for Danger Sense" not in street.does("Ann", "+rolls Bob")
    street.fire()
    assert f"Ann as {street.mask}" in street.staff("+why 1")
    tracker = street.staff("+combat")
    for part in ("hidden from Bob", "317 yards off", f"{street.mask} is Ann"):
        assert part in tracker
    assert f"Ann (hidden behind {street.mask})" in street.staff("up")


def test_guessing_a_placeholders_name_finds_none_that_is_elsewhere(street):
    street.perch()
    for form in ("whisper {}=Hi", "page {}=Hi", "+rolls {}", "+roll 2 at {}", "+ignore {}"):
        nobody = street.does("Bob", form.format("Sniper_999")).replace("Sniper_999", street.mask)
        assert street.does("Bob", form.format(street.mask)) == nobody
