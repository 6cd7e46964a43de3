"""Each button works only in the state that it was drawn for."""

import secrets

import pytest

from harness.table import flat


def buttons(wire, player):
    parts = wire.watch(player).values()
    return {one["label"]: one for part in parts for one in part.get("actions", ())}


def press(wire, player, button, age=0):
    """As the web client does. One that has passed must say nothing and change nothing."""
    line = {"key": secrets.token_hex(16), "text": button["command"], "stamp": button["stamp"]}
    line |= {"age": age, "talk": False, "who": player.name, "place": None}
    player.heard()
    before = player.table.snapshot()
    handling = wire.ask(player, "maple_line", line)["receipt"]["handling"]
    if handling == "passed":
        assert (player.heard(), player.table.snapshot()) == ("", before)
    return handling


def fight_of(wire, player):
    return wire.watch(player)["combat"]


@pytest.fixture
def brawl(table):
    """Ann is faster than Bob."""
    table.load("Ann", 9)
    table.load("Bob", 2)
    table.ann.type("+combat/start Bob")


@pytest.fixture
def warding(table, exorcism):
    table.ann.type("+tactic/cancel")
    table.st.type("+tactic/grant Vigil=warding")
    table.ann.type("+tactic warding=Shade/apartment")


def test_two_who_press_resolve_together_play_one_round(table, wire):
    table.st.type("+npc/create Rocco=thug")
    other = table.player("Tam", "Storyteller")
    table.st.type("+npc/create Vito=thug")
    table.st.type("+combat/start Rocco, Vito")
    table.st.type("+declare npcs=pass")
    first, second = (buttons(wire, one)["Resolve the round"] for one in (table.st, other))
    assert press(wire, table.st, first) == "done"
    assert press(wire, other, second) == "passed"
    assert press(wire, table.st, first) == "passed"
    assert fight_of(wire, other)["round"] == 2


def test_two_who_press_next_together_play_one_slot(table, wire, brawl):
    table.bob.type("+declare pass")
    table.ann.type("+declare pass")
    anns, bobs = buttons(wire, table.ann), buttons(wire, table.bob)
    assert press(wire, table.ann, anns["Next slot"]) == "done"
    assert press(wire, table.bob, bobs["Next slot"]) == "passed"
    assert press(wire, table.bob, buttons(wire, table.bob)["Next slot"]) == "done"


def test_a_declaration_outlasts_anothers_but_not_its_round(table, wire, brawl):
    drawn = buttons(wire, table.ann)
    table.bob.type("+declare dodge")
    assert buttons(wire, table.ann) == drawn
    assert press(wire, table.ann, drawn["Pass"], age=20) == "done"
    assert press(wire, table.ann, drawn["Dodge"]) == "passed"
    table.ann.type("+combat/resolve")
    assert press(wire, table.ann, drawn["Dodge"]) == "passed"


def test_a_change_of_mind_is_offered_while_it_is_free_and_only_then_an_abort(table, wire, brawl):
    press(wire, table.bob, buttons(wire, table.bob)["Flee"])
    drawn = buttons(wire, table.bob)
    assert not {"Instead: flee", "Abort to dodge", "Extra: dodge"} & {*drawn}
    assert press(wire, table.bob, drawn["Instead: attack Ann"]) == "done"
    assert "Bob declares: attack Ann" in table.bob.heard()
    assert press(wire, table.bob, drawn["Instead: dodge"]) == "passed"
    table.ann.type("+declare pass")
    drawn = buttons(wire, table.bob)
    assert "Instead: dodge" not in drawn
    assert "Abort to desperate defense" in drawn


def test_extra_actions_can_be_added_and_dropped(table, wire, brawl):
    table.st.type(f"+stat {table.ann.name}/creature=vampire")
    table.st.type(f"+stat {table.ann.name}/celerity=1")
    table.ann.type("+declare dodge")
    blood = table.ann.character.points("Blood")
    assert press(wire, table.ann, buttons(wire, table.ann)["Extra: attack Bob"]) == "done"
    assert "dodge; attack Bob (extra)" in table.ann.heard()
    assert "Extra: attack Bob" not in buttons(wire, table.ann)
    assert press(wire, table.ann, buttons(wire, table.ann)["Drop the extra actions"]) == "done"
    assert table.ann.character.points("Blood") == blood


def test_a_sniper_is_offered_no_research(table, wire, exorcism, sniper):
    table.st.type(
        "+entity/create Wisp=kind spirit, rank 1, power 1, finesse 1, resistance 1, bane iron"
    )
    table.st.type("+entity/manifest Wisp=materialized")
    assert "Research Wisp" in buttons(wire, table.bob)
    assert "Research Wisp" not in buttons(wire, table.ann)


