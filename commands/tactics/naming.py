"""Finding the cell or the entity that someone names."""

from maple_shade.rules.name_finder import NameFinder
from maple_shade.rules.names import pick
from maple_shade.world.kernel import alts
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.kernel.directory import Lineup
from maple_shade.world.models import Cell, Entity, Sheet
from maple_shade.world.tactics import cells, entities

_UNHEARD_OF = "Your cell knows no bane of any other. To find one: +research <its full name>"


def cell_named(actor: Actor, typed: str, hint: str = "See +cell/all.") -> Cell:
    return pick(typed, cells.known_to(actor), "cell", hint)


def entity_finder(actor: Actor, hint: str = "", by_hearsay: bool = False) -> NameFinder:
    """Those that the actor can see or has studied; `by_hearsay`, any other by its full name."""
    every = {entity.sheet.name: entity.pk for entity in entities.existing_entities()}
    if actor.is_storyteller:
        return NameFinder(every, None, "entity", hint or "+entity lists them.")
    known = {entity.sheet.name: entity.pk for entity in entities.known_to(actor)}
    if by_hearsay:
        hint = "For one that you cannot see, type its full name."
        return NameFinder(known, None, "entity", hint, unlisted=every)
    return NameFinder(known, None, "entity", f"{hint} {_UNHEARD_OF}".strip())


def entity_named(actor: Actor, typed: str, hint: str = "", by_hearsay: bool = False) -> Entity:
    _, entity_id = entity_finder(actor, hint, by_hearsay).find(typed)
    return Entity.objects.get(pk=entity_id)


def entities_named(actor: Actor, typed: str) -> list[Entity]:
    """For a storyteller: a list of names, in which Wisp* stands for all that begin so."""
    every = {entity.sheet: entity for entity in entities.existing_entities()}
    lineup = Lineup(actor.sheet, [*every], "entity", "+entity lists them.", unmasked=every)
    return [every[sheet] for sheet in lineup.several(typed)]


def target_named(actor: Actor, typed: str) -> Sheet:
    """Only someone in sight, or a refusal would tell where an unseen entity is."""
    found = actor.directory().one(typed)
    actor.must_see([found])
    return found.sheet


def cell_to_reward(actor: Actor, typed: str) -> Cell:
    """Not one that a storyteller's own other character is in."""
    cell = cell_named(actor, typed)
    alts.refuse_favour(actor.player, [sheet.pk for sheet in cells.members(cell)])
    return cell
