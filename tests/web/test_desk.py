"""The desk: who is sent what, that its commands work, and what it costs."""

import json
import re

import pytest
from evennia.utils import create

from harness.table import flat
from maple_shade.world.panel import parts, undo_part

CLOSED = {"open": False}
FILLED = {
    "template": "cop",
    "name": "Guard",
    "count": "2",
    "line": "+roll 2",
    "target": "Ann",
    "detail": "",
    "words": "Evening, all.",
    "pool": "per + alertness",
    "difficulty": "7",
    "reason": "the noise",
    "amount": "1",
    "quality": "fire",
    "cause": "a spark",
    "condition": "Shaken",
    "source": "",
    "label": "Dazzled",
    "effect": "-2 dice",
    "span": "3 turns",
    "one": "Thug 1",
    "first": "Thug 1",
}


def people(player):
    desk = parts.panel_of(player.body).parts["desk"]
    return {one["name"]: one for one in desk["people"]}


def dice(person):
    return {one["name"]: (one["dice"], one["difficulty"]) for one in person["sheet"]["dice"]}


def press(player, button):
    player.unread.clear()
    with player.table.playing():
        player.session.data_in(maple_press=[[], {key: button[key] for key in ("command", "stamp")}])
    return flat(player.heard())


@pytest.fixture
def runner(table):
    """Bob runs a scene with two thugs of his own. Ann is there, and the storyteller's Rocco."""
    table.ann.type("+allow " + table.bob.name)
    table.st.type("+npc/create Rocco=vampire")
    table.bob.type("+scene/start")
    table.bob.type("+npc/create 2 Thug=thug")
    return table.bob


def test_key_pools_count_wounds_effects_gear_and_claws(table):
    for line in ("+npc/create Cop=cop", "+npc/create Wolf=werewolf", "+stat Wolf/form=crinos"):
        table.st.type(line)
    assert dice(people(table.st)["Cop"])["Notice"] == (3 + 2, 6)
    table.st.type("+hurt Cop=2l")
    table.st.type("+effect here=Smoke: +2 difficulty to shot or Perception")
    table.st.type("+as Cop=+wield light pistol")
    table.st.type("+as Cop=+wear kevlar")
    seen, dexterity = people(table.st), 2 - 1
    assert dice(seen["Cop"]) == {
        "Notice": (3 + 2 - 1, 8),
        "Sneak": (dexterity - 1, 6),
        "Attack": (dexterity + 3 - 1, 8),
        "Dodge": (dexterity + 2 - 1, 6),
        "Soak": (3 + 3, 6),
    }
    assert dice(seen["Wolf"])["Attack"][0] == 3 + 1 + 3
    assert (seen["Cop"]["health"], seen["Cop"]["sheet"]["penalty"]) == ("Hurt", 1)


def test_a_player_has_no_desk_until_they_run_the_scene_and_none_after(table, wire):
    ann = table.ann
    assert [wire.watch(ann)[name] for name in ("desk", "tools", "undo")] == [CLOSED] * 3
    assert "Only a storyteller, or the runner" in ann.type("+desk")
    ann.type("+scene/start")
    assert set(wire.parts(ann)) == {"desk", "tools"}
    assert "Only a storyteller, or the runner" in table.bob.type("+desk")
    ann.type("+scene/stop")
    assert wire.parts(ann) == {"desk": CLOSED, "tools": CLOSED}


def test_a_runner_is_sent_nothing_that_the_room_cannot_see(table, wire, runner):
    seen = {one["name"]: one for one in wire.watch(runner)["desk"]["people"]}
    assert {name for name, one in seen.items() if one["sheet"]} == {"Bob", "Thug 1", "Thug 2"}
    assert {**seen["Rocco"], "name": "Ann"} == seen["Ann"]
    told = runner.type("+desk")
    for line in (
        "+stat Ann/creature=vampire, dex=4",
        "+hurt Ann=2l",
        "+condition/add Rocco=Shaken",
        "+effect/secret Ann=Marked: -1 die",
        "+rollfor/secret Ann, Thug 1=3",
        "+undo",
    ):
        table.st.type(line)
        assert wire.parts(runner) == {}, line
    assert runner.type("+desk") == told
    table.st.type("+hurt Ann=9l")
    assert people(table.st)["Ann"]["health"] == "in torpor"
    assert people(runner)["Ann"]["health"] == "down"
    table.st.type("+effect/secret Thug 1=Marked: -1 die")
    table.st.type("+effect/secret here=Cursed: -1 die")
    assert not re.search("Marked|Cursed", json.dumps(wire.parts(runner)) + runner.type("+desk"))
    assert re.search("Marked.*Cursed", flat(table.st.type("+desk")))


