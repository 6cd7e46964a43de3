"""Each command and switch is refused to exactly those who may not use it."""

import re

from access.grants import EVERYONE, FORMS, LINES, RUNNER, STOCK, STORYTELLER
from django.db import transaction

from harness.commands import ours, stock_commands
from harness.table import flat

_NOT_ALLOWED = re.compile(
    r"Only (an?|the scene's|the staff) |is not approved yet|takes your own ID"
)


def spelt_out(text):
    command = ""
    for word in text.split():
        if word[0] in "+/@=":
            command = word[0] + word[1:].partition("/")[0]
            yield word.removeprefix("=")
        else:
            yield f"{command.removeprefix('=')}/{word}"


def test_the_table_has_every_command_and_switch(table, settings):
    settings.MAPLE_REHEARSAL = False
    existing = {
        f"{command.key}/{verb}".removesuffix("/")
        for command in ours(table.admin)
        if command.auto_help
        for verb in ("", *getattr(command, "verbs", ()))
    }
    listed = [form for text in FORMS.values() for form in spelt_out(text)]
    assert sorted(listed) == sorted(existing)


def test_each_is_refused_to_exactly_those_who_may_not(table, people):
    people[STORYTELLER].type("+npc/create Guard")
    people[RUNNER].type("+scene/start")
    people[RUNNER].type("+npc/create Extra")
    cases = [(form, who) for who, text in FORMS.items() for form in spelt_out(text)]
    cases += [(line, who) for who, lines in LINES.items() for line in lines]
    present, wrong = set(table.room.contents), []
    for line, allowed in cases:
        for name in sorted(EVERYONE):
            with transaction.atomic():
                reply = flat(people[name].type(line.format(id=people[name].sheet.pk)))
                if line == "+tutorial":
                    people[name].type("+tutorial/stop")
                # Evennia's objects are not rolled back with the tables.
                for made in set(table.room.contents) - present:
                    made.location = None
                    made.flush_from_cache(force=True)
                for body in present - set(table.room.contents):
                    body.location = table.room
                transaction.set_rollback(True)
            if bool(_NOT_ALLOWED.search(reply)) == (name in allowed):
                wrong.append(f"{name} typed {line}: {reply[:90]}")
    assert not wrong, "\n".join(wrong)


def test_each_role_has_exactly_its_stock_commands(people):
    for name in EVERYONE:
        granted = {key for who, keys in STOCK.items() if name in who for key in keys.split()}
        assert {command.key for command in stock_commands(people[name])} == granted, name
