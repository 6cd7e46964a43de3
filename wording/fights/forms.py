"""The tables of forms, natural weapons and shifting."""

from collections import defaultdict

from maple_shade.rules import natural_weapons
from maple_shade.rules.book import Rulebook
from maple_shade.rules.phrases import listed
from maple_shade.wording.blocks import Table
from maple_shade.wording.effects.weapons import weapon_words


def forms_table(book: Rulebook) -> Table:
    rows = []
    for form in book.forms.values():
        raised = (f"{name} {amount:+}" for name, amount in form.attributes.items())
        changes = ", ".join([*raised, *form.effects]) or "none"
        rows.append(
            (form.name, "yes" if form.regenerates else "no", changes, str(form.shift_difficulty))
        )
    return Table(("Form", "Regenerates", "Changes", "Shift"), rows)


def weapons_table(book: Rulebook) -> Table:
    bearers: dict[tuple[str, str], list[str]] = defaultdict(list)
    for row in natural_weapons.rows_in(book):
        for name, weapon in row.weapons.items():
            bearers[name, weapon_words(weapon)].append(row.name)
    rows = [(name, f"For {listed(who)}: {words}") for (name, words), who in sorted(bearers.items())]
    return Table(("Weapon", "Roll and damage"), rows)


def shifting_table(book: Rulebook) -> Table:
    rows = []
    for creature in (one for one in book.creatures.values() if one.forms):
        shifting = creature.shifting
        steps = f", and {shifting.per_step} a step" if shifting.per_step else ""
        free = [*(["breed form"] if creature.breeds else []), *shifting.free_to]
        rows.append(
            (
                creature.name,
                " + ".join(shifting.roll) or "nothing",
                f"1{steps}" if shifting.roll else "",
                f"1 {shifting.instant_with}" if shifting.instant_with else "",
                listed(free),
            )
        )
    return Table(("Creature", "Rolls", "Successes", "At once", "Free to"), rows)
