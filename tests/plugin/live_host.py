"""A real `evennia --init` game, in an environment that can take Maple Shade only as a wheel."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from contextlib import suppress
from pathlib import Path

import psutil

from harness.live import PASSWORD, Telnet, free_port, until

ROOT = Path(__file__).parents[2]

_SETTINGS = """
TELNET_PORTS = [{port}]
TELNET_INTERFACES = WEBSERVER_INTERFACES = ["127.0.0.1"]
WEBSERVER_PORTS = [({port} + 1, {port} + 5)]
WEBSOCKET_CLIENT_INTERFACE = "127.0.0.1"
WEBSOCKET_CLIENT_PORT = {port} + 2
AMP_PORT = {port} + 6
"""
_COMMANDS = """
class CmdRoll(Command):
    key = "roll"

    def func(self):
        self.msg("You roll in the hay.")
"""
_START_UP = """
def at_server_start():
    open("started.txt", "a").write("started\\n")
"""
# What a first start does, without the wait for it.
_POPULATE = f"""
import django, evennia
django.setup()
evennia._init()
from evennia.server.initial_setup import create_objects
evennia.AccountDB.objects.create_superuser("admin", "", "{PASSWORD}")
create_objects()
evennia.ServerConfig.objects.conf("last_initial_setup_step", "done")
limbo = evennia.ObjectDB.objects.get(id=2)
barn = evennia.create_object("typeclasses.rooms.Room", key="Barn")
barn.db.desc = "It is 100%real |yhay|n."
evennia.create_object("typeclasses.exits.Exit", key="barn", location=limbo, destination=barn)
account = evennia.create_account("Ann", None, "{PASSWORD}")
account.db._last_puppet = account.create_character()[0]
"""


class LiveHost:
    def __init__(self, folder: Path) -> None:
        self.folder, self.root, self.port = folder, folder / "mygame", free_port()
        self.bin = folder / "venv" / "bin"
        self.environment = {**os.environ, "PATH": f"{self.bin}{os.pathsep}{os.environ['PATH']}"}
        for name in ("DJANGO_SETTINGS_MODULE", "PYTHONPATH"):
            self.environment.pop(name, None)
        self._connections: list[Telnet] = []

    def found(self) -> None:
        """With a player, a room, a command and a start-up hook of its own."""
        self._make_environment()
        self._run(self.bin / "evennia", "--init", "mygame", cwd=self.folder)
        self.append("server/conf/settings.py", _SETTINGS.format(port=self.port))
        self.append("server/conf/connection_screens.py", 'CONNECTION_SCREEN = "quit to leave"')
        self.append("server/conf/at_server_startstop.py", _START_UP)
        self.append("commands/command.py", _COMMANDS)
        cmdsets, last = "commands/default_cmdsets.py", "the default ones.\n        #\n"
        own = "        self.add(CmdRoll)  # the last of your own, in CharacterCmdSet\n"
        self._replace(cmdsets, last, last + own)
        self.append(cmdsets, "from commands.command import CmdRoll")
        self._run(self.bin / "django-admin", "migrate", django=True)
        self._run(self.bin / "python", "-c", _POPULATE, django=True)

    def install_wheel(self) -> None:
        source = self.folder / "source"
        source.mkdir()
        for entry in ROOT.iterdir():
            if (entry / "__init__.py").exists():
                shutil.copytree(entry, source / entry.name, ignore=shutil.ignore_patterns("*.pyc"))
            elif entry.is_file():
                shutil.copy(entry, source)
        build = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
        self._run(sys.executable, "-c", build, cwd=source)
        uv = shutil.which("uv") or ROOT / ".tools" / "bin" / "uv"
        alone = ["--no-deps", "--offline", "--no-cache", "--python", self.bin / "python"]
        self._run(uv, "pip", "install", *alone, *source.glob("dist/*.whl"))

    def patch(self, diff: str) -> None:
        for section in re.split(r"(?m)^--- ", diff)[1:]:
            name, _, hunks = section.partition("\n")
            for hunk in hunks.split("@@\n"):
                lines = hunk.splitlines(keepends=True)
                old, new = ("".join(s[1:] for s in lines if s[0] != other) for other in "+-")
                self._replace(name, old, new)

    def append(self, name: str, text: str) -> None:
        with (self.root / name).open("a") as file:
            file.write(f"\n{text}\n")

    def evennia(self, *arguments: str) -> None:
        self._run(self.bin / "evennia", *arguments)

    def start(self) -> None:
        """On a busy machine Evennia's launcher gives up on the Portal, and exits 0."""
        self.evennia("start")
        until((self.root / "server" / "portal.pid").exists)
        if not (self.root / "server" / "server.pid").exists():
            self.evennia("start")

    def connect(self, name: str) -> tuple[Telnet, str]:
        """The player, and all that they were told as they logged in."""
        self._connections.append(player := Telnet(self.port))
        player.send(f"connect {name} {PASSWORD}")
        return player, player.expect("You become") + player.heard()

    def log(self) -> str:
        return (self.root / "server" / "logs" / "server.log").read_text()

    def kill(self) -> None:
        while self._connections:
            self._connections.pop().close()
        for pid_file in self.root.glob("server/*.pid"):
            with suppress(psutil.NoSuchProcess):
                psutil.Process(int(pid_file.read_text())).kill()

    def _make_environment(self) -> None:
        """It borrows our packages as a plain folder, which leaves out the editable install."""
        venv.create(self.bin.parent, symlinks=True)
        packages = next(self.bin.parent.glob("lib/*/site-packages"))
        (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
        for name, module, function in (
            ("evennia", "evennia.server.evennia_launcher", "main"),
            ("twistd", "twisted.scripts.twistd", "run"),
            ("django-admin", "django.core.management", "execute_from_command_line"),
        ):
            script = self.bin / name
            script.write_text(f"#!{self.bin}/python\nfrom {module} import {function}\n{function}()")
            script.chmod(0o755)

    def _replace(self, name: str, old: str, new: str) -> None:
        text = (self.root / name).read_text()
        assert old in text, name
        (self.root / name).write_text(text.replace(old, new, 1))

    def _run(self, *command, cwd: Path | None = None, django: bool = False) -> None:
        settings = {"DJANGO_SETTINGS_MODULE": "server.conf.settings", "PYTHONPATH": str(self.root)}
        # To a file, since the game's daemons would hold a pipe open.
        with (output := self.folder / "output.txt").open("w") as file:
            done = subprocess.run(
                command,
                cwd=cwd or self.root,
                env={**self.environment, **(settings if django else {})},
                stdin=subprocess.DEVNULL,
                stdout=file,
                stderr=file,
                timeout=300,
            )
        assert done.returncode == 0, output.read_text()
