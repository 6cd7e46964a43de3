"""GMCP's standard packages and MSDP's variables, in process."""

import re
from pathlib import Path

import pytest
from django.conf import settings
from evennia.server.portal.gmcp_utils import decode_gmcp, encode_gmcp
from evennia.utils import create

from maple_shade.world.panel.standard_parts import GMCP_MESSAGES, MSDP_VARIABLES

DOCS = (Path(__file__).parents[2] / "docs" / "clients.md").read_text()


@pytest.fixture
def gmcp(wire):
    """What a player has been sent since last asked, after they send any of these messages."""

    def exchange(player, *messages):
        for message in messages:
            player.session.data_in(**decode_gmcp(message))
        latest = {}
        for name, (values, _) in wire.everything(player):
            if name == "msdp":
                latest |= values[0]
            elif name not in ("text", "logged_in"):
                latest[encode_gmcp(name)] = values[0] if values else None
        return latest

    return exchange


def way(table, key, *aliases, locks=""):
    beyond = create.create_object(settings.BASE_ROOM_TYPECLASS, f"Beyond {key}")
    return create.create_object(
        settings.BASE_EXIT_TYPECLASS,
        key,
        table.room,
        aliases=[*aliases],
        destination=beyond,
        locks=locks,
    )


def test_the_docs_name_all_that_can_be_asked_for(table, gmcp):
    messages = set(re.findall(r"^\|[^|]*\| `(\w+\.[\w.]+)` \|", DOCS, re.MULTILINE))
    assert messages == {*map(encode_gmcp, GMCP_MESSAGES)}
    variables = re.findall(r"`([A-Z_]+)`", DOCS.partition("| Of | Variables |")[2])
    assert set(variables) == set(MSDP_VARIABLES)
    everything = ", ".join(f'"{name}"' for name in variables)
    assert gmcp(table.ann, f'MSDP {{"SEND": [{everything}]}}').keys() == set(variables)


def test_gauges_follow_the_sheet_and_only_what_changed_is_sent(table, gmcp):
    ann = table.ann
    ann.type("+stat wp=5")
    first = gmcp(ann, 'Core.Supports.Set ["Char 1"]')
    assert first.keys() == {"Char.Vitals", "Char.Status", "Char.Name"}
    assert first["Char.Vitals"] == {"hp": 7, "maxhp": 7, "wp": 5, "maxwp": 5}
    ann.type("+spend wp")
    assert gmcp(ann) == {"Char.Vitals": {"hp": 7, "maxhp": 7, "wp": 4, "maxwp": 5}}
    ann.type("+hurt 2l")
    hurt = gmcp(ann)
    assert (hurt["Char.Vitals"]["hp"], hurt["Char.Status"]["health"]) == (5, "Hurt")
    table.st.type("+stat Ann/creature=vampire")
    vitals = gmcp(ann)["Char.Vitals"]
    assert vitals["maxmp"] == vitals["maxblood"] == ann.character.rating("Blood") > 0


def test_packages_are_set_added_and_removed_apart_from_one_another(table, gmcp):
    ann = table.ann
    assert gmcp(ann, 'core.supports.set ["char.vitals 1", "Cha 1"]').keys() == {"Char.Vitals"}
    assert gmcp(ann, 'Core.Supports.Add ["Room 1"]').keys() == {"Room.Info"}
    assert "Room.Info" not in gmcp(
        ann, 'Core.Supports.Add ["Maple 1"]', 'MSDP {"REPORT": "HEALTH"}'
    )
    gmcp(ann, 'Core.Supports.Remove ["Char"]')
    ann.type("+hurt 1b")
    assert {"Char.Vitals", "Maple.Health", "HEALTH"} & gmcp(ann).keys() == {
        "Maple.Health",
        "HEALTH",
    }
    gmcp(ann, "Core.Supports.Set []")
    ann.type("+hurt 1b")
    assert gmcp(ann) == {"HEALTH": 5}
    gmcp(ann, 'MSDP {"RESET": "REPORTED_VARIABLES"}')
    ann.send("+hurt 1b")
    assert not table.waiting


