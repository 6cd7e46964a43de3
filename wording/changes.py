"""A journaled change in a few words."""

from collections.abc import Iterator, Mapping
from typing import Any

from maple_shade.rules.durations import date_words
from maple_shade.rules.money import dollars

_LONGEST_VALUE = 60


def differences(before: Mapping[str, Any], after: Mapping[str, Any]) -> Iterator[str]:
    for name in {**before, **after}:
        old, new = before.get(name), after.get(name)
        label = name.removesuffix("_id").replace("_", " ")
        if old == new:
            continue
        if isinstance(old, dict) and isinstance(new, dict):
            yield f"{label} ({', '.join(differences(old, new))})"
        elif isinstance(old, list) and isinstance(new, list):
            gained = [f"+{_words(name, item)}" for item in new if item not in old]
            lost = [f"-{_words(name, item)}" for item in old if item not in new]
            yield f"{label} {' '.join(gained + lost) or f'{len(old)} to {len(new)}'}"
        else:
            yield f"{label} {_words(name, old)} to {_words(name, new)}"


def _words(name: str, value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is None or value == "":
        return "none"
    if isinstance(value, dict):
        return str(value.get("name", "an entry"))
    if isinstance(value, int) and name.endswith(("_at", "until")):
        return date_words(value)
    return dollars(value) if name == "balance" else str(value)[:_LONGEST_VALUE]
