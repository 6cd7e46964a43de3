"""What holds for each command in the game, whenever it was added."""

import random
import re
from collections import defaultdict
from inspect import cleandoc

import pytest

from harness.table import flat

WORDS = """
    Ann Bob Sam Rocco me all dex wp brawl resolve rage willpower creature vampire crinos lucky
    vs at to in of with against turns days lethal 2l 1b knife rifle sample Cowed Shaken blur
    0 1 3 -1 7 100 999999999999999999999 1.5 1e9 nan $5 #1 S1 = = = / / , + - : ; @ ( [ " \\ %r |
    é ß İ ² ٣ ½ \u0301 \u2212 \U0001f3b2 \x00
""".split()  # noqa: SIM905
LINES_FOR_EACH = 24


def usable(player):
    merged = player.account.cmdset.current + player.body.cmdset.current
    return [command for command in merged if not command.key.startswith("__")]


def ours(player):
    from maple_shade.commands.base import GuardedCommand

    found = [command for command in usable(player) if isinstance(command, GuardedCommand)]
    return sorted(found, key=lambda command: command.key)


def examples(command):
    found = re.search(r"^Examples?:\n((?:  .*\n?)+)", cleandoc(command.__doc__), re.MULTILINE)
    return [line.strip() for line in found[1].splitlines()] if found else []


def help_faults(command, page):
    if "Usage:" not in page or not examples(command):
        yield "needs a usage and an example"
    # Help is wrapped like all else, which would leave stray words under a long line.
    for line in cleandoc(command.__doc__).splitlines()[1:]:
        if line not in page.splitlines():
            yield f"is too wide at {line!r}"
    for verb in getattr(command, "verbs", ()):
        if f"/{verb}" not in page:
            yield f"does not mention /{verb}"


def test_every_command_has_help_with_an_example_and_every_verb(table):
    admin = table.admin
    helped = [command for command in ours(admin) if command.auto_help]
    assert {command.key for command in helped} <= set(admin.type("help").split())
    faults = [
        f"help {command.key} {fault}"
        for command in helped
        for fault in help_faults(command, admin.type(f"help {command.key}"))
    ]
    assert not faults, "\n".join(faults)


def test_the_index_offers_a_player_only_what_they_can_use(table):
    index = table.ann.type("help").split()
    assert "+roll" in index
    assert not {"+undo", "+entity", "+dice", "@dig"}.intersection(index)
    assert "For storytellers" in flat(table.ann.type("help +undo"))


@pytest.mark.parametrize("rehearsal", [True, False])
def test_no_two_commands_collide_without_their_prefixes(table, settings, rehearsal):
    settings.MAPLE_REHEARSAL = rehearsal
    owners = defaultdict(set)
    for command in usable(table.admin):
        for name in (command.key, *command.aliases):
            owners[name.lstrip(settings.CMD_IGNORE_PREFIXES) or name].add(command.key)
    assert {name: keys for name, keys in owners.items() if len(keys) > 1} == {}


def garbled(chance, command):
    """A help example with some pieces changed, or else words at random."""
    switches = [*getattr(command, "verbs", ()), *getattr(command, "flags", ())]
    start = command.key + "".join(
        f"/{switch}" for switch in chance.sample(switches, min(len(switches), chance.randrange(3)))
    )
    if chance.random() < 0.3:
        words = chance.choices(WORDS, k=chance.randrange(6))
        return f"{start} {chance.choice(['', ' ']).join(words)}"
    head, _, rest = chance.choice(examples(command)).partition(" ")
    pieces = re.findall(r"\w+|.", rest) or [""]
    for _ in range(chance.randrange(3)):
        pieces[chance.randrange(len(pieces))] = chance.choice([*WORDS, *[""] * 20])
    return f"{chance.choice([head, start])} {''.join(pieces)}"


def test_no_arguments_make_a_command_fail(table):
    chance = random.Random(1)
    typists = [table.admin, table.admin, table.ann, table.bob]
    table.st.type("+npc/create Rocco=thug")
    for player in typists:
        table.st.type(f"+money/grant {player.name}=5000/wages")
    lines = [
        garbled(chance, command)
        for command in ours(table.admin)
        for _ in range(LINES_FOR_EACH)
        if command.auto_help
    ]
    chance.shuffle(lines)
    for line in lines:
        typist = chance.choice(typists)
        try:
            reply = typist.type(line)
        except AssertionError as fault:
            raise AssertionError(f"{typist.name} typed {line!r}: {fault}") from None
        assert reply.strip() or line.startswith("think"), line
