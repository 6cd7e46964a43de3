"""A journaled change or a stored value in a few words. Ids, moments and cents are words already."""

from collections.abc import Iterator, Mapping
from itertools import takewhile
from typing import Any

_LONGEST_VALUE = 60
_LABELS = {
    "lasting": "effects",
    "heals_at": "next healing",
    "willpower_at": "next Willpower",
    "payday_at": "payday",
    "cents": "amount",
    "moment": "when",
    "sheet_id": "character",
    "fighter_ids": "fighters",
    "room_ids": "rooms",
    "recipient_ids": "recipients",
    "npc": "NPC",
}


def label_of(name: str) -> str:
    return _LABELS.get(name) or name.removesuffix("_ids").removesuffix("_id").replace("_", " ")


def outline(value: Any) -> str:
    """All of a value, without the parts that are empty."""
    if isinstance(value, list):
        return ("; " if any(isinstance(item, dict) for item in value) else ", ").join(
            map(outline, value)
        )
    if not isinstance(value, dict):
        return value if isinstance(value, str) else _words(value)
    if {"amount", "label"} <= value.keys():
        return f"{value['amount']:+} {value['label']}"
    if value.keys() == {"terms"}:
        return " ".join(map(outline, value["terms"]))
    parts = ", ".join(
        _part(key, item) for key, item in value.items() if item and key != "name" and outline(item)
    )
    return (
        f"{value['name']} ({parts})" if parts and value.get("name") else value.get("name") or parts
    )


def _part(name: str, value: Any) -> str:
    if value is True:
        return label_of(name)
    words = f"({outline(value)})" if isinstance(value, dict | list) else outline(value)
    return f"{label_of(name)} {words}"


def differences(before: Mapping[str, Any], after: Mapping[str, Any]) -> Iterator[str]:
    for name in sorted({**before, **after}):
        old, new = before.get(name), after.get(name)
        label = label_of(name)
        if old == new:
            continue
        if isinstance(old, dict) and isinstance(new, dict):
            yield f"{label} ({', '.join(differences(old, new))})"
        elif name[0].isupper() and list in (type(old), type(new)):
            # A trait's specialties, or the moments at which a Merit was used.
            yield f"{label} {' '.join(_listed(old or [], new or []))}"
        elif isinstance(old, list) and isinstance(new, list):
            yield f"{label} {' '.join(_listed(old, new)) or 'reordered'}"
        else:
            yield f"{label} {' to '.join(map(_words, _where_they_part(old, new)))}"


def _where_they_part(old: Any, new: Any) -> tuple[Any, Any]:
    """Two long texts that begin alike would otherwise be cut to the same words."""
    if not (isinstance(old, str) and isinstance(new, str)):
        return old, new
    same = takewhile(lambda pair: pair[0] == pair[1], zip(old, new, strict=False))
    shared = old.rfind(" ", 0, len([*same])) + 1
    return (
        (f"...{old[shared:]}", f"...{new[shared:]}") if shared > _LONGEST_VALUE / 2 else (old, new)
    )


def _listed(old: list[Any], new: list[Any]) -> Iterator[str]:
    gained, lost = list(new), []
    for item in old:
        if item in gained:
            gained.remove(item)
        else:
            lost.append(item)
    for item in gained:
        words = _words(item)
        was = next((other for other in lost if _words(other) == words), None)
        if isinstance(was, dict):
            lost.remove(was)
            yield f"{words} ({', '.join(differences(was, item))})"
        else:
            yield f"+{words}"
    yield from (f"-{_words(item)}" for item in lost)


def _words(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is None or value == "":
        return "none"
    if isinstance(value, dict):
        of = f" of {value['of']}" if value.get("of") else ""
        return f"{value['name']}{of}" if "name" in value else f"({outline(value)})"
    if isinstance(value, list):
        return outline(value) or "none"
    words = " ".join(str(value).split())
    return words if len(words) <= _LONGEST_VALUE else f"{words[:_LONGEST_VALUE]}..."
