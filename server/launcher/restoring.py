"""Putting a backup in the place of a game."""

import shutil
from contextlib import suppress
from pathlib import Path

from maple_shade.rules.refusal import Refusal
from maple_shade.server.launcher import archive, processes, stores
from maple_shade.server.launcher.backups import FILES, NEEDED, are_known, new_name, pack, scratch
from maple_shade.server.launcher.data_directory import DataDirectory
from maple_shade.server.launcher.sqlite_store import SQLiteStore


def restore(data: DataDirectory, source: Path, kind: str | None = None) -> archive.Manifest:
    """Nothing is touched until the whole file has been checked, and the present game saved."""
    nearby = next(folder for folder in (data.root, *data.root.parents) if folder.is_dir())
    with scratch(nearby) as folder:
        manifest = archive.unpack(source, folder, (*FILES, *stores.MEMBERS.values()))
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
            for name in FILES:
                if name in manifest.sha256:
                    (folder / name).chmod(0o600 if name in NEEDED else 0o644)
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
    if missing := {*NEEDED, stores.MEMBERS[manifest.database]} - set(manifest.sha256):
        raise Refusal(f"{source} is damaged: {min(missing)} is missing.")


def _keep_the_present(data: DataDirectory, store: stores.Store) -> None:
    if store.is_empty():
        print(f"The game's files as they were are in {_keep_files(data, 'before-restore')}.")
        return
    try:
        kept = pack(data, store, new_name(data, "before-restore"))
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
    for name in FILES:
        with suppress(FileNotFoundError):
            shutil.copy(data.root / name, folder)
    return folder
