"""Turning each row of the tables into sources of effects.

A row's `effects` count beside its older keys, such as an armor's `rating`, which are shorthand
for effects too.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from maple_shade.rules.creature_tables import Form
from maple_shade.rules.effects import Affects, Effect, KnownTo, Origin, RollKind, Source
from maple_shade.rules.tables import Bearer, Condition, Gear, Tactic, Trait
from maple_shade.rules.terms import Topic

RESISTING_TRAITS = ("Resolve", "Composure")


def sources_in(row: Bearer, written: tuple[Effect, ...]) -> tuple[Source, ...]:
    """`written` is the row's own `effects`, as read."""
    return tuple(
        replace(source, effects=effects)
        for source in _sources(row, written)
        if (effects := tuple(effect for effect in source.effects if _says_something(effect)))
    )


def _says_something(effect: Effect) -> bool:
    return bool(effect.amount) or effect.affects is Affects.FIXED_TRAIT


def camouflage(name: str, dice: int, difficulty: int = 0, fits: tuple[str, ...] = ()) -> Source:
    """It counts in any of the surroundings that it `fits`, or with none, anywhere."""
    places: list[tuple[str, ...]] = [(one,) for one in fits]
    effects = tuple(
        Effect(affects, amount, rolls=(RollKind.AMBUSH,), surroundings=place)
        for place in places or [()]
        for affects, amount in ((Affects.DICE, dice), (Affects.DIFFICULTY, min(0, difficulty)))
    )
    return Source(name, Origin.GEAR, Topic.AMBUSH, effects, camouflage=True)


def _sources(row: Bearer, written: tuple[Effect, ...]) -> Iterator[Source]:
    match row:
        case Trait():
            levels = Effect(Affects.HEALTH_LEVELS, row.health_levels)
            usual = Topic.MERITS if row.kind in ("merit", "flaw") else Topic.TRAITS
            effects = (levels, *written)
            yield Source(row.name, Origin.TRAIT, row.rule or usual, effects, KnownTo.BEARER)
        case Form():
            changes = (Effect(Affects.TRAIT, by, trait) for trait, by in row.attributes.items())
            yield Source(f"{row.name} form", Origin.BODY, Topic.FORMS, (*changes, *written))
        case Condition():
            effects = (*_of_condition(row), *written)
            yield Source(row.name, Origin.CONDITION, Topic.CONDITIONS, effects)
        case Gear():
            yield from _of_gear(row)
            yield Source(row.name, Origin.GEAR, Topic.GEAR, written)
        case Tactic():
            yield Source(row.name, Origin.POWER, Topic.TACTICS, written)
        case _:
            yield Source(f"as a {row.name}", Origin.BODY, Topic.CREATURES, written, KnownTo.BEARER)


def _of_condition(row: Condition) -> Iterator[Effect]:
    yield Effect(Affects.DICE, row.dice)
    yield Effect(Affects.INITIATIVE, row.initiative)
    for trait in RESISTING_TRAITS:
        yield Effect(Affects.TRAIT, row.resisting, trait, rolls=(RollKind.RESISTING,))


def _of_gear(row: Gear) -> Iterator[Source]:
    def dice(amount: int, to: str) -> tuple[Effect]:
        return (Effect(Affects.DICE, amount, rolls=(to,)),)

    if row.kind == "armor":
        yield Source(row.name, Origin.GEAR, Topic.SOAK, dice(row.rating, RollKind.SOAK))
        yield Source(row.name, Origin.GEAR, Topic.GEAR, dice(-row.dexterity_penalty, "Dexterity"))
    if row.kind == "shield":
        yield Source(row.name, Origin.SHIELD, Topic.SHIELDS, dice(row.rating, RollKind.RANGED_SOAK))
    if row.camouflage_in and row.kind != "tool":
        # Camouflage that says nothing of its effect adds a die.
        more_dice = row.camouflage_dice if row.camouflage_difficulty else row.camouflage_dice or 1
        yield camouflage(row.name, more_dice, row.camouflage_difficulty, row.camouflage_in)
