"""Checking that the tables agree with one another."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from maple_shade.rules.book import Rulebook
from maple_shade.rules.names import fold, nearest
from maple_shade.rules.pools import PRESENCE
from maple_shade.rules.traits import FIELDS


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
        "health",
        "conditions",
        "gear",
        "templates",
        "tactics",
        "powers",
    ):
        yield from _repeated(table, "name", [fold(name) for name in getattr(book, table)])
    for name, form in book.forms.items():
        yield from _unknown(f"forms.{name}.attributes", form.attributes, book.traits)
        unused = not any(name in creature.forms for creature in book.creatures.values())
        if unused and (close := nearest(name, set(book.forms) - {name})):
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
    for name, condition in book.conditions.items():
        yield from _unknown(f"conditions.{name}.traits", condition.traits, book.traits)
    for name in book.resources:
        if not (name.isascii() and name.isdigit()):
            yield f"resources.{name}: the name must be a rating, such as 3."
    for name, template in book.templates.items():
        yield from _unknown(f"templates.{name}.creature", [template.creature], book.creatures)
        yield from _unknown(f"templates.{name}.traits", template.traits, book.traits)
        yield from _unknown(f"templates.{name}.gear", template.gear, book.gear)
    priced = [*book.traits, "attribute", "ability", "background", "power", "merit"]
    for name, budget in book.budgets.items():
        named = [*budget.prices, *budget.first_dot, *budget.times_rating]
        yield from _unknown(f"budgets.{name}", named, priced)
    for name, made in book.ready_made.items():
        path = f"ready_made.{name}"
        yield from _unknown(f"{path}.creature", [made.creature], book.creatures)
        yield from _unknown(path, [*made.traits, *made.specialties], book.traits)
        yield from _unknown(f"{path}.shopping", made.shopping, book.gear)
    for name, power in book.powers.items():
        yield from _unknown(f"powers.{name}.needs", power.needs, book.traits)
        yield from _unknown(f"powers.{name}.cost", power.cost, pools)


def _repeated(table: str, field: str, values: list[str]) -> Iterator[str]:
    for value, times in Counter(values).items():
        if times > 1:
            yield f'{table}: two entries have the {field} "{value}".'


def _unknown(path: str, names: Iterable[str], known: Collection[str]) -> Iterator[str]:
    for name in names:
        if name not in known:
            close = nearest(name, known)
            yield f'{path}: there is no "{name}".' + (f' Did you mean "{close}"?' if close else "")
