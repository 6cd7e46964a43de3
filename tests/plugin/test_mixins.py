"""A host's characters, rooms and exits under the mixins, and its start-up."""

import re

import pytest
from django.apps import apps
from evennia.utils.create import create_object
from tactics.vigil import Vigil

from harness.table import flat
from maple_shade.world.kernel import presence
from maple_shade.world.models import Sheet, Ward

START_UP = "maple_shade.server.running.startstop"


def yard_beside(room):
    yard = create_object(type(room), key="Yard")
    create_object("plugin.host.HostExit", key="out", location=room, destination=yard)
    return yard


def test_the_unapproved_log_in_and_walk_about_as_before(host, settings):
    table = host()
    settings.MAPLE_REHEARSAL = False
    yard, ann = yard_beside(table.room), table.ann
    ann.log_out()
    assert "[" not in ann.log_in()
    ann.type("out")
    assert ann.body.location is yard


def test_a_host_can_ask_for_the_approval_gate(host, kinds, settings, monkeypatch):
    table = host()
    settings.MAPLE_REHEARSAL = False
    monkeypatch.setattr(kinds.HostCharacter, "needs_approval", True)
    yard, ann = yard_beside(table.room), table.ann
    ann.log_out()
    assert "[Welcome]" in ann.log_in()
    refusal = ann.type("out")
    assert "approves your sheet" in flat(refusal)
    assert "cannot go there" not in refusal
    table.st.type("+approve/force Ann")
    ann.type("out")
    assert ann.body.location is yard


def test_descriptions_keep_their_markup_and_percent_signs(host):
    ann = host("mush").ann
    ann.type("setdesc |rRed|n hair, 100%real.")
    assert "Red hair, 100%real." in ann.type("look me")


def test_a_hosts_own_bar_on_a_move_is_still_reported(host, kinds, monkeypatch):
    table = host()
    yard_beside(table.room)
    monkeypatch.setattr(kinds.HostRoom, "at_pre_object_leave", lambda *_, **__: False)
    assert table.ann.type("out") == "You cannot go there."


def test_a_hosts_own_is_hidden_is_not_taken_for_ours(host, kinds, monkeypatch):
    table = host()
    monkeypatch.setattr(kinds.HostCharacter, "is_hidden", True)
    ann, _ = table.ann, table.bob
    assert "Bob" in ann.type("look")


def test_only_characters_get_sheets(host, kinds):
    table = host()
    yard = yard_beside(table.room)
    for kind in (kinds.HostObject, kinds.HostMob):
        made = create_object(kind, key="Thing", location=table.room)
        assert made.move_to(yard)
        made.key = "Other"
        assert made.delete()
    create_object(kinds.HostCharacter, key="Cal")
    presence.enrol_all()
    assert [sheet.name for sheet in Sheet.objects.all()] == ["Cal"]


def test_a_mob_without_a_sheet_keeps_the_stock_commands(host, kinds):
    table = host("mush")
    ann = table.ann
    create_object(kinds.HostMob, key="Rat", location=table.room).execute_cmd("say Squeak")
    assert 'Rat says, "Squeak"' in ann.heard()
    assert not Sheet.objects.filter(name="Rat").exists()


def test_a_sheet_follows_a_rename_and_a_deletion(host, kinds):
    host()
    body = create_object(kinds.HostCharacter, key="Cal")
    body.key = "Calvin"
    assert body.delete()
    assert [(sheet.name, sheet.retired) for sheet in Sheet.objects.all()] == [("Calvin", True)]


def test_characters_from_before_the_plugin_get_sheets_once(host, kinds):
    table = host()
    for name in ("Old Tom", "Old Meg"):
        create_object(kinds.HostElder, key=name).swap_typeclass(
            kinds.HostCharacter, run_start_hooks=None
        )
    assert not Sheet.objects.exists()
    presence.enrol_all()
    presence.enrol_all()
    assert [sheet.name for sheet in Sheet.objects.order_by("id")] == ["Old Tom", "Old Meg"]
    assert "Old Meg takes 1 lethal" in table.st.type("+hurt Old Meg=1l")


