"""What holds for each command in the game, whenever it was added."""

from collections import defaultdict
from inspect import cleandoc

import pytest

from harness.commands import examples, ours, usable
from harness.table import flat
from maple_shade.wording.fitting import is_aligned


def help_faults(command, page):
    if "Usage:" not in page or not examples(command):
        yield "needs a usage and an example"
    for line in cleandoc(command.__doc__).splitlines()[1:]:
        if is_aligned(line) and line not in page.splitlines():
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
            bare = name.lstrip(settings.CMD_IGNORE_PREFIXES) or name
            if bare == name or command.match(bare, include_prefixes=False)[0]:
                owners[bare].add(command.key)
    assert owners["reload"] == {"@reload"}
    assert {name: keys for name, keys in owners.items() if len(keys) > 1} == {}
