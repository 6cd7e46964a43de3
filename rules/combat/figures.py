"""What a maneuver and a called shot change in an action's rolls."""

from collections.abc import Iterator

from maple_shade.rules.book import Rulebook
from maple_shade.rules.combat.state import Action, Kind, Spot
from maple_shade.rules.tables import ManeuverRow
from maple_shade.rules.terms import Term, Topic

_LIMBS = (Spot.ARM, Spot.LEG)


def dice(book: Rulebook, action: Action) -> list[Term]:
    terms = [Term(row.dice, label, Topic.MANEUVERS) for row, label in _rows(book, action)]
    if action.kind is Kind.DISARM and not action.weapon:
        terms.append(Term(book.maneuvers[Kind.DISARM].unarmed_dice, "unarmed", Topic.MANEUVERS))
    return terms


def difficulty(book: Rulebook, action: Action) -> list[Term]:
    return [Term(row.difficulty, label, Topic.MANEUVERS) for row, label in _rows(book, action)]


def damage(book: Rulebook, action: Action) -> list[Term]:
    return [Term(row.damage, label, Topic.MANEUVERS) for row, label in _rows(book, action)]


def _rows(book: Rulebook, action: Action) -> Iterator[tuple[ManeuverRow, str]]:
    if row := book.maneuvers.get(action.kind):
        yield row, f"for the {action.kind}"
    if spot := action.spot:
        yield book.maneuvers[Spot.LIMB if spot in _LIMBS else spot], f"for the {spot}"
