"""What a command costs with ten times the usual crowd, and how memory grows on the way there."""

import os
import resource
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from bench import RATE, ROLL, SAY, Comparison, report
from crowd import Crowd
from games import Maple
from populate import PASSWORD, names

USUAL, HALFWAY, THRONG = 200, 1100, 2000
ROUNDS = 3
SECONDS = 5


def compared(throng: Crowd, usual: Crowd) -> Iterator[Comparison]:
    """The games take turns, so that a busy spell on the machine falls on both."""
    for name, line in (("+roll", ROLL), ("say", SAY)):
        waits, costs = defaultdict(list), defaultdict(list)
        for seed in range(ROUNDS):
            for crowd in (throng, usual):
                costs[crowd].append(1000 / crowd.saturated(line, SECONDS))
                waits[crowd] += crowd.paced(line, RATE, SECONDS, seed)
        medians = (1000 * median(taken) for taken in waits.values())
        yield Comparison(f"{name} at {RATE}/s, median ms", *medians, at_most=1.5)
        yield Comparison(f"{name} at saturation, ms each", *map(median, costs.values()), 1.5)


def main() -> int:
    # The Portal inherits it, and needs a file for each connection.
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 4 * THRONG), most))
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as running:
        games = big, small = Maple(Path(scratch, "big")), Maple(Path(scratch, "small"))
        for game in games:
            running.callback(game.kill)
        big.found()
        small.copy_of(big)
        for game, players in ((big, THRONG), (small, USUAL)):
            game.populate("players", players, 0)
            game.up()
        throng, usual = (Crowd(game.port, PASSWORD) for game in games)
        usual.log_in(names("Pl", USUAL))
        megabytes = []
        for size in (USUAL, HALFWAY, THRONG):
            throng.log_in(names("Pl", size)[len(throng.players) :])
            throng.saturated(ROLL, 1)
            megabytes.append(big.megabytes("server"))
            print(f"{size} players: {megabytes[-1]:.0f} MB", flush=True)
        later, earlier = megabytes[2] - megabytes[1], megabytes[1] - megabytes[0]
        growth = Comparison("MB for the last 900 players, and the 900 before", later, earlier, 1.2)
        print(f"Measuring, with a load average of {os.getloadavg()[0]:.2f}...")
        rows = iter([*compared(throng, usual), growth])
        big.must_have_logged_no_error()
        return int(report("Players", (str(THRONG), str(USUAL)), rows))


if __name__ == "__main__":
    sys.exit(main())
