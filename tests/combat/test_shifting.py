"""Changing form in a fight, the limits on spending there, and each form's description."""

from copy import deepcopy

import pytest
from combat.test_natural_weapons import WOLF, become, blood

from maple_shade.world.models import Fight


def form(stage, name="Ann"):
    return stage.table.sheet(name).form


def rage(stage):
    return stage.ann.character.points("Rage")


@pytest.mark.parametrize(
    ("sheet", "goal", "dice", "difficulty", "needed"),
    [
        (WOLF, "glabro", 3, 6, 2),
        (WOLF, "crinos", 3, 6, 3),
        (f"{WOLF}, form=glabro", "crinos", 5, 7, 2),
        (f"{WOLF}, form=hispo", "glabro", 6, 7, 3),
        (f"{WOLF}, primal-urge=2", "lupus", 5, 6, 5),
        ("creature=fera, kind=Corax", "raven crinos", 3, 6, 2),
        ("creature=demon", "apocalyptic", 3, 6, 1),
    ],
)
def test_a_shift_needs_its_successes(stage, sheet, goal, dice, difficulty, needed):
    become(stage, Ann=sheet)
    stage.start()
    before = form(stage)
    for successes, after in ((needed - 1, before), (needed, goal)):
        assert f"declares: shift {goal}" in stage.does("Ann", f"+shift {goal}")
        assert form(stage) == before
        faces = [difficulty] * successes + [difficulty - 1] * (dice - successes)
        stage.table.load("Ann", *faces, 9)
        assert f"needing {needed}" in stage.staff("+combat/resolve")
        stage.table.thrown("Ann")
        assert form(stage) == after


def test_the_odds_of_a_shift(stage):
    become(stage, Ann=WOLF)
    stage.player("Bob")
    # All three dice must come up 6 or more.
    assert "It works 12.5%" in stage.does("Ann", "+odds shift crinos")
    assert "takes no roll" in stage.refuses("Ann", "+odds shift crinos now")
    assert "Odds to claw Bob" in stage.does("Ann", "+odds shift crinos; claw Bob")
    assert (form(stage), rage(stage)) == ("homid", 5)


def test_the_short_form_never_replaces_a_declaration(stage):
    become(stage, Ann=WOLF)
    stage.start()
    stage.declare(Ann="dodge")
    assert "To do this instead: +declare shift crinos" in stage.refuses("Ann", "+shift crinos")
    assert "declares: shift crinos" in stage.does("Ann", "+declare shift to crinos form")


def test_rage_makes_it_instant_and_a_plain_attack_then_uses_the_claws(stage):
    become(stage, Ann=WOLF)
    stage.start()
    stage.declare(Bob="pass", Ann="attack Bob")
    assert "Ann pays 1 Rage, and has 4" in stage.does("Ann", "+shift/rage crinos")
    seen = stage.bob.heard()
    assert "Ann shifts to crinos form at once" in seen
    assert "Rage" not in seen
    assert "aggravated" in stage.resolve(Ann="6 2 2 2 2  6")


def test_an_instant_shift_is_no_part_of_a_split(stage):
    become(stage, Ann=WOLF)
    stage.start()
    before = stage.snapshot()
    assert "No fighter" in stage.refuses("Ann", "+declare shift crinos now; claw Zed")
    assert "nothing to claw" in stage.refuses("Ann", "+declare shift lupus now; claw Bob")
    assert stage.snapshot() == before
    assert "declares: claw Bob." in stage.does("Ann", "+declare shift crinos with rage; claw Bob")
    assert "+1 crinos form (forms), +2 Brawl (traits) = 5" in stage.does("Ann", "+odds claw Bob")


@pytest.mark.parametrize("line", ["+shift homid", "+declare shift homid", "+shift/now homid"])
def test_the_breed_form_is_instant_and_free(stage, line):
    become(stage, Ann=f"{WOLF}, form=crinos")
    stage.start()
    assert "shifts to homid form at once" in stage.does("Ann", line)
    assert "Waiting for Bob and Ann" in stage.does("Ann", "+combat")
    assert (form(stage), rage(stage)) == ("homid", 5)
    assert "already in homid" in stage.refuses("Ann", line)


def test_an_attack_that_waited_on_a_failed_shift_is_lost(stage):
    become(stage, Ann=WOLF)
    stage.start()
    stage.declare(Ann="shift crinos; claw Bob")
    assert "Ann loses an action (claw Bob)" in stage.resolve()


def test_neither_the_stunned_nor_the_held_can_shift(stage):
    become(stage, Ann=f"{WOLF}, form=crinos")
    stage.start()
    stage.declare(Bob="grapple Ann", Ann="pass")
    assert "Bob has hold of Ann" in stage.resolve(Bob="6 6 6 6 6 6")
    for line in ("+shift hispo", "+declare shift hispo", "+declare shift hispo now"):
        assert "held by Bob" in stage.refuses("Ann", line)
    stage.staff("+apply Ann=stun 1 turn")
    assert "stunned" in stage.refuses("Ann", "+shift homid")


