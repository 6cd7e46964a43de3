"""What needs Django before a start or a reload. It runs as a process of its own.

Evennia's launcher exits 0 after most of these faults, or waits for ever.
"""

import os
import secrets
import sys
import time
import traceback
from importlib import import_module
from pathlib import Path

import django
import evennia
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils.module_loading import import_string

from maple_shade.rules.refusal import Refusal
from maple_shade.server.launcher.data_directory import DataDirectory


def prepare(data: DataDirectory, *, running: bool) -> None:
    _load_settings(data)
    if _migrations_are_due():
        if running:
            raise Refusal("This version changes the database. Run `down`, then `up`.")
        print("Setting up the database...", flush=True)
        call_command("migrate", interactive=False, verbosity=0)
    evennia._init()
    _load_code()
    _check_house_rules(data)
    if not evennia.ServerConfig.objects.conf("last_initial_setup_step"):
        _found_game(data)


def _load_settings(data: DataDirectory) -> None:
    try:
        django.setup()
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


def _migrations_are_due() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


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
    from maple_shade.world import house_rules, presence
    from maple_shade.world.town import building, plan

    house_rules.load()
    own = data.root / "town.toml"
    try:
        town = plan.read_plan(
            own.read_bytes() if own.exists() else plan.built_in(), house_rules.book()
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
