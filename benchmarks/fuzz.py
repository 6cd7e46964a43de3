"""Types garbled lines into games with no server. Run as: python benchmarks/fuzz.py [options]"""

import argparse
import faulthandler
import gc
import os
import resource
import signal
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from functools import partial
from pathlib import Path
from statistics import quantiles
from types import SimpleNamespace

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

import django
import pytest
from django.conf import settings
from django.db import connection, transaction
from django.test import override_settings

SLOWEST_REPLY_MS = 100
HUNG_SECONDS = 20
BLOCKED_SECONDS = 1800
MOST_MEMORY = 600 * 2**20
# It shares no factor with the 12 ways in which a game can open.
GAMES_A_ROUND = 25


def start_django() -> None:
    """Over SQLite in memory, with the garbage collector set as the Server sets it."""
    from maple_shade.server.tuning import garbage

    resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    # A hang is counted in CPU time, so that a busy machine is not taken for one.
    faulthandler.register(signal.SIGPROF, chain=True)
    os.environ["DJANGO_SETTINGS_MODULE"] = "harness.settings"
    os.environ.pop("MAPLE_TEST_POSTGRES", None)
    django.setup()
    connection.settings_dict["TEST"]["MIGRATE"] = False
    connection.creation.create_test_db(verbosity=0)
    garbage.start_plugin_services(None)


def play(lines: int, seed: int) -> list[SimpleNamespace]:
    from speed.doors import Doors
    from speed.fuzzer import Fuzzer

    from harness.questions import allow_answers
    from harness.table import laid

    # Laying a table freezes all that earlier games left, which a long run has no room for.
    gc.unfreeze()
    gc.collect()
    with override_settings(), pytest.MonkeyPatch.context() as patch, transaction.atomic():
        with laid(settings, patch) as table:
            allow_answers(table, patch)
            fuzzer = (Doors if seed % GAMES_A_ROUND == 6 else Fuzzer)(table, settings, patch, seed)
            outcomes = []
            for outcome in fuzzer.play(lines):
                signal.setitimer(signal.ITIMER_PROF, HUNG_SECONDS)
                faulthandler.dump_traceback_later(BLOCKED_SECONDS, exit=True)
                outcomes.append(outcome)
            faulthandler.cancel_dump_traceback_later()
            signal.setitimer(signal.ITIMER_PROF, 0)
        transaction.set_rollback(True)
    return [SimpleNamespace(**asdict(outcome), seed=seed) for outcome in outcomes]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--lines", type=int, default=1000, help="in each game")
    parser.add_argument("--seed", type=int, default=0, help="the first game's; each has the next")
    parser.add_argument("--jobs", type=int, default=1, help="processes")
    options = parser.parse_args()
    if min(options.games, options.jobs) < 1 or options.lines < 2:
        parser.error("--games and --jobs are at least 1, and --lines at least 2")

    counts, taken = Counter(), []
    seeds = range(options.seed, options.seed + options.games)
    with ProcessPoolExecutor(options.jobs, initializer=start_django) as pool:
        for played, outcomes in enumerate(pool.map(partial(play, options.lines), seeds), 1):
            for one in outcomes:
                taken.append(ms := 1000 * one.cpu_seconds)
                slow, faulty = ms > SLOWEST_REPLY_MS, bool(one.faults)
                counts.update(refused=one.refused, changed=one.changed, faulty=faulty, slow=slow)
                if slow or faulty:
                    typed = f"{one.typist} typed {one.line[:200]!r} ({len(one.line)} characters)"
                    print(f"Seed {one.seed}, {ms:.0f} ms: {typed}", *one.faults, sep="\n")
            if played % GAMES_A_ROUND == 0 or played == options.games:
                sum_up(counts, taken)
    return int(counts["faulty"] + counts["slow"] > 0)


def sum_up(counts: Counter[str], taken: list[float]) -> None:
    cuts = quantiles(taken, n=1000, method="inclusive")
    print(f"{len(taken):,} lines:", ", ".join(f"{n:,} {kind}" for kind, n in counts.items()))
    print(
        f"CPU time: median {cuts[499]:.1f} ms, p99 {cuts[989]:.1f} ms, p99.9 {cuts[998]:.1f} ms, "
        f"slowest {max(taken):.0f} ms (target {SLOWEST_REPLY_MS} ms)",
        flush=True,
    )


if __name__ == "__main__":
    sys.exit(main())
