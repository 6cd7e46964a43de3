"""Spells, evocations and cantrips: what one takes, the roll that it makes, and its price."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from msgspec import structs

from maple_shade.rules import classic, powers
from maple_shade.rules.castings import Casting, Manner, Rank
from maple_shade.rules.character import Character
from maple_shade.rules.creature_tables import Creature
from maple_shade.rules.magic_rows import own_roll
from maple_shade.rules.magic_tables import Cantrips, Evocations, Spells
from maple_shade.rules.phrases import counted, listed
from maple_shade.rules.planning import RollRequest
from maple_shade.rules.plans import Roll
from maple_shade.rules.pools import Pool, PoolPart
from maple_shade.rules.power_rows import Power
from maple_shade.rules.tables import PowerRow
from maple_shade.rules.terms import Tally, Term, Topic

_CLAIMS = {
    Manner.COINCIDENTAL: "the spell passes for coincidence",
    Manner.VULGAR: "the spell has no witness who counts",
}


def castable(who: Character) -> dict[str, Creature]:
    """Each power that can be cast with no row, and whose magic it is. Their own comes first."""
    found: dict[str, Creature] = {}
    traits = who.book.traits
    for caster in (who.kind, *who.book.creatures.values()):
        if not caster.magic:
            continue
        section, own = caster.magic.section, caster is who.kind
        for name in traits if own else who.book.creature_index.section_of[caster.name]:
            if caster.holds(section, traits[name]):
                found.setdefault(name, caster)
    return found


def realms_for(who: Character, power: Power) -> list[str]:
    """All that a cantrip could work through, whether or not they have them."""
    caster, magic = who.book.creatures[power.row.cast_as], power.magic
    section = magic.realms if isinstance(magic, Cantrips) else ""
    return [name for name, trait in who.book.traits.items() if caster.holds(section, trait)]


def by_hand(who: Character, ranks: Sequence[Rank]) -> Power | None:
    """A power for what no row covers. It has no results, since those are for people to judge."""
    caster = castable(who).get(ranks[0].trait)
    if caster is None:
        return None
    row = PowerRow(
        name=Casting((*ranks,)).name,
        needs={rank.trait: rank.level for rank in ranks},
        reach="sight",
        cast_as=caster.name,
    )
    roll = own_roll(caster.magic, ranks)
    return Power(row, roll, classic.STANDARD.total, None, (), (), (), caster.magic, (*ranks,))


def as_cast(power: Power, casting: Casting) -> Power:
    """With the points and the roll that its caster has chosen."""
    cost = Counter(power.row.cost)
    if power.magic and power.magic.pool and casting.points:
        cost[power.magic.pool] += casting.points
    return replace(
        power,
        row=structs.replace(power.row, cost=dict(cost)),
        roll=casting.roll or power.roll,
        difficulty=casting.difficulty or power.difficulty,
    )


def lacks(who: Character, power: Power, casting: Casting) -> Iterator[str]:
    """What their sheet is without, apart from points."""
    short = [] if casting.ranks else [*powers.not_known(who, power.row, who.name)]
    for rank in casting.ranks:
        if (dots := who.rating(rank.trait)) < rank.level:
            has = f"only {dots}" if dots else "none"
            short.append(f"{who.name} needs {rank}, and has {has}.")
    yield from short
    if short and power.row.cast_as != who.creature:
        # Another creature's magic is nothing that their sheet is missing.
        return
    magic, needed = power.magic, ""
    if isinstance(magic, Spells):
        needed = magic.roll
    elif isinstance(magic, Evocations) and power.roll:
        needed = magic.taint
    elif isinstance(magic, Cantrips):
        yield from _lacking_realms(who, power, magic, casting)
    if needed and not who.rating(needed):
        yield f"{who.name}'s sheet has no {needed}. A storyteller sets it, with +stat."


def _lacking_realms(
    who: Character, power: Power, magic: Cantrips, casting: Casting
) -> Iterator[str]:
    if casting.realms:
        if short := [name for name in casting.realms.traits if not who.rating(name)]:
            yield f"{who.name} has no {listed(short, 'or')}."
    elif not _realms(who, power, magic, casting):
        if held := [name for name in realms_for(who, power) if who.rating(name)]:
            yield f"Say after = what {power.name} works through: {listed(held, 'or')}."
        else:
            yield f"{who.name}'s sheet has no {magic.realms}. A storyteller sets them, with +stat."


def _realms(who: Character, power: Power, magic: Cantrips, casting: Casting) -> list[str]:
    if casting.realms:
        return casting.realms.traits
    held = filter(who.rating, power.row.realms or magic.usual_realms)
    return sorted(held, key=who.value, reverse=True)[:1]


def shaped(request: RollRequest, who: Character, power: Power, casting: Casting) -> RollRequest:
    """A power's roll, as its magic makes it."""
    match magic := power.magic:
        case Spells():
            request = _spell(request, power, magic, casting)
        case Cantrips():
            request = _cantrip(request, who, power, magic, casting)
        case Evocations():
            request = replace(request, taint=Term(who.value(magic.taint), magic.taint, Topic.MAGIC))
    claimed = Term(casting.modifier, "as claimed", Topic.MAGIC)
    claims = [f"{casting.modifier:+} difficulty applies"] if casting.modifier else []
    return replace(
        request,
        difficulty=request.difficulty.plus(claimed),
        purpose=f"for {casting.in_full(power.name)}",
        claims=(*request.claims, *claims),
        cover="" if casting.openly else casting.as_shown(power.name),
    )


