"""Reading the built-in tables, with a game's house_rules.toml laid over them."""

from collections.abc import Callable, Collection, Iterator
from functools import cache, partial
from typing import Any, get_args, get_origin, get_type_hints

import msgspec

from maple_shade.rules import built_in
from maple_shade.rules.book import Rulebook
from maple_shade.rules.creature_tables import Choice, Creature
from maple_shade.rules.effect_phrases import phrase_of, read_effect, read_undotted
from maple_shade.rules.effect_rows import sources_in
from maple_shade.rules.effects import KnownTo, Origin, Source, Sources, TableSources
from maple_shade.rules.names import NAMING, NameTable, fold, is_a_name
from maple_shade.rules.power_rows import Complain, Power, read_each, read_power
from maple_shade.rules.references import broken_references
from maple_shade.rules.refusal import refuse_if_any
from maple_shade.rules.tables import Bearer, PowerRow, Row, Settings, Trait
from maple_shade.rules.tactic_rows import read_tactic, with_pools_as_lists
from maple_shade.rules.terms import Topic
from maple_shade.rules.toml_file import KeyPath, Shape, Toml, TomlFile, no_such_key, shape_of
from maple_shade.rules.vocabulary import Vocabulary

_TABLES: dict[str, type[Row]] = {
    name: get_args(hint)[0]
    for name, hint in get_type_hints(Rulebook).items()
    if get_origin(hint) is NameTable
}
_MISPLACED = "settings go above the first [table]."
_LACKING = "a new entry needs {key}. If it is not new, check its spelling."


def load_rulebook(house_rules: bytes = b"") -> Rulebook:
    """The rules as this file changes them, or a Refusal that names each bad key."""
    file = TomlFile(house_rules)
    base = built_in.under(file.tables)
    settings = built_in.laid_over(base.tables, file.tables)
    tables = {table: settings.pop(table) for table in _TABLES}
    if isinstance(tables["tactics"], dict) and isinstance(tables["traits"], dict):
        written = tables["tactics"].items()
        tables["tactics"] = {
            name: with_pools_as_lists(row, tables["traits"]) for name, row in written
        }
    refuse_if_any(_faults(file, settings, tables))
    rows: Toml = {
        table: {
            name: msgspec.convert({**fields, "name": name}, row_type)
            for name, fields in tables[table].items()
        }
        for table, row_type in _TABLES.items()
    }
    read = msgspec.convert(settings, Settings)
    phrases = _read_phrases(file, read, rows, base.spare_powers)
    finished: Toml = {table: NameTable(rows[table]) for table in _TABLES}
    book = Rulebook(settings=read, specialised=base.specialised, **finished, **phrases)
    refuse_if_any(broken_references(book))
    return book


def _read_phrases(file: TomlFile, settings: Settings, rows: Toml, spare: Collection[str]) -> Toml:
    """The fields of a Rulebook that are no tables."""
    faults: list[str] = []

    def about(*row: str) -> Complain:
        return lambda key, cause: faults.append(file.fault((*row, *key), cause))

    _add_learned(rows, about)
    known = _vocabulary(settings, rows)
    sources = {
        table: _sources(rows[table], known, partial(about, table))
        for table in get_type_hints(TableSources)
        if table in rows
    }
    powers = {
        name: _spare_power(row, known, rows["creatures"])
        if name in spare
        else read_power(row, known, rows["creatures"], about("powers", name))
        for name, row in rows["powers"].items()
    }
    rows["powers"].update((name, power.row) for name, power in powers.items())
    options = dict(_option_sources(rows["choices"], known, about))
    tactics = {
        name: read_tactic(row, known, rows["gear"], about("tactics", name))
        for name, row in rows["tactics"].items()
    }
    refuse_if_any(faults)
    return {
        "sources": TableSources(**sources, options=options),
        "vocabulary": known,
        "read_powers": powers,
        "read_tactics": tactics,
    }


