"""Kill a game with `kill -9` at random moments under mixed play, and audit it after each.

.venv/bin/python benchmarks/crash.py --kills 50
"""

import argparse
import random
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from harness.audit import Books
from harness.crashing import crashable


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    options = parser.parse_args()
    print(f"Seed {options.seed}. It fixes the choice of lines and delays, not the dice or timing.")
    with (
        tempfile.TemporaryDirectory() as folder,
        crashable(Path(folder, "game"), options.seed) as crashing,
    ):
        game = crashing.game
        for kill in range(1, options.kills + 1):
            if faults := crashing.crash():
                print(f"After kill {kill}:", *faults[:20], game.server_log()[-2000:], sep="\n")
                return 1
            print(f"Kill {kill}: {crashing.played.total():,} acknowledged so far", flush=True)
        paychecks = Books(game).paychecks()
    tally = crashing.tally
    print(f"No faults in {options.kills} kills.")
    print("Acknowledged:", ", ".join(f"{n:,} {verb}" for verb, n in crashing.played.most_common()))
    print(f"Refused: {tally.refused:,}. Paychecks: {paychecks:,}.")
    print(f"Cut off by a kill: {tally.cut_off}, of which {tally.landed} were stored whole.")
    print(f"Kills while several lines waited for the disk: {tally.amid_shared_waits}.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
