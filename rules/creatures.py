"""What a creature's type and form do for it."""

from dataclasses import replace

from maple_shade.rules.character import Character
from maple_shade.rules.names import choose
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.tables import Creature


def become(who: Character, typed: str) -> Character:
    creature = who.book.creatures[choose(typed, who.book.creatures, "creature")]
    if creature.name == who.creature:
        return who
    return replace(
        who,
        creature=creature.name,
        form=next(iter(creature.forms), ""),
        breed=next(iter(creature.breeds), ""),
    )


def shift(who: Character, typed: str) -> Character:
    if not who.kind.forms:
        raise Refusal(f"{who.name} is a {who.creature}, and has no other form.")
    return replace(who, form=choose(typed, who.kind.forms, "form"))


def set_breed(who: Character, typed: str) -> Character:
    if not who.kind.breeds:
        raise Refusal(f"{who.name} is a {who.creature}, and has no breed.")
    return replace(who, breed=choose(typed, who.kind.breeds, "breed"))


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
