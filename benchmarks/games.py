"""The games that are compared, each in a directory of its own and on loopback."""

import os
import shutil
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from populate import PASSWORD

from harness.live import Game
from maple_shade.server.launcher import processes

_SCRIPTS = Path(sysconfig.get_path("scripts"))
# Both games need these to admit a crowd from one address in a few seconds.
_FOR_A_CROWD = """
from django.conf import global_settings as _django
from django.contrib.auth import hashers as _hashers

MAX_CONNECTION_RATE = MAX_COMMAND_RATE = 1_000_000
PASSWORD_HASHERS = [
    *globals().get("PASSWORD_HASHERS", _django.PASSWORD_HASHERS),
    "django.contrib.auth.hashers.MD5PasswordHasher",
]

# Django would store each cheap hash again as a real one, at its first login.
_verify = _hashers.verify_password
_hashers.verify_password = lambda *given, **named: (_verify(*given, **named)[0], False)
"""
_ON_LOOPBACK = """
TELNET_PORTS = [{port}]
WEBSERVER_PORTS = [({port} + 1, {port} + 5)]
WEBSOCKET_CLIENT_PORT = {port} + 2
AMP_PORT = {port} + 6
TELNET_INTERFACES = WEBSERVER_INTERFACES = ["127.0.0.1"]
WEBSOCKET_CLIENT_INTERFACE = "127.0.0.1"
"""


class Contender(Game):
    def __init__(self, root: Path) -> None:
        super().__init__(root, rehearsal=False, from_scratch=True)
        # Stock Evennia is on SQLite, so ours is too.
        self.environment.pop("DATABASE_URL", None)

    def configure(self, settings: str) -> None:
        with (self.data.root / "server" / "conf" / "settings.py").open("a") as file:
            file.write(settings)

    def populate(self, task: str, *counts: int) -> None:
        self.run(sys.executable, Path(__file__).with_name("populate.py"), task, *map(str, counts))

    def run(self, *command: object, inside: bool = True) -> None:
        imports = [str(self.data.root), os.environ.get("PYTHONPATH")]
        done = subprocess.run(
            command,
            cwd=self.data.root if inside else self.data.root.parent,
            env={
                **os.environ,
                "DJANGO_SETTINGS_MODULE": "server.conf.settings",
                "EVENNIA_SUPERUSER_USERNAME": "admin",
                "EVENNIA_SUPERUSER_PASSWORD": PASSWORD,
                "PATH": os.pathsep.join([str(_SCRIPTS), *os.get_exec_path()]),
                "PYTHONPATH": os.pathsep.join(filter(None, imports)),
            },
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=900,
        )
        assert done.returncode == 0, done.stdout + done.stderr

    def must_have_logged_no_error(self) -> None:
        assert "Traceback" not in self.server_log(), self.server_log()[-3000:]

    def megabytes(self, part: str) -> float:
        return processes.find(self.data, part)[0].memory_info().rss / 1e6


class Maple(Contender):
    """A normal game, not a rehearsal: its clock runs and its dice are fair."""

    def found(self) -> None:
        self.up()
        self.down()
        self.configure(_FOR_A_CROWD + "MAPLE_DAILY_BACKUPS = 0\n")

    def copy_of(self, other: "Maple") -> None:
        shutil.copytree(other.data.root, self.data.root, symlinks=True)


class Stock(Contender):
    """As `evennia --init` makes it."""

    def found(self) -> None:
        self.run(_SCRIPTS / "evennia", "--init", self.data.root.name, inside=False)
        self.configure(_ON_LOOPBACK.format(port=self.port) + _FOR_A_CROWD)
        self.run(_SCRIPTS / "evennia", "migrate")
        self.up()
        # The first start sets the game up, and then restarts by itself.
        give_up = time.monotonic() + 120
        while "restarted in 'reset' mode" not in self.server_log():
            assert time.monotonic() < give_up, self.server_log()
            time.sleep(0.2)
        self.run(_SCRIPTS / "evennia", "stop")
        self.kill()

    def up(self) -> str:
        processes.forget_the_dead(self.data)
        # On a busy machine the launcher gives up on the Portal, and exits 0 with no Server.
        for _ in range(5):
            self.run(_SCRIPTS / "evennia", "start")
            if processes.find(self.data, "server"):
                return ""
        raise AssertionError(f"Stock Evennia did not start. {self.server_log()}")
