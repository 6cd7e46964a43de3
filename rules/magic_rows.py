"""What `cast_as` means for a row of `powers`, and what it asks of the row."""

from collections.abc import Iterator, Mapping, Sequence

from maple_shade.rules.castings import Rank
from maple_shade.rules.creature_tables import Creature
from maple_shade.rules.magic_tables import Cantrips, Evocations, Magic, Spells
from maple_shade.rules.names import no_such
from maple_shade.rules.pools import Pool
from maple_shade.rules.tables import PowerRow, Trait

_UNWRITTEN = PowerRow()
_ONLY_FOR = {
    "vulgar": (Spells, "a spell"),
    "realms": (Cantrips, "a cantrip"),
    "on_tainted_self": (Evocations, "an evocation"),
    "on_tainted_target": (Evocations, "an evocation"),
}


def names_in(magic: Magic) -> tuple[list[str], list[str]]:
    """The sections that it names, and the traits."""
    match magic:
        case Spells():
            return [magic.section], [magic.pool, magic.roll, magic.backlash]
        case Evocations():
            return [magic.section], [magic.pool, magic.taint]
        case Cantrips():
            return [magic.section, magic.realms], [magic.pool, *magic.usual_realms]


def ranks_in(row: PowerRow, caster: Creature, traits: Mapping[str, Trait]) -> tuple[Rank, ...]:
    section = caster.magic.section if caster.magic else ""
    return tuple(
        Rank(name, level)
        for name, level in row.needs.items()
        if name in traits and caster.holds(section, traits[name])
    )


def own_roll(magic: Magic | None, ranks: Sequence[Rank]) -> Pool | None:
    """Where the magic sets it. A cantrip's realm is added when it is cast."""
    if isinstance(magic, Spells):
        return Pool.of(magic.roll)
    return Pool.of(ranks[0].trait) if isinstance(magic, Cantrips) and ranks else None


def magic_misfits(
    row: PowerRow, creatures: Mapping[str, Creature], traits: Mapping[str, Trait]
) -> Iterator[tuple[str, str]]:
    """Each key that is wrong, and why."""
    casters = {name: one for name, one in creatures.items() if one.magic}
    if row.cast_as and row.cast_as not in casters:
        yield "cast_as", no_such(row.cast_as, casters)
        return
    caster = casters.get(row.cast_as)
    magic = caster.magic if caster else None
    for key, (way, noun) in _ONLY_FOR.items():
        if getattr(row, key) and not isinstance(magic, way):
            yield key, f"only {noun} has this, so cast_as must name a creature that casts them."
    if caster is None or magic is None:
        return
    if isinstance(magic, Evocations):
        for key in ("on_botch", "on_tainted_self", "on_tainted_target"):
            if getattr(row, key) and not row.roll:
                yield key, "that depends on the dice, and it has no roll."
        return
    for key in ("roll", "difficulty"):
        if getattr(row, key) != getattr(_UNWRITTEN, key):
            yield key, "leave it out, since it follows from cast_as and needs."
    ranks = ranks_in(row, caster, traits)
    if not ranks:
        yield "needs", f"it must name one of the {magic.section}."
    if isinstance(magic, Cantrips):
        if ranks[1:]:
            yield "needs", f"a cantrip is of only one of the {magic.section}."
        realms = [name for name, trait in traits.items() if caster.holds(magic.realms, trait)]
        yield from (("realms", no_such(name, realms)) for name in row.realms if name not in realms)
