"""Finding the cell or the entity that someone names."""

from maple_shade.rules.name_finder import NameFinder
from maple_shade.rules.names import pick
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.models import Cell, Entity, Sheet
from maple_shade.world.tactics import entities


def cell_named(typed: str) -> Cell:
    return pick(typed, {cell.name: cell for cell in Cell.objects.all()}, "cell", "See +cell/all.")


def entity_finder(actor: Actor, hint: str = "") -> NameFinder:
    """By a full name; or by the start of it, for one that the actor can see or has studied."""
    every = {entity.sheet.name: entity.pk for entity in entities.existing_entities()}
    if actor.is_storyteller:
        return NameFinder(every, None, "entity", hint or "+entity lists them.")
    known = {entity.sheet.name: entity.pk for entity in entities.known_to(actor)}
    hint = hint or "For one that you cannot see, type its full name."
    return NameFinder(known, None, "entity", hint, unlisted=every)


def entity_named(actor: Actor, typed: str, hint: str = "") -> Entity:
    _, entity_id = entity_finder(actor, hint).find(typed)
    return Entity.objects.get(pk=entity_id)


def target_named(actor: Actor, typed: str) -> Sheet:
    """Only someone in sight, or a refusal would tell where an unseen entity is."""
    found = actor.directory().one(typed)
    actor.must_see([found])
    return found.sheet
