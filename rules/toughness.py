"""How a creature's type and form bear on soaking and being stunned."""

from maple_shade.rules.character import Character
from maple_shade.rules.tables import Creature


def lethal_soak_difficulty(creature: Creature, form: str) -> int:
    usual = creature.lethal_soak or (8 if creature.body == "mortal" else 6)
    return creature.lethal_soak_in.get(form, usual)


def stun_margin(creature: Creature) -> int:
    if creature.stun_margin is not None:
        return creature.stun_margin
    return 0 if creature.body == "mortal" else 2


def stunned_at(who: Character) -> int:
    return max(1, who.value("Stamina") + stun_margin(who.kind))


def aggravated_soak_trait(who: Character, silver: bool = False) -> str | None:
    """The trait that soaks aggravated damage in this form, if one does."""
    creature = who.kind
    if creature.aggravated_soak == "none" or (silver and creature.silver_bane):
        return None
    if creature.aggravated_soak_forms and who.form not in creature.aggravated_soak_forms:
        return None
    if creature.breeds.get(who.breed) == who.form:
        return None
    return creature.aggravated_soak.capitalize()
