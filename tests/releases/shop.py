"""Whether today's game offers a name, asked as a player, a host or a plugin would ask.

Nothing here imports a module of the game's that the docs do not name, so code is free to move.
"""

import ast
import hashlib
import inspect
import io
import pkgutil
import re
from contextlib import redirect_stdout, suppress
from functools import cache, cached_property
from importlib import metadata
from operator import attrgetter
from pathlib import Path

import evennia
from django.apps import apps
from django.conf import settings
from django.template import TemplateDoesNotExist, loader
from django.test import override_settings
from django.urls import get_resolver, is_valid_path
from django.utils.module_loading import import_string
from evennia.commands import cmdhandler
from evennia.commands.cmdset import CmdSet
from evennia.commands.default.muxcommand import MuxCommand
from evennia.server.portal.gmcp_utils import decode_gmcp, encode_gmcp
from evennia.server.serversession import ServerSession
from twisted.internet.defer import maybeDeferred

from harness.characters import house
from maple_shade import api
from maple_shade.commands.cmdsets import add_commands

GMCP_REQUESTS = ('Core.Supports.Set ["Maple 1"]', 'Maple.Why "1"', "Maple.Words")
SIGNALS = ("roll_made", "tactic_resolved", "ward_ended")
_NO_SUCH_SWITCH = re.compile(r"\bno switch|\bcould be\b", re.IGNORECASE)


class Shop:
    """Each `has_` method answers for one list of offered.toml."""

    def __init__(self, table, monkeypatch) -> None:
        self.table, self._monkeypatch = table, monkeypatch
        self.owner = table.player("Owner", "Developer")
        # A command may come to need a higher permission, so long as its name stays.
        self.owner.account.is_superuser = True
        self.owner.account.save()
        for holder in (self.owner.account, self.owner.body):
            holder.locks.cache_lock_bypass(holder)
        self.plugin_commands = cache(_plugin_commands)

    def has(self, kind: str, name: str) -> bool:
        return bool(getattr(self, f"has_{kind}")(name))

    def has_commands(self, name):
        return _command(self.owner.session, name)

    def has_login_commands(self, name):
        return _command(self.stranger, name)

    def has_switches(self, name):
        key, _, switch = name.rpartition("/")
        if not (command := _command(self.owner.session, key)):
            return False
        # Evennia's own are not tried out: they would stop the server, or log the owner out.
        if isinstance(command, MuxCommand) or self._takes(f"{key}/xyzzy"):
            return switch in declared_switches(command)
        return self._takes(name)

    def has_launcher(self, name):
        return re.search(rf"^ +(-\w, )?{re.escape(name)}\s", self.launcher_help, re.MULTILINE)

    def has_extras(self, name):
        return name in metadata.metadata("maple-shade").get_all("Provides-Extra")

    def has_settings(self, name):
        return hasattr(settings, name)

    def has_house_rules(self, line):
        with suppress(api.Refusal):
            return house(line)

    def has_table_entries(self, name):
        table, _, entry = name.partition(".")
        return entry in getattr(self.book, table, ())

    def has_rule_topics(self, name):
        return name in set(pkgutil.resolve_name("maple_shade.rules.terms.Topic"))

    def has_routes(self, path):
        # An admin site answers any address under its own, if only to say that it is not there.
        return (found := is_valid_path(path)) and found.func.__name__ != "catch_all_view"

    def has_route_names(self, name):
        return name in get_resolver().reverse_dict

    def has_templates(self, name):
        with suppress(TemplateDoesNotExist):
            return loader.get_template(name)

    def has_gmcp_requests(self, name):
        return decode_gmcp(name).keys() <= evennia.SESSION_HANDLER.get_inputfuncs().keys()

    def has_gmcp_fields(self, name):
        return name in self.overheard[0]

    def has_signal_arguments(self, name):
        signal, argument, *rest = name.split(".", 2)
        with suppress(KeyError, AttributeError):
            sent = self.overheard[1][signal][argument]
            for attributes in rest:
                attrgetter(attributes)(sent)
            return True

    def has_python(self, name):
        path, called, arguments = name.partition("(")
        try:
            found = pkgutil.resolve_name(path)
        except (ImportError, AttributeError):
            return False
        return not called or accepts(found, f"({arguments}")

    def has_typeclasses(self, path):
        """A re-export is not enough: Evennia finds a class's objects by the path in their rows."""
        return self.has_python(path) and pkgutil.resolve_name(path).path == path

    def has_plugin_sets(self, name):
        chosen, _, command = name.partition(" ")
        return command in self.plugin_commands(chosen)

    def has_migrations(self, line):
        return line in migration_digests()

    @cached_property
    def book(self):
        return house("")

    @cached_property
    def stranger(self):
        """A connection at the login screen."""
        session = ServerSession()
        session.init_session("telnet", "127.0.0.1", evennia.SESSION_HANDLER)
        session.sessid, session.unread = 0, []
        session.at_sync()
        return session

    @cached_property
    def launcher_help(self):
        [script] = metadata.entry_points(group="console_scripts", name="maple-shade")
        with redirect_stdout(io.StringIO()) as said, suppress(SystemExit):
            script.load()(["--help"])
        return said.getvalue()

    @cached_property
    def overheard(self):
        """The GMCP fields that an evening's play sends, and each signal's last arguments."""
        fields, signals = set(), {}
        portal = evennia.EVENNIA_SERVER_SERVICE.amp_protocol
        deliver = portal.send_MsgServer2Portal

        def tap(session, **sent):
            for name, message in sent.items():
                if name.startswith("maple_"):
                    fields.update(_fields(encode_gmcp(name), message[0][0]))
            deliver(session, **sent)

        def receiver(signal, **arguments):
            signals[next(name for name in SIGNALS if getattr(api, name) is signal)] = arguments

        self._monkeypatch.setattr(portal, "send_MsgServer2Portal", tap)
        for name in SIGNALS:
            getattr(api, name).connect(receiver)
        try:
            self._play_an_evening()
        finally:
            for name in SIGNALS:
                getattr(api, name).disconnect(receiver)
        return fields, signals

    def _play_an_evening(self):
        ann, _, owner = self.table.ann, self.table.bob, self.owner
        ann.type("+roll 3")
        for request in GMCP_REQUESTS:
            ann.session.data_in(**decode_gmcp(request))
        for player, line in (
            (owner, "+stat Ann/willpower=6, resolve=3, composure=3, occult=3, charisma=3"),
            (ann, "+cell/create Vigil"),
            (owner, "+tactic/grant Vigil=Warding"),
            (owner, "+entity/create Shade=kind ghost, rank 1, bane salt"),
            (owner, "+banes/reveal Vigil=Shade"),
            (owner, "+gear/give Ann=sample of salt"),
            (owner, "+dice/load Ann=8 2 2 2 2 2"),
            (ann, "+tactic warding=Shade/small"),
            (ann, "+tactic/perform"),
            (owner, "+time/advance 2 days"),
            (owner, "+condition/add Ann=Shaken"),
            (ann, "+power Veil=3 turns"),
            (ann, "+combat/start Bob"),
        ):
            player.type(line)

    def _takes(self, line):
        return not _NO_SUCH_SWITCH.search(self.owner.type(line))


