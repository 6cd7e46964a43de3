"""Making backups, and rotating the daily ones."""

import itertools
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from maple_shade.rules.refusal import Refusal
from maple_shade.server.launcher import archive, stores
from maple_shade.server.launcher.data_directory import DataDirectory

NEEDED = ("server/secret_key", "server/conf/settings.py")
FILES = (*NEEDED, "house_rules.toml", ".house_rules.last_good", "town.toml")
_MIGRATIONS = Path(__file__).parents[2] / "world" / "migrations"
_SCRATCH = ".unfinished-"
_ABANDONED_SECONDS = 24 * 3600


def make(data: DataDirectory, target: Path) -> Path:
    """The file appears whole or not at all."""
    store = stores.current(data)
    if store.is_empty():
        raise Refusal(f"The game in {data.root} has no database yet, so nothing to back up.")
    return pack(data, store, target)


def pack(data: DataDirectory, store: stores.Store, target: Path) -> Path:
    with scratch(target.parent) as folder:
        files = {store.member: folder / store.member}
        store.dump(files[store.member])
        for name in FILES:
            if name in NEEDED or (data.root / name).exists():
                # Copied, so that an edit meanwhile cannot part a file from its checksum.
                files[name] = Path(shutil.copy(data.root / name, folder))
        archive.write(folder / "backup.zip", files, store.kind, store.migrations())
        (folder / "backup.zip").replace(target)
    return target


def new_name(data: DataDirectory, occasion: str, suffix: str = ".zip") -> Path:
    data.backups.mkdir(mode=0o700, exist_ok=True)
    stem = f"{occasion}-{datetime.now():%Y-%m-%d-%H%M%S}"
    stems = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    return next(file for name in stems if not (file := data.backups / f"{name}{suffix}").exists())


def daily(data: DataDirectory, today: date, keep: int) -> Path | None:
    """Make today's if there is none. Only then do the oldest go."""
    target = data.backups / f"daily-{today}.zip"
    if target.exists():
        return None
    data.backups.mkdir(mode=0o700, exist_ok=True)
    make(data, target)
    others = sorted(set(data.backups.glob("daily-????-??-??.zip")) - {target}, reverse=True)
    for old in others[keep - 1 :]:
        old.unlink()
    for left in (*data.backups.glob(f"{_SCRATCH}*"), *data.root.glob(f"{_SCRATCH}*")):
        if time.time() - left.stat().st_mtime > _ABANDONED_SECONDS:
            shutil.rmtree(left)
    return target


def are_known(migrations: list[str]) -> bool:
    return all((_MIGRATIONS / f"{name}.py").exists() for name in migrations)


@contextmanager
def scratch(beside: Path) -> Iterator[Path]:
    """On the same disk, so that a file leaves it by an atomic rename."""
    with TemporaryDirectory(prefix=_SCRATCH, dir=beside) as folder:
        yield Path(folder)
