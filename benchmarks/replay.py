"""What keeping lines for replay costs `say`, against a copy of the game that keeps none."""

import os
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from bench import RATE, SAY, Comparison, report
from crowd import Crowd
from games import Maple
from populate import PASSWORD, names

PLAYERS = 200
ROUNDS = 9
SECONDS = 4


def compared(keeping: Crowd, forgetting: Crowd) -> Iterator[Comparison]:
    """The games take turns, so that a busy spell on the machine falls on both."""
    waits, rates = defaultdict(list), defaultdict(list)
    for seed in range(ROUNDS):
        for crowd in (keeping, forgetting):
            rates[crowd].append(crowd.saturated(SAY, SECONDS))
            waits[crowd] += crowd.paced(SAY, RATE, SECONDS, seed)
    medians = (1000 * median(taken) for taken in waits.values())
    yield Comparison(f"say at {RATE}/s, median ms", *medians, at_most=1.1)
    yield Comparison("say at saturation, per second", *map(median, rates.values()), at_least=0.91)


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as running:
        games = keeping, forgetting = Maple(Path(scratch, "on")), Maple(Path(scratch, "off"))
        for game in games:
            running.callback(game.kill)
        keeping.found()
        keeping.populate("players", PLAYERS, 0)
        forgetting.copy_of(keeping)
        forgetting.configure("MAPLE_REPLAY_DAYS = 0\n")
        crowds = []
        for game in games:
            game.up()
            crowds.append(Crowd(game.port, PASSWORD))
            crowds[-1].log_in(names("Pl", PLAYERS))
        print(f"Measuring, with a load average of {os.getloadavg()[0]:.2f}...")
        return int(report(f"{PLAYERS} players", ("Keeping", "Not"), compared(*crowds)))


if __name__ == "__main__":
    sys.exit(main())
