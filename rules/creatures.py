"""Changing a character's creature, form and breed."""

from dataclasses import replace

from maple_shade.rules.character import Character
from maple_shade.rules.names import choose
from maple_shade.rules.refusal import Refusal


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
