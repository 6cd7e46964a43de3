"""The rulebook that this game plays by."""

from collections.abc import Iterator
from pathlib import Path

from django.apps import apps
from django.conf import settings

from maple_shade.rules.book import Rulebook
from maple_shade.rules.loading import load_rulebook
from maple_shade.rules.refusal import Refusal

_in_force: Rulebook | None = None


def book() -> Rulebook:
    return _in_force or adopt(load_rulebook(_read(_last_good())))


def adopt(rulebook: Rulebook) -> Rulebook:
    global _in_force
    _in_force = rulebook
    return rulebook


def is_rehearsal() -> bool:
    return bool(getattr(settings, "MAPLE_REHEARSAL", False))


def load() -> list[str]:
    """Adopt house_rules.toml; if it is bad, keep the last good copy and say why."""
    content = _read(_file())
    if not (found := problems(content)) and content != _read(_last_good()):
        draft = _last_good().with_suffix(".new")
        draft.write_bytes(content)
        draft.replace(_last_good())
    adopt(load_rulebook(_read(_last_good())))
    return found


def problems(content: bytes) -> list[str]:
    try:
        return list(dict.fromkeys(_still_in_use(load_rulebook(content))))
    except Refusal as refusal:
        return list(refusal.reasons)


def _still_in_use(rulebook: Rulebook) -> Iterator[str]:
    for sheet in apps.get_model("maple_shade", "Sheet").objects.filter(retired=False).iterator():
        used = {
            "creatures": [sheet.creature],
            "forms": [sheet.form],
            "traits": [*sheet.ratings, *sheet.specialties, *(on["trait"] for on in sheet.powers)],
            "conditions": [held["name"] for held in sheet.conditions],
            "gear": [item["name"] for item in sheet.gear],
        }
        for table, names in used.items():
            for name in names:
                if name and name not in getattr(rulebook, table):
                    yield f"{table}.{name}: it is gone, but {sheet.name}'s sheet still uses it."


def _file() -> Path:
    return Path(getattr(settings, "MAPLE_HOUSE_RULES", Path(settings.GAME_DIR, "house_rules.toml")))


def _last_good() -> Path:
    return _file().with_name(".house_rules.last_good")


def _read(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() else b""
