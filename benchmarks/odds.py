"""Times exact odds at their slowest switches. Run as: python benchmarks/odds.py"""

import sys
import timeit
from functools import partial
from statistics import median

from maple_shade.rules.character import Character
from maple_shade.rules.loading import load_rulebook
from maple_shade.rules.odds import odds_of
from maple_shade.rules.planning import RollRequest, plan_unchecked
from maple_shade.rules.plans import Switches, System
from maple_shade.rules.pools import Pool, PoolPart

TARGET_MS = {30: 20, 100: 100}
SLOWEST = {
    System.CLASSIC: Switches(willpower=True, specialty=True, lucky=True),
    System.CHRONICLES: Switches(again=8, rote=True),
}


def main() -> int:
    who = Character(load_rulebook())
    missed = False
    for system, switches in SLOWEST.items():
        for dice, target in TARGET_MS.items():
            plan = plan_unchecked(
                who, RollRequest(Pool((PoolPart(dice),)), system, switches=switches)
            )
            taken = 1000 * median(timeit.repeat(partial(odds_of, plan), number=1, repeat=51))
            print(f"{system:10} {dice:3} dice: {taken:5.1f} ms (target {target} ms)")
            missed |= taken > target
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