def test_a_map_shows_no_exit_that_is_hidden_or_locked(table, gmcp):
    ann, north, diner = table.ann, way(table, "Elm Street", "north", "n"), way(table, "diner")
    way(table, "trapdoor", locks="view:false()")
    way(table, "crack", locks="search:false()")
    vault = way(table, "vault", locks="traverse:false()")
    room = gmcp(ann, 'Core.Supports.Set ["Room 1"]')["Room.Info"]
    assert (room["num"], room["name"]) == (table.room.id, "Parlor")
    assert room["exits"] == {"n": north.destination.id, "diner": diner.destination.id}
    vault.locks.add("traverse:all()")
    assert "vault" in gmcp(ann)["Room.Info"]["exits"]
    diner.delete()
    assert "diner" not in gmcp(ann)["Room.Info"]["exits"]
    table.admin.type("+terrain forest")
    assert gmcp(ann)["Room.Info"]["environment"] == "forest"
    north.destination.locks.add("view:false()")
    ann.type("n")
    assert gmcp(ann)["Room.Info"]["num"] == -1
    table.admin.type(f"@tel Ann={vault.destination.dbref}")
    assert gmcp(ann)["Room.Info"]["name"] == "Beyond vault"


@pytest.fixture
def chatting(table, gmcp):
    """Bob has a chat window, and shares a cell and a public channel with Ann."""
    public = create.create_channel("Public", locks="send:all();listen:all()")
    table.ann.type("+cell/create Vigil")
    table.player("Bob")
    listed = gmcp(table.bob, 'Core.Supports.Set ["Comm.Channel 1"]')
    assert listed == {"Comm.Channel.List": []}
    table.st.type("+cell/add Vigil=Bob")
    gmcp(table.bob)
    for player in (table.ann, table.bob):
        public.connect(player.account)
    return gmcp(table.bob)["Comm.Channel.List"]


def test_talk_is_filed_by_channel_and_reaches_only_those_who_asked(table, gmcp, chatting):
    routes = {one["name"]: one["command"] for one in chatting}
    assert [*routes] == ["Public", "Cell: Vigil"]
    routes |= {"say": "say ", "ooc": "ooc ", "tell": "page Bob=", "whisper": "whisper Bob="}
    for channel, command in routes.items():
        table.bob.heard()
        table.ann.type(f"{command}a |r %crb%cnar")
        filed = {"channel": channel, "talker": "Ann", "text": table.bob.heard()}
        assert gmcp(table.bob) == {"Comm.Channel.Text": filed}
        assert "a |r bar" in filed["text"]
    table.ann.type(":waves.")
    assert gmcp(table.bob) == gmcp(table.ann) == {}


def test_a_chat_window_gets_nothing_that_its_player_does_not(table, gmcp, chatting):
    table.player("Cal")
    table.bob.type("+ignore Ann")
    table.bob.type("channel/mute Public")
    for line in ("ooc a", "page Bob=a", "whisper Bob=a", "+chat a", "channel Public=a"):
        table.ann.type(line)
    table.cal.type("whisper Ann=a")
    assert gmcp(table.bob) == {}


def test_a_hidden_sniper_talks_under_their_mask(table, gmcp, sniper):
    gmcp(table.bob, 'Core.Supports.Set ["Comm 1", "Room 1"]')
    for line in ("say Freeze.", "ooc Sorry."):
        table.ann.type(line)
        sent = gmcp(table.bob)
        assert sent["Comm.Channel.Text"]["talker"] == sniper
        assert "Ann" not in str(sent)


def test_a_ping_is_answered_and_a_keepalive_leaves_the_idle_time_alone(table, gmcp):
    session = table.ann.session
    session.cmd_last = session.cmd_last_visible = 0
    assert gmcp(table.ann, "Core.Ping 120", "Core.KeepAlive") == {"Core.Ping": None}
    assert (session.cmd_last > 0, session.cmd_last_visible) == (True, 0)
