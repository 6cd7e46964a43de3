"""Compares this game with stock Evennia over real telnet. Run as: ./run bench [options]"""

import argparse
import os
import shutil
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from statistics import median, quantiles

from crowd import Crowd
from games import Contender, Maple, Stock
from populate import PASSWORD, ROOM_SIZE, names

SAY = "say The rain has not let up since noon, and {name} is late."
ROLL = "+roll dex + firearms vs 7"
LOGIN = {"a login": (f"connect {{name}} {PASSWORD}", "You become")}
NEW_PASSWORD = {"a new password": (f"password {PASSWORD}=another-{PASSWORD}", "Password changed")}
RATE = 40
LOGINS_A_ROUND = 3
TURNS_A_ROUND = 100
# In this order, so that there is a roll to explain and to undo.
LOOKUPS = {"+roll": ROLL, "+why": "+why", "+sheet": "+sheet", "+undo": "+undo"}


@dataclass(frozen=True, slots=True)
class Comparison:
    what: str
    ours: float
    baseline: float
    at_most: float | None = None
    at_least: float | None = None

    @property
    def missed(self) -> bool:
        ratio = self.ours / self.baseline
        return not (self.at_least or 0) <= ratio <= (self.at_most or ratio)

    def __str__(self) -> str:
        target = f"<= {self.at_most}" if self.at_most else f">= {self.at_least}"
        verdict = f"{target:8}{'MISSED' if self.missed else 'met'}"
        figures = f"{self.ours:9.2f} {self.baseline:9.2f} {self.ours / self.baseline:6.2f}"
        return f"{self.what:44}{figures}  {verdict if self.at_most or self.at_least else ''}"


def against_stock(
    games: dict[str, Contender], crowds: dict[str, Crowd], rounds: int, seconds: float
) -> Iterator[Comparison]:
    """The games take turns, so that a busy spell on the machine falls on both."""
    ours, stock = crowds["ours"], crowds["stock"]
    found = defaultdict(list)
    latecomers = iter(names("La", rounds * LOGINS_A_ROUND))
    for crowd, line in ((ours, ROLL), (stock, SAY), (ours, SAY)):
        crowd.saturated(line, 1)
    for seed in range(rounds):
        found["paced"] += ours.paced(ROLL, RATE, seconds, seed)
        found["stock paced"] += stock.paced(SAY, RATE, seconds, seed)
        found["roll"].append(ours.saturated(ROLL, seconds / 2))
        found["stock say"].append(stock.saturated(SAY, seconds / 2))
        found["say"].append(ours.saturated(SAY, seconds / 2))
        with scenes_running(ours):
            found["logged say"].append(ours.saturated(SAY, seconds / 2))
        for name in islice(latecomers, LOGINS_A_ROUND):
            for cause, pause in pauses(ours, name, LOGIN | NEW_PASSWORD):
                found[cause].append(pause)
            found["stock pause"] += [pause for _, pause in pauses(stock, name, LOGIN)]
        found["a backup"].append(pause_by_backup(games["ours"], ours))

    paced = [quantiles(found[key], n=100, method="inclusive") for key in ("paced", "stock paced")]
    for what, cut, target in (("median", 49, 0.2), ("p99", 98, 0.3)):
        yield Comparison(
            f"+roll at {RATE}/s, {what} ms", *(1000 * one[cut] for one in paced), target
        )
    for what, key, target in (
        ("+roll", "roll", 1.0),
        ("say", "say", None),
        ("say in a scene", "logged say", 1.75),
    ):
        rates = median(found[key]), median(found["stock say"])
        yield Comparison(f"{what} at saturation, per second", *rates, at_least=target)
    for cause in (*LOGIN, *NEW_PASSWORD, "a backup"):
        longest = max(found[cause]), max(found["stock pause"])
        yield Comparison(f"Longest pause by {cause}, ms", *longest, at_most=0.1)
    both = games["ours"], games["stock"]
    yield Comparison("Server memory, MB", *(game.megabytes("server") for game in both), at_most=1.2)
    yield Comparison("Portal memory, MB", *(game.megabytes("portal") for game in both))


@contextmanager
def scenes_running(crowd: Crowd) -> Iterator[None]:
    """One in each room, with everyone in it."""
    for storyteller in crowd.players[::ROOM_SIZE]:
        crowd.one(storyteller, "+scene/start Tea", "Tea")
    crowd.saturated(SAY, 0.5)
    yield
    for storyteller in crowd.players[::ROOM_SIZE]:
        crowd.one(storyteller, "+scene/stop", "is over")


