"""Characters and rolls for tests that need no server."""

from collections.abc import Iterable
from dataclasses import fields, replace
from datetime import UTC, datetime
from typing import Any

from hypothesis import settings

from maple_shade.rules import conditions, creatures, rolls
from maple_shade.rules.book import Rulebook
from maple_shade.rules.character import Character, HeldCondition
from maple_shade.rules.dice import LoadedDice
from maple_shade.rules.loading import load_rulebook
from maple_shade.rules.planning import RollRequest
from maple_shade.rules.plans import Roll, Switches, System
from maple_shade.rules.terms import Tally, Term, Topic
from maple_shade.syntax.pools import parse_pool
from maple_shade.syntax.sheets import trait_name

BOOK = load_rulebook()
NOW = int(datetime(2025, 1, 15, 12, tzinfo=UTC).timestamp())

quickly = settings(derandomize=True, database=None, deadline=None, max_examples=100)
"""Makes a property try the same few cases on every run."""

_SWITCHES = [field.name for field in fields(Switches)]


def house(rules: str) -> Rulebook:
    return load_rulebook(rules.encode())


def character(creature: str = "human", book: Rulebook = BOOK, **given: Any) -> Character:
    """Ann. A capitalised keyword is a trait, with _ for a space or hyphen; others are fields."""
    ratings = {trait_name(book, key): given.pop(key) for key in list(given) if key[0].isupper()}
    who = creatures.become(Character(book, id=1, name="Ann", ratings=ratings), creature)
    return replace(who, **given)


def suffering(who: Character, *held: str | HeldCondition) -> Character:
    for one in held:
        who = conditions.gain(who, HeldCondition(one) if isinstance(one, str) else one, NOW)
    return who


def request(pool: str | int, vs: int = 6, cofd: bool = False, **given: Any) -> RollRequest:
    """Each further keyword is a field of Switches or of Request."""
    switches = Switches(**{name: given.pop(name) for name in _SWITCHES if name in given})
    system = System.CHRONICLES if cofd else System.CLASSIC
    difficulty = Tally((Term(vs, "as typed", Topic.DICE),))
    return RollRequest(parse_pool(BOOK, str(pool)), system, difficulty, switches, **given)


def rolled(
    who: Character, asked: RollRequest, faces: Iterable[int], now: int = NOW
) -> tuple[Roll, Character]:
    """Roll, and insist that exactly these faces are thrown."""
    dice = LoadedDice(faces)
    result = rolls.roll(who, asked, dice, now)
    assert (list(dice.faces), dice.fair_thrown) == ([], 0), "faces left over, extra dice thrown"
    return result
