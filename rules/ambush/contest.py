"""Stealth against Alertness, and the second roll to find a shooter."""

from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto

from maple_shade.rules import classic
from maple_shade.rules.ambush.setup import Posture, Setup
from maple_shade.rules.character import Character
from maple_shade.rules.effect_rows import camouflage
from maple_shade.rules.effects import Affects, Effect, Origin, RollKind, Source
from maple_shade.rules.planning import RollRequest, plan_unchecked
from maple_shade.rules.plans import Plan, Switches
from maple_shade.rules.pools import Pool
from maple_shade.rules.terms import Tally, Term, Topic

NOTICING = Pool.of("Perception", "Alertness")
_INVISIBILITY = Source(
    "for invisibility",
    Origin.POWER,
    Topic.AMBUSH,
    (Effect(Affects.DIFFICULTY, -3, rolls=(RollKind.AMBUSH,)),),
)
_POSTURE = {Posture.OPEN: 0, Posture.HALF_COVER: -1, Posture.PRONE: -2}


class Result(Enum):
    SURPRISE = auto()
    TIE = auto()
    NOTICED = auto()


def result(stealth: int, detection: int) -> Result:
    if not stealth or stealth < detection:
        return Result.NOTICED
    return Result.TIE if stealth == detection else Result.SURPRISE


def shoots(ambusher: Character, setup: Setup) -> bool:
    """Or throws. One who does neither has to creep up to strike."""
    armed = bool(ambusher.using("firearm", "taser") and not setup.grapple)
    return setup.ranged or setup.thrown or armed


def stealth_request(
    who: Character, setup: Setup, switches: Switches, target: Character | None = None
) -> RollRequest:
    sources = [camouflage("for camouflage", setup.camouflage)]
    if who.total_of(Affects.INVISIBILITY):
        sources.append(_INVISIBILITY)
    posture = Term(_POSTURE[setup.posture], setup.posture, Topic.SNIPER)
    return RollRequest(
        Pool.of("Wits" if setup.ranged else "Dexterity", "Stealth"),
        difficulty=classic.STANDARD.plus(posture),
        switches=switches,
        purpose="to stay hidden",
        kinds=(RollKind.AMBUSH,),
        opponent=target,
        surroundings=setup.surroundings,
        sources=tuple(sources),
    )


def detection_difficulty(ambusher: Character, setup: Setup) -> Tally:
    blurs = map(ambusher.amount_of, ambusher.effects_on(Affects.BLUR))
    blurred = classic.STANDARD.plus(Term(max(blurs, default=0), "for a blur", Topic.AMBUSH))
    return blurred.plus(*_from_afar(setup)) if setup.ranged else blurred


def _from_afar(setup: Setup) -> Iterator[Term]:
    yield Term(setup.yards // 100, f"for {setup.yards} yards", Topic.SNIPER)
    yield Term(setup.visibility.difficulty, setup.visibility.name, Topic.SNIPER)
    if setup.behind:
        yield Term(2, "facing away", Topic.SNIPER)


def detection_request(
    difficulty: Tally, ranged: bool, ambusher: Character | None = None
) -> RollRequest:
    purpose = "to spot a sniper" if ranged else "to notice an ambush"
    return RollRequest(
        NOTICING,
        difficulty=difficulty,
        purpose=purpose,
        kinds=(RollKind.SPOTTING,),
        opponent=ambusher,
    )


def detection_plan(target: Character, difficulty: Tally, setup: Setup, ambusher: Character) -> Plan:
    request = detection_request(difficulty, setup.ranged, ambusher)
    return plan_unchecked(target, replace(request, cut_to_limit=True))


def is_loud(shooter: Character, weapon: str) -> bool:
    gear = shooter.book.gear
    silenced = any(gear[item.name].silencer for item in shooter.gear)
    return bool(weapon) and gear[weapon].kind == "firearm" and not silenced


def second_request(
    first: Tally, loud: bool, switches: Switches, shooter: Character | None = None
) -> RollRequest:
    heard = (
        Term(-4, "for a loud shot", Topic.SNIPER)
        if loud
        else Term(-3, "for the shot", Topic.SNIPER)
    )
    request = detection_request(first.plus(heard), True, shooter)
    return replace(request, switches=switches, purpose="to find the shooter")


def shot_terms(shooter: Character, setup: Setup) -> tuple[Term, ...]:
    visibility = setup.visibility
    aided = any(
        visibility.name in shooter.book.gear[item.name].sees_through for item in shooter.gear
    )
    hindered = setup.ranged and visibility.difficulty and not aided
    return (Term(visibility.difficulty, visibility.name, Topic.SNIPER),) if hindered else ()
