"""What is stored that names a row of the rules, and so would break without it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.apps import apps

from maple_shade.rules.book import Rulebook
from maple_shade.rules.character import Character
from maple_shade.rules.phrases import listed

_MOST_NAMED = 20


@dataclass(frozen=True, slots=True)
class _Keeper:
    """A model whose rows name rows of the rules."""

    model: str
    called: str
    """What to call one of its rows, from the values of `called_by`."""
    called_by: tuple[str, ...]
    names: Mapping[str, str]
    """Where names stand, and the table of each. `field` is a name, a list of them, or a dict by
    name. `field.key` is whatever has that key, however deep in the field."""
    only: Mapping[str, object] = field(default_factory=dict)

    @property
    def columns(self) -> set[str]:
        return {place.partition(".")[0] for place in self.names}

    def names_in(self, row: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
        for place, table in self.names.items():
            column, _, key = place.partition(".")
            names = _under(row[column], key) if key else _names(row[column], column)
            yield from ((table, name) for name in names if name)


_KEEPERS = (
    _Keeper(
        "Sheet",
        "{}'s sheet",
        ("name",),
        {
            "creature": "creatures",
            "form": "forms",
            "choices": "choices",
            "ratings": "traits",
            "specialties": "traits",
            "powers.trait": "traits",
            "lasting.trait": "traits",
            "conditions.name": "conditions",
            "gear.name": "gear",
        },
        {"retired": False},
    ),
    _Keeper("Purchase", "{}'s waiting purchase", ("sheet__name",), {"trait": "traits"}),
    _Keeper("Cell", "the cell {}", ("name",), {"tactics": "tactics"}),
    _Keeper("Membership", "{}'s pledge", ("sheet__name",), {"pledges": "tactics"}),
    _Keeper(
        "Attempt",
        "{}'s open attempt",
        ("cell__name",),
        {"tactic": "tactics", "area": "areas"},
    ),
    _Keeper(
        "Entity",
        "the entity {}",
        ("sheet__name",),
        {"manifestations": "manifestations", "hosted_by": "manifestations"},
        {"sheet__retired": False},
    ),
    _Keeper(
        "Place", "room #{}", ("room_id",), {"visibility": "visibility", "effects.trait": "traits"}
    ),
    _Keeper("Sense", "{}'s Danger Sense", ("sheet__name",), {"allowed": "traits"}),
    _Keeper(
        "Fight",
        "a fight under way",
        (),
        {
            "state.weapon": "gear",
            "state.ability": "traits",
            "state.trait": "traits",
            "state.uses": "powers",
            "state.form": "forms",
        },
    ),
)
NAMED_TABLES = frozenset(table for keeper in _KEEPERS for table in keeper.names.values())


@dataclass(frozen=True, slots=True)
class Use:
    table: str
    name: str
    user: str
    sheet: str
    """Whose, if the user is a sheet."""


@dataclass(frozen=True, slots=True)
class Breakage:
    key: str
    fault: str
    """With {users} and {s} to fill in."""
    user: str
    was_never_allowed: bool = False
    """No release has let a sheet lose a row, so not even an old fault of that kind is excused."""


def uses() -> Iterator[Use]:
    for keeper in _KEEPERS:
        rows = apps.get_model("maple_shade", keeper.model).objects.filter(**keeper.only)
        wanted = {*keeper.called_by, *keeper.columns}
        for row in rows.order_by("pk").values(*wanted).iterator():
            user = keeper.called.format(*(row[column] for column in keeper.called_by))
            sheet = row["name"] if keeper.model == "Sheet" else ""
            yield from (Use(table, name, user, sheet) for table, name in keeper.names_in(row))


def restored_by(model: str, row_id: int, values: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """The tables and names in a row, if putting back these values has brought any into use."""
    for keeper in _KEEPERS:
        if keeper.model.lower() == model and values.keys() & {*keeper.columns, *keeper.only}:
            rows = apps.get_model("maple_shade", model).objects.filter(pk=row_id, **keeper.only)
            for row in rows.values(*keeper.columns):
                yield from keeper.names_in(row)


def _names(held: Any, column: str) -> list[str]:
    if isinstance(held, dict):
        # A trait that is taken away stays on the sheet, at 0.
        return [name for name, value in held.items() if value or column != "ratings"]
    return held if isinstance(held, list) else [held]


def _under(held: Any, key: str) -> Iterator[str]:
    if isinstance(held, dict):
        if isinstance(held.get(key), str):
            yield held[key]
        held = list(held.values())
    if isinstance(held, list):
        for inner in held:
            yield from _under(inner, key)


def breakages(book: Rulebook) -> list[Breakage]:
    gone = "it is gone, but {users} still use{s} it."
    found = [
        Breakage(f"{use.table}.{use.name}", gone, use.user, was_never_allowed=bool(use.sheet))
        for use in uses()
        if use.name not in getattr(book, use.table)
    ]
    sheets = apps.get_model("maple_shade", "Sheet").objects.filter(retired=False).order_by("pk")
    for sheet in sheets.values(
        "name", "creature", "form", "breed", "choices", "ratings"
    ).iterator():
        found += _misfits(book, **sheet)
    return list(dict.fromkeys(found))


def _misfits(
    book: Rulebook,
    name: str,
    creature: str,
    form: str,
    breed: str,
    choices: dict[str, str],
    ratings: dict[str, int],
) -> Iterator[Breakage]:
    user = f"{name}'s sheet"
    for trait, rating in ratings.items():
        if (row := book.traits.get(trait)) and not row.lowest <= rating <= row.highest:
            bound = "highest" if rating > row.highest else "lowest"
            fault = f"it would leave {{users}} at {rating}, out of bounds."
            yield Breakage(f"traits.{trait}.{bound}", fault, user)
    for choice, option in choices.items():
        if (made := book.choices.get(choice)) and not made.any_text and option not in made.options:
            fault = f'it lacks "{option}", but {{users}} still use{{s}} that.'
            yield Breakage(f"choices.{choice}.options", fault, user)
    if creature in book.creatures:
        kind = Character(book, creature=creature, breed=breed, choices=choices).kind
        for key, held, allowed in (("forms", form, kind.forms), ("breeds", breed, kind.breeds)):
            if held and held not in allowed:
                fault = f'it lacks "{held}", but {{users}} still use{{s}} that.'
                yield Breakage(f"creatures.{creature}.{key}", fault, user)


def in_words(found: list[Breakage]) -> list[str]:
    users = defaultdict(list)
    for one in found:
        users[one.key, one.fault].append(one.user)
    return [
        f"{key}: {fault.replace('{s}', '' if some[1:] else 's').replace('{users}', named(some))}"
        for (key, fault), some in users.items()
    ]


def named(users: list[str]) -> str:
    more = len(users) - _MOST_NAMED
    return listed([*users[:_MOST_NAMED], f"{more:,} more"] if more > 0 else users)
