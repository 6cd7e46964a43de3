"""The rulebook that this game plays by, and the files that hold it."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from django.conf import settings

from maple_shade.rules.book import Rulebook
from maple_shade.rules.loading import load_rulebook
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.world import rule_uses

_in_force: Rulebook | None = None


def book() -> Rulebook:
    return _in_force or adopt(load_rulebook(read(last_good())))


def adopt(rulebook: Rulebook) -> Rulebook:
    global _in_force
    _in_force = rulebook
    return rulebook


def is_rehearsal() -> bool:
    return bool(getattr(settings, "MAPLE_REHEARSAL", False))


def load() -> list[str]:
    """Adopt house_rules.toml; if it is bad, keep the last good copy and say why."""
    content = read(file())
    if not (found := problems(content)) and content != read(last_good()):
        put_in_place(staged(last_good(), content, "new"), last_good())
    adopt(load_rulebook(read(last_good())))
    return found


def problems(content: bytes) -> list[str]:
    try:
        checked(content)
    except Refusal as refusal:
        return list(refusal.reasons)
    return []


def checked(content: bytes) -> Rulebook:
    """The rules that it gives, or a Refusal if it has a fault or would break what is stored."""
    rulebook = load_rulebook(content)
    if broken := rule_uses.breakages(rulebook):
        # What does not fit the rules in force either is not this change's doing.
        with suppress(Refusal):
            already = set(rule_uses.breakages(book()))
            broken = [one for one in broken if one.was_never_allowed or one not in already]
        refuse_if_any(rule_uses.in_words(broken))
    return rulebook


def file() -> Path:
    return Path(getattr(settings, "MAPLE_HOUSE_RULES", Path(settings.GAME_DIR, "house_rules.toml")))


def last_good() -> Path:
    """A copy of the text that is in force."""
    return file().with_name(".house_rules.last_good")


def read(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() else b""


def staged(path: Path, content: bytes, purpose: str) -> Path:
    """A file that is safely on the disk, and can take this one's place with no more room."""
    target = path.resolve()
    spare = target.with_name(f".{target.name.lstrip('.')}.{purpose}")
    spare.unlink(missing_ok=True)
    try:
        with spare.open("xb") as opened:
            if target.exists():
                shutil.copymode(target, spare)
            opened.write(content)
            opened.flush()
            os.fsync(opened.fileno())
    except OSError:
        spare.unlink(missing_ok=True)
        raise
    return spare


def put_in_place(spare: Path, path: Path) -> None:
    """In one step. A symbolic link stays a link."""
    spare.replace(path.resolve())
    folder = os.open(spare.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)
