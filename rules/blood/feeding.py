"""The blood that each night costs, and winning it back."""

from collections.abc import Iterator

from maple_shade.rules import health, traits
from maple_shade.rules.character import Character, Fate
from maple_shade.rules.durations import DAY, HOUR
from maple_shade.rules.limits import Limit
from maple_shade.rules.planning import RollRequest
from maple_shade.rules.plans import Switches
from maple_shade.rules.pools import Pool
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.tables import ABILITIES
from maple_shade.rules.terms import Tally, Term, Topic

HERD = Limit("Feeding from a herd", 1, DAY)


def hungers(who: Character) -> bool:
    return bool(who.kind.feeding.pool and who.kind.feeding.nightly)


def nightfall(who: Character, moment: int) -> int:
    """When the night began that this moment belongs to. It runs until the next begins."""
    return moment - (moment - who.kind.feeding.night_begins * HOUR) % DAY


def rise(who: Character) -> Character:
    """Having paid for a night. It is not their own spending, so no limit a turn counts it."""
    row = who.kind.feeding
    cost = min(row.nightly, who.points(row.pool) - 1)
    return traits.regain(who, row.pool, -cost) if cost > 0 and who.fate is Fate.ALIVE else who


def must_feed(who: Character) -> None:
    if not who.kind.feeding.pool:
        raise Refusal(f"{who.name} does not hunt for blood. See +rule blood.")


def hunts(who: Character) -> Limit:
    return Limit("Hunting for blood", 1, who.kind.feeding.hours * HOUR)


def usual_way(who: Character) -> Pool:
    if not (ways := who.kind.feeding.ways):
        raise Refusal("Name an Attribute and an Ability, as in: +feed per + streetwise")
    return Pool.of(*max(ways, key=lambda way: sum(map(who.value, way))))


def hunt_request(
    who: Character, way: Pool | None, room_difficulty: int | None, switches: Switches
) -> RollRequest:
    if way and not _is_a_way(who, way):
        raise Refusal(
            "Hunting is one Attribute + one Ability, with nothing added, "
            "as in: +feed per + streetwise"
        )
    difficulty = Term(room_difficulty or who.kind.feeding.difficulty, "to hunt here", Topic.BLOOD)
    return RollRequest(
        way or usual_way(who),
        difficulty=Tally.of(difficulty),
        switches=switches,
        purpose="hunting",
    )


def _is_a_way(who: Character, pool: Pool) -> bool:
    kinds = [who.book.traits[name].kind for name in pool.traits]
    return len(pool.parts) == 2 and "attribute" in kinds and any(one in ABILITIES for one in kinds)


def hunt_objections(who: Character, now: int) -> Iterator[str]:
    yield from _unfree(who)
    if (limit := hunts(who)).left(who, now) < 1:
        yield f"{who.name} has hunted lately, and can again {limit.next_use(who, now)}."


def hunted(who: Character, successes: int, now: int) -> Character:
    row = who.kind.feeding
    return hunts(who).use(traits.regain(who, row.pool, successes * row.per_success), now)


def herd_objections(who: Character, now: int) -> Iterator[str]:
    row = who.kind.feeding
    yield from _unfree(who)
    if not (row.herd and who.value(row.herd)):
        yield f"{who.name} has no {row.herd or 'herd'} to feed from. To hunt: +feed"
    elif HERD.left(who, now) < 1:
        yield f"{who.name} has fed from the {row.herd}, and can again {HERD.next_use(who, now)}."
    elif who.points(row.pool) >= who.rating(row.pool):
        yield f"{who.name} can hold no more {row.pool}, so the {row.herd} is left for later."


def fed_from_herd(who: Character, now: int) -> Character:
    row = who.kind.feeding
    return HERD.use(traits.regain(who, row.pool, who.value(row.herd)), now)


def _unfree(who: Character) -> Iterator[str]:
    yield from health.unable(who)
    if who.fighting:
        yield f"{who.name} is in a fight, and has no time to look for prey."
