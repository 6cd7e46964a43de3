"""Times the clock, idle and under a year's advance."""

import argparse
import io
import os
import re
import subprocess
import sys
import tarfile
import tempfile
import threading
import time
import timeit
from pathlib import Path
from statistics import median

import django

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from harness.live import Game, Telnet, running

CHARACTERS = 500
WAITING = (10, 10_000)
SLOWEST_REPLY_MS = 250
HIGHEST_RATIO = 0.2


def in_database_of(game: Game, task: str) -> None:
    """Run one of the functions below in a process of its own, on a game's database."""
    environment = {**os.environ, "DJANGO_SETTINGS_MODULE": "maple_shade.server.conf.settings"}
    command = [sys.executable, Path(__file__).resolve(), "--task", task]
    subprocess.run(command, cwd=game.data.root, env=environment, check=True)


def time_idle_ticks() -> None:
    from maple_shade.world.kernel import clock, schedule
    from maple_shade.world.models import Deadline

    def tick() -> None:
        schedule.look_again()
        schedule.catch_up()

    for count in WAITING:
        later = clock.read() + 1000
        rows = (Deadline(table="sheet", row_id=-row, due=later + row) for row in range(count))
        Deadline.objects.bulk_create(rows)
        taken = 1000 * median(timeit.repeat(tick, number=1, repeat=1001))
        print(f"An idle tick with {count:6,} deadlines: {taken:.2f} ms")
        Deadline.objects.filter(row_id__lte=0).delete()


def add_characters() -> None:
    """Logged out, and approved a minute apart so that no two paydays coincide."""
    from maple_shade.world.kernel import clock
    from maple_shade.world.kernel.actions import action
    from maple_shade.world.models import Sheet
    from maple_shade.world.money import ledger
    from maple_shade.world.recording import Recording

    with action(Recording(clock.read(), "The benchmark", "approves", final=True)) as doing:
        for number in range(CHARACTERS):
            doing.now -= 60
            sheet = Sheet(name=f"Extra {number}", folded=f"extra {number}")
            sheet.change(ratings={"Resources": 3})
            ledger.approve(sheet)


def reply_ms(player: Telnet) -> float:
    start = time.perf_counter()
    player.send("+time")
    player.expect("The clock")
    return 1000 * (time.perf_counter() - start)


def time_a_year(game: Game) -> tuple[float, float]:
    """The seconds that it takes, and the slowest reply meanwhile."""
    admin, ann = game.connect(), game.create("Ann")
    usual = median(reply_ms(ann) for _ in range(20))
    advancing = threading.Thread(target=admin.expect, args=[r"\[Time\] 365 days on"])
    start, replies = time.perf_counter(), []
    admin.send("+time/advance 1 year")
    advancing.start()
    while advancing.is_alive():
        replies.append(reply_ms(ann))
        advancing.join(0.1)
    taken = time.perf_counter() - start
    assert "$35,200" in admin.type("+money Extra 0"), "52 paychecks were not paid"
    (paid,) = game.sql("SELECT count(*) AS n FROM maple_shade_ledgerline WHERE reason = 'Paycheck'")
    assert paid["n"] == 52 * CHARACTERS, f"{paid['n']} paychecks are in the ledger"
    print(f"A year with {CHARACTERS} characters, {52 * CHARACTERS:,} paychecks: {taken:.2f} s")
    print(
        f"Another player's {len(replies)} replies meanwhile: median {median(replies):.0f} ms, "
        f"slowest {max(replies):.0f} ms (target {SLOWEST_REPLY_MS} ms; {usual:.0f} ms when idle)"
    )
    return taken, max(replies)


def time_a_year_on(commit: str) -> float:
    """By that commit's own copy of this file, with the libraries that are installed now."""
    archive = subprocess.check_output(["git", "archive", commit], cwd=Path(__file__).parents[1])
    with (
        tempfile.TemporaryDirectory() as folder,
        tarfile.open(fileobj=io.BytesIO(archive)) as files,
    ):
        files.extractall(tree := Path(folder, "maple_shade"), filter="data")
        printed = subprocess.run(
            [sys.executable, tree / "benchmarks" / "clock.py"],
            env={**os.environ, "PYTHONPATH": folder},
            stdout=subprocess.PIPE,
            text=True,
        ).stdout
    if not (found := re.search(rf"{52 * CHARACTERS:,} paychecks: ([0-9.]+) s", printed)):
        sys.exit(f"The benchmark of {commit} did not time the same year.")
    return float(found[1])


def main() -> int:
    tasks = {task.__name__: task for task in (time_idle_ticks, add_characters)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", metavar="COMMIT", help="time the year on this commit too")
    parser.add_argument("--task", choices=tasks, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.task:
        django.setup()
        tasks[options.task]()
        return 0
    with tempfile.TemporaryDirectory() as scratch, running(Path(scratch, "game")) as game:
        for task in tasks:
            in_database_of(game, task)
        taken, slowest = time_a_year(game)
    missed = slowest > SLOWEST_REPLY_MS
    if options.against:
        before = time_a_year_on(options.against)
        print(
            f"The same year on {options.against}: {before:.2f} s. "
            f"Ratio {taken / before:.2f} (target {HIGHEST_RATIO})"
        )
        missed |= taken / before > HIGHEST_RATIO
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
