"""What a +roll costs with thousands of rows and 30 effects on the roller, against a bare one."""

import os
import sys
import tempfile
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from bench import ROLL, Comparison, report
from crowd import Crowd
from games import Maple
from populate import PASSWORD, ROOM_SIZE, names

TRAITS, POWERS, TURNS = 2000, 1000, 1000
PHRASES = ("+1 die to Firearms", "-1 die to physical", "+1 Dexterity", "-1 die")
"""Each of these counts in the roll that is timed, and together they leave its size alone."""
MERITS, RULINGS = 16, 14


def house_rules() -> str:
    merits = (
        f'traits.{name} = {{ kind = "merit", effects = ["{PHRASES[place % len(PHRASES)]}"] }}'
        for place, name in enumerate(names("Merit", TRAITS))
    )
    powers = (
        f'powers.{name} = {{ roll = "Willpower", on_self = ["+1 die to Firearms for 2 turns"] }}'
        for name in names("Power", POWERS)
    )
    return "\n".join([*merits, *powers])


def burden(crowd: Crowd) -> None:
    """The first of them is a storyteller."""
    storyteller, roller = crowd.players[:2]
    merits = ", ".join(f"{name}=1" for name in names("Merit", MERITS))
    crowd.one(storyteller, f"+stat {roller.name}/{merits}", roller.name)
    for place, label in enumerate(names("Ruling", RULINGS)):
        phrase = PHRASES[place % len(PHRASES)]
        crowd.one(storyteller, f"+effect {roller.name}={label}: {phrase} for 1 day", label)
    crowd.one(roller, ROLL)
    crowd.one(roller, "+why", label)


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as running:
        games = laden, bare = Maple(Path(scratch, "laden")), Maple(Path(scratch, "bare"))
        for game in games:
            running.callback(game.kill)
        bare.found()
        bare.populate("players", ROOM_SIZE, 0)
        laden.copy_of(bare)
        (laden.data.root / "house_rules.toml").write_text(house_rules())
        crowds = []
        for game in games:
            game.up()
            crowds.append(Crowd(game.port, PASSWORD))
            crowds[-1].log_in(names("Pl", ROOM_SIZE))
        burden(crowds[0])
        print(f"Measuring, with a load average of {os.getloadavg()[0]:.2f}...")
        waits = defaultdict(list)
        for _ in range(TURNS):
            for crowd in crowds:
                waits[crowd].append(1000 * crowd.one(crowd.players[1], ROLL))
        cost = Comparison("+roll, median ms", *map(median, waits.values()), at_most=1.2)
        return int(report(f"{TRAITS:,} traits, {POWERS:,} powers", ("Laden", "Bare"), [cost]))


if __name__ == "__main__":
    sys.exit(main())
