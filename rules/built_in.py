"""The tables that ship with the game, and how they make way for a house's own rows.

A creature's files add names that a house may have been using already. Its own meaning holds.
"""

import tomllib
from dataclasses import dataclass
from functools import cache, reduce
from importlib.resources import files
from typing import Any

from maple_shade.rules.names import fold
from maple_shade.rules.tactics.catalog import OF_THE_CHRONICLE, RULES
from maple_shade.rules.toml_file import Toml

_WHOLE_WITH = {
    "traits": [{"kind"}],
    "conditions": [{"ends"}],
    "gear": [{"kind", "price"}, {"kind", "unique"}],
}
"""A house's row that has one of these sets of keys was written as a new one."""
_LIMITS = ("start", "lowest", "highest")


@dataclass(frozen=True, slots=True)
class Base:
    tables: Toml
    specialised: frozenset[str]
    """The traits, powers, forms and Conditions that only a creature's file gives."""
    spare_powers: frozenset[str]
    """Built-in powers that must not make the house's file a bad one."""


def laid_over(base: Toml, changes: Toml) -> Toml:
    merged = dict(base)
    spelling = {fold(key): key for key in base}
    for typed, value in changes.items():
        key = spelling.get(fold(typed), typed)
        both_tables = isinstance(value, dict) and isinstance(merged.get(key), dict)
        merged[key] = laid_over(merged[key], value) if both_tables else value
    return merged


@cache
def _read(*folders: str) -> Toml:
    data = files("maple_shade.rules").joinpath("data")
    found = (
        file for folder in folders for file in sorted(data.joinpath(folder).iterdir(), key=str)
    )
    texts = (file.read_text(encoding="utf-8") for file in found if file.is_file())
    return reduce(laid_over, map(tomllib.loads, texts), {})


def under(house: Toml) -> Base:
    shared, added = _read("."), _read("creatures", "powers")
    traits, conditions = _rows(house, "traits"), _rows(house, "conditions")
    respelt: dict[str, str] = {}
    added = {table: dict(rows) for table, rows in added.items()}
    for table, wholes in _WHOLE_WITH.items():
        written = _rows(house, table)
        for name, row in list(added.get(table, {}).items()):
            spelling, own = written.get(fold(name), (name, {}))
            if any(keys.issubset(own) for keys in wholes):
                added[table][name] = _left_of(row, own) if table == "traits" else {}
                respelt[name] = spelling  # Sheets hold the house's spelling.
    _yield_characters(added, house)
    for name, power in list(added["powers"].items()):
        spelling, own = traits.get(fold(name), (name, {}))
        if power.get("learned") and own.get("kind", "learned") != "learned":
            del added["powers"][name]
            respelt[name] = spelling
    for name, (_, own) in _rows(house, "powers").items():
        for spelling, power in added["powers"].items():
            if fold(spelling) == name and _is_another_power(power, own):
                added["powers"][spelling] = {}
    own_forms = _own_forms(house)
    kinds_forms = [name for name in added["forms"] if fold(name) not in own_forms]
    for name in added["forms"].keys() - kinds_forms:
        added["forms"][name], respelt[name] = {}, own_forms[fold(name)]
    _yield_prices(added, shared["budgets"], house)
    tables = laid_over(_without_own_tactics(shared, house), added)
    return Base(
        _respelt(tables, respelt) if respelt else tables,
        frozenset(
            name for name in (*added["traits"], *added["powers"]) if fold(name) not in traits
        ).union(
            kinds_forms, (name for name in added["conditions"] if fold(name) not in conditions)
        ),
        frozenset(name for name in added["powers"] if fold(name) not in _rows(house, "powers"))
        if respelt
        else frozenset(),
    )


def shared_kinds() -> dict[str, str]:
    """The kind that each trait which is not a creature's own has, until a house changes it."""
    return {name: row["kind"] for name, row in _read(".")["traits"].items()}


def maneuvers() -> list[str]:
    """A house can change their figures, but a new one would need code."""
    return list(_read(".")["maneuvers"])


def is_a_creatures_template(name: str) -> bool:
    return fold(name) in map(fold, _read("creatures", "powers")["templates"])


