"""Times one round in which every fighter attacks and dodges. Run as: python benchmarks/combat.py

First the rules alone, then +combat/resolve through the command handler: stored, journaled and sent
to every fighter's session. It counts CPU time, and the database is in memory.
"""

import json
import os
import sys
import time
import timeit
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from statistics import median

import django
import msgspec
import pytest

from maple_shade.rules import combat, templates
from maple_shade.rules.character import Character
from maple_shade.rules.combat import strikes
from maple_shade.rules.combat.state import Action
from maple_shade.rules.loading import load_rulebook
from maple_shade.wording.fights.account import account

SIZES = (5, 20, 50, 100)
TARGET_MS_PER_FIGHTER = 5
ROUNDS = 15
BRAWLER = {"Dexterity": 4, "Melee": 4, "Athletics": 4}


def declared(size: int) -> tuple[combat.FightState, combat.Context]:
    book = load_rulebook()
    thug = templates.made_from(Character(book), book.templates["thug"])
    thug = replace(thug, ratings={**thug.ratings, **BRAWLER})
    people = {key: replace(thug, id=key, name=f"Thug {key}") for key in range(size)}
    result = combat.start(combat.Context(people, 0), [combat.Fighter(key) for key in people])
    fight, context = result.fight, combat.Context({**people, **result.characters}, 0)
    for key in people:
        attack = strikes.with_what_is_in_hand(people[key], (key + 1) % size)
        fight = combat.declare(fight, context, {key: [attack, Action(combat.Kind.DODGE)]}).fight
    return fight, context


def milliseconds(work: Callable[[], object]) -> float:
    return 1000 * median(timeit.repeat(work, timer=time.process_time, number=1, repeat=31))


def measure_rules(size: int) -> None:
    fight, context = declared(size)

    def play() -> None:
        result = combat.resolve_round(fight, context)
        account(result, context, [f"#{rolled.index}" for rolled in result.rolls])

    def save_and_load() -> None:
        msgspec.convert(json.loads(json.dumps(msgspec.to_builtins(fight))), combat.FightState)

    taken = milliseconds(play)
    print(
        f"{size:3} fighters: {taken:5.1f} ms to resolve and word ({taken / size:.2f} ms each), "
        f"{milliseconds(save_and_load):4.1f} ms to JSON and back"
    )


def measure_command(table, size: int) -> float:
    """Every fighter is a player who is logged in."""
    traits = ", ".join(f"{name}={dots}" for name, dots in BRAWLER.items())
    names = [f"Fighter{chr(97 + key // 26)}{chr(97 + key % 26)}" for key in range(size)]
    for name in names:
        if name not in table.players:
            table.player(name)
            table.st.type(f"+stat {name}/str=3, sta=3, {traits}")
            table.st.type(f"+gear/give {name}=club")
            table.sheet(name).change(approved=True)
    table.st.type("+combat/start all")
    for name, target in zip(names, [*names[1:], names[0]], strict=True):
        assert "declares" in table.player(name).type(f"+declare attack {target} with club; dodge")
    times = []
    for _ in range(ROUNDS):
        for player in table.players.values():
            player.unread.clear()
        start = time.process_time()
        table.st.send("+combat/resolve")
        times.append(1000 * (time.process_time() - start))
        assert "Round 2" in table.st.heard()
        table.st.type("+undo")
    table.st.type("+combat/end")
    taken = median(times)
    print(f"{size:3} fighters: {taken:5.1f} ms for +combat/resolve ({taken / size:.2f} ms each)")
    return taken


def measure_commands() -> list[float]:
    sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
    os.environ["DJANGO_SETTINGS_MODULE"] = "harness.settings"
    django.setup()
    from django.conf import settings
    from django.db import connection

    from harness.table import laid

    connection.settings_dict["TEST"]["MIGRATE"] = False
    connection.creation.create_test_db(verbosity=0)
    with pytest.MonkeyPatch.context() as patch, laid(settings, patch) as table:
        # A rehearsal asks the database for loaded dice at every roll.
        settings.MAPLE_REHEARSAL = False
        from maple_shade.wording.layout import render
        from maple_shade.world.kernel import messages

        # The harness's own checks the width of each line, and so lays everything out twice.
        patch.setattr(messages, "render", render)
        return [measure_command(table, size) for size in SIZES]


def main() -> int:
    for size in SIZES:
        measure_rules(size)
    taken = zip(SIZES, measure_commands(), strict=True)
    return int(any(ms > TARGET_MS_PER_FIGHTER * max(size, 20) for size, ms in taken))


if __name__ == "__main__":
    sys.exit(main())
