"""The messages behind the side panel and GMCP, in process."""

import json
import re
from pathlib import Path

import evennia
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from evennia.server.portal.gmcp_utils import encode_gmcp
from evennia.server.serversession import ServerSession
from evennia.utils import create

from maple_shade.world.panel import feed

DOCS = Path(__file__).parents[2] / "docs" / "web.md"


def commands(part):
    return [action["command"] for action in part["actions"]]


def test_nothing_is_sent_to_a_client_that_has_not_asked(table, wire):
    ann = table.ann
    assert wire.ask(ann, "supports_set", "Char.Items 1", "IRE.Rift 1") == {}
    ann.send("+hurt 1l")
    assert not table.waiting
    assert wire.parts(ann) == {}


def test_asking_brings_every_part_and_the_docs_name_each(table, wire):
    parts = wire.watch(table.ann) | wire.ask(table.ann, "maple_why")
    parts |= wire.ask(table.ann, "maple_words") | wire.ask(table.ann, "maple_void")
    assert parts["character"] == {"name": "Ann", "place": "Parlor"}
    documented = set(re.findall(r"^\| `(Maple\.\w+)`", DOCS.read_text(), re.MULTILINE))
    assert {encode_gmcp(f"maple_{name}") for name in parts} == documented


def test_only_what_changed_is_sent(table, wire):
    wire.watch(table.ann)
    wire.watch(table.bob)
    table.ann.type("+hurt 2l")
    parts = wire.parts(table.ann)
    assert set(parts) == {"health", "timers"}
    assert [box["damage"] for box in parts["health"]["boxes"]][:3] == ["lethal", "lethal", ""]
    assert parts["health"]["state"] == "Hurt"
    assert wire.parts(table.bob) == {}


@pytest.mark.parametrize(
    ("line", "part", "shows"),
    [
        ("+stat Ann/willpower=7", "pools", '"points": 7, "rating": 7'),
        ("+condition/add Ann=Shaken", "conditions", '"name": "Shaken"'),
        ("+money/grant Ann=12.50/a find", "money", '"cents": 1250, "balance": "$12.50"'),
        ("+time/resume", "clock", '"anchor"'),
        ("+approve/force Ann", "timers", "Payday"),
        ("+combat/start Ann, Bob", "combat", '"fighter": "Bob"'),
    ],
)
def test_a_part_follows_the_game(table, wire, line, part, shows):
    wire.watch(table.bob)
    wire.watch(table.ann)
    table.st.type(line)
    assert shows in json.dumps(wire.parts(table.ann)[part])


def test_a_boost_reaches_its_owners_panel_alone(table, wire):
    table.ann.type("+stat creature=vampire")
    wire.watch(table.bob)
    wire.watch(table.ann)
    table.ann.type("+boost str=2")
    (effect,) = wire.parts(table.ann)["effects"]["effects"]
    assert (effect["source"], effect["effect"]) == ("Blood boost", "+2 Strength")
    assert wire.parts(table.bob) == {}


def test_an_undo_and_the_clock_reach_the_panel(table, wire):
    wire.watch(table.ann)
    for healing in ("+undo", "+time/advance 2 days"):
        table.st.type("+hurt Ann=1l")
        assert wire.parts(table.ann)["health"]["state"] == "Bruised"
        table.st.type(healing)
        assert wire.parts(table.ann)["health"]["state"] == "unhurt"


def test_a_roll_costs_nothing_more_for_being_watched(table, wire):
    def queries():
        with CaptureQueriesContext(connection) as made:
            table.ann.type("+roll 5")
        return len(made)

    players = [table.ann, table.bob, table.cal]
    queries()
    unwatched = queries()
    for player in players:
        wire.watch(player)
    assert queries() == unwatched


def test_a_client_can_stop_and_start(table, wire):
    wire.watch(table.ann)
    wire.ask(table.ann, "supports_remove", "Maple")
    table.ann.type("+hurt 1b")
    assert wire.parts(table.ann) == {}
    assert wire.ask(table.ann, "supports_add", "Maple 1")["health"]["state"] == "Bruised"


def test_walking_in_on_a_fight_shows_it_and_leaving_clears_it(table, wire, settings):
    yard = create.create_object(settings.BASE_ROOM_TYPECLASS, key="Yard", nohome=True)
    table.cal.body.move_to(yard)
    wire.watch(table.cal)
    table.st.type(f"+combat/start {table.ann.name}, {table.bob.name}")
    assert wire.parts(table.cal) == {}
    table.cal.body.move_to(table.room)
    parts = wire.parts(table.cal)
    assert parts["character"]["place"] == "Parlor"
    assert commands(parts["combat"]) == ["+combat/join"]
    table.cal.body.move_to(yard)
    assert wire.parts(table.cal)["combat"] == {"open": False}


