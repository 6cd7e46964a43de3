"""The claws and teeth that someone has, from their creature, their form and their powers."""

from collections.abc import Iterator, Mapping

from maple_shade.rules.book import Rulebook
from maple_shade.rules.character import Character
from maple_shade.rules.creature_tables import Creature, Form
from maple_shade.rules.effects import Affects
from maple_shade.rules.names import fold
from maple_shade.rules.results import Harm
from maple_shade.rules.tables import NaturalWeapon, PowerRow

type Weapons = Mapping[str, NaturalWeapon]


def of_form(who: Character) -> Weapons:
    return who.book.forms[who.form].weapons if who.form else {}


def bared(who: Character) -> Weapons:
    """Those that they have brought out, by taking a form or using a power."""
    found = dict(of_form(who))
    for active in who.effects_on(Affects.WEAPONS):
        for name, power in who.book.powers.items():
            if power.weapons and fold(name) == fold(active.source.name):
                found |= power.weapons
    return found


def held_by(who: Character) -> Weapons:
    """Of two with one name, a power's counts before a form's, and that before a creature's."""
    return {**who.kind.weapons, **bared(who)}


def best(weapons: Weapons) -> str:
    """The one that hurts most and needs no hold, if there is any."""

    def worth(name: str) -> tuple[int, int, int]:
        weapon = weapons[name]
        return list(Harm).index(weapon.harm), weapon.damage, weapon.dice - weapon.difficulty

    return max((name for name in weapons if not weapons[name].needs_hold), key=worth, default="")


def ways_to(who: Character, name: str) -> Iterator[str]:
    """The forms in which they would have it."""
    return (form for form in who.kind.forms if name in who.book.forms[form].weapons)


def rows_in(book: Rulebook) -> list[Form | Creature | PowerRow]:
    """All that can give one."""
    return [*book.forms.values(), *book.creatures.values(), *book.powers.values()]


def names_in(book: Rulebook) -> list[str]:
    return list(dict.fromkeys(name for row in rows_in(book) for name in row.weapons))
