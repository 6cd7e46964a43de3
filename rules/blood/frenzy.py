"""Rolls against frenzy: holding it off over several turns, or seeing whether Rage boils over."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from maple_shade.rules import conditions, planning, traits
from maple_shade.rules.character import Character, HeldCondition
from maple_shade.rules.effects import RollKind
from maple_shade.rules.odds import odds_of
from maple_shade.rules.planning import RollRequest
from maple_shade.rules.plans import Switches
from maple_shade.rules.pools import Pool
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.rules.terms import Tally, Term, Topic


@dataclass(frozen=True, slots=True)
class Provocation:
    """What someone is up against, and how far they have got. It is stored as JSON."""

    difficulty: int
    fear: bool = False
    successes: int = 0
    called: bool = False
    """A storyteller called it, so it is no claim."""


class Ending(Enum):
    FRENZY = auto()
    CALM = auto()
    NOT_YET = auto()


def must_be_prone(who: Character) -> None:
    if not who.kind.frenzy.roll:
        raise Refusal(f"{who.name} does not frenzy. See +rule frenzy.")


def is_frenzied(who: Character) -> bool:
    return who.has(who.kind.frenzy.condition)


def faced(
    who: Character, pending: Provocation | None, difficulty: int | None, fear: bool, called: bool
) -> Provocation:
    """What the next roll is against. Only a storyteller can change one that is under way."""
    if pending is None or (called and (fear or difficulty) and fear != pending.fear):
        return Provocation(difficulty or who.kind.frenzy.difficulty, fear, called=called)
    if called:
        return replace(pending, difficulty=difficulty or pending.difficulty, called=True)
    if (fear and not pending.fear) or difficulty not in (None, pending.difficulty):
        raise Refusal(
            f"{who.name} already faces a provocation at difficulty {pending.difficulty}, and only "
            "a storyteller can change it. To roll: +frenzy"
        )
    return pending


def request_for(who: Character, provocation: Provocation, switches: Switches) -> RollRequest:
    row = who.kind.frenzy
    trait = (provocation.fear and row.fear) or row.roll
    caps = row.at_most.get(trait, ())
    refuse_if_any([*traits.lacking(who, trait, *caps), *_idle_switches(who, switches)])
    what = "a frenzy of fear" if provocation.fear else "frenzy"
    claim = f"something provokes {what}, at difficulty {provocation.difficulty}"
    return RollRequest(
        Pool.of(trait),
        kinds=(RollKind.FRENZY,),
        difficulty=Tally.of(Term(provocation.difficulty, "for the provocation", Topic.FRENZY)),
        switches=switches,
        purpose=f"against {what}" if row.resisted else f"for {what}",
        claims=() if provocation.called or provocation.successes else (claim,),
        can_botch=row.resisted,
        caps=tuple(_cap(who, name) for name in caps),
        backwards=None if row.resisted else RollKind.FRENZY,
    )


def _cap(who: Character, name: str) -> Term:
    if who.book.traits[name].kind == "pool":
        return Term(who.points(name), f"the {name} held", Topic.FRENZY, private=True)
    return Term(who.value(name), name, Topic.FRENZY, private=True)


def _idle_switches(who: Character, switches: Switches) -> Iterator[str]:
    row = who.kind.frenzy
    chosen = switches.willpower or switches.lucky or switches.steadfast or switches.shaken
    if chosen and not row.resisted:
        yield (
            f"{row.roll} is not rolled by choice, and its successes bring a frenzy on, "
            "so the roll takes no /wp, /lucky, /steadfast or /shaken."
        )


def ending_of(who: Character, provocation: Provocation, successes: int) -> Ending:
    row = who.kind.frenzy
    if not row.resisted:
        return Ending.FRENZY if successes >= row.successes else Ending.CALM
    if not successes:
        return Ending.FRENZY
    return Ending.CALM if provocation.successes + successes >= row.successes else Ending.NOT_YET


def frenzied(who: Character, now: int) -> Character:
    return conditions.gain(who, HeldCondition(who.kind.frenzy.condition), now)


def calmed(who: Character) -> Character:
    """It is not resolved, and so earns no Beat."""
    name = who.kind.frenzy.condition
    return conditions.remove(who, (held for held in who.conditions if held.name == name))


def chance_of_frenzy(who: Character, provocation: Provocation, request: RollRequest) -> float:
    """Over all the rolls that it may take. What costs something is spent on the first alone."""
    row = who.kind.frenzy
    first = odds_of(planning.plan_unchecked(who, request))
    if not row.resisted:
        return first.at_least(row.successes)
    free = request.switches.setting(("willpower", "lucky", "steadfast", "shaken"), False)
    later = odds_of(planning.plan_unchecked(who, replace(request, switches=free)))
    # By the successes that are still wanted, from none up.
    chances = [0.0]
    while len(chances) < row.successes - provocation.successes:
        chances.append(_one_roll_on(later.counts, chances))
    return _one_roll_on(first.counts, chances)


def _one_roll_on(counts: Sequence[float], chances: Sequence[float]) -> float:
    """The chance of a frenzy with one more success wanted than `chances` reaches."""
    onward = zip(counts[1:], reversed(chances), strict=False)
    return counts[0] + sum(count * chance for count, chance in onward)
