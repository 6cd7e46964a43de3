"""+effect, +damage, +soak and +apply, through the command handler."""

import pytest
from evennia.utils import create

from harness.table import flat
from maple_shade.rules.character import Wounds


def pool(table, name="Ann", typed="4"):
    """How many dice they would throw."""
    said = flat(table.player(name).type(f"+odds {typed}"))
    return int(said.split(" Difficulty")[0].split("Dice ")[1].split("= ")[-1].split()[0])


def fight(table):
    table.st.type("+stat Bob/stamina=2")
    table.load("Ann", 9)
    table.load("Bob", 2)
    table.st.type("+combat/start Ann, Bob")


def a_round(table):
    table.st.type("+declare Ann, Bob=pass")
    return table.st.type("+combat/resolve")


@pytest.fixture(autouse=True)
def _everyone_is_here(table):
    for name in ("ann", "bob", "st"):
        getattr(table, name)


def test_a_ruling_shows_everywhere_and_lasts_its_turns(table):
    table.st.type("+effect Ann=Dazzled: -2 dice to Perception; +1 difficulty for 2 turns")
    assert "Ann is under Dazzled: -2 dice to Perception; +1 difficulty" in flat(table.bob.heard())
    table.load("Ann", 6, 7)
    assert "1 success" in table.ann.type("+roll per + 3")
    table.thrown("Ann")
    assert "-2 Dazzled (effects)" in flat(table.bob.type("+why"))
    for command in ("+odds per + 3", "+effect", "+timers", "+sheet"):
        assert "Dazzled" in table.ann.type(command)
    table.st.type("+time/advance 19 minutes")
    assert pool(table, typed="per + 3") == 2
    table.st.type("+time/advance 1 minute")
    assert "no longer under Dazzled" in table.ann.heard()
    assert pool(table, typed="per + 3") == 4


def test_the_same_label_renews_and_others_add_up(table):
    for ruling in ("Cold: -1 die", "cold: -1 die", "Dark: -1 die"):
        table.st.type(f"+effect Ann={ruling} for 1 hour")
        table.st.type("+time/advance 20 minutes")
    assert pool(table) == 2
    table.st.type("+effect Ann=Dark: -1 die for 1 hour, stacks")
    assert pool(table) == 1
    table.st.type("+effect/end Ann=dark")
    assert pool(table) == 3
    table.st.type("+undo")
    assert pool(table) == 1


def test_stacking_has_a_limit(table):
    for _ in range(21):
        table.st.type("+effect Ann=Zeal: +1 die, stacks")
    assert pool(table) == 24


@pytest.mark.parametrize("whom", ["Ann", "here"])
def test_in_a_fight_turns_go_by_rounds_and_convert_back(table, whom):
    table.st.type(f"+effect {whom}=Smoke: -1 die for 4 turns")
    table.st.type("+time/advance 19 minutes")
    fight(table)
    table.st.type("+time/advance 2 hours")
    a_round(table)
    assert "2 turns" in table.ann.type("+effect")
    table.st.type("+combat/end")
    table.st.type("+time/advance 19 minutes")
    assert pool(table) == 3
    table.st.type("+time/advance 1 minute")
    assert pool(table) == 4


@pytest.mark.parametrize("whom", ["Ann", "here"])
def test_what_ends_with_a_round_is_gone_from_the_next_initiative(table, whom):
    fight(table)
    table.st.type(f"+effect {whom}=Haste: +5 initiative for 2 turns")
    table.load("Ann", 3, 3)
    assert "Ann 10" in a_round(table)
    told = a_round(table)
    assert "Ann 5" in told
    assert "no longer under Haste" in told


def test_a_rooms_ruling_is_on_whoever_is_there(table):
    table.st.type("+effect here=Smoke: -1 die")
    table.admin.type("@dig Yard=out,in")
    assert pool(table, "Cal") == 3
    table.cal.type("out")
    assert pool(table, "Cal") == 4
    assert "+effect/end here=Smoke" in flat(table.st.type("+effect/end Ann=Smoke"))
    table.st.type("+effect/end here=Smoke")
    assert pool(table) == 4


@pytest.mark.parametrize("whom", ["Ann", "here"])
def test_the_scene_is_an_hour_or_as_long_as_one_runs(table, whom):
    table.st.type(f"+effect {whom}=Gloom: -1 die for the scene")
    table.st.type("+time/advance 1 hour")
    assert pool(table) == 4
    table.bob.type("+scene/start")
    table.st.type(f"+effect {whom}=Gloom: -1 die for the scene")
    table.bob.type("+scene/stop")
    assert pool(table) == 3
    table.bob.type("+scene/start")
    table.st.type("+time/advance 5 hours")
    assert pool(table) == 3
    table.bob.type("+scene/stop")
    assert pool(table) == 4


