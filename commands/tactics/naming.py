"""Finding the cell or the entity that someone names."""

from maple_shade.rules.names import fold, pick
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.models import Cell, Entity
from maple_shade.world.tactics import entities


def cell_named(typed: str) -> Cell:
    return pick(typed, {cell.name: cell for cell in Cell.objects.all()}, "cell", "See +cell/all.")


def entity_named(actor: Actor, typed: str, hint: str = "") -> Entity:
    """By its full name; or by the start of it, for one that the actor can see or has studied."""
    named = {entity.sheet.name: entity for entity in entities.existing_entities()}
    if actor.is_storyteller:
        return pick(typed, named, "entity", hint or "+entity lists them.")
    known = set(entities.known_to(actor))
    named = {name: one for name, one in named.items() if one in known or fold(name) == fold(typed)}
    return pick(typed, named, "entity", hint or "For one that you cannot see, type its full name.")
