"""Teams for tests that need no server. Nothing modifies their dice unless a test says so."""

from dataclasses import replace

from harness.characters import BOOK, NOW, character
from maple_shade.rules.character import Item
from maple_shade.rules.dice import LoadedDice
from maple_shade.rules.planning import plan_unchecked
from maple_shade.rules.plans import Switches
from maple_shade.rules.tactics import performing, prerequisites
from maple_shade.rules.tactics.abjuration import rank_of
from maple_shade.rules.tactics.team import CellRecord, Foe, Participant, Ritual, Team

ANN, BOB, CAL, DEE, EVE, FAY, SHADE = 1, 2, 3, 4, 5, 6, 99
SALT = Item("sample", "salt")

_NAMES = dict(enumerate(("Ann", "Bob", "Cal", "Dee", "Eve", "Fay"), 1))
# Every pool of every Tactic comes to 6 dice.
_ROLLED = ("Resolve", "Composure", "Occult", "Charisma", "Wits", "Expression", "Empathy")


def hunter(number, book=BOOK, **given):
    """Ann carries the salt."""
    usual = dict.fromkeys(_ROLLED, 3) | {"Willpower": 6, "gear": (SALT,) * (number == ANN)}
    return character(book=book, id=number, name=_NAMES[number], **usual | given)


def part(who, ritual=Ritual.NONE, **switches):
    return Participant(who, Switches(**switches), ritual)


def ghost(banes=("salt",), living_banes=(), **traits):
    entity = character(id=SHADE, name="Shade", **{"Power": 2, "Resistance": 2} | traits)
    return Foe("Shade", rank_of(entity), banes, entity, living_banes)


def team(tactic, *actors, foe=None, area="apartment", absent=(), penalty=0, **record):
    """Each actor is a part or a hunter; with none, it is Ann alone. Ann leads the cell."""
    parts = tuple(one if isinstance(one, Participant) else part(one) for one in actors)
    parts = parts or (part(hunter(ANN)),)
    members = (*(one.who for one in parts), *absent)
    cell = CellRecord("Vigil", members, {who.id: NOW for who in members}, {tactic: penalty}, ANN)
    foe = None if tactic == "Moral Support" else foe or ghost()
    return Team(tactic, replace(cell, **record), parts, NOW, foe, area * (tactic == "Warding"))


def pools(attempt):
    """Each actor's dice before any are lent, the primary's first."""
    requests = ((one.who, performing.request_for(attempt, one)) for one in attempt.actors)
    return [plan_unchecked(who, request).dice.total for who, request in requests]


def unmet(attempt):
    return list(prerequisites.unmet(attempt))


def faces(successes, dice):
    return [8] * successes + [2] * (dice - successes)


def performed(attempt, **thrown):
    """Pay and perform, insisting that each roller named throws exactly these faces."""
    paid = zip(attempt.actors, performing.after_paying(attempt), strict=True)
    attempt = replace(attempt, actors=tuple(replace(one, who=who) for one, who in paid))
    numbers = {name.lower(): number for number, name in _NAMES.items()} | {"shade": SHADE}
    dice = {numbers[name]: LoadedDice(loaded) for name, loaded in thrown.items()}
    outcome = performing.perform(attempt, dice.__getitem__)
    for number, left in dice.items():
        assert (list(left.faces), left.fair_thrown) == ([], 0), f"roller {number}"
    return outcome


def conditions(outcome, number):
    return [held.name for held in outcome.people[number].conditions]


def willpower(outcome, number):
    return outcome.people[number].points("Willpower")