def test_a_secret_ruling_is_told_to_a_storyteller_who_makes_it_from_afar(table):
    ann, st = table.ann, table.st
    st.body.location = create.create_object(type(table.room), key="Office")
    assert st.type("+effect/secret Ann=Evil Eye: -1 die").count("Evil Eye") == 1
    assert "Evil Eye" not in ann.heard()


def test_a_secret_ruling_is_something_unseen_to_all_but_storytellers(table):
    table.st.type("+effect/secret Ann=Evil Eye: -1 die; +1 success for 1 turn")
    assert table.bob.heard() == ""
    seen = [table.ann.heard()]
    seen += map(table.ann.type, ("+roll 4", "+why", "+odds 4", "+effect", "+sheet", "+timers"))
    seen += [table.bob.type("+why"), table.ann.type("+roll 4 using evil")]
    assert "Evil Eye" in table.st.type("+why")
    table.st.type("+effect/secret Ann=Evil Eye: -2 dice")
    table.st.type("+undo")
    table.st.type("+time/advance 10 minutes")
    seen.append(table.ann.heard())
    assert [text for text in seen if "Evil Eye" in text] == []
    assert "something unseen" in flat(seen[2])


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("+effect Ann=Fog -2 dice", "A label needs a colon"),
        ("+effect Ann=Fog: -2 dise", 'Did you mean "die"?'),
        ("+effect Ann=Fog: -2 dice for 2 turns; -1 initiative for 1 turn", "One duration"),
        ("+effect Ann=Fog: -2 dice for ever", "is not a duration"),
        ("+effect Ann, Zed=Fog: -2 dice", 'No character "Zed"'),
        ("+effect here=Fog: +1 health level", "cannot depend on where"),
        ("+effect/end Ann=Fog", "under no ruling"),
        ("+damage Ann=Shaken", "must be a whole number"),
        ("+apply Ann=Shakn; heal x", 'In "heal x"'),
        ("+power Bob/Smoke=2 turns", "+effect"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(table, line, said):
    before = table.snapshot()
    assert said in flat(table.st.type(line))
    assert table.snapshot() == before


@pytest.mark.parametrize(
    "line",
    [
        "+effect me=Luck: +5 dice",
        "+effect/end me=Fog",
        "+effect Bob",
        "+damage Bob=1l",
        "+apply me=heal 2",
    ],
)
def test_a_player_makes_no_rulings(table, line):
    assert "Only a storyteller" in table.ann.type(line)


def test_damage_is_soaked_told_logged_and_undone(table):
    table.st.type("+stat Bob/stamina=3")
    table.ann.type("+scene/start")
    before = table.snapshot(records=False)["sheet"]
    table.load("Bob", 8, 7, 1)
    table.st.type("+damage Bob=3 lethal/falling glass")
    table.thrown("Bob")
    assert "Bob faces 3 lethal: falling glass." in table.ann.heard()
    assert table.bob.character.wounds == Wounds(lethal=2)
    assert "Bob takes 2 lethal" in flat(table.ann.type("+scene/recap"))
    table.st.type("+undo")
    assert table.snapshot(records=False)["sheet"] == before


@pytest.mark.parametrize(
    ("creature", "damage", "soak", "wounds"),
    [
        ("vampire", "5 lethal, bullet", [6], Wounds(bashing=2)),
        ("vampire", "2 lethal, fire", [], Wounds(aggravated=2)),
        ("werewolf", "2 lethal, silver", [], Wounds(aggravated=2)),
        ("human", "2 lethal, silver", [8], Wounds(lethal=1)),
        ("human", "2 bashing, unsoakable", [], Wounds(bashing=2)),
    ],
)
def test_what_damage_is_depends_on_whom_it_meets(table, creature, damage, soak, wounds):
    table.st.type(f"+stat Bob/creature={creature}")
    table.load("Bob", *soak)
    table.bob.type(f"+soak {damage}")
    table.thrown("Bob")
    assert table.bob.character.wounds == wounds


def test_a_storyteller_throws_damage_dice_without_their_own_effects(table):
    table.st.type("+effect me=Might: +3 dice to damage")
    table.load("Sam", 6, 1, 10)
    table.st.type("+damage Bob=3 dice aggravated")
    table.thrown("Sam")
    assert table.bob.character.wounds == Wounds(aggravated=2)


def test_outside_a_fight_a_stun_is_a_minute_a_turn_and_does_not_grow_in_one(table):
    table.st.type("+apply Bob=stun 2 turns")
    assert "stunned" in table.bob.type("+roll 3")
    table.st.type("+time/advance 1 minute")
    fight(table)
    assert "stunned through round 1" in flat(table.ann.type("+combat"))
    table.st.type("+combat/end")
    assert table.bob.character.stunned_until is None


@pytest.mark.parametrize("line", ["+hurt Bob=2l", "+damage Bob=2 lethal, unsoakable"])
def test_wounds_by_hand_stun_in_a_fight(table, line):
    fight(table)
    table.ann.heard()
    table.st.type(line)
    told = flat(table.ann.heard())
    assert "Bob takes 2 lethal" in told
    assert "stunned through round 1" in told
    assert "stunned" in table.bob.type("+dodge")


def test_a_wound_and_a_death_by_hand_are_told_to_the_room_and_the_log(table):
    table.ann.type("+scene/start")
    table.st.type("+hurt Bob=3l")
    assert table.bob.character.stunned_until is None
    table.st.type("+health/dead Bob")
    for told in (table.ann.heard(), table.ann.type("+scene/recap")):
        assert "Bob takes 3 lethal" in told
        assert "Bob dies" in told


def test_any_result_can_be_applied(table):
    table.st.type("+stat Ann/creature=vampire, willpower=4")
    for wound in ("2l", "1b", "1a"):
        table.st.type(f"+hurt Ann={wound}")
    table.bob.heard()
    table.st.type(
        '+apply Ann=heal 2; lose 9 Willpower; gain 1 Willpower; lose 2 Blood; Shaken; tell "a; b/c"'
    )
    who = table.ann.character
    assert who.wounds == Wounds(bashing=1, aggravated=1)
    assert (who.points("Willpower"), who.points("Blood"), who.has("Shaken")) == (1, 8, True)
    assert "loses 2 Blood" in table.ann.heard()
    onlooker = table.bob.heard()
    assert "Ann is Shaken" in onlooker
    assert "Blood" not in onlooker
    assert "b/c" not in onlooker
    table.st.type("+apply Ann=end Shaken")
    assert (table.ann.character.conditions, table.ann.character.beats) == ((), 0)


def test_rulings_with_no_name_add_up_only_if_they_differ(table):
    for effect in ("-1 die", "-1 die", "-2 dice"):
        table.st.type(f"+apply Ann={effect} for 1 turn")
    table.st.type("+effect Ann=+3 dice")
    assert pool(table) == 4


def test_an_npcs_fortitude_and_nature_stay_hidden_when_it_soaks(table):
    table.st.type("+npc/create Stranger=vampire")
    for damage in ("3 lethal", "1 aggravated"):
        table.st.type(f"+damage Stranger={damage}")
        seen = table.ann.heard() + table.ann.type("+why") + table.ann.type("+rolls")
        assert "something unseen" in flat(seen)
        assert "Fortitude" not in seen
        assert "vampire" not in seen
        assert "Fortitude" in table.st.type("+why")


def test_a_roll_can_claim_an_effect_and_say_what_it_is_for(table):
    table.st.type("+stat Ann/perception=2, acute senses=1")
    table.load("Ann", 4, 5)
    line = table.ann.type("+roll per using acute for listening at the door, to 5 men vs 7")
    assert "for listening at the door, to 5 men, difficulty 5" in line
    assert "Acute Senses applies" in flat(table.bob.type("+why"))
    assert "does nothing for this roll" in table.ann.type("+roll strength using acute")
    assert 'No effect "luck"' in table.ann.type("+roll per using luck")
    assert "(Roll #9)" in table.ann.type("+roll 2 for [Roll #9] x")


def test_a_name_may_hold_the_word_for(table):
    table.st.type("+npc/create Gun for Hire=thug")
    assert "at Gun for Hire, for spite" in table.ann.type("+roll 2 at gun for hire for spite")


def test_an_attack_can_claim_an_effect(table):
    table.st.type("+effect Ann=High Ground: +2 dice to attack if claimed")
    fight(table)
    assert "+2 High Ground" in flat(table.ann.type("+odds attack Bob using high"))
    table.bob.type("+pass")
    table.ann.type("+attack Bob using high ground")
    table.load("Ann", 2, 2, 2, 5)
    table.st.type("+combat/resolve")
    table.thrown("Ann")


def test_a_targets_hidden_effect_is_in_neither_the_odds_nor_the_attackers_why(table):
    table.house('[traits.Slippery]\nkind = "merit"\neffects = ["+2 difficulty to incoming attack"]')
    table.st.type("+stat Bob/slippery=1")
    fight(table)
    assert "Difficulty 6 standard" in flat(table.ann.type("+odds attack Bob"))
    table.bob.type("+pass")
    table.ann.type("+attack Bob")
    table.load("Ann", 7)
    assert "A miss" in flat(table.st.type("+combat/resolve"))
    assert "something unseen = 8" in flat(table.ann.type("+why"))
    assert "Slippery" in table.st.type("+why")


def test_the_room_decides_an_effect_at_night(table):
    table.house('traits.Owl = { kind = "merit", cost = 1, effects = ["+2 dice at night"] }')
    table.st.type("+stat Ann/owl=1")
    assert (pool(table), "(not now)" in table.ann.type("+effect")) == (4, True)
    table.admin.type("+visibility night")
    assert pool(table) == 6


def test_the_dead_cannot_speak_through_the_reason_for_a_soak(table):
    table.player("Ann")
    table.st.type("+health/dead Ann")
    table.bob.heard()
    assert "cannot speak" in table.ann.type("+soak 1 bashing/It was Cal")
    assert table.bob.heard() == ""