def _spell(request: RollRequest, power: Power, magic: Spells, casting: Casting) -> RollRequest:
    highest, manner = _highest(power), casting.manner
    rise = {
        Manner.COINCIDENTAL: magic.coincidental,
        Manner.VULGAR: magic.vulgar,
        Manner.WITNESSED: magic.witnessed,
    }[manner]
    difficulty = Tally.of(
        Term(highest.level, f"for {highest}", Topic.MAGIC),
        Term(rise, str(manner), Topic.MAGIC),
        Term(
            -casting.points, f"for {counted(casting.points, 'point')} of {magic.pool}", Topic.MAGIC
        ),
    )
    claims = (_CLAIMS[manner],) if manner in _CLAIMS else ()
    return replace(request, difficulty=difficulty, claims=claims)


def _cantrip(
    request: RollRequest, who: Character, power: Power, magic: Cantrips, casting: Casting
) -> RollRequest:
    realms = _realms(who, power, magic, casting)
    difficulty = Tally.of(
        Term(magic.difficulty, "for a cantrip", Topic.MAGIC),
        Term(-casting.bunk, "for the bunk", Topic.MAGIC),
    )
    claims = [f"it works through {listed(realms)}"]
    claims += [f"the bunk is worth {casting.bunk}"] if casting.bunk else []
    pool = Pool((*request.pool.parts, PoolPart.of(min(realms, key=who.value))))
    return replace(request, pool=pool, difficulty=difficulty, claims=(*claims,))


def _highest(power: Power) -> Rank:
    return max(power.ranks, key=lambda rank: rank.level)


def backlash(power: Power, manner: Manner, botched: bool) -> int:
    """What a spell earns by a botch, or else by succeeding."""
    if not (isinstance(power.magic, Spells) and power.magic.backlash):
        return 0
    if not botched:
        return int(manner is not Manner.COINCIDENTAL)
    level = _highest(power).level
    return {
        Manner.COINCIDENTAL: level,
        Manner.VULGAR: 1 + level,
        Manner.WITNESSED: 2 * (1 + level),
    }[manner]


def with_more(who: Character, trait: str, points: int) -> Character:
    rating = min(who.rating(trait) + points, who.book.traits[trait].highest)
    return replace(who, ratings={**who.ratings, trait: rating})


def taint_count(made: Roll) -> tuple[int, int]:
    """Of its successful dice, how many show its taint or less, and how many more."""
    taint = made.plan.taint.amount if made.plan.taint else 0
    hits = [face for face in made.throw.faces if classic.worth(made.plan, face) > 0]
    low = sum(face <= taint for face in hits)
    return low, len(hits) - low


def is_tainted(made: Roll) -> bool:
    if not (made.plan.taint and made.successes):
        return False
    low, high = taint_count(made)
    return low > high