def test_only_a_storyteller_sees_behind_a_mask_or_inside_a_host(table, wire, sniper, runner):
    table.st.type("+entity/create Shade=kind ghost, rank 2, power 4, resistance 3, bane salt")
    table.st.type("+entity/manifest/force Shade=possessed/Cal")
    sent = json.dumps(wire.watch(runner)) + runner.type("+desk")
    assert sniper in sent
    assert not re.search("Ann|Shade", sent)
    table.ann.drop()
    assert wire.parts(runner) == {}
    seen = people(table.st)
    assert seen["Ann"]["notes"] == [f"hidden as {sniper}", "link down"]
    assert seen["Shade"]["notes"] == ["inside Cal"]


def fill(template, values):
    """As desk-filling.js does."""

    def mark(found):
        if found[2]:
            return fill(values[found[2]], values)
        names = re.findall(r"\{(\w+)\}", found[1])
        return fill(found[1], values) if all(values[name] for name in names) else ""

    return re.sub(r"\[([^\]]*)\]|\{(\w+)\}", mark, template)


@pytest.mark.parametrize("who", ["Sam", "Bob"])
def test_every_control_sends_a_command_that_its_user_may_type(table, runner, who):
    player, sent = table.players[who], set()

    def try_tool(name):
        tools = parts.panel_of(player.body).parts["tools"]["tools"]
        tool = next(one for one in tools if one["name"] == name)
        ticked = [people(player)[one] for one in ("Ann", "Thug 1", "Thug 2")]
        values = {one["name"]: one["options"][0][0] for one in tool["blanks"] if one["options"]}
        values |= FILLED
        for among in ("ticked", "yours", "others", "known", "ready"):
            values[among] = ", ".join(one["name"] for one in ticked if among in one["among"])
        if "Bring in" in [deed["label"] for deed in tool["deeds"]]:
            values |= {"ticked": "Guard 1", "yours": "Guard 1"}
        for deed in tool["deeds"]:
            if deed["label"] == "Remove":
                table.st.type(f"+condition/add {values['ticked']}=Shaken")
            for one in ticked:
                table.load(one["name"], *[5] * 20)
            player.session.ndb.refused = False
            spare = {"yours": "Guard 2"} if deed["label"] == "Delete" else {}
            reply = player.type(line := fill(deed["command"], values | spare))
            assert not player.session.ndb.refused, (line, reply)
            sent.add(line)

    names = [tool["name"] for tool in parts.panel_of(player.body).parts["tools"]["tools"]]
    for name in [*(one for one in names if one != "Orders"), "Orders", "Orders"]:
        try_tool(name)
    assert people(player)["Thug 2"]["fighting"]["declared"].startswith("attack Ann")
    assert "+scene/ask Ann=per + alertness vs 7" in sent
    assert any(line.startswith("+rollfor") for line in sent) == (who == "Sam")


def test_each_manner_of_speaking_reaches_its_hearer(table, runner):
    tools = parts.panel_of(runner.body).parts["tools"]["tools"]
    (speak,) = (tool for tool in tools if tool["name"] == "Speak")
    heard = []
    for manner, _ in speak["blanks"][1]["options"]:
        table.ann.heard()
        values = {"manner": manner, "speaker": "Thug 1", "others": "Ann", "words": "a=b"}
        runner.type(fill(speak["deeds"][0]["command"], values))
        heard.append(table.ann.heard())
    whispered = '[Whisper] Thug 1 whispers to Ann, "a=b"'
    assert heard == ['Thug 1 says, "a=b"', "Thug 1 a=b", whispered, "a=b"]


