"""What changes a fight happens in its turn, and the helpless do nothing."""

import pytest
from django.conf import settings
from evennia.utils.create import create_object

DEEDS = [
    "+buy knife",
    "+wear kevlar vest",
    "+wield knife",
    "+stow riot shield",
    "+shift crinos",
    "+power Might=2 turns, strength +2",
    "+money/spend 1=gum",
    "get ball",
    "drop ball",
]


@pytest.fixture
def armed(stage):
    assert stage.ann
    assert stage.bob
    stage.staff("+stat Bob/creature=werewolf, resources=3", "+approve/force Bob")
    stage.staff(*(f"+gear/give Bob={item}" for item in ("kevlar vest", "knife", "riot shield")))
    stage.does("Bob", "+wield riot shield")
    return stage


@pytest.mark.parametrize("fighting", [False, True])
@pytest.mark.parametrize("harm", ["+apply Bob=stun 2 turns", "+health/dead Bob"])
def test_the_stunned_and_the_dead_do_nothing(armed, harm, fighting):
    if fighting:
        armed.start()
    armed.staff(harm)
    for line in [*DEEDS, *(["+combat/cover cover", "+combat/range Ann=9"] if fighting else [])]:
        reply = armed.refuses("Bob", line)
        assert "cannot act" in reply or "is in a fight" in reply, line


def test_the_dying_neither_walk_off_nor_pick_a_fight(armed):
    room = armed.table.room
    cellar = create_object(type(room), key="Cellar")
    create_object(settings.BASE_EXIT_TYPECLASS, key="down", location=room, destination=cellar)
    armed.staff("+hurt Bob=9a")
    assert "cannot walk" in armed.refuses("Bob", "down")
    assert "cannot act" in armed.refuses("Bob", "+combat/start")


def test_the_held_have_no_hands_free(armed):
    armed.start()
    armed.declare(Bob="pass", Ann="grapple Bob")
    assert "Ann has hold of Bob" in armed.resolve(Ann="9 9 9 9  9 9")
    for line in ("+wear kevlar vest", "+wield knife", "+stow riot shield", "+combat/cover cover"):
        assert "held by Ann" in armed.refuses("Bob", line)


def test_nobody_shops_or_trains_in_a_fight(armed):
    armed.start()
    for line in ("+buy knife", "+money/spend 1=gum", "+xp/spend brawl"):
        assert "is in a fight" in armed.refuses("Bob", line)


@pytest.mark.parametrize(
    ("line", "declared"),
    [
        ("+wear kevlar vest", "wear kevlar vest"),
        ("+stow riot shield", "stow riot shield"),
        ("+combat/cover cover", "move to cover"),
    ],
)
def test_a_short_form_declares_and_never_replaces(armed, line, declared):
    armed.start()
    armed.resolve()
    before = armed.table.sheet("Bob").gear
    assert f"Bob declares: {declared}" in armed.does("Bob", line)
    assert armed.table.sheet("Bob").gear == before
    armed.declare(Bob="dodge")
    assert f"instead: +declare {declared}" in armed.refuses("Bob", line)


def test_a_weapon_is_readied_freely_only_while_one_can_still_declare(armed):
    armed.start()
    armed.declare(Bob="desperate", Ann="attack Bob")
    assert "already declared" in armed.refuses("Bob", "+wield knife")
    armed.resolve()
    assert "You wield the knife" in armed.does("Bob", "+wield knife")


def test_a_place_is_claimed_freely_only_before_anyone_declares(stage):
    stage.start()
    assert "Ann is now behind cover" in stage.does("Ann", "+combat/cover cover")
    assert "9 yards apart" in stage.does("Ann", "+combat/range Bob=9")
    stage.declare(Bob="dodge")
    for line in ("+combat/range Bob=2", "+combat/behind Bob", "+combat/front Bob"):
        assert "takes an action or a storyteller" in stage.refuses("Ann", line)
    assert "2 yards apart" in stage.staff("+combat/range Ann/Bob=2")


def test_being_skipped_counts_as_having_declared(stage):
    stage.start()
    stage.does("Bob", "+combat/skip Bob")
    stage.declare(Ann="pass")
    assert "can no longer change" in stage.refuses("Bob", "+attack Ann")


def test_a_first_shot_from_afar_is_an_ambush_unless_a_storyteller_began_it(stage):
    assert stage.ann
    assert stage.bob
    stage.staff("+gear/give Ann=rifle")
    stage.does("Ann", "+combat/start Bob", "+combat/range Bob=20")
    assert "is a ranged ambush" in stage.refuses("Ann", "+declare move away; shoot Bob")
    stage.does("Ann", "+combat/range Bob=21")
    assert "is a ranged ambush" in stage.refuses("Ann", "+shoot Bob")
    stage.staff("+combat/end", "+combat/start Ann, Bob", "+combat/range Ann/Bob=21")
    stage.declare(Ann="shoot Bob")


def test_a_runners_npc_harms_only_those_who_allow_it_or_attack_it(stage):
    assert stage.bob
    stage.does("Ann", "+scene/start", "+npc/create Goon=thug")
    stage.load(Goon="")
    assert "+allow Ann" in stage.refuses("Ann", "+as Goon=+combat/start Bob")
    stage.does("Ann", "+combat/start Goon vs Bob")
    assert "+allow Ann" in stage.refuses("Ann", "+as Goon=+attack Bob")
    assert "Goon attacks" not in stage.resolve()
    stage.declare(Bob="attack Goon")
    stage.resolve()
    assert "Goon attacks Bob" in stage.resolve()


def test_a_condition_that_a_fight_resolves_earns_one_beat_a_day(stage):
    for _ in range(2):
        stage.start()
        stage.staff("+condition/add Ann=Demoralized", "+combat/end Ann")
        assert (stage.ann.character.conditions, stage.ann.sheet.beats) == ((), 1)
