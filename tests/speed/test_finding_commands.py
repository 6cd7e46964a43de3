"""The short cuts from a line to its command lead where Evennia's long way does."""

from random import Random

import pytest
from evennia.commands import cmdhandler
from evennia.commands.cmdparser import cmdparser
from evennia.commands.cmdset import CmdSet
from evennia.commands.command import Command
from evennia.objects.objects import DefaultObject
from evennia.utils import create

from maple_shade.commands.rolls.dice import CmdRoll
from maple_shade.server.tuning import command_index, merged_cmdsets, shared_names


class CmdRing(Command):
    key = "ring"

    def func(self):
        self.msg(f"The {self.obj.key} rings.")


class CmdAnything(Command):
    key = "anything"

    def match(self, cmdname, include_prefixes=True):
        return (cmdname, cmdname) if cmdname.endswith("!") else (None, None)


class Ringing(CmdSet):
    def at_cmdset_creation(self):
        self.add(CmdRing)


def test_the_index_parses_as_evennia_does(table):
    cmdset = table.admin.account.cmdset.current + table.admin.body.cmdset.current
    odd = [CmdRing(), CmdRing(), Command(key="+"), Command(key="Über"), CmdAnything()]
    cmdset.add(odd, allow_duplicates=True)
    names = sorted({name for command in cmdset for name in (command.key, *command.aliases)})
    starts, ends = ["", "", "+", "@", "/+", "2-"], ["", " x", "/y z", "-2", "-1 x", "s", "!"]
    chance = Random(1)
    lines = ["", "+", "@@", "+ 1", "zzz", "zzz!", "ring-2", "ÜBER", "İ"]
    for name in names:
        for typed in (name, name.upper(), name.lstrip("+@/")):
            lines.append(chance.choice(starts) + typed + chance.choice(ends))
    for player in (table.ann, table.admin):
        for line in lines:
            ours, stock = (
                [(*match[:2], id(match[2])) for match in parse(line, cmdset, player.body)]
                for parse in (command_index.parse, cmdparser)
            )
            assert ours == stock, line


def test_the_index_follows_a_change_to_its_set(table):
    cmdset = CmdSet()
    assert not command_index.parse("ring", cmdset, table.ann.body)
    cmdset.add(CmdRing)
    assert command_index.parse("ring", cmdset, table.ann.body)


def test_commands_share_their_names_until_one_is_renamed():
    one, other = CmdRoll(), CmdRoll()
    assert one._matchset is other._matchset
    one.set_aliases(["+throw"])
    assert one.match("throw 3", include_prefixes=False) == ("throw", "+throw")
    assert other.match("+throw 3") == (None, None)


@pytest.fixture
def merges(monkeypatch):
    """One item for each time that Evennia's own merge has been run."""
    made, stock = [], merged_cmdsets._stock
    monkeypatch.setattr(cmdhandler, "get_and_merge_cmdsets", stock)
    monkeypatch.setattr(merged_cmdsets, "_stock", lambda *a, **k: made.append(1) or stock(*a, **k))
    merged_cmdsets.start_plugin_services(None)
    return made


def rings(player):
    return "The bell rings." in player.type("ring")


def test_a_merge_is_kept_while_people_come_and_go(table, merges):
    table.ann.type("think")
    assert table.bob
    assert "[Roll" in table.ann.type("+roll 3")
    assert len(merges) == 1


def test_a_merge_follows_things_and_their_commands_and_locks(table, merges):
    ann, bell = table.ann, create.create_object(key="bell", location=table.room)
    assert not rings(ann)
    bell.cmdset.add(Ringing)
    assert rings(ann)
    bell.locks.add("call:false()")
    assert not rings(ann)
    bell.locks.add("call:true()")
    assert rings(ann)
    bell.location = table.bob.body
    assert (rings(ann), rings(table.bob)) == (False, True)
    bell.cmdset.cmdset_stack[-1].remove("ring")
    assert not rings(table.bob)


def test_a_merge_follows_the_players_own_commands_and_new_exits(table, settings, merges):
    ann, yard = table.ann, create.create_object(type(table.room), key="Yard")
    for owner in (ann.body, ann.account):
        assert "rings." not in ann.type("ring")
        owner.cmdset.add(Ringing)
        assert "The Ann rings." in ann.type("ring")
        owner.cmdset.remove(Ringing)
    create.create_object(settings.BASE_EXIT_TYPECLASS, "gate", table.room, destination=yard)
    ann.type("gate")
    assert ann.body.location is yard


def test_a_lock_that_depends_on_the_player_is_checked_every_time(table, merges):
    bell = create.create_object(key="bell", location=table.room, locks="call:attr(ringer)")
    bell.cmdset.add(Ringing)
    assert not rings(table.ann)
    table.ann.body.db.ringer = True
    assert rings(table.ann)


def test_a_hook_of_the_hosts_is_called_every_time(table, merges, monkeypatch, request):
    bell, asked = create.create_object(key="bell", location=table.room), []
    assert type(bell) is not DefaultObject
    monkeypatch.setattr(type(bell), "at_cmdset_get", lambda self, **_: asked.append(self))
    merged_cmdsets._has_stock_hooks.cache_clear()
    request.addfinalizer(merged_cmdsets._has_stock_hooks.cache_clear)
    table.ann.type("think")
    table.ann.type("think")
    assert asked == [bell, bell]


def test_sets_with_different_fingerprints_in_evennia_have_different_ones_here(table):
    def ringing(owner, *, added=(), **terms):
        cmdset = Ringing(owner)
        cmdset.add(list(added))
        vars(cmdset).update(terms)
        return cmdset

    ann, bob = table.ann.body, table.bob.body
    different = [
        ringing(ann),
        ringing(bob),
        ringing(ann, priority=5),
        ringing(ann, no_exits=True),
        ringing(ann, key_mergetypes={"Other": "Replace"}),
        ringing(ann, added=[Command(key="toll", obj=ann)]),
        ringing(ann, added=[Command(key="toll", obj=bob)]),
        ringing(ann, added=[Command(key="toll", aliases=["knell"], obj=ann)]),
    ]
    assert len({shared_names.fingerprint(cmdset) for cmdset in different}) == len(different)
    assert shared_names.fingerprint(ringing(ann)) == shared_names.fingerprint(different[0])


def test_two_players_sets_share_one_list_of_names(table):
    ann, bob = (player.body.cmdset.current.fingerprint for player in (table.ann, table.bob))
    assert ann != bob
    assert len(ann[-2]) > 100
    assert ann[-2] is bob[-2]


def test_a_lock_that_is_put_on_an_open_command_holds(table):
    roll = table.ann.body.cmdset.current.get("+roll")
    assert "[Roll" in table.ann.type("+roll 3")
    roll.lockhandler.add("cmd:false()")
    assert "[Roll" not in table.ann.type("+roll 3")