def test_a_stamp_fits_one_command_of_one_player_for_a_minute(table, wire, brawl):
    dodge = buttons(wire, table.ann)["Dodge"]
    assert press(wire, table.ann, dodge | {"command": "+declare flee"}) == "passed"
    assert press(wire, table.bob, dodge) == "passed"
    assert press(wire, table.ann, dodge, age=61) == "passed"


def test_a_press_works_once_though_its_state_comes_round_again(table, wire, warding):
    join = buttons(wire, table.bob)["Join Warding"]
    assert press(wire, table.bob, join) == "done"
    table.bob.type("+tactic/leave")
    assert press(wire, table.bob, join) == "passed"


def test_what_would_lose_the_work_asks_and_was_not_drawn_before_it(table, wire, warding):
    alone = buttons(wire, table.ann)
    table.bob.type("+tactic/join")
    assert press(wire, table.ann, alone["Perform Warding"]) == "passed"
    anns, bobs = buttons(wire, table.ann), buttons(wire, table.bob)
    assert anns["Cancel"]["question"] == bobs["Step back"]["question"] == ""
    assert press(wire, table.ann, anns["Perform Warding"]) == "done"
    assert press(wire, table.ann, anns["Cancel"]) == "passed"
    assert press(wire, table.bob, bobs["Step back"]) == "passed"
    assert "Willpower" in buttons(wire, table.ann)["Cancel"]["question"]
    assert "Willpower" in buttons(wire, table.bob)["Step back"]["question"]


def test_a_gmcp_client_can_press_too(table, wire, brawl):
    button = buttons(wire, table.ann)["Dodge"]

    def heard_after(given):
        table.ann.heard()
        table.ann.session.data_in(maple_press=[[], given])
        return table.ann.heard()

    assert "dodge" in heard_after(dict(button))
    assert heard_after(dict(button)) == ""
    assert "missing required field `stamp`" in heard_after({"command": "look"})


def test_aborting_has_buttons_and_paying_for_it_asks(table, wire, brawl):
    table.bob.type("+declare attack Ann")
    table.ann.type("+declare pass")
    table.ann.type("+combat/next")
    drawn = buttons(wire, table.bob)
    assert drawn["Abort to dodge"]["question"] == ""
    assert "1 Willpower" in drawn["Abort to dodge (1 Willpower)"]["question"]
    points = table.bob.character.points("Willpower")
    assert press(wire, table.bob, drawn["Abort to dodge (1 Willpower)"]) == "done"
    assert table.bob.character.points("Willpower") == points - 1


def test_a_sniper_aims_and_fires_and_the_target_spots(table, wire, sniper):
    assert wire.watch(table.ann)["ambush"]["hidden_as"] == sniper
    table.load("Ann", *[9] * 6, *[2] * 20)
    table.load("Bob", *[2] * 9)
    table.ann.type("+ambush Bob=150 yards, prone")
    aim = buttons(wire, table.ann)["Aim"]
    assert (press(wire, table.ann, aim), press(wire, table.ann, aim)) == ("done", "passed")
    waiting = wire.watch(table.ann)["ambush"]
    assert (waiting["target"], waiting["aimed"], waiting["turns_left"]) == ("Bob", 1, 5)
    assert "1 turn of aiming" in buttons(wire, table.ann)["Cancel the ambush"]["question"]
    assert press(wire, table.ann, buttons(wire, table.ann)["Fire"]) == "done"

    def ranges(player):
        return {one["range"] for one in fight_of(wire, player)["fighters"]} - {""}

    assert (ranges(table.ann), ranges(table.bob)) == ({"150 yards away"}, set())
    assert ranges(table.cal) == set()
    assert ranges(table.st) == {"150 yards from Bob", f"150 yards from {sniper}"}
    assert buttons(wire, table.bob)["Move to cover"]["group"] == "defense"
    assert press(wire, table.bob, buttons(wire, table.bob)["Spot the shooter"]) == "done"
    assert "Spot the shooter" not in buttons(wire, table.bob)


def choose(wire, player, **choice):
    player.session.data_in(maple_choose=[[], choice])
    return buttons(wire, player)


