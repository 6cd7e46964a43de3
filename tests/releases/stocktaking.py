"""Lists what the installed release offers. freeze.py runs it under pytest, for the fixtures.

What only the docs can say is listed here. Before a freeze, add what they have gained.
"""

import inspect
import json
import os
import pkgutil
import re
from dataclasses import fields
from enum import EnumType
from importlib import metadata, resources
from pathlib import Path
from typing import Literal, get_args, get_origin

import msgspec
from django.conf import settings
from django.urls import get_resolver

from maple_shade.rules.names import NameTable
from maple_shade.rules.toml_file import table_in

DOCUMENTED = {
    "api": "sheet set_traits roll hurt now action after_commit Refusal roll_made tactic_resolved "
    "ward_ended Character.rating Character.points Character.has Character.wounds Roll.successes "
    "Roll.verdict Verdict",
    "commands.cmdsets": "add_commands AccountCmdSet CharacterCmdSet",
    "typeclasses.mixins": "MapleMixin CharacterMixin.has_sheet CharacterMixin.needs_approval "
    "CharacterMixin.lingers RoomMixin ExitMixin",
    "world": "",
    "server.conf.settings": "",
    "server.conf.tooling": "",
    "server.conf.portal_protocols": "PromptTelnet PromptAMP",
    "server.conf.server_link": "",
    "server.conf.merged_cmdsets": "start_plugin_services",
    "server.conf.garbage": "start_plugin_services",
    "server.conf.command_index": "parse",
    "server.conf.tuning": "CMDSET_UNLOGGEDIN PASSWORD_HASHERS",
    "server.tuning.prepared_lookups": "start_plugin_services",
    "server.tuning.shared_locks": "start_plugin_services",
    "server.tuning.shared_names": "start_plugin_services",
    "rules.character": "Held",
    "rules.plans": "Verdict.DRAMATIC_FAILURE",
    "rules.tables": "Tactic",
    "rules.terms": "Term Topic.TACTICS",
    "rules.tactics.abjuration": "Abjuration",
    "rules.tactics.catalog": "RULES",
    "rules.tactics.outcome": "Outcome.give Outcome.hurt Outcome.change_willpower Outcome.succeeded",
    "rules.tactics.tactic": "TacticRules.unmet TacticRules.modifiers TacticRules.dice_lent "
    "TacticRules.after_secondary TacticRules.conclude TacticRules.has_foe TacticRules.opposed_by",
    "rules.tactics.team": "Team.actors Participant.who",
}
CONSTRUCTED = ("Held", "Term")
SIGNAL_ARGUMENTS = {
    "roll_made": "roll.successes roll.verdict stored.label stored.sheet.puppet stored.private "
    "stored.secret",
    "tactic_resolved": "tactic cell.name room outcome.verdict outcome.effects",
    "ward_ended": "ward.place ward.against ward.room_ids",
}
GMCP_REQUESTS = "Core.Supports.Set Core.Supports.Add Core.Supports.Remove Maple.Why Maple.Words"
RECORDS = "sheet storedroll ledgerline entry cell entity fight letter request"
_HEADING = "# What Maple Shade {} offered. Every later release offers it too: never edit this.\n"


def test_stock_is_taken(shop):
    lines = [_HEADING.format(metadata.version("maple-shade"))]
    for kind, names in take_stock(shop).items():
        lines += [f"{kind} = [", *(f"    {_quoted(name)}," for name in names), "]", ""]
    Path(os.environ["MAPLE_OFFERED"]).write_text("\n".join(lines), encoding="utf-8")


def take_stock(shop):
    from releases.shop import migration_digests

    commands = [
        command
        for holder in (shop.owner.session, shop.owner.account, shop.owner.body)
        for command in holder.cmdset.current
    ]
    templates = Path(resources.files("maple_shade.web"), "templates")
    stock = {
        "gmcp_fields": shop.overheard[0],
        "gmcp_requests": GMCP_REQUESTS.split(),
        "signal_arguments": _dotted(SIGNAL_ARGUMENTS),
        "commands": _names(commands),
        "login_commands": _names(shop.stranger.cmdset.current),
        "switches": _switches(commands),
        "launcher": re.findall(r"^  (?:-\w, )?([a-z-]+) ", shop.launcher_help, re.MULTILINE),
        "extras": metadata.metadata("maple-shade").get_all("Provides-Extra"),
        "settings": _settings(),
        "house_rules": _house_rules(shop.book),
        "table_entries": [f"{table}.{name}" for table, rows in _tables(shop.book) for name in rows],
        "rule_topics": pkgutil.resolve_name("maple_shade.rules.terms.Topic"),
        "routes": _routes(),
        "route_names": [name for name in get_resolver().reverse_dict if isinstance(name, str)],
        "templates": [
            file.relative_to(templates).as_posix() for file in templates.glob("maple/**/*.html")
        ],
        "python": [_with_arguments(f"maple_shade.{name}") for name in _dotted(DOCUMENTED)],
        "typeclasses": _typeclasses(),
        "plugin_sets": _plugin_sets(shop),
        "migrations": migration_digests(),
    }
    stock = {kind: sorted(set(map(str, names))) for kind, names in stock.items()}
    absent = [(kind, name) for kind in stock for name in stock[kind] if not shop.has(kind, name)]
    assert not absent, f"Listed, but not found: {absent}"
    return stock