def test_every_declaration_on_offer_is_accepted(table, wire):
    table.st.type(f"+combat/start {table.ann.name}, {table.bob.name}")
    table.load("Ann", 5, 5)
    offered = commands(wire.watch(table.ann)["combat"])
    assert {"+declare attack Bob", "+declare dodge", "+declare flee"} <= set(offered)
    assert "2 loaded dice left" in table.admin.type("+dice Ann")
    for command in offered:
        assert "Ann declares" in table.ann.type(command)
    assert {one["group"] for one in wire.parts(table.ann)["combat"]["actions"]} == {"more"}
    table.bob.type("+declare pass")
    assert {"+combat/resolve", "+combat/next"} <= {*commands(wire.parts(table.ann)["combat"])}


def test_a_button_reaches_a_name_that_holds_a_word_of_the_syntax(table, wire):
    table.st.type("+npc/create Man with Hat=thug")
    table.ann.type("+combat/start Man with Hat")
    button = wire.watch(table.ann)["combat"]["actions"][0]
    assert button["label"] == "Attack Man with Hat"
    assert "Ann declares: attack Man with Hat." in table.ann.type(button["command"])


def test_the_keys_do_not_follow_the_tables_headings(table, wire, exorcism, monkeypatch):
    monkeypatch.setattr("maple_shade.wording.fights.tracker._HEADER", tuple("ABCDE"))
    table.st.type("+combat/start Ann, Bob")
    parts = wire.watch(table.ann)
    fighter, actor = parts["combat"]["fighters"][0], parts["tactic"]["actors"][0]
    assert list(fighter)[:6] == ["fighter", "initiative", "health", "declared", "effects", "you"]
    assert list(actor) == ["actor", "role", "willpower cost", "choices"]


def test_a_tactic_from_a_table_offers_its_target_the_leave_that_it_needs(table, wire):
    def offered(player):
        return commands(wire.watch(player)["tactic"])

    table.house('tactics.Nudge = { primary_pool = "Wits", opposed_by = "Wits", most_actors = 1 }')
    assert table.bob
    assert table.cal
    table.ann.type("+cell/create Vigil")
    table.st.type("+cell/add Vigil=Bob")
    table.st.type("+tactic/grant Vigil=Nudge")
    table.ann.type("+tactic nudge=Cal")
    assert offered(table.ann) == ["+tactic/cancel", "+tactic/odds"]
    assert (offered(table.bob), offered(table.cal)) == (["+tactic/odds"], ["+allow Ann"])
    table.cal.type("+allow Ann")
    assert "+tactic/perform" in commands(wire.parts(table.ann)["tactic"])


def test_a_tactic_offers_each_their_own_next_step(table, wire, exorcism):
    def offered(player):
        return commands(wire.watch(player)["tactic"])

    assert offered(table.ann) == ["+tactic/perform", "+tactic/cancel", "+tactic/odds"]
    assert offered(table.bob) == ["+tactic/join", "+tactic/odds"]
    assert offered(table.cal) == []
    table.bob.type("+tactic/join")
    assert "+tactic/leave" in commands(wire.parts(table.bob)["tactic"])
    assert [one["actor"] for one in wire.parts(table.cal)["tactic"]["actors"]] == ["Ann", "Bob"]
    table.ann.type("+tactic/cancel")
    assert wire.parts(table.cal)["tactic"] == {"open": False}


def test_a_banishment_reaches_the_timers_of_the_whole_cell(table, wire, exorcism):
    wire.watch(table.bob)
    table.load("Ann", *[8] * 4)
    table.load("Shade", *[2] * 9)
    table.ann.type("+tactic/perform")
    assert "The banishment of Shade ends" in json.dumps(wire.parts(table.bob)["timers"])


def test_what_a_cell_lacks_is_for_the_cell_alone(table, wire, exorcism):
    table.st.type("+stat Ann/occult=1")
    assert "Occult" in json.dumps(wire.watch(table.bob)["tactic"]["obstacles"])
    assert not re.search("salt|Occult|Rank|Finesse", json.dumps(wire.watch(table.cal)))


def test_an_ambush_in_the_making_sends_its_target_nothing(table, wire, sniper):
    table.st.type("+stat Bob/danger sense=2")
    for player in (table.bob, table.cal):
        wire.watch(player)
    table.load("Ann", *[9] * 6)
    table.load("Bob", *[2] * 9)
    assert "turn" in table.ann.type("+ambush Bob=150 yards, prone")
    table.ann.type("+ambush/aim")
    table.st.type("+hurt Ann=1b")
    assert wire.everything(table.bob) == wire.everything(table.cal) == []
    assert "seen no roll" in json.dumps(wire.ask(table.bob, "maple_why", "S1"))


