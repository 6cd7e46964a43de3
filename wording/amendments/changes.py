"""The differences between two rulebooks, in words."""

from collections.abc import Iterator, Sequence
from typing import Any

from maple_shade.rules.amendments.differences import Difference
from maple_shade.rules.amendments.outline import given_fields
from maple_shade.rules.phrases import listed
from maple_shade.rules.result_phrases import TOLD_SOMETHING, is_telling
from maple_shade.wording.player_text import plain, unbracketed

_MOST_NAMED = 5


def value_words(value: Any, *, nested: bool = False) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:g}"
    if isinstance(value, int):
        return str(value)
    if not value:
        return "none"
    if isinstance(value, dict):
        parts = [f"{key} {value_words(one, nested=True)}" for key, one in value.items()]
    elif isinstance(value, list):
        parts = [value_words(one, nested=True) for one in value]
    else:
        return unbracketed(plain(str(value)))
    return f"({', '.join(parts)})" if nested and parts[1:] else ", ".join(parts)


def _field_changes(key: str, old: Any, new: Any) -> Iterator[str]:
    if isinstance(old, dict) and isinstance(new, dict):
        for inner in old | new:
            if old.get(inner) != new.get(inner):
                yield from _field_changes(f"{key}.{inner}", old.get(inner), new.get(inner))
    else:
        yield f"{key} is now {value_words(new)} (was {value_words(old)})"


def _untold(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _untold(one) for key, one in value.items()}
    if isinstance(value, list):
        return [_untold(one) for one in value]
    return TOLD_SOMETHING if isinstance(value, str) and is_telling(value) else value


def what_changed(difference: Difference, *, for_players: bool = False) -> str:
    """Without the row's name. What a `tell` says is for whoever has earned it."""

    def shown(value: Any) -> Any:
        return _untold(value) if for_players else value

    if difference.after is None:
        return "removed"
    if difference.before is None:
        fields = given_fields(difference.after).items()
        said = "; ".join(f"{key} {value_words(shown(value))}" for key, value in fields)
        return f"added, with {said}" if said else "added"
    changed = [(key, map(shown, pair)) for key, pair in difference.changed.items()]
    return "; ".join(words for key, pair in changed for words in _field_changes(key, *pair))


def key_of(difference: Difference) -> str:
    return f"{difference.table}.{difference.name}" if difference.table else "Settings"


def change_lines(differences: Sequence[Difference], affected: Sequence[str] = ()) -> list[str]:
    """`affected` says whom each bears on, where that is anyone."""
    whom = affected or [""] * len(differences)
    return [
        f"{key_of(one)}: {what_changed(one).rstrip('.')}." + (f" It affects {who}." if who else "")
        for one, who in zip(differences, whom, strict=True)
    ]


def news(by: str, differences: Sequence[Difference]) -> str:
    keys = [key for one in differences for key in ([key_of(one)] if one.table else one.changed)]
    if (more := len(keys) - _MOST_NAMED) > 0:
        keys = [*keys[:_MOST_NAMED], f"{more:,} more"]
    return f"[Rules] {by} has changed {listed(keys)}. See +rule house."