def test_a_runner_moves_a_fight_on_through_an_npc_but_skips_nobody(table, wire, runner):
    runner.type("+as Thug 1=+combat/start Thug 1, Thug 2 vs Ann")
    assert [one["label"] for one in wire.watch(runner)["desk"]["actions"]] == ["Offer to end it"]
    resolve = wire.watch(table.st)["desk"]["actions"][0]
    assert resolve["question"] == "Go on without waiting for Ann?"
    runner.type("+as Thug*=+pass")
    table.ann.type("+pass")
    resolve = wire.parts(runner)["desk"]["actions"][0]
    assert "round 2" in press(runner, resolve).lower()
    assert press(runner, resolve) == ""


def test_undo_says_what_it_undoes_and_undoes_only_that(table, wire):
    st, ann = table.st, table.ann
    assert wire.watch(st)["undo"] == {"open": True, "entry": None, "what": "", "actions": []}
    st.type("+hurt Ann=1l")
    (first,) = wire.parts(st)["undo"]["actions"]
    ann.type("+hurt 1b")
    undo = wire.parts(st)["undo"]
    assert undo["what"] == "Ann: +hurt 1b"
    assert press(st, first) == ""
    assert press(ann, undo["actions"][0]) == ""
    assert f"Entry {undo['entry']} is undone" in press(st, undo["actions"][0])
    assert press(st, undo["actions"][0]) == ""
    assert (ann.character.wounds.lethal, ann.character.wounds.bashing) == (1, 0)
    assert wire.parts(st)["undo"]["what"] == "Sam: +hurt Ann=1l"
    ann.type("+scene/start")
    ann.type("+scene/stop")
    assert wire.parts(st)["undo"]["actions"] == []


def test_a_roll_here_rebuilds_only_undo_and_one_elsewhere_nothing(
    table, wire, settings, monkeypatch
):
    table.cal.body.move_to(create.create_object(settings.BASE_ROOM_TYPECLASS, "Yard", nohome=True))
    wire.watch(table.ann)
    wire.watch(table.st)
    monkeypatch.setattr(parts, "_parts", lambda actor: pytest.fail(f"It rebuilt {actor.body}'s."))
    table.ann.type("+roll 3")
    assert wire.parts(table.st)["undo"]["what"] == "Ann: +roll 3"
    monkeypatch.setattr(undo_part, "part", lambda actor: pytest.fail("It read the journal."))
    assert "[Scene]" in table.cal.type("+scene/start")
    assert "[Roll" in table.cal.type("+roll 3")


def test_the_telnet_desk_folds_a_gang_and_reads_as_sentences(table):
    st = table.st
    st.type("+npc/create 2 Thug=thug")
    assert "Thug 3 and Thug 4 (thug) are here" in st.type("+npc/create 2 Thug=thug")
    st.type("+hurt Thug 4=2l")
    st.type("+effect Thug 4=Dazzled: +1 difficulty to Perception for 1 hour")
    shown = flat(st.type("+desk"))
    assert "Thug 1 to 3 unhurt Willpower 3/3 human, club" in shown
    assert "Thug 1 to 3 3 2 4 3 3" in shown
    st.session.protocol_flags["SCREENREADER"] = True
    lines = st.type("+desk").splitlines()
    assert "Thug 4: Notice 2 vs 7; Sneak 1; Attack 3; Dodge 2; Soak 3." in lines
    assert (
        "Thug 4: Health Hurt -1, 2 lethal; Pools Willpower 3/3; "
        "Notes human, club; Dazzled (1 hour)."
    ) in lines


def test_a_mute_closes_the_desk_until_it_is_lifted(table, wire):
    admin, st = table.admin, table.st
    wire.watch(st)
    for line, is_open in (("+mute Sam=1h/x", False), ("+mute/lift Sam", True)):
        admin.type(line)
        sent = wire.parts(st)
        assert [sent[name]["open"] for name in ("desk", "tools", "undo")] == [is_open] * 3