def pauses(crowd: Crowd, name: str, steps: dict[str, tuple[str, str]]) -> list[tuple[str, float]]:
    """In milliseconds, for each line that a latecomer types."""
    (latecomer,) = crowd.dial([name])
    found = [(key, 1000 * crowd.pause_by(latecomer, *step, SAY)) for key, step in steps.items()]
    crowd.hang_up([latecomer])
    return found


def pause_by_backup(game: Contender, crowd: Crowd) -> float:
    """The daily one, which the Server makes itself."""
    (admin,) = crowd.dial(["admin"])
    crowd.one(admin, *LOGIN["a login"])
    crowd.one(admin, "py pass", "pass")
    crowd.hush()
    admin.send("py from maple_shade.server.running import daily_backup as it; it.in_a_thread()")
    pause = crowd.pause_until(lambda: any(game.data.backups.glob("daily-*.zip")), SAY)
    shutil.rmtree(game.data.backups, ignore_errors=True)
    crowd.hang_up([admin])
    return 1000 * pause


def against_empty(old: Crowd, new: Crowd, rounds: int) -> Iterator[Comparison]:
    taken = defaultdict(list)
    for turn in range(rounds * TURNS_A_ROUND):
        for crowd in (old, new):
            seat = turn * ROOM_SIZE % len(crowd.players)
            storyteller, player = crowd.players[seat : seat + 2]
            for key, line in LOOKUPS.items():
                who, reply = (storyteller, "is undone") if key == "+undo" else (player, "{name}")
                taken[key, crowd].append(1000 * crowd.one(who, line, reply))
    for key in LOOKUPS:
        yield Comparison(f"{key}, median ms", median(taken[key, old]), median(taken[key, new]), 1.2)


def build(games: dict[str, Contender], options: argparse.Namespace) -> None:
    def found(key: str) -> None:
        games[key].found()
        games[key].populate("players", options.players, options.rounds * LOGINS_A_ROUND)
        if key == "ours" and "old" in games:
            games["old"].copy_of(games["ours"])
            games["old"].populate("history", options.rolls, options.characters)

    with ThreadPoolExecutor() as pool:
        list(pool.map(found, games.keys() - {"old"}))
    for game in games.values():
        game.up()


def report(title: str, columns: tuple[str, str], rows: Iterator[Comparison]) -> bool:
    """Whether any target was missed."""
    measured = list(rows)
    print(f"\n{title:44}{columns[0]:>9} {columns[1]:>9}  Ratio  Target", *measured, sep="\n")
    return any(row.missed for row in measured)


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="./run bench",
        description="Compare this game with stock Evennia. Exits 1 if a target is missed.",
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    parser.add_argument("--players", type=int, default=200, help=f"{ROOM_SIZE} to a room")
    parser.add_argument("--rounds", type=int, default=3, help="turns that each game takes")
    parser.add_argument("--seconds", type=int, default=10, help="of paced load in a round")
    parser.add_argument("--rolls", type=int, default=1_000_000, help="in the old game; 0 for none")
    parser.add_argument("--characters", type=int, default=5000, help="in the old game")
    options = parser.parse_args()
    if options.players % ROOM_SIZE or not 2 * ROOM_SIZE <= options.players <= 300:
        parser.error(f"--players is a multiple of {ROOM_SIZE}, from {2 * ROOM_SIZE} to 300")
    if min(options.rounds, options.seconds) < 1 or options.rolls < 0 or options.rolls == 1:
        parser.error("--rounds and --seconds are at least 1, and --rolls is 0 or at least 2")
    return options


def main() -> int:
    options = read_options()
    sys.stdout.reconfigure(line_buffering=True)
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as running:
        games = {"ours": Maple(Path(scratch, "ours")), "stock": Stock(Path(scratch, "stock"))}
        if options.rolls:
            games["old"] = Maple(Path(scratch, "old"))
        for game in games.values():
            running.callback(game.kill)
        print("Making the games...")
        build(games, options)
        print(f"Logging {options.players} players in to each...")
        crowds = {key: Crowd(game.port, PASSWORD) for key, game in games.items()}
        for crowd in crowds.values():
            crowd.log_in(names("Pl", options.players))
        print(f"Measuring, with a load average of {os.getloadavg()[0]:.2f}...")
        missed = False
        # First, while the new game is still empty.
        if options.rolls:
            title = f"{options.rolls:,} rolls, {options.characters:,} characters"
            rows = against_empty(crowds["old"], crowds["ours"], options.rounds)
            missed |= report(title, ("Old game", "New game"), rows)
        rows = against_stock(games, crowds, options.rounds, options.seconds)
        missed |= report(f"{options.players} players", ("Ours", "Stock"), rows)
        for game in games.values():
            game.must_have_logged_no_error()
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