def _yield_characters(added: Toml, house: Toml) -> None:
    """A template needs no key at all, so only `amends` can tell a change from a new one."""
    own = {
        "templates": {
            name for name, (_, row) in _rows(house, "templates").items() if not row.get("amends")
        },
        "ready_made": {
            name for name, (_, row) in _rows(house, "ready_made").items() if "creature" in row
        },
    }
    for table, names in own.items():
        added[table] = {name: row for name, row in added[table].items() if fold(name) not in names}


def _own_forms(house: Toml) -> dict[str, str]:
    """Those that it both writes and gives to a creature, by folded name, with their spellings."""
    lists = (row.get("forms") for _, row in _rows(house, "creatures").values())
    given = {fold(str(form)) for some in lists if isinstance(some, list) for form in some}
    return {
        name: spelling for name, (spelling, _) in _rows(house, "forms").items() if name in given
    }


def _yield_prices(added: Toml, budgets: Toml, house: Toml) -> None:
    """Drop each price of a creature's that would hide one which the house changed in its budget."""
    powers = {row.get("group") for row in (*added["traits"].values(), *added["powers"].values())}
    written, creatures = _rows(house, "budgets"), _rows(house, "creatures")
    for name, creature in list(added["creatures"].items()):
        whole = creature | creatures.get(fold(name), (name, {}))[1]
        budget = str(whole.get("budget") or whole["body"])
        if budget not in written or budget not in budgets:
            continue
        hidden = {}
        for key, figures in laid_over(budgets[budget], written[budget][1]).items():
            if isinstance(figures, dict) and isinstance(usual := budgets[budget].get(key), dict):
                changed = {one for one in figures if figures[one] != usual.get(one)}
                hidden[key] = changed | powers if "power" in changed else changed
        added["creatures"][name] = _unpriced(creature, hidden)
        for choice in {*creature.get("choices", ())} - {*creature.get("inherits", ())}:
            added["choices"][choice] = _unpriced(added["choices"][choice], hidden)


def _unpriced(table: Toml, hidden: dict[str, set[str]]) -> Toml:
    """`hidden` has the names to drop from each price list, at any depth."""
    found = dict(table)
    for key, inner in table.items():
        if key in hidden:
            found[key] = {name: inner[name] for name in inner if name not in hidden[key]}
        elif isinstance(inner, dict):
            found[key] = _unpriced(inner, hidden)
    return found


def _is_another_power(power: Toml, own: Toml) -> bool:
    """Whether the house's row only shares its name, since it needs none of the same traits."""
    needs = own.get("needs")
    if "needs" not in power or not isinstance(needs, dict):
        return False
    return set(map(fold, needs)).isdisjoint(map(fold, power["needs"]))


def _left_of(trait: Toml, own: Toml) -> Toml:
    """Of the same kind, it keeps its place on the sheet. It stays open to all, as it was."""
    kept = {key: value for key, value in trait.items() if key not in _LIMITS}
    return {**(kept if own["kind"] == trait["kind"] else {}), "for_anyone": "group" not in own}


def _rows(house: Toml, table: str) -> dict[str, tuple[str, Toml]]:
    """By folded name, each with its spelling. The loader complains of any that is no table."""
    rows = laid_over({table: {}}, {key: house[key] for key in house if fold(key) == fold(table)})[
        table
    ]
    named = rows.items() if isinstance(rows, dict) else ()
    return {fold(name): (name, row) for name, row in named if isinstance(row, dict)}


def _respelt(value: Any, names: dict[str, str]) -> Any:
    if isinstance(value, dict):
        return {names.get(key, key): _respelt(inner, names) for key, inner in value.items()}
    if isinstance(value, list):
        return [_respelt(inner, names) for inner in value]
    return names.get(value, value) if isinstance(value, str) else value


def _without_own_tactics(tables: Toml, house: Toml) -> Toml:
    """Without each Tactic that the house has made its own, by `replaces` or with a class."""
    hosts = {fold(name) for name in RULES if name not in OF_THE_CHRONICLE}
    own = {
        name
        for name, (_, row) in _rows(house, "tactics").items()
        if name in hosts or row.get("replaces") is True
    }
    # The name stays, so that the cells that know it keep it however the house spells it.
    rows: Toml = {name: {} if fold(name) in own else row for name, row in tables["tactics"].items()}
    return {**tables, "tactics": rows}