def _spare_power(row: PowerRow, known: Vocabulary, creatures: dict[str, Creature]) -> Power:
    """A built-in power that the house's own traits do not fit is left to be rolled by hand."""
    faults: list[str] = []
    power = read_power(row, known, creatures, lambda _, cause: faults.append(cause))
    kept = ("name", "about", "needs", "learned", "price", "group", "level")
    by_hand = PowerRow(**{key: getattr(row, key) for key in kept})
    return Power(by_hand, None, 6, None, (), (), ()) if faults else power


def _option_sources(
    choices: dict[str, Choice], known: Vocabulary, about: Callable[..., Complain]
) -> Iterator[tuple[tuple[str, str], Source]]:
    read = partial(read_undotted, known=known)
    for choice in choices.values():
        for name, option in choice.options.items():
            if option.effects:
                complain = about("choices", choice.name, "options", name)
                effects = tuple(read_each(option.effects, read, complain, "effects"))
                source = Source(name, Origin.BODY, Topic.SPLATS, effects, KnownTo.BEARER)
                yield (choice.name, name), source


def _add_learned(rows: Toml, about: Callable[..., Complain]) -> None:
    """A power that is bought by name is a trait too, so that sheets and templates can hold it."""
    taken = set(map(fold, rows["traits"]))
    for name, trait in rows["traits"].items():
        if trait.kind == "learned" and name not in rows["powers"]:
            about("traits", name)(("kind",), "write it under powers, with learned = true.")
    for name, power in rows["powers"].items():
        if power.learned and fold(name) in taken:
            about("powers", name)(("learned",), "a trait has that name already.")
        elif power.learned:
            rows["traits"][name] = Trait(name=name, kind="learned", highest=1, group=power.group)


def _vocabulary(settings: Settings, rows: Toml) -> Vocabulary:
    hiding_places = (place for gear in rows["gear"].values() for place in gear.camouflage_in)
    terrains = (*settings.terrains, *hiding_places)
    return Vocabulary(
        rows["traits"],
        rows["forms"],
        rows["tactics"],
        rows["powers"],
        rows["conditions"],
        rows["visibility"],
        [place for place in dict.fromkeys(terrains) if place not in rows["visibility"]],
        list(dict.fromkeys([*rows["creatures"], *settings.entity_kinds])),
        built_in.shared_kinds(),
    )


def _sources(
    table: dict[str, Bearer], known: Vocabulary, about: Callable[[str], Complain]
) -> Sources:
    """Each row's phrases are left in their standard form."""
    sources = {}
    for name, row in table.items():
        read = partial(read_effect if isinstance(row, Trait) else read_undotted, known=known)
        effects = tuple(read_each(row.effects, read, about(name), "effects"))
        table[name] = msgspec.structs.replace(row, effects=(*map(phrase_of, effects),))
        if found := sources_in(row, effects):
            sources[name] = found
    return sources


def _faults(file: TomlFile, settings: Toml, tables: Toml) -> Iterator[str]:
    for table, rows in tables.items():
        if not isinstance(rows, dict):
            yield file.fault((table,), f"expected a table, written as [{table}.<name>].")
            continue
        for name, fields in rows.items():
            yield from _row_faults(file, (table, name), fields)
    yield from file.misfits(
        (), settings, _shape(Settings), unknown=lambda key, known: _unknown(key, [*known, *_TABLES])
    )


def _row_faults(file: TomlFile, path: KeyPath, fields: Any) -> Iterator[str]:
    table, name = path
    if name in _shape(Settings) and not isinstance(fields, dict):
        yield file.fault(path, _MISPLACED)
        return
    if not is_a_name(name):
        yield file.fault(path, NAMING)
    if (
        table == "gear"
        and isinstance(fields, dict)
        and not ("price" in fields or fields.get("unique"))
    ):
        yield file.fault(path, _LACKING.format(key="price, or unique = true"))
    yield from file.misfits(
        path, fields, _shape(_TABLES[table]), unknown=_unknown, lacking=_LACKING
    )


@cache
def _shape(row_type: type[Row]) -> Shape:
    """A row's name is its key, and no field of its own."""
    return {key: field for key, field in shape_of(row_type).items() if key != "name"}


def _unknown(key: str, known: Collection[str]) -> str:
    return _MISPLACED if key == "settings" or key in _shape(Settings) else no_such_key(key, known)
