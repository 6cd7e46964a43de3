"""Making backups, rotating the daily ones, and restoring."""

import itertools
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from maple_shade.rules.refusal import Refusal
from maple_shade.server.launcher import archive, processes, stores
from maple_shade.server.launcher.data_directory import DataDirectory
from maple_shade.server.launcher.sqlite_store import SQLiteStore

_NEEDED = ("server/secret_key", "server/conf/settings.py")
_FILES = (*_NEEDED, "house_rules.toml", ".house_rules.last_good", "town.toml")
_MIGRATIONS = Path(__file__).parents[2] / "world" / "migrations"
_SCRATCH = ".unfinished-"
_ABANDONED_SECONDS = 24 * 3600


def make(data: DataDirectory, target: Path) -> Path:
    """The file appears whole or not at all."""
    store = stores.current(data)
    if store.is_empty():
        raise Refusal(f"The game in {data.root} has no database yet, so nothing to back up.")
    return _pack(data, store, target)


def _pack(data: DataDirectory, store: stores.Store, target: Path) -> Path:
    with _scratch(target.parent) as folder:
        files = {store.member: folder / store.member}
        store.dump(files[store.member])
        for name in _FILES:
            if name in _NEEDED or (data.root / name).exists():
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


def restore(data: DataDirectory, source: Path, kind: str | None = None) -> archive.Manifest:
    """Nothing is touched until the whole file has been checked, and the present game saved."""
    nearby = next(folder for folder in (data.root, *data.root.parents) if folder.is_dir())
    with _scratch(nearby) as folder:
        manifest = archive.unpack(source, folder, (*_FILES, *stores.MEMBERS.values()))
        _require_usable(source, manifest)
        store, held = stores.asked_for(data, kind), stores.current(data)
        # A SQLite file goes when its game moves out. A PostgreSQL database stays as it is.
        replaced = held if isinstance(held, SQLiteStore) else store
        had_a_game = data.holds_a_game() or not replaced.is_empty()
        data.create()
        with data.locked():
            if processes.running(data):
                raise Refusal("Maple Shade is running. Run `down` first.")
            if had_a_game:
                _keep_the_present(data, replaced)
            _load(data, folder, stores.MEMBERS[manifest.database], store)
            # Only now, or a restore that failed would leave the game with an empty database.
            stores.remember(data, store)
            for name in _FILES:
                if name in manifest.sha256:
                    (folder / name).chmod(0o600 if name in _NEEDED else 0o644)
                    (folder / name).replace(data.root / name)
                else:
                    (data.root / name).unlink(missing_ok=True)
            if isinstance(held, SQLiteStore) and held != store:
                held.remove()
    return manifest


def _load(data: DataDirectory, folder: Path, member: str, store: stores.Store) -> None:
    if member == store.member:
        store.load(folder / member)
    else:
        # No other command of the launcher's waits for Django to be imported.
        from maple_shade.server.launcher.moving import loading

        loading.load(data, DataDirectory(folder), member, store)


def _require_usable(source: Path, manifest: archive.Manifest) -> None:
    if manifest.database not in stores.MEMBERS or not are_known(manifest.migrations):
        raise Refusal(f"{source} is from a later version of Maple Shade. Upgrade first.")
    if missing := {*_NEEDED, stores.MEMBERS[manifest.database]} - set(manifest.sha256):
        raise Refusal(f"{source} is damaged: {min(missing)} is missing.")


def _keep_the_present(data: DataDirectory, store: stores.Store) -> None:
    if store.is_empty():
        print(f"The game's files as they were are in {_keep_files(data, 'before-restore')}.")
        return
    try:
        kept = _pack(data, store, new_name(data, "before-restore"))
    except Refusal as refusal:
        # A damaged database is the usual reason to restore.
        if not isinstance(store, SQLiteStore):
            raise Refusal(
                "The game as it is could not be saved first.",
                *refusal.reasons,
                "To leave it where it is, restore with a new, empty database in DATABASE_URL.",
            ) from None
        store.salvage(kept := _keep_files(data, "damaged"))
    print(f"The game as it was is in {kept}.")


def _keep_files(data: DataDirectory, occasion: str) -> Path:
    folder = new_name(data, occasion, suffix="")
    folder.mkdir(mode=0o700)
    for name in _FILES:
        with suppress(FileNotFoundError):
            shutil.copy(data.root / name, folder)
    return folder


@contextmanager
def _scratch(beside: Path) -> Iterator[Path]:
    """On the same disk, so that a file leaves it by an atomic rename."""
    with TemporaryDirectory(prefix=_SCRATCH, dir=beside) as folder:
        yield Path(folder)
