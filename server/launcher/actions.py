"""What each of the launcher's commands does."""

import socket
import sys
from collections import deque
from getpass import getpass
from pathlib import Path

from maple_shade.rules.loading import load_rulebook
from maple_shade.rules.refusal import Refusal
from maple_shade.server.conf.launch import Launch
from maple_shade.server.launcher import backups, engine, ports, processes, restoring, stores
from maple_shade.server.launcher.data_directory import DataDirectory
from maple_shade.server.launcher.sqlite_store import SQLiteStore

_LOG_LINES = 40


def up(data: DataDirectory, asked: Launch | None) -> None:
    """Start the game. With no options asked for, one that is running will do as it is."""
    data.create()
    with data.locked():
        if len(processes.running(data)) == len(processes.PARTS):
            _leave_running(data, asked)
            return
        launch = asked or Launch()
        _check_house_rules(data)
        # Half a game, left by a crash, still holds its ports.
        processes.end(data)
        ports.require_free(launch)
        stores.remember(data, stores.asked_for(data))
        launch.write(data.root)
        engine.prepare(data, running=False)
        print("Starting the game...")
        try:
            engine.bring_up(data, launch)
        except (Refusal, KeyboardInterrupt):
            processes.end(data)
            raise
    _describe(data, "is up")


def down(data: DataDirectory) -> None:
    if not data.holds_a_game():
        print(f"There is no game in {data.root}.")
        return
    with data.locked():
        was_running = processes.running(data)
        engine.stop(data)
    print("Maple Shade has stopped." if was_running else "Maple Shade was not running.")


def status(data: DataDirectory) -> None:
    _require_a_game(data)
    running = processes.running(data)
    if not running:
        raise Refusal("Maple Shade is not running.")
    if len(running) < len(processes.PARTS):
        raise Refusal(f"Only Maple Shade's {running[0]} is running. Run `up` to restart the game.")
    _require_an_answer(data)
    _describe(data, "is up")


def reload(data: DataDirectory) -> None:
    _require_a_game(data)
    with data.locked():
        if not processes.find(data, "portal"):
            raise Refusal("Maple Shade is not running. Start it with `up`.")
        try:
            _check_house_rules(data)
            engine.prepare(data, running=True)
        except Refusal as refusal:
            raise Refusal(*refusal.reasons, "Nothing was reloaded.") from None
        print("Reloading...")
        engine.bring_up(data, Launch.read(data.root))
    print("Maple Shade has reloaded.")


def logs(data: DataDirectory) -> None:
    _require_a_game(data)
    for file in map(data.log, ("launcher", "portal", "server")):
        if file.exists():
            with file.open(encoding="utf-8", errors="replace") as lines:
                print(f"==> {file} <==\n{''.join(deque(lines, _LOG_LINES))}")


def backup(data: DataDirectory, target: Path | None) -> None:
    _require_a_game(data)
    if target and target.exists():
        raise Refusal(f"{target} already exists. Name a new file.")
    if target and not target.parent.is_dir():
        raise Refusal(f"There is no directory {target.parent}.")
    with data.locked():
        print(f"Backed up to {backups.make(data, target or backups.new_name(data, 'manual'))}")


def restore(data: DataDirectory, source: Path, kind: str | None) -> None:
    earlier = stores.current(data)
    try:
        manifest = restoring.restore(data, source, kind)
    except Refusal as refusal:
        raise Refusal(*refusal.reasons, "Nothing was restored.") from None
    store = stores.current(data)
    if isinstance(store, SQLiteStore) and store != earlier:
        print("The PostgreSQL database is left as it was, and the game no longer uses it.")
    if isinstance(store, SQLiteStore) and stores.url_given():
        print("Unset DATABASE_URL before the next `up`.")
    made = f"{manifest.made:%Y-%m-%d %H:%M} UTC"
    print(f"Restored the game as of {made}, in {store.kind}. Start it with `up`.")


def password(data: DataDirectory, name: str) -> None:
    """A running game notices the change by itself, and ends the account's logins."""
    _require_a_game(data)
    try:
        chosen = _ask_for_password(name)
        with data.locked():
            engine.set_password(data, name, chosen)
    except Refusal as refusal:
        raise Refusal(*refusal.reasons, "The password was not changed.") from None


def _ask_for_password(name: str) -> str:
    try:
        if sys.stdin.isatty():
            chosen = getpass(f"New password for {name}: ")
            if chosen and getpass("Again: ") != chosen:
                raise Refusal("The two did not match.")
        else:
            chosen = input()
    except EOFError:
        chosen = ""
    if not chosen:
        raise Refusal("Type the new password when asked, or pipe it in on one line.")
    return chosen


def _leave_running(data: DataDirectory, asked: Launch | None) -> None:
    if asked and asked != Launch.read(data.root):
        raise Refusal("Maple Shade is already running with other options. Run `down` first.")
    _require_an_answer(data)
    _describe(data, "is already up")


def _require_a_game(data: DataDirectory) -> None:
    if not data.holds_a_game():
        raise Refusal(f"There is no game in {data.root}. Make one with `up`, or give --data.")


def _require_an_answer(data: DataDirectory) -> None:
    if not ports.answers(Launch.read(data.root), patience=20):
        raise Refusal("Maple Shade is running but does not answer. See `logs`, or run `down`.")


def _check_house_rules(data: DataDirectory) -> None:
    try:
        load_rulebook(data.read_house_rules())
    except Refusal as refusal:
        raise data.bad_house_rules(*refusal.reasons) from None


def _describe(data: DataDirectory, state: str) -> None:
    launch = Launch.read(data.root)
    host = socket.gethostname() if launch.public else "localhost"
    reach = "anyone who can reach this machine" if launch.public else "this machine only"
    print(f"Maple Shade {state}{', as a rehearsal' if launch.rehearsal else ''}.")
    print(f"  Telnet   {host} {launch.port}")
    print(f"  Browser  http://{host}:{launch.web_port}/webclient/")
    print(f"  Open to  {reach}")
    print(f"  Data     {data.root}")
