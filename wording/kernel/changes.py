"""A journaled change in a few words."""

from collections.abc import Iterator, Mapping
from typing import Any

from maple_shade.rules.durations import date_words
from maple_shade.rules.money import dollars

_LONGEST_VALUE = 60
_LABELS = {
    "lasting": "effects",
    "heals_at": "next healing",
    "willpower_at": "next Willpower",
    "payday_at": "payday",
}


def differences(before: Mapping[str, Any], after: Mapping[str, Any]) -> Iterator[str]:
    for name in sorted({**before, **after}):
        old, new = before.get(name), after.get(name)
        label = _LABELS.get(name) or name.removesuffix("_id").replace("_", " ")
        if old == new:
            continue
        if isinstance(old, dict) and isinstance(new, dict):
            yield f"{label} ({', '.join(differences(old, new))})"
        elif name[0].isupper() and list in (type(old), type(new)):
            # A trait's specialties, or the moments at which a Merit was used.
            yield f"{label} {' '.join(_listed('used_at', old or [], new or []))}"
        elif isinstance(old, list) and isinstance(new, list):
            yield f"{label} {' '.join(_listed(name, old, new)) or 'reordered'}"
        else:
            yield f"{label} {_words(name, old)} to {_words(name, new)}"


def _listed(name: str, old: list[Any], new: list[Any]) -> Iterator[str]:
    gained, lost = list(new), []
    for item in old:
        if item in gained:
            gained.remove(item)
        else:
            lost.append(item)
    for item in gained:
        words = _words(name, item)
        was = next((other for other in lost if _words(name, other) == words), None)
        if isinstance(was, dict):
            lost.remove(was)
            yield f"{words} ({', '.join(differences(was, item))})"
        else:
            yield f"+{words}"
    yield from (f"-{_words(name, item)}" for item in lost)


def _words(name: str, value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is None or value == "":
        return "none"
    if isinstance(value, dict):
        of = f" of {value['of']}" if value.get("of") else ""
        return f"{value.get('name', 'an entry')}{of}"
    if isinstance(value, int) and name.endswith(("_at", "until")):
        return date_words(value)
    return dollars(value) if name == "balance" else str(value)[:_LONGEST_VALUE]
