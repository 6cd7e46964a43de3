"""How a creature's type and form bear on soaking and being stunned."""

from maple_shade.rules.book import Rulebook
from maple_shade.rules.character import Character
from maple_shade.rules.creature_tables import Creature
from maple_shade.rules.effects import Affects, Origin, RollKind
from maple_shade.rules.names import spelt


def lethal_soak_difficulty(creature: Creature, form: str) -> int:
    usual = creature.lethal_soak or (8 if creature.body == "mortal" else 6)
    return creature.lethal_soak_in.get(form, usual)


def stun_margin(creature: Creature) -> int:
    if creature.stun_margin is not None:
        return creature.stun_margin
    return 0 if creature.body == "mortal" else 2


def stunned_at(who: Character) -> int:
    return max(1, who.value("Stamina") + stun_margin(who.kind))


def soaks_aggravated_with(book: Rulebook, creature: Creature) -> str | None:
    return spelt(creature.aggravated_soak, book.traits)


def aggravated_soak_trait(who: Character, silver: bool = False) -> str | None:
    """The trait that soaks aggravated damage in this form, if one does."""
    creature = who.kind
    if silver and creature.silver_bane:
        return None
    if creature.aggravated_soak_forms and who.form not in creature.aggravated_soak_forms:
        return None
    if creature.breeds.get(who.breed) == who.form:
        return None
    return soaks_aggravated_with(who.book, creature)


def is_hardened(who: Character) -> bool:
    """Whether something other than gear adds dice to their soak, as armor would."""
    return any(
        RollKind.SOAK in active.effect.rolls
        and active.source.origin is not Origin.GEAR
        and who.amount_of(active) > 0
        for active in who.effects_on(Affects.DICE)
    )
