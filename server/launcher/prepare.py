"""What needs Django before a start or a reload. It runs as a process of its own.

Evennia's launcher exits 0 after most of these faults, or waits for ever.
"""

import gc
import os
import secrets
import shutil
import sys
import time
import traceback
from importlib import import_module
from itertools import product
from pathlib import Path

import django
import evennia
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils.module_loading import import_string

from maple_shade.rules.refusal import Refusal
from maple_shade.server.conf import database_settings
from maple_shade.server.conf.launch import Launch
from maple_shade.server.connections import telnet_tls
from maple_shade.server.launcher import backups, ports
from maple_shade.server.launcher.data_directory import DataDirectory


def prepare(data: DataDirectory, *, running: bool) -> None:
    _load_settings(data)
    _check_settings(data, running=running)
    _migrate(data, running=running)
    evennia._init()
    _load_code()
    _check_house_rules(data)
    if not evennia.ServerConfig.objects.conf("last_initial_setup_step"):
        _found_game(data)
    if not running:
        # Django copies a file anew only if it looks newer than the copy.
        shutil.rmtree(data.root / "server" / ".static" / "maple", ignore_errors=True)
    call_command("collectstatic", interactive=False, verbosity=0)


def _load_settings(data: DataDirectory) -> None:
    try:
        django.setup()
    except Refusal:
        raise
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(data.settings)]
        cause = f"{type(error).__name__}: {error}"
        if isinstance(error, SyntaxError) and error.filename == str(data.settings):
            lines, cause = [error.lineno], error.msg
        where = f"line {lines[-1]}: " if lines else ""
        raise Refusal(f"{data.settings} cannot be used:", f"  {where}{cause}") from None
    if not hasattr(settings, "MAPLE_HOUSE_RULES"):
        raise Refusal(
            f"{data.settings} cannot be used:",
            "  it must begin with: from maple_shade.server.conf.settings import *",
        )


def _check_settings(data: DataDirectory, *, running: bool) -> None:
    ours, theirs = database_settings.database(data.root), connection.settings_dict
    if any(theirs.get(key) != ours[key] for key in ours.keys() & {"ENGINE", "NAME", "HOST"}):
        raise Refusal(
            f"{data.settings} cannot be used:",
            "  backups would miss the database in DATABASES. Choose one with DATABASE_URL.",
        )
    if settings.MAPLE_TLS_CERTIFICATE and not running:
        telnet_tls.context()
        places = product(settings.SSL_INTERFACES, settings.SSL_PORTS)
        ports.require_free(Launch.read(data.root), places)


def _migrate(data: DataDirectory, *, running: bool) -> None:
    executor = MigrationExecutor(connection)
    ours = [name for app, name in executor.loader.applied_migrations if app == "maple_shade"]
    if not backups.are_known(ours):
        raise Refusal(
            "A later version of Maple Shade has changed this game's database. "
            f"Upgrade again, or `restore` a backup from {data.backups}."
        )
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    if running:
        raise Refusal("This version changes the database. Run `down`, then `up`.")
    if ours:
        kept = backups.make(data, backups.new_name(data, "before-upgrade"))
        print(f"This version changes the database. Backed up to {kept}", flush=True)
    print("Setting up the database...", flush=True)
    call_command("migrate", interactive=False, verbosity=0)


def _load_code() -> None:
    """Fail now, where Evennia would carry on with its stock classes in place of ours."""
    for name in dir(settings):
        if name.endswith("_TYPECLASS") or name in ("CMDSET_ACCOUNT", "CMDSET_CHARACTER"):
            try:
                import_string(getattr(settings, name))
            except ImportError as error:
                raise Refusal(f"The setting {name} cannot be used: {error}.") from None
    for module in (*settings.INPUT_FUNC_MODULES, *settings.AT_SERVER_STARTSTOP_MODULE):
        import_module(module)


def _check_house_rules(data: DataDirectory) -> None:
    from maple_shade.world.house_rules import problems

    if found := problems(data.read_house_rules()):
        raise data.bad_house_rules(*found)


def _found_game(data: DataDirectory) -> None:
    """Evennia's first-run setup, done here so that the Server need not restart after it."""
    from evennia.server.initial_setup import create_objects

    chosen = os.environ.get("MAPLE_ADMIN_PASSWORD")
    password = chosen or secrets.token_hex(8)
    with transaction.atomic():
        evennia.AccountDB.objects.create_superuser("admin", "", password)
        create_objects()
        _build_town(data)
        evennia.ServerConfig.objects.conf("server_epoch", time.time())
        evennia.ServerConfig.objects.conf("last_initial_setup_step", "done")
    if chosen:
        print("Made the account admin, with the password in MAPLE_ADMIN_PASSWORD.")
    else:
        print(f"Made the account admin. Its password is shown only this once: {password}")


def _build_town(data: DataDirectory) -> None:
    from maple_shade.syntax.town import read_plan
    from maple_shade.world import house_rules
    from maple_shade.world.kernel import presence
    from maple_shade.world.town import building

    house_rules.load()
    own = data.root / "town.toml"
    try:
        town = read_plan(
            own.read_bytes() if own.exists() else building.built_in(), house_rules.book()
        )
        building.build(town, evennia.ObjectDB.objects.get(id=2))
    except Refusal as refusal:
        raise Refusal(f"{own} cannot be used:", *(f"  {why}" for why in refusal.reasons)) from None
    presence.created(evennia.ObjectDB.objects.get(id=1))


if __name__ == "__main__":
    try:
        prepare(DataDirectory(Path.cwd()), running="--running" in sys.argv)
    except Refusal as refusal:
        sys.exit("\n".join(refusal.reasons))
    except DatabaseError as error:
        sys.exit(f"The database {settings.DATABASES['default']['NAME']} cannot be used: {error}.")
    except KeyboardInterrupt:
        sys.exit(130)
    # Or Python would take half a second over what it has loaded, before it exits.
    gc.freeze()
