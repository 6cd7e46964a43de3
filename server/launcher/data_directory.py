"""The data directory: an Evennia game directory that holds all of one game's state."""

import fcntl
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from maple_shade.rules.refusal import Refusal
from maple_shade.server.conf.launch import Launch

_SETTINGS = '''\
"""This game's Evennia settings. Add your own below, then run `down` and `up`."""

from maple_shade.server.conf.settings import *
'''


@dataclass(frozen=True, slots=True)
class DataDirectory:
    root: Path

    @property
    def house_rules(self) -> Path:
        return self.root / "house_rules.toml"

    @property
    def settings(self) -> Path:
        return self.root / "server" / "conf" / "settings.py"

    @property
    def secret_key(self) -> Path:
        return self.root / "server" / "secret_key"

    @property
    def logs(self) -> Path:
        return self.root / "server" / "logs"

    @property
    def backups(self) -> Path:
        return self.root / "backups"

    def log(self, part: str) -> Path:
        return self.logs / f"{part}.log"

    def pid_file(self, part: str) -> Path:
        return self.root / "server" / f"{part}.pid"

    def holds_a_game(self) -> bool:
        return self.secret_key.exists() or Launch.file(self.root).exists()

    def create(self) -> None:
        """Add whatever is missing, and overwrite nothing."""
        if self.settings.exists() and not self.holds_a_game():
            raise Refusal(f"{self.root} holds something else. Choose another --data directory.")
        house_rules = _starter_house_rules(in_force=not self.holds_a_game())
        self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
        (self.root / "server").mkdir(mode=0o700, exist_ok=True)
        self.settings.parent.mkdir(exist_ok=True)
        self.logs.mkdir(exist_ok=True)
        contents = {
            self.secret_key: secrets.token_urlsafe(48),
            self.root / "server" / "__init__.py": "",
            self.settings.with_name("__init__.py"): "",
            self.settings: _SETTINGS,
            self.house_rules: house_rules,
        }
        for file, text in contents.items():
            if not file.exists():
                file.write_text(text, encoding="utf-8")
        self.secret_key.chmod(0o600)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Wait for any other launcher that is starting or stopping this game."""
        with (self.root / "server" / "launcher.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield

    def read_house_rules(self) -> bytes:
        try:
            return self.house_rules.read_bytes()
        except FileNotFoundError:
            return b""

    def bad_house_rules(self, *reasons: str) -> Refusal:
        return Refusal(f"{self.house_rules} cannot be used:", *(f"  {line}" for line in reasons))


def _starter_house_rules(in_force: bool) -> str:
    """An old game that has no file gets one that is all comments, so its rules stay as they are."""
    text = files("maple_shade.server.launcher").joinpath("house_rules.toml").read_text("utf-8")
    return text if in_force else re.sub(r"(?m)^(?=\w)", "# ", text)
