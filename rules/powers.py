"""Who knows a power, what it costs, and the rolls that it calls for."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from maple_shade.rules import classic, resisting, traits
from maple_shade.rules.character import Character
from maple_shade.rules.phrases import listed
from maple_shade.rules.planning import RollRequest
from maple_shade.rules.plans import HIGHEST_DIFFICULTY, Switches
from maple_shade.rules.pools import Pool
from maple_shade.rules.power_rows import Power
from maple_shade.rules.tables import PowerRow
from maple_shade.rules.terms import Tally, Term, Topic


def lacking(who: Character, row: PowerRow) -> list[str]:
    """The ratings that they are short of. Only the sheet's dots count."""
    return [f"{name} {dots}" for name, dots in row.needs.items() if who.rating(name) < dots]


def knows(who: Character, row: PowerRow) -> bool:
    return not lacking(who, row) and (not row.learned or who.rating(row.name) > 0)


def known_by(who: Character) -> list[Power]:
    return [power for power in who.book.read_powers.values() if knows(who, power.row)]


def not_known(who: Character, row: PowerRow, name: str) -> Iterator[str]:
    if short := lacking(who, row):
        yield f"{name} needs {listed(short)} for {row.name}."
    if row.learned and not who.rating(row.name):
        yield f"{name} has not learned {row.name}. To learn it: +xp/spend {row.name}"


def short_of(who: Character, cost: Mapping[str, int]) -> list[str]:
    return [reason for pool in cost for reason in traits.short_of(who, pool, cost[pool])]


def pay(who: Character, row: PowerRow) -> Character:
    for pool, points in row.cost.items():
        who = traits.spend(who, pool, points)
    return who


def request_for(
    power: Power, target: Character | None, switches: Switches, extra: tuple[Term, ...] = ()
) -> RollRequest:
    assert power.roll
    return RollRequest(
        power.roll,
        difficulty=_difficulty(power, target),
        switches=switches,
        purpose=f"for {power.name}",
        extra=extra,
        target_id=target.id if target else None,
        opponent=target,
        power=power.name,
    )


def _difficulty(power: Power, target: Character | None) -> Tally:
    if isinstance(power.difficulty, int):
        return Tally.of(Term(power.difficulty, f"for {power.name}", Topic.POWERS))
    if target is None:
        return classic.STANDARD
    label = f"for the target's {power.difficulty.title}"
    return Tally(
        (Term(min(_total(target, power.difficulty), HIGHEST_DIFFICULTY), label, Topic.POWERS),)
    )


def _total(who: Character, pool: Pool) -> int:
    return sum(part.times * (who.value(part.trait) if part.trait else 1) for part in pool.parts)


def resistance(
    power: Power, user: Character, target: Character, shown: str
) -> tuple[RollRequest, Character]:
    """The target's roll, and the target without the Moral Support that they put into it.

    `shown` is what the target knows the power as.
    """
    assert power.resisted_by
    request = RollRequest(power.resisted_by, opponent=user)
    if power.row.mental:
        helps = resisting.raised_in(request)
        points = min(target.resists_with, target.support) if helps else 0
        request, target = resisting.resist(target, request, points)
    return replace(request, purpose=f"to resist {shown}"), target
