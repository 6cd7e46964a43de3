"""The backup file: a zip of a manifest and the files that it lists."""

import errno
import hashlib
import os
import shutil
import zipfile
import zlib
from collections.abc import Collection, Mapping
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from maple_shade.rules.refusal import Refusal

FORMAT = "maple-shade-backup"
VERSION = 1
_MANIFEST = "manifest.json"
# Release 0.1.0 wrote the name in base64 if the database was in SQL_ASCII.
_GARBLED_MIGRATIONS = {"MDAwMV9pbml0aWFs": "0001_initial"}
# What zipfile raises depends on which byte is wrong.
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    RuntimeError,
    ValueError,
    OverflowError,
    OSError,
    msgspec.DecodeError,
)


class _Heading(msgspec.Struct, frozen=True):
    """All that every version of the format has."""

    format: str
    version: int


class Manifest(_Heading, frozen=True):
    made: datetime
    database: str
    migrations: list[str]
    sha256: dict[str, str]


def write(target: Path, files: Mapping[str, Path], database: str, migrations: list[str]) -> None:
    target.touch(mode=0o600)
    with zipfile.ZipFile(
        target, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
    ) as archive:
        for name, file in files.items():
            archive.write(file, name)
        digests = {name: _digest(file) for name, file in files.items()}
        made = datetime.now(UTC).replace(microsecond=0)
        manifest = Manifest(FORMAT, VERSION, made, database, migrations, digests)
        archive.writestr(_MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))
    _flush(target)


def unpack(source: Path, folder: Path, allowed: Collection[str]) -> Manifest:
    """Check every byte on the way into `folder`."""
    with source.open("rb") as file:
        if file.read(2) != b"PK":
            raise _foreign(source)
        try:
            with zipfile.ZipFile(file) as archive:
                manifest = _manifest(source, archive)
                if not set(manifest.sha256) <= set(allowed):
                    raise _foreign(source)
                for name, digest in manifest.sha256.items():
                    _extract(archive, name, folder / name)
                    if _digest(folder / name) != digest:
                        raise ValueError(f"{name} has been changed")
        except _DAMAGE as error:
            # A full disk is no fault of the file's, but a seek to before its start is.
            if isinstance(error, OSError) and error.errno not in (errno.EINVAL, None):
                raise
            raise Refusal(f"{source} is damaged: {error}.") from None
    return manifest


def _manifest(source: Path, archive: zipfile.ZipFile) -> Manifest:
    if _MANIFEST not in archive.namelist():
        raise _foreign(source)
    content = archive.read(_MANIFEST)
    try:
        heading = msgspec.json.decode(content, type=_Heading)
    except msgspec.DecodeError:
        raise _foreign(source) from None
    if heading.format != FORMAT:
        raise _foreign(source)
    if heading.version != VERSION:
        raise Refusal(f"{source} is from a later version of Maple Shade. Upgrade first.")
    manifest = msgspec.json.decode(content, type=Manifest)
    migrations = [_GARBLED_MIGRATIONS.get(name, name) for name in manifest.migrations]
    return msgspec.structs.replace(manifest, migrations=migrations)


def _extract(archive: zipfile.ZipFile, name: str, target: Path) -> None:
    if name not in archive.namelist():
        raise ValueError(f"{name} is missing")
    target.parent.mkdir(parents=True, exist_ok=True)
    with archive.open(name) as packed, target.open("wb") as unpacked:
        shutil.copyfileobj(packed, unpacked)
    _flush(target)


def _foreign(source: Path) -> Refusal:
    return Refusal(f"{source} is not a Maple Shade backup.")


def _digest(file: Path) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def _flush(file: Path) -> None:
    with file.open("rb") as content:
        os.fsync(content.fileno())
