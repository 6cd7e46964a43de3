"""What a position and gear are worth, against watchers of given skill."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from maple_shade.rules.ambush import contest
from maple_shade.rules.ambush.contest import Result
from maple_shade.rules.ambush.setup import Posture, Setup
from maple_shade.rules.character import Character, PowerEffect
from maple_shade.rules.combat.attacks import SCOPE_TURNS
from maple_shade.rules.odds import odds_of
from maple_shade.rules.planning import plan_unchecked
from maple_shade.rules.plans import Plan, Switches
from maple_shade.rules.pools import Pool, PoolPart


@dataclass(frozen=True, slots=True)
class Prospects:
    surprise: float
    tie: float
    noticed: float
    time_to_scope: float


def _hiding(who: Character, setup: Setup, switches: Switches) -> Plan:
    return plan_unchecked(who, contest.stealth_request(who, setup, switches))


def prospects(who: Character, setup: Setup, switches: Switches, watcher_dice: int) -> Prospects:
    hiding = odds_of(_hiding(who, setup, switches)).counts
    watching = contest.detection_request(
        contest.detection_difficulty(who, setup), setup.ranged, who
    )
    watching = replace(watching, pool=Pool((PoolPart(watcher_dice),)))
    seeing = odds_of(plan_unchecked(Character(who.book), watching)).counts
    chances = dict.fromkeys(Result, 0.0)
    time_to_scope = 0.0
    for stealth, of_stealth in enumerate(hiding):
        for detection, of_detection in enumerate(seeing):
            chances[contest.result(stealth, detection)] += of_stealth * of_detection
            if stealth - detection >= SCOPE_TURNS:
                time_to_scope += of_stealth * of_detection
    return Prospects(
        chances[Result.SURPRISE], chances[Result.TIE], chances[Result.NOTICED], time_to_scope
    )


def alternatives(who: Character, setup: Setup) -> Iterator[tuple[str, Character, Setup]]:
    """The same ambush with one thing changed."""
    if setup.posture is not Posture.OPEN:
        yield "In the open", who, replace(setup, posture=Posture.OPEN)
    if setup.ranged and setup.posture is not Posture.PRONE:
        yield "Lying prone", who, replace(setup, posture=Posture.PRONE)
    if setup.ranged:
        facing = "From in front" if setup.behind else "From behind"
        yield facing, who, replace(setup, behind=not setup.behind)
    bare = replace(setup, camouflage=0, surroundings=())
    if _hiding(who, bare, Switches()) != _hiding(who, setup, Switches()):
        yield "Without camouflage", who, bare
    for power in who.powers:
        if power.effect in (PowerEffect.INVISIBILITY, PowerEffect.BLUR):
            others = tuple(other for other in who.powers if other is not power)
            yield f"Without {power.name}", replace(who, powers=others), setup
