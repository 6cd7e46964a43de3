"""What results do to one sheet, where they need no dice and no fight."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from maple_shade.rules import conditions, health, lasting, traits
from maple_shade.rules.character import Character, Fate, HeldCondition, Lasting
from maple_shade.rules.effects import KnownTo
from maple_shade.rules.results import Affliction, Harm, Healing, Lasts, PoolChange, Relief
from maple_shade.rules.terms import Topic

NOBODY = HeldCondition("")


@dataclass(frozen=True, slots=True)
class Cause:
    """The power, Tactic or ruling that results come of."""

    name: str
    rule: Topic
    user: int
    """Who throws any damage dice, and is told what is told."""
    successes: int = 1
    known_to: KnownTo = KnownTo.ALL
    blamed: HeldCondition = NOBODY
    """The source, and any Tactic, of a Condition that it gives."""
    cover: str = ""
    """What its damage roll is called, if its name is secret."""

    @property
    def is_ruling(self) -> bool:
        return self.rule is Topic.EFFECTS

    @property
    def blank(self) -> Lasting:
        return Lasting(self.name, (), rule=self.rule, known_to=self.known_to)


@dataclass(frozen=True, slots=True)
class Healed:
    who: int
    levels: tuple[tuple[Harm, int], ...]
    state: str


@dataclass(frozen=True, slots=True)
class PoolMoved:
    who: int
    pool: str
    gained: bool
    points: int
    """As many as the pool allowed."""
    left: int
    paid: bool = False
    """It is a power's cost."""


@dataclass(frozen=True, slots=True)
class Afflicted:
    who: int
    condition: str


@dataclass(frozen=True, slots=True)
class Relieved:
    who: int
    condition: str
    had_it: bool


@dataclass(frozen=True, slots=True)
class Affected:
    who: int
    lasting: Lasting
    now: int


type Settled = Healed | PoolMoved | Afflicted | Relieved | Affected


def settle(
    who: Character, result: Healing | PoolChange | Affliction | Relief, cause: Cause, now: int
) -> tuple[Character, Settled]:
    match result:
        case Healing():
            return _heal(who, result, cause)
        case PoolChange(amount, pool, gained):
            before, asked = who.points(pool), amount.at(cause.successes)
            who = traits.regain(who, pool, asked if gained else -min(asked, before))
            left = who.points(pool)
            return who, PoolMoved(who.id, pool, gained, abs(left - before), left)
        case Affliction(name):
            own = cause.blamed.source_id == who.id
            held = HeldCondition(name) if own else replace(cause.blamed, name=name)
            return conditions.gain(who, held, now), Afflicted(who.id, name)
    # It is not resolved, and so earns no Beat.
    ended = [held for held in who.conditions if held.name == result.condition]
    return conditions.remove(who, ended), Relieved(who.id, result.condition, bool(ended))


def is_idle(settled: Settled) -> bool:
    """Whether it found nothing to do."""
    match settled:
        case Healed():
            return not settled.levels
        case PoolMoved():
            return not settled.points
    return isinstance(settled, Relieved) and not settled.had_it


def affect(
    who: Character, results: Sequence[Lasts], cause: Cause, now: int
) -> tuple[Character, list[Affected]]:
    """All of one cause's lasting effects at once, so that none of them renews another."""
    new = lasting.made(cause.blank, results, cause.successes, now, who.fighting)
    changed = replace(who, lasting=lasting.added(who.lasting, new))
    return changed, [Affected(who.id, one, now) for one in new]


def _heal(who: Character, result: Healing, cause: Cause) -> tuple[Character, Healed]:
    left = 0 if who.fate is Fate.DEAD else result.amount.at(cause.successes)
    mended, levels = who, []
    for harm in (result.harm,) if result.harm else (Harm.LETHAL, Harm.BASHING):
        if count := min(left, getattr(who.wounds, harm)):
            mended, left = health.heal(mended, harm, count), left - count
            levels.append((harm, count))
    # The dying stay so until a storyteller rules.
    mended = mended if cause.is_ruling else replace(mended, fate=who.fate)
    return mended, Healed(who.id, tuple(levels), health.seen_state(mended))
