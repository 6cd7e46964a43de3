"""The table of other servers' commands, against the game's real ones."""

import re

import pytest
from django.conf import settings
from django.utils.module_loading import import_string
from evennia.commands.cmdparser import cmdparser
from evennia.utils.create import create_channel

from harness.table import PASSWORD, flat
from maple_shade.commands.base import GameCommand
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.habits import every_habit, read_habit

NAMES = sorted({name for habit in every_habit() for name in habit.names})
PAGE_SWITCHES = ("last", "list", "reply")


def commands_of(player):
    own = player.session.cmdset.current + player.account.cmdset.current
    return own + player.body.cmdset.current


def real(player, line):
    """The command that Evennia would run, if it has the line's switch too."""
    if not (matches := cmdparser(line, commands_of(player), player.body)):
        return None
    _, rest, command, *_ = matches[0]
    if not (switch := re.match(r"/(\w+)", rest)):
        return command
    if isinstance(command, GameCommand):
        try:
            return command.switch(switch[1]) and command
        except Refusal:
            return None
    known = PAGE_SWITCHES if command.key == "page" else getattr(command, "switch_options", None)
    if command.key == "+alts":
        known = re.findall(r"/(\w+)", command.__doc__)
    return command if any(one.startswith(switch[1]) for one in known or ()) else None


def test_every_line_that_is_run_or_advised_is_one_that_a_player_has(table):
    ann = table.ann
    lines = {habit.stands_for for habit in every_habit()} - {"", "<exit>"}
    for habit in every_habit():
        advised = re.findall("`(.*?)`", habit.advice)
        assert advised or habit.stands_for, habit
        lines.update(advised)
    assert len(lines) > 90
    assert sorted(line for line in lines if not real(ann, line)) == []
    for line in lines:
        if line.startswith(("help +", "help n", "+rule house")):
            assert not ann.type(line).startswith("No "), line
    assert not real(ann, "mail/xyzzy")
    assert not real(ann, "@dig")


def test_each_blank_of_a_shape_is_passed_on_and_no_other():
    for habit in every_habit():
        blanks = (
            sorted(re.findall(r"<\w+>|\.\.\.", one)) for one in (habit.shape, habit.stands_for)
        )
        assert next(blanks) == next(blanks), habit
    assert [name for name in NAMES if getattr(read_habit(name), "name", "") != name] == []


@pytest.mark.parametrize("rank", ["Player", "Developer"])
def test_no_habit_takes_the_place_of_a_command_or_a_switch(table, rank):
    player = table.player("Ann", rank)
    parse, commands = import_string(settings.COMMAND_PARSER), commands_of(player)
    taken = []
    for name in NAMES:
        # With a mark of its own, it stands only where no command is spelt so.
        spelt = any(name in (one.key, *one.aliases) for one in commands)
        command = real(player, name) if spelt or name[0] not in "@&+" else None
        line = f"{name} a=b" if name in ("@chat", "@doing", "+doing") else name
        (found,) = parse(line, commands, player.body)
        if command:
            assert found[2].key == command.key, name
            taken.append(name)
        else:
            assert found[2].key in ("retyped", "advised"), name
    # One that a player has as a command could never be reached.
    assert bool(taken) == (rank == "Developer"), taken


def test_an_exit_a_channel_and_a_nick_come_before_a_habit(table, way):
    ann, bob = table.ann, table.bob
    news = create_channel("News", locks="listen:all();send:all()")
    news.connect(ann.account), news.connect(bob.account)
    for line in ("news Hello", "+news Hello"):
        ann.type(line)
        assert bob.heard() == "[News] Ann: Hello"
    ann.type("nick score=think Mine.")
    assert ann.type("score") == "Mine."
    for name in ("leave", "enter", "read", "forum", "go north", "take cover"):
        door = way(name, ann.body.location)
        ann.type(name)
        assert ann.body.location is door.destination, name


