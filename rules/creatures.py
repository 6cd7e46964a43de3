"""Changing a character's creature."""

from dataclasses import replace

from maple_shade.rules.character import Character


def become(who: Character, name: str) -> Character:
    creature = who.book.creatures[name]
    if creature.name == who.creature:
        return who
    return replace(
        who,
        creature=creature.name,
        form=next(iter(creature.forms), ""),
        breed=next(iter(creature.breeds), ""),
    )
