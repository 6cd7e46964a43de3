"""Times the clock, idle and under a year's advance. Run as: python benchmarks/clock.py"""

import os
import subprocess
import sys
import tempfile
import threading
import time
import timeit
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from harness.live import Game, Telnet, running

CHARACTERS = 500
WAITING = (10, 10_000)
SLOWEST_REPLY_MS = 250


def in_database_of(game: Game, task: str) -> None:
    """Run one of the functions below in a process of its own, on a game's database."""
    environment = {**os.environ, "DJANGO_SETTINGS_MODULE": "maple_shade.server.conf.settings"}
    command = [sys.executable, Path(__file__).resolve(), task]
    subprocess.run(command, cwd=game.data.root, env=environment, check=True)


def time_idle_ticks() -> None:
    from maple_shade.world.kernel import clock, schedule
    from maple_shade.world.models import Deadline

    for count in WAITING:
        later = clock.read() + 1000
        rows = (Deadline(table="sheet", row_id=-row, due=later + row) for row in range(count))
        Deadline.objects.bulk_create(rows)
        taken = 1000 * median(timeit.repeat(schedule.catch_up, number=1, repeat=1001))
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


def time_a_year(game: Game) -> float:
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
    print(f"A year with {CHARACTERS} characters, {52 * CHARACTERS:,} paychecks: {taken:.1f} s")
    print(
        f"Another player's {len(replies)} replies meanwhile: median {median(replies):.0f} ms, "
        f"slowest {max(replies):.0f} ms (target {SLOWEST_REPLY_MS} ms; {usual:.0f} ms when idle)"
    )
    return max(replies)


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch, running(Path(scratch, "game")) as game:
        in_database_of(game, "time_idle_ticks")
        in_database_of(game, "add_characters")
        return int(time_a_year(game) > SLOWEST_REPLY_MS)


if __name__ == "__main__":
    if len(sys.argv) == 1:
        sys.exit(main())
    import django

    django.setup()
    {"time_idle_ticks": time_idle_ticks, "add_characters": add_characters}[sys.argv[1]]()
