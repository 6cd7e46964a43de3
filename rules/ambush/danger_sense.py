"""Danger Sense: its roll, and what each count of successes earns."""

from dataclasses import dataclass

from maple_shade.rules.ambush.contest import NOTICING, shoots
from maple_shade.rules.ambush.directions import general
from maple_shade.rules.ambush.setup import Setup
from maple_shade.rules.character import Character
from maple_shade.rules.effects import Affects, RollKind
from maple_shade.rules.planning import RollRequest, plan_unchecked
from maple_shade.rules.plans import Plan
from maple_shade.rules.terms import Tally, Term, Topic

MERIT = "Danger Sense"
MAY_ACT = 2
KNOWS_NATURE = 4
VIGILANT_FROM = 6
WHILE_VIGILANT = 5
"""What each later threat counts as."""
SNIPER_YARDS = 100


@dataclass(frozen=True, slots=True)
class Danger:
    threat: str
    direction: str = ""
    yards: int | None = None
    knows: bool = False


@dataclass(frozen=True, slots=True)
class Sensed:
    """Only what the defender has earned. It is stored as JSON."""

    successes: int
    direction: str = ""
    yards: int | None = None
    nature: str = ""
    free_turns: int = 0

    @property
    def vigilant(self) -> bool:
        return self.successes >= VIGILANT_FROM


def has_it(who: Character) -> bool:
    return who.rating(MERIT) > 0 or who.total_of(Affects.DANGER_SENSE) > 0


def danger_of(ambusher: Character, setup: Setup) -> Danger:
    fitting = [] if setup.ranged else ["lunging" if setup.lunging else "close"]
    if shoots(ambusher, setup):
        fitting.append("ranged")
    if setup.yards >= SNIPER_YARDS:
        fitting.append("sniper")
    threat = max(fitting, key=lambda name: ambusher.book.threats[name].difficulty)
    direction = setup.direction or ("behind you" if setup.behind else "in front of you")
    return Danger(threat, direction, setup.yards, setup.knows)


def plan(
    who: Character, difficulty: Term, allowed: tuple[str, ...] = (), adjustment: int = 0
) -> Plan:
    """`allowed` names the traits that a storyteller lets help."""
    request = RollRequest(
        NOTICING,
        difficulty=Tally.of(
            difficulty, Term(adjustment, "from the storyteller", Topic.DANGERSENSE)
        ),
        purpose="for Danger Sense",
        kinds=(RollKind.DANGER_SENSE,),
        allowed=allowed,
        cut_to_limit=True,
    )
    return plan_unchecked(who, request)


def difficulty_of(who: Character, danger: Danger) -> Term:
    threat = who.book.threats[danger.threat]
    return Term(threat.difficulty, f"for {threat.nature}", Topic.DANGERSENSE)


def free_turns(successes: int) -> int:
    return 0 if successes < 3 else 1 if successes < 5 else 2 + (successes - 5) // 2


def sensed(who: Character, danger: Danger, successes: int) -> Sensed:
    if successes < MAY_ACT:
        return Sensed(successes, general(danger.direction) if successes else "")
    return Sensed(
        successes,
        danger.direction,
        danger.yards,
        who.book.threats[danger.threat].nature if successes >= KNOWS_NATURE else "",
        0 if danger.knows else free_turns(successes),
    )
