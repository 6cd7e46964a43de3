"""Whether the Server's memory stays flat while 200 players roll, talk, leave and come back."""

import argparse
import random
import sys
import tempfile
import time
from pathlib import Path

from bench import RATE, ROLL, SAY, Comparison, report, scenes_running
from crowd import Crowd
from games import Maple
from populate import PASSWORD, ROOM_SIZE, names

PLAYERS = 200
LINES = (ROLL, SAY, "+sheet", "pose turns up the collar of {name}'s coat.", "look {name}")
SECONDS = 3
SETTLED = 5
"""The minute by which every cache has had its first use."""


def play_a_round(crowd: Crowd, chance: random.Random) -> None:
    with scenes_running(crowd):
        for line in LINES:
            crowd.paced(line, RATE, SECONDS, chance.randrange(10**6))
    # Not the storytellers, whom `scenes_running` finds by their places.
    seat = chance.randrange(0, PLAYERS, ROOM_SIZE) + chance.randrange(1, ROOM_SIZE)
    crowd.hang_up([leaver := crowd.players[seat]])
    crowd.log_in([leaver.name])
    crowd.players.insert(seat, crowd.players.pop())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, default=30)
    if (minutes := parser.parse_args().minutes) <= SETTLED:
        parser.error(f"--minutes is more than {SETTLED}")
    with tempfile.TemporaryDirectory() as scratch:
        game = Maple(Path(scratch, "game"))
        try:
            game.found()
            game.populate("players", PLAYERS, 0)
            game.up()
            crowd, chance, megabytes = Crowd(game.port, PASSWORD), random.Random(0), {}
            crowd.log_in(names("Pl", PLAYERS))
            start = time.monotonic()
            for minute in range(1, minutes + 1):
                while time.monotonic() < start + 60 * minute:
                    play_a_round(crowd, chance)
                megabytes[minute] = game.megabytes("server")
                print(f"Minute {minute}: {megabytes[minute]:.1f} MB", flush=True)
            game.must_have_logged_no_error()
        finally:
            game.kill()
    row = Comparison("Server memory, MB", megabytes[minutes], megabytes[SETTLED], at_most=1.02)
    return int(report("Minute", (str(minutes), str(SETTLED)), iter([row])))


if __name__ == "__main__":
    sys.exit(main())
