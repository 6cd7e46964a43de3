"""Checking that the tables agree with one another."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from maple_shade.rules import built_in
from maple_shade.rules.book import Rulebook
from maple_shade.rules.creature_tables import (
    BREED,
    Budget,
    Choice,
    Creature,
    Prices,
    ReadyMade,
    Sum,
    Template,
)
from maple_shade.rules.magic_rows import names_in
from maple_shade.rules.names import NAMING, fold, is_a_name, nearest, no_such
from maple_shade.rules.pools import PRESENCE
from maple_shade.rules.traits import FIELDS

_PRICED_KINDS = ("attribute", "ability", "background", "power", "merit")


def broken_references(book: Rulebook) -> Iterator[str]:
    pools = [trait.name for trait in book.traits_of("pool")]
    for name, trait in book.traits.items():
        if not trait.lowest <= trait.start <= trait.highest:
            yield f"traits.{name}.start: must lie from lowest to highest."
        if trait.short != fold(trait.short):
            yield f"traits.{name}.short: must be in lower case."
        if fold(name) in map(fold, (*FIELDS, PRESENCE)):
            yield f"traits.{name}: +stat already uses that name."
    yield from _repeated(
        "traits", "short", [row.short for row in book.traits.values() if row.short]
    )
    yield from _repeated("health", "place", [str(row.place) for row in book.health.values()])
    for table in (
        "traits",
        "forms",
        "creatures",
        "choices",
        "health",
        "conditions",
        "gear",
        "templates",
        "tactics",
        "powers",
    ):
        yield from _repeated(table, "name", [fold(name) for name in getattr(book, table)])
    options = [option for choice in book.choices.values() for option in choice.options.values()]
    taken = {form for creature in book.creatures.values() for form in creature.forms}
    taken.update(form for option in options for form in option.forms or ())
    for name, form in book.forms.items():
        yield from _unknown(f"forms.{name}.attributes", form.attributes, book.traits)
        unused = name not in taken and name not in book.specialised
        if unused and (close := nearest(name, set(book.forms) - {name} - book.specialised)):
            yield f'forms.{name}: no creature has this form. Did you mean "{close}"?'
    for name, creature in book.creatures.items():
        path = f"creatures.{name}"
        yield from _unknown(f"{path}.forms", creature.forms, book.forms)
        yield from _unknown(f"{path}.lethal_soak_in", creature.lethal_soak_in, book.forms)
        yield from _unknown(f"{path}.breeds", creature.breeds.values(), book.forms)
        yield from _unknown(
            f"{path}.aggravated_soak_forms", creature.aggravated_soak_forms, book.forms
        )
        yield from _unknown(f"{path}.budget", [creature.budget or creature.body], book.budgets)
        if creature.aggravated_soak != "none":
            soaked_with = [fold(creature.aggravated_soak)]
            yield from _unknown(f"{path}.aggravated_soak", soaked_with, [*map(fold, book.traits)])
        yield from _unknown(f"{path}.pools", creature.pools, pools)
        yield from _unknown(f"{path}.heals_with", filter(None, [creature.heals_with]), pools)
        yield from _of_blood(book, creature)
        yield from _of_a_sheet(book, creature)
        yield from _of_magic(book, creature)
    for choice in book.choices.values():
        yield from _of_a_choice(book, choice)
    for name, condition in book.conditions.items():
        yield from _unknown(f"conditions.{name}.traits", condition.traits, book.traits)
    for name in book.resources:
        if not (name.isascii() and name.isdigit()):
            yield f"resources.{name}: the name must be a rating, such as 3."
    for name, template in book.templates.items():
        yield from _unknown(f"templates.{name}.creature", [template.creature], book.creatures)
        yield from _unknown(f"templates.{name}.traits", template.traits, book.traits)
        yield from _unknown(f"templates.{name}.gear", template.gear, book.gear)
        yield from _of_choices_made(book, f"templates.{name}", template)
    for name, budget in book.budgets.items():
        yield from _of_prices(book, f"budgets.{name}", budget)
    for name, made in book.ready_made.items():
        path = f"ready_made.{name}"
        yield from _unknown(f"{path}.creature", [made.creature], book.creatures)
        yield from _unknown(path, [*made.traits, *made.specialties], book.traits)
        yield from _unknown(f"{path}.shopping", made.shopping, book.gear)
        yield from _of_choices_made(book, path, made)
    for name, power in book.powers.items():
        yield from _unknown(f"powers.{name}.needs", power.needs, book.traits)
    yield from _of_fighting_bodies(book)
    yield from _unknown("maneuvers", book.maneuvers, built_in.maneuvers())
    for name, item in book.gear.items():
        if item.automatic and not item.magazine:
            yield f"gear.{name}.magazine: an automatic gun must hold some rounds."


def _of_fighting_bodies(book: Rulebook) -> Iterator[str]:
    for table in ("forms", "creatures", "powers"):
        for row in getattr(book, table).values():
            for name, weapon in row.weapons.items():
                path = f"{table}.{row.name}.weapons.{name}"
                if not (name.isalpha() and name == fold(name)):
                    yield f"{path}: its name is what declares it, so one word in lower case."
                drained = [weapon.drains.pool] if weapon.drains else []
                yield from _unknown(path, [*weapon.roll, *drained], book.traits)
    for name, creature in book.creatures.items():
        path, shifting = f"creatures.{name}.shifting", creature.shifting
        yield from _unknown(
            path, filter(None, [*shifting.roll, shifting.instant_with]), book.traits
        )
        yield from _unknown(f"{path}.free_to", shifting.free_to, book.forms)
    for name, trait in book.traits.items():
        yield from _unknown(
            f"traits.{name}.extra_actions_cost", trait.extra_actions_cost, book.traits
        )


def _of_a_sheet(book: Rulebook, creature: Creature) -> Iterator[str]:
    path = f"creatures.{creature.name}"
    yield from _unknown(f"{path}.choices", creature.choices, book.choices)
    yield from _unknown(f"{path}.inherits", creature.inherits, creature.choices)
    yield from _unknown(f"{path}.powers", filter(None, [creature.powers]), creature.sections)
    for key in ("traits", "favours", "starts", "maxima", "a_turn"):
        yield from _unknown(f"{path}.{key}", getattr(creature, key), book.traits)
    for name, section in creature.sections.items():
        named = filter(None, (*section.traits, section.led_by, section.at_most))
        yield from _unknown(f"{path}.sections.{name}", named, book.traits)
    for key, scales in (("maxima", creature.maxima), ("a_turn", creature.a_turn)):
        yield from _unknown(f"{path}.{key}", (one.by for one in scales.values()), book.traits)
    if any(scale.by in creature.maxima for scale in creature.maxima.values()):
        yield f"{path}.maxima: one cannot grow with a trait that is itself among them."
    for name, start in creature.starts.items():
        summed = start.sum if isinstance(start, Sum) else ()
        yield from _unknown(f"{path}.starts.{name}", summed, book.traits)
        if any(isinstance(creature.starts.get(part), Sum) for part in summed):
            yield f"{path}.starts.{name}: it cannot sum a trait that itself starts as a sum."
    for key in ("costs", "favoured_costs"):
        yield from _of_prices(book, f"{path}.{key}", getattr(creature, key))


def _of_magic(book: Rulebook, creature: Creature) -> Iterator[str]:
    path = f"creatures.{creature.name}"
    ways = {
        key: way for key in ("spells", "evocations", "cantrips") if (way := getattr(creature, key))
    }
    if len(ways) > 1:
        yield f"{path}: it can have only one of spells, evocations and cantrips."
    for key, way in ways.items():
        sections, traits = names_in(way)
        yield from _unknown(f"{path}.{key}", sections, creature.sections)
        yield from _unknown(f"{path}.{key}", filter(None, traits), book.traits)


def _of_blood(book: Rulebook, creature: Creature) -> Iterator[str]:
    path = f"creatures.{creature.name}"
    for key in ("boost", "feeding", "frenzy", "degeneration"):
        yield from _unknown(f"{path}.{key}", getattr(creature, key).traits_named(), book.traits)
    if creature.frenzy.roll:
        condition = creature.frenzy.condition
        yield from _unknown(f"{path}.frenzy.condition", [condition], book.conditions)


def _of_a_choice(book: Rulebook, choice: Choice) -> Iterator[str]:
    path = f"choices.{choice.name}"
    if fold(choice.name) in map(fold, FIELDS) and choice.name != BREED:
        yield f"{path}: +stat already uses that name."
    if not choice.options and not choice.any_text:
        yield f"{path}: it needs options, or any_text = true."
    yield from _repeated(path, "name", [*map(fold, choice.options)])
    for name, option in choice.options.items():
        within = f"{path}.options.{name}"
        if not is_a_name(name):
            yield f"{within}: {NAMING}"
        yield from _unknown(within, [*option.favours, *option.starts], book.traits)
        forms = [*(option.forms or ()), *(option.breeds or {}).values()]
        yield from _unknown(within, forms, book.forms)
        yield from _of_prices(book, f"{within}.costs", option.costs)


def _of_choices_made(book: Rulebook, path: str, row: Template | ReadyMade) -> Iterator[str]:
    yield from _unknown(f"{path}.choices", row.choices, book.choices)
    for name, option in row.choices.items():
        if (choice := book.choices.get(name)) and not choice.any_text:
            yield from _unknown(f"{path}.choices.{name}", [option], choice.options)


def _of_prices(book: Rulebook, path: str, row: Budget | Prices) -> Iterator[str]:
    if named := [
        name for name in (*row.prices, *row.first_dot, *row.times_rating) if name not in book.traits
    ]:
        sections = (name for creature in book.creatures.values() for name in creature.sections)
        yield from _unknown(path, named, [*_PRICED_KINDS, *sections, *book.traits])


def _repeated(table: str, field: str, values: list[str]) -> Iterator[str]:
    for value, times in Counter(values).items():
        if times > 1:
            yield f'{table}: two entries have the {field} "{value}".'


def _unknown(path: str, names: Iterable[str], known: Collection[str]) -> Iterator[str]:
    for name in names:
        if name not in known:
            yield f"{path}: {no_such(name, known)}"