def test_one_limit_binds_every_way_of_spending_rage(stage):
    become(stage, Ann=WOLF)
    stage.start()
    stage.does("Ann", "+shift/now crinos", "+spend rage", "+declare/extra claw Bob")
    assert rage(stage) == 2
    for line in ("+shift/now hispo", "+spend rage"):
        assert "can spend 3 points of Rage a turn, has spent 3" in stage.refuses("Ann", line)
    assert "only so much Rage" in stage.refuses("Ann", "+declare/extra claw Bob")
    stage.does("Ann", "+declare/extra none", "+spend rage")
    assert rage(stage) == 2
    stage.resolve()
    stage.does("Ann", "+spend rage=2")
    assert rage(stage) == 0


def test_blood_has_its_limit_only_in_a_fight(stage):
    stage.table.house("[powers.Hiss]\ncost = { Blood = 1 }\nreflexive = true")
    become(stage, Ann="creature=vampire, generation=4")
    stage.staff("+hurt Ann=4b")
    stage.does("Ann", "+spend blood=3")
    stage.start()
    assert "can spend 2 points of Blood a turn" in stage.refuses("Ann", "+heal 3b")
    stage.does("Ann", "+heal 1b", "+use hiss")
    assert "has spent 2" in stage.refuses("Ann", "+heal 1b")
    assert "has spent 2" in stage.refuses("Ann", "+boost strength")
    stage.staff("+combat/end")
    stage.does("Ann", "+heal 3b")
    assert (blood(stage, "Ann"), stage.wounds("Ann")) == (14 - 8, (0, 0))


def test_celerity_costs_a_point_a_round_outside_the_limit(stage):
    become(stage, Ann="creature=vampire, celerity=2")
    stage.start()
    stage.bob.heard()
    stage.does("Ann", "+declare/extra attack Bob", "+declare/extra attack Bob")
    assert blood(stage, "Ann") == 9
    assert "Blood" not in stage.bob.heard()
    stage.does("Ann", "+declare/extra none")
    assert blood(stage, "Ann") == 10
    stage.does("Ann", "+spend blood", "+declare/extra attack Bob")
    stage.resolve()
    stage.does("Ann", "+declare/extra attack Bob", "+spend blood")
    assert blood(stage, "Ann") == 6


def test_celerity_fails_an_empty_pool_and_is_free_to_one_with_none(stage):
    become(stage, Ann="creature=vampire, celerity=1", Bob="celerity=1")
    stage.does("Ann", "+spend blood=10")
    stage.start()
    assert "Celerity costs 1 Blood a round" in stage.refuses("Ann", "+declare/extra attack Bob")
    assert "attack Ann (extra)" in stage.does("Bob", "+declare/extra attack Ann")


def test_an_extra_action_that_was_stored_unpaid_is_not_repaid(stage):
    become(stage, Ann="creature=vampire, celerity=1")
    stage.start()
    stage.does("Ann", "+declare/extra attack Bob")
    fight = Fight.objects.get()
    state = deepcopy(fight.state)
    for fighter in state["fighters"]:
        del fighter["turn"]["paid_for_extras"]
    fight.change(state=state)
    assert "declares" in stage.does("Ann", "+declare/extra none")
    assert blood(stage, "Ann") == 9


def test_a_form_has_its_own_description(stage):
    become(stage, Ann=WOLF)
    stage.does("Ann", "setdesc A tall woman.", "+shift/desc cri=|rFur|n, x=1.%r[Roll #1] Teeth.")
    assert "A tall woman." in stage.does("Bob", "look Ann")
    assert "Teeth." in stage.does("Ann", "+shift/desc")
    stage.does("Ann", "+shift crinos")
    seen = stage.does("Bob", "look Ann")
    assert "|rFur|n, x=1. (Roll #1) Teeth." in seen
    assert "tall woman" not in seen
    stage.does("Ann", "+shift/desc crinos=")
    assert "A tall woman." in stage.does("Bob", "look Ann")
    assert "usual description" in stage.does("Ann", "+shift/desc crinos")
    assert "No form" in stage.refuses("Ann", "+shift/desc bat=Wings.")
    assert "no other form" in stage.refuses("Bob", "+shift/desc")


def test_look_names_a_form_that_has_no_description(stage):
    become(stage, Ann=WOLF)
    assert "form" not in stage.does("Bob", "look Ann")
    stage.does("Ann", "+shift lupus")
    assert "Ann is in lupus form." in stage.does("Bob", "look Ann")
    stage.does("Ann", "+shift/desc lupus=A stray dog.")
    assert "lupus" not in stage.does("Bob", "look Ann")


def test_a_form_can_be_named_by_its_last_word(stage):
    become(stage, Ann="creature=fera, kind=Bastet")
    stage.does("Ann", "+shift crinos")
    assert form(stage) == "cat crinos"


def test_a_pack_shifts_in_one_breath(stage):
    stage.staff("+npc/create 3 Wolf=werewolf")
    stage.start("Ann", "Wolf*")
    said = stage.staff("+declare Wolf*=shift crinos now")
    assert said.count("shifts to crinos form at once") == 3


def test_rage_for_extra_actions_is_explained_and_accounted_for(stage):
    become(stage, Ann=WOLF)
    stage.start()
    for word in ("rage 1", "celerity"):
        assert "+declare/extra <action>" in stage.refuses("Ann", f"+declare attack Bob; {word}")
    stage.does("Bob", "+combat")
    assert "Ann pays 2 Rage, and has 3." in stage.does("Ann", "+declare/extra dodge; attack Bob")
    assert "Rage" not in stage.bob.heard()