def test_any_target_and_any_called_shot_can_be_chosen_for_a_round(table, wire):
    thugs = [f"Thug {number}" for number in range(1, 7)]
    for name in thugs:
        table.st.type(f"+npc/create {name}=thug")
    table.st.type(f"+combat/start {table.ann.name}, {table.bob.name} vs Thug*")
    targets = fight_of(wire, table.ann)["targets"]
    assert (sorted(targets["options"][:6]), targets["options"][6:]) == (thugs, ["Bob"])
    assert targets["chosen"] in thugs
    assert not any("Bob" in label for label in buttons(wire, table.ann))
    assert "Kick Bob" in choose(wire, table.ann, target="Bob")
    assert "Kick Bob" not in choose(wire, table.ann, target="Nobody", place="hat")
    kick = choose(wire, table.ann, target="Thug 6", place="head")["Kick Thug 6 in the head"]
    assert press(wire, table.ann, kick) == "done"
    assert "kick Thug 6 in the head" in flat(table.ann.heard())
    table.st.type("+declare npcs, Bob=pass")
    table.st.type("+combat/resolve")
    assert fight_of(wire, table.ann)["places"]["chosen"] == ""


def test_each_maneuver_has_a_button_that_the_game_accepts(table, wire):
    table.ann.type("+stat dex=3, brawl=2, melee=2, firearms=2, medicine=2")
    table.st.type(f"+gear/give {table.bob.name}=club")
    table.bob.type("+wield club")
    for item in ("SMG", "knife", "wooden stake"):
        table.st.type(f"+gear/give Ann={item}")
    table.st.type(f"+hurt {table.bob.name}=1b")
    table.ann.type("+combat/start Bob")
    offered = [one["command"] for one in fight_of(wire, table.ann)["actions"]]
    for verb in (
        "kick",
        "tackle",
        "sweep",
        "disarm",
        "stake",
        "burst",
        "full auto",
        "first aid",
        "aim at",
    ):
        assert any(one.startswith(f"+declare {verb} Bob") for one in offered), verb
    for command in offered:
        assert "Ann declares" in table.ann.type(command), command


def test_with_one_side_down_the_end_is_offered_and_no_ally_to_attack(table, wire):
    table.st.type("+npc/create Rocco=thug")
    table.st.type(f"+combat/start {table.ann.name}, {table.bob.name} vs Rocco")
    assert "End the fight" not in buttons(wire, table.ann)
    table.st.type("+hurt Rocco=7l")
    drawn = buttons(wire, table.ann)
    assert not any(label.startswith("Attack") for label in drawn)
    assert press(wire, table.ann, drawn["End the fight"]) == "done"
    assert fight_of(wire, table.ann) == {"open": False}


def test_one_who_waits_for_an_opponent_can_be_joined(table, wire):
    table.ann.type("+combat/start")
    assert press(wire, table.ann, buttons(wire, table.ann)["Stand down"]) == "done"
    table.ann.type("+combat/start")
    assert fight_of(wire, table.bob)["waiting"] == ["Ann"]
    assert press(wire, table.bob, buttons(wire, table.bob)["Join the fight"]) == "done"
    assert fight_of(wire, table.ann)["round"] == 1


@pytest.mark.parametrize("threat", ["+dangersense Bob=lunging", "+as Rocco=+ambush Bob"])
def test_each_free_turn_takes_its_own_press(table, wire, threat):
    table.st.type(f"+stat {table.bob.name}/danger sense=2, perception=3, alertness=2")
    table.st.type("+npc/create Rocco=thug")
    table.load("Bob", *[9] * 5)
    table.st.type(threat)
    assert wire.watch(table.bob)["ambush"]["free_turns"] == 2
    drawn = buttons(wire, table.bob)
    assert press(wire, table.bob, drawn["Move to cover"]) == "done"
    assert press(wire, table.bob, drawn["Pass"]) == "passed"
    assert wire.watch(table.bob)["ambush"]["free_turns"] == 1
    assert press(wire, table.bob, choose(wire, table.bob, target="Rocco")["Attack Rocco"]) == "done"
    assert fight_of(wire, table.bob)["round"] == 1


def test_powers_have_buttons_in_a_fight_and_out_of_one(table, wire):
    table.house(
        """
        [powers.Steel]
        cost = { Willpower = 1 }
        reach = "self"
        reflexive = true
        on_self = ["+1 dice to soak for the scene"]
        [powers.Glare]
        reach = "sight"
        on_target = ["1 bashing damage"]
        """
    )
    table.st.type("+npc/create Rocco=thug")
    steel = buttons(wire, table.ann)["Use Steel"]
    assert steel["question"] == "Use Steel? It costs 1 Willpower, whatever comes of it."
    assert "Use Glare" not in buttons(wire, table.ann)
    glare = choose(wire, table.ann, target="Rocco")["Use Glare on Rocco"]
    assert (press(wire, table.ann, glare), press(wire, table.ann, glare)) == ("done", "passed")
    table.ann.type("+combat/start Rocco")
    drawn = buttons(wire, table.ann)
    assert press(wire, table.ann, drawn["Use Steel"]) == "done"
    assert "Use Steel" not in buttons(wire, table.ann)
    assert press(wire, table.ann, drawn["Use Glare on Rocco"]) == "done"