def _command(session, name):
    """The one command that Evennia's handler would run for this word, without running it."""
    _, providers, _, caller, _ = cmdhandler.generate_cmdset_providers(session, session=session)
    merging = maybeDeferred(cmdhandler.get_and_merge_cmdsets, caller, providers, "session", name)
    merged = merging.result
    matches = import_string(settings.COMMAND_PARSER)(name, merged, caller, session=session)
    found = [command for _, _, command, *_ in matches]
    return found[0] if len(found) == 1 and name in (found[0].key, *found[0].aliases) else None


def declared_switches(command):
    """Those that it lists for Evennia's parser, or else those that its help gives."""
    if listed := getattr(command, "switch_options", None):
        return {switch.lower() for switch in listed}
    help_text, word = inspect.cleandoc(command.__doc__), re.escape(command.key.lstrip("@+"))
    section = re.search(r"^Switch(?:es)?:\n(( +).*\n(?:\2.*\n)*)", help_text, re.MULTILINE)
    explained = re.findall(rf"^{section[2]}/?(\w+) *[-:]", section[1], re.M) if section else []
    return {*explained, *re.findall(rf"\b{word}\[?/(\w+)", help_text)} - {"switch", "switches"}


def _plugin_commands(chosen):
    """The names that a host gets from one set, or with "core" from none."""
    commands = CmdSet()
    stock = "evennia.commands.default.cmdset_account.AccountCmdSet"
    with suppress(ValueError), override_settings(CMDSET_ACCOUNT=stock):
        add_commands(commands, *{chosen} - {"core"})
    return {command.key for command in commands.commands}


def migration_digests():
    folder = Path(apps.get_app_config("maple_shade").path, "migrations")
    return [
        f"{file.stem} sha256:{hashlib.sha256(file.read_bytes()).hexdigest()}"
        for file in sorted(folder.glob("0*.py"))
    ]


def accepts(function, released):
    """Whether every call that fitted the released arguments, as `(a, *, b=...)`, still fits."""
    old = ast.parse(f"def released{released}: pass").body[0].args
    positional = [argument.arg for argument in old.args]
    keywords = {argument.arg: argument.arg for argument in old.kwonlyargs}
    required = positional[: len(positional) - len(old.defaults)]
    needed = {
        one.arg: 0 for one, given in zip(old.kwonlyargs, old.kw_defaults, strict=True) if not given
    }
    now = inspect.signature(function)
    try:
        now.bind(*required, **needed)
        now.bind(*positional, *range(20 if old.vararg else 0), **keywords)
    except TypeError:
        return False
    kinds = {parameter.kind for parameter in now.parameters.values()}
    open_ended = not old.kwarg or inspect.Parameter.VAR_KEYWORD in kinds
    return open_ended and list(now.parameters)[: len(positional)] == positional


def _fields(path, value):
    yield path
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _fields(f"{path}.{key}", inner)
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from _fields(path, inner)