def test_advice_and_slips_reach_nobody_else_and_change_nothing(table, public):
    ann, bob = table.ann, table.bob
    advised = [habit for habit in every_habit() if habit.advice]
    before = table.snapshot()
    for habit in advised:
        for name in habit.names:
            assert flat(habit.instead) in flat(ann.type(f"{name} pub=")), name
    slips = (
        "pmm Bob=x | +pn Bob=x | comlist pub hi | go say hi | @chan/titel pub=x | @chan/m/x pub=x"
    )
    for line in (*slips.split(" | "), "cwho pub=x", "&pose me=x", "&osay me=x", "+pub/what x"):
        assert ann.type(line), line
    assert not bob.heard()
    assert table.snapshot() == before


def test_the_habitual_spellings_do_the_thing(table, way):
    ann, bob = table.ann, table.bob
    ann.type("pm Bob=Hello there, are you free?")
    assert 'Ann pages Bob, "Hello there, are you free?"' in bob.heard()
    assert 'Bob pages Ann, "Yes."' in bob.type("reply Yes.")
    ann.type("@describe me=Tall, and/or 1+1=2.")
    assert "Tall, and/or 1+1=2." in bob.type("ex Ann")
    assert ann.type("pose/nospace 's here.") == "Ann's here."
    assert ann.type("+bblist") == ann.type("+bbread")
    ann.type("forum/post general=One/a=b/c")
    ann.type("forum/post general/Two=a/b=c")
    assert "One" in bob.type("forum general")
    assert bob.type("forum general/1").endswith("a=b/c")
    assert bob.type("forum general/2").endswith("a/b=c")
    assert "Type: whereis <name>" in ann.type("@whereis")
    assert "harbor" not in ann.type(f"passwd {PASSWORD}") + ann.type("+unsent")
    north = way("north")
    assert "no such exit" in ann.type("go quit")
    ann.type("go north")
    assert ann.body.location is north.destination


def test_doing_is_set_shown_and_cleared(table):
    ann, bob = table.ann, table.bob
    for line in ("@doing Hunting", "@DOING me=Hunting", "+doing Hunting"):
        ann.type(line)
        assert "Hunting" in bob.type("WHO")
        assert "Hunting" in bob.type("doing an")
        assert "Ann" not in bob.type("who b")
        assert "Hunting" in ann.type("@doing")
        ann.type("@doing me=")
        assert "Hunting" not in bob.type("DOING")
    assert "at most 40" in ann.type("@doing " + "x" * 41)


def test_a_sentence_that_begins_like_a_habit_is_still_kept(table):
    for line in ("Take the gun", "Leave it, she says.", "Reply comes there none, she thinks."):
        assert "+unsent/emit" in table.ann.type(line), line
    assert "+unsent" not in table.ann.type("news")


def test_a_storytellers_command_names_the_players_own(table):
    for line, theirs in {
        "@pemit Ann=Hi": "whisper <names>=<text>",
        "@remit here=Hi": "@emit <text>",
        "+jobs": "+myjobs",
        "notes": "+bg",
    }.items():
        assert theirs in table.ann.type(line), line


def test_help_knows_the_habits_and_keeps_building_for_builders(table):
    ann, bea = table.ann, table.player("Bea", "Builder")
    assert ann.type("help tinymux") == ann.type("help habits") == ann.type("pennmush")
    assert "stands for: page" in ann.type("help pm")
    assert "allcom off" in ann.type("help clearcom")
    assert "mail/delete" in ann.type("+habits clear")
    for word in ("@desc", "desc", "@describe"):
        assert "Describe your character" in ann.type(f"help {word}")
    assert "describe an object" in bea.type("help @desc")
    assert "Building" not in ann.type("help")
    assert {"@desc", "+sightline"} <= set(ann.type("help").split())
    assert "To ask for one" in flat(ann.type("help building"))
    assert "Building" in bea.type("help")
    assert "+area" in bea.type("help building")