def test_an_unlocated_sniper_stays_a_placeholder(table, wire, sniper):
    table.load("Ann", *[9] * 6, 9, *[2] * 20)
    table.load("Bob", *[2] * 9)
    table.ann.type("+ambush Bob=150 yards, prone")
    table.ann.type("+ambush/fire")
    for player in (table.bob, table.cal):
        parts = wire.watch(player)
        row = next(one for one in parts["combat"]["fighters"] if one["fighter"] == sniper)
        assert (row["health"], row["declared"], row["effects"]) == ("", "", "not located")
        asked = [wire.ask(player, "maple_why", f"{s}{n}") for s in ("", "S") for n in range(1, 6)]
        asked.append(wire.ask(player, "maple_words"))
        assert not re.search(r"\b(Ann|150)\b", json.dumps([parts["combat"], asked]))
    table.st.type("+hurt Ann=1b")
    assert wire.everything(table.bob) == []


def test_the_stock_typing_notice_is_off_since_it_would_name_a_sniper(table):
    assert "is_typing_state" not in table.ann.session.sessionhandler.get_inputfuncs()


def test_why_tells_each_what_the_command_would(table, wire):
    listeners = table.ann, table.bob, table.cal
    table.ann.type("+stat dex=4")
    table.ann.type("+roll dex=Bob")
    own, witness, other = (json.dumps(wire.ask(one, "maple_why", "#1")) for one in listeners)
    assert "4 Dexterity" in own
    assert "Dexterity" in witness
    assert "4 Dexterity" not in witness
    assert other == json.dumps(wire.ask(table.cal, "maple_why", "#2")).replace("#2", "#1")


@pytest.mark.parametrize("odd", [None, 7.5, [1], {"a": 1}, "", "9" * 5000, "\x1b[31m"])
def test_an_odd_request_is_answered_without_an_error(table, wire, odd):
    assert wire.ask(table.ann, "maple_why", odd)["why"]["blocks"][0]["type"] == "text"
    assert wire.ask(table.ann, "supports_add", odd) == {}


def test_completion_offers_only_what_one_may_use(table, wire):
    words = wire.ask(table.ann, "maple_words")["words"]
    assert {"+roll", "+combat/resolve", "pose"} <= set(words["commands"])
    assert "Firearms" in words["traits"]
    staff_only = {"+undo", "+time/advance"}
    assert not staff_only & set(words["commands"])
    assert staff_only <= set(wire.ask(table.st, "maple_words")["words"]["commands"])


def test_a_browser_gets_blocks_to_lay_out_for_itself(table, wire):
    def details(protocol, line):
        table.ann.log_out()
        table.ann.log_in(protocol)
        table.ann.type(line)
        return wire.everything(table.ann)[-1][1][1]

    assert "blocks" not in details("telnet", "+health")
    shapes = [block["type"] for block in details("websocket", "+health")["blocks"]]
    assert shapes == ["heading", "table", "fields"]
    (pose,) = details("websocket", ":waves%r[Combat] Ann wins")["blocks"]
    assert pose["lines"] == ["Ann waves", "> [Combat] Ann wins"]


def test_a_secret_roll_made_for_someone_sends_them_nothing(table, wire):
    ann = table.ann
    table.st.type("+condition/add Ann=Disquieted")
    wire.watch(ann)
    assert "[Roll #S1] Ann" in table.st.type("+rollfor/secret Ann=resolve + 3")
    assert wire.everything(ann) == []
    assert "You have seen no roll" in str(wire.ask(ann, "maple_why", "S1"))


def test_a_werewolf_is_offered_its_shifts_and_then_its_weapons(table, wire):
    table.st.type(f"+stat {table.ann.name}/creature=werewolf")
    table.st.type(f"+combat/start Ann, {table.bob.name}")
    offered = commands(wire.watch(table.ann)["combat"])
    assert {"+declare shift crinos", "+shift/now crinos"} <= set(offered)
    assert "+declare claw Bob" not in offered
    table.ann.type("+shift/now crinos")
    offered = commands(wire.parts(table.ann)["combat"])
    assert {"+declare claw Bob", "+declare bite Bob", "+shift/now homid"} <= set(offered)


def test_a_panel_carries_on_for_a_connection_that_evennia_has_made_anew(table, wire):
    ann = table.ann
    wire.watch(ann)
    old, ann.session = ann.session, ServerSession()
    vars(ann.session).update(vars(old))
    evennia.SESSION_HANDLER[old.sessid] = ann.session
    feed.tick()
    assert "health" in wire.parts(ann)