def test_a_ward_holds_in_a_hosts_rooms_and_ends_with_its_room(host):
    vigil = Vigil(host("tactics", "money"))
    chapel = vigil.dig("Chapel", vigil.parlor, "up", "down")
    for body in (vigil.ann.body, vigil.st.body):
        body.location = chapel
    vigil.table.sheet("Shade").puppet.location = chapel
    vigil.ward()
    assert "A ward bars the way" in vigil.staff("+as Shade=up")
    assert chapel.delete()
    assert not Ward.objects.exists()


def test_a_sniper_is_hidden_in_a_hosts_room(host):
    table = host("combat")
    ann, bob = table.ann, table.bob
    ann.type(re.search(r"/cnpc .*Sniper_\w+", flat(ann.type("/cnpc")))[0])
    assert "Sniper_" in bob.type("look")
    assert "Ann" not in bob.type("look")


def test_a_long_advance_finishes_without_our_input_function(host, monkeypatch):
    table = host("money")
    st = table.st
    for name in ("Ann", "Bob"):
        st.type(f"+stat {table.player(name).name}/resources=2")
        st.type(f"+approve/force {name}")
    before = table.ann.sheet.ledger.count()
    # One batch of deadlines to a slice.
    ticks = iter(range(10**9))
    monkeypatch.setattr("maple_shade.world.kernel.schedule.SLICE_SECONDS", 1.5)
    monkeypatch.setattr(
        "maple_shade.world.kernel.schedule.time",
        type("Slow", (), {"monotonic": lambda: next(ticks)}),
    )
    st.send("+time/advance 365 days")
    assert table.waiting
    st.send("+time")
    told = st.heard()
    assert told.index("It is") < told.index("365 days on")
    assert table.ann.sheet.ledger.count() >= before + 12
    assert "It is" in st.type("+time")


@pytest.mark.parametrize(
    ("hooks", "joined"),
    [
        ("server.conf.mine", [START_UP, "server.conf.mine"]),
        (("one", "two"), [START_UP, "one", "two"]),
        (None, [START_UP]),
        (["one", START_UP], ["one", START_UP]),
    ],
)
def test_the_app_joins_the_start_up_hooks_once(settings, hooks, joined):
    settings.AT_SERVER_STARTSTOP_MODULE = hooks
    for _ in range(2):
        apps.get_app_config("maple_shade").ready()
    assert joined == settings.AT_SERVER_STARTSTOP_MODULE


def test_a_start_before_migrating_says_what_to_do(table, monkeypatch):
    from maple_shade.server.running import startstop

    monkeypatch.setattr(startstop.connection.introspection, "table_names", list)
    with table.expecting_errors():
        startstop.at_server_start()
        assert "evennia migrate" in table.faults[0]


def test_a_dropped_body_leaves_as_evennia_has_it_but_its_tactic_waits(host):
    vigil = Vigil(host("tactics", "money"))
    vigil.ann.type("+tactic warding=Shade/building")
    vigil.ann.type("+tactic/perform")
    vigil.bob.heard()
    vigil.ann.drop()
    assert (vigil.ann.body.location, vigil.bob.heard()) == (None, "Ann has left the game.")
    vigil.table.wait(540)
    assert "Your Warding goes on" in vigil.ann.log_in()
    vigil.ann.drop()
    vigil.table.wait(600)
    assert "The attempt ends" in vigil.bob.heard()


def test_a_host_can_ask_for_lingering(host, kinds, monkeypatch):
    table = host()
    monkeypatch.setattr(kinds.HostCharacter, "lingers", True)
    ann, bob = table.ann, table.bob
    ann.drop()
    assert "Link down: Ann" in bob.type("look")
    ann.log_in()
    ann.type("quit")
    assert bob.heard() == "Ann has left the game."
