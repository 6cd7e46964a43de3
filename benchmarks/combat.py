"""Times one round in which every fighter attacks and dodges. Run as: python benchmarks/combat.py"""

import json
import sys
import timeit
from collections.abc import Callable
from dataclasses import replace
from statistics import median

import msgspec

from maple_shade.rules import combat, templates
from maple_shade.rules.character import Character
from maple_shade.rules.loading import load_rulebook
from maple_shade.wording.combat import account

SIZES = (5, 20, 50, 100)
TARGET_MS_PER_FIGHTER = 2.5
BRAWLER = {"Dexterity": 4, "Melee": 4, "Athletics": 4}


def declared(size: int) -> tuple[combat.Fight, combat.Context]:
    book = load_rulebook()
    thug = templates.made_from(Character(book), book.templates["thug"])
    thug = replace(thug, ratings={**thug.ratings, **BRAWLER})
    people = {key: replace(thug, id=key, name=f"Thug {key}") for key in range(size)}
    outcome = combat.start(combat.Context(people, 0), [combat.Fighter(key) for key in people])
    fight, context = outcome.fight, combat.Context({**people, **outcome.characters}, 0)
    for key in people:
        fight = combat.declare(
            fight, context, [key], f"attack Thug {(key + 1) % size}; dodge"
        ).fight
    return fight, context


def milliseconds(work: Callable[[], object]) -> float:
    return 1000 * median(timeit.repeat(work, number=1, repeat=31))


def measure(size: int) -> float:
    fight, context = declared(size)

    def play() -> None:
        outcome = combat.resolve_round(fight, context)
        account(outcome, context, [f"#{rolled.index}" for rolled in outcome.rolls])

    def save_and_load() -> None:
        msgspec.convert(json.loads(json.dumps(msgspec.to_builtins(fight))), combat.Fight)

    taken = milliseconds(play)
    print(
        f"{size:3} fighters: {taken:5.1f} ms to resolve and word ({taken / size:.2f} ms each), "
        f"{milliseconds(save_and_load):4.1f} ms to JSON and back"
    )
    return taken / size


def main() -> int:
    return int(max(map(measure, SIZES)) > TARGET_MS_PER_FIGHTER)


if __name__ == "__main__":
    sys.exit(main())