def _dotted(names):
    return [f"{stem}.{name}".rstrip(".") for stem in names for name in names[stem].split(" ")]


def _names(commands):
    names = {name for command in commands for name in (command.key, *command.aliases)}
    return [name for name in names if not name.startswith("__")]


def _switches(commands):
    from releases.shop import declared_switches

    for command in commands:
        ours = [*getattr(command, "verbs", ()), *getattr(command, "flags", ())]
        is_stock = hasattr(command, "switch_options") or "evennia" in command.__module__
        for switch in declared_switches(command) if is_stock else ours:
            yield f"{command.key}/{switch}"


def _settings():
    """The game's own, and those of Evennia's and Django's that its docs name."""
    docs = Path(resources.files("maple_shade"), "docs")
    named = {word for page in docs.glob("*.md") for word in re.findall(r"\w+", page.read_text())}
    return [name for name in dir(settings) if name.isupper() and (name in named or "MAPLE" in name)]


def _tables(book):
    tables = (field.name for field in fields(book) if get_origin(field.type) is NameTable)
    return [(name, getattr(book, name)) for name in tables]


def _house_rules(book):
    """A line that sets each key, and one for each word that a key can be."""
    yield from _keys({"": book.settings})
    for table, rows in _tables(book):
        yield from _keys({f"{table}.{json.dumps(name)}.": row for name, row in rows.items()})


def _keys(rows):
    for field in msgspec.structs.fields(next(iter(rows.values()))) if rows else ():
        values = {path: getattr(row, field.name) for path, row in rows.items()}
        path = next((path for path, value in values.items() if value), next(iter(values)))
        if field.name == "name":
            continue
        if words := _words(field.type):
            for word in words:
                holder = next((path for path, value in values.items() if value == word), path)
                yield f"{holder}{field.name} = {_toml(word)}"
        elif values[path] is not None:
            yield f"{path}{field.name} = {_toml(msgspec.to_builtins(values[path]))}"
        else:
            yield f"{path}{field.name} = {'{}' if table_in(field.type) else 1}"


def _words(kind):
    if isinstance(kind, EnumType):
        return list(kind)
    words = get_args(kind) if get_origin(kind) is Literal else ()
    return [word for word in words if word != "learned"]  # Only the loader gives that kind.


def _toml(value):
    if isinstance(value, dict):
        pairs = (
            f"{json.dumps(key)} = {_toml(inner)}"
            for key, inner in value.items()
            if inner is not None
        )
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value)


def _routes():
    for route in get_resolver().url_patterns:
        yield "/" + re.sub("<[^>]*>", "1", str(route.pattern))
    yield from (f"/admin/maple_shade/{table}/" for table in RECORDS.split())


def _with_arguments(path):
    found = pkgutil.resolve_name(path)
    if not (inspect.isfunction(found) or path.endswith(CONSTRUCTED)):
        return path
    bare = [
        one.replace(annotation=one.empty, default=one.empty if one.default is one.empty else ...)
        for one in inspect.signature(found).parameters.values()
    ]
    return f"{path}{inspect.Signature(bare)}".replace("Ellipsis", "...")


def _typeclasses():
    package = pkgutil.resolve_name("maple_shade.typeclasses")
    for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
        for found in vars(pkgutil.resolve_name(module.name)).values():
            if hasattr(found, "_meta") and found.__module__ == module.name:
                yield found.path


def _plugin_sets(shop):
    core = shop.plugin_commands("core")
    yield from (f"core {name}" for name in core)
    for chosen in pkgutil.resolve_name("maple_shade.commands.cmdsets.SETS"):
        yield from (f"{chosen} {name}" for name in shop.plugin_commands(chosen) - core)


def _quoted(name):
    return f"'{name}'" if '"' in name and "'" not in name else json.dumps(name)
