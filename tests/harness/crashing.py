"""Mixed play on a real game, cut off by `kill -9` at random moments, with an audit after each."""

import itertools
import random
import re
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from harness import audit
from harness.live import Game, Telnet, Unheard, running

PLAYERS = ("Ann", "Bob", "Cal")
FIGHTERS = ("Brute", "Thug")
ADVANCE_DAYS = 3
_COMBAT = r"\[Combat\]"
_IN_DOUBT = "may not have run this"
_KILLS = (("server", "portal"), ("server", "portal"), ("server",), ("portal",))
# So that commands pile up behind one wait. It lasts for as long as a file named "stall" exists.
_SLOW_DISK = """
import os, pathlib, time
def _slowly(descriptor, fsync=os.fsync, stall=pathlib.Path(GAME_DIR, "stall")):
    time.sleep(0.02)
    while stall.exists():
        time.sleep(0.02)
    fsync(descriptor)
os.fsync = _slowly
"""

type Move = tuple[str, str]
"""A line, and the pattern of the reply that says it was done."""


@dataclass
class Tally:
    """What the players know, by typist and line."""

    done: Counter[tuple[str, str]] = field(default_factory=Counter)
    unanswered: Counter[tuple[str, str]] = field(default_factory=Counter)
    rolls: dict[int, str] = field(default_factory=dict)
    """Each roll that was shown to its roller, with its dice."""
    refused: int = 0
    cut_off: int = 0
    landed: int = 0
    """Unanswered lines that turned out to be stored."""
    amid_shared_waits: int = 0
    """Kills that left more than one of those."""


@contextmanager
def crashable(root: Path, seed: int) -> Iterator["Crashing"]:
    with running(root, settings=_SLOW_DISK) as game:
        yield Crashing(game, seed)


class Crashing:
    def __init__(self, game: Game, seed: int) -> None:
        self.game, self.tally = game, Tally()
        self.played: Counter[str] = Counter()
        self._random = random.Random(seed)
        self._counting = threading.Lock()
        self._tags = itertools.count(1)
        admin = game.connect()
        for name in PLAYERS:
            game.create(name).type("+stat resources=2, willpower=10, dex=3, stamina=3")
            admin.type(f"+approve/force {name}")
        # Its paydays make each advance of the clock a job that a kill can land in.
        for name in (*FIGHTERS, *(f"Extra{letter}" for letter in "abcdefghijkl")):
            admin.type(f"+npc/create {name}")
            admin.type(f"+stat {name}/resources=1, dex=3, brawl=2, stamina=4, willpower=5")
            admin.type(f"+approve/force {name}")
        self._start = audit.Books(game).mark()

    def crash(self) -> list[str]:
        """Play, kill, start again. Returns whatever is wrong afterwards."""
        typists = {name: self.game.connect(name) for name in ("admin", *PLAYERS)}
        with ThreadPoolExecutor(len(typists)) as pool:
            playing = [
                pool.submit(self._play, name, line, random.Random(self._random.random()))
                for name, line in typists.items()
            ]
            time.sleep(self._random.uniform(1, 4))
            stalled = [one for one in playing if one.done()]
            self.game.kill(*self._random.choice(_KILLS))
        for one in playing:
            one.result()
        assert not stalled, "A player was cut off before the kill."
        self.tally.cut_off += self.tally.unanswered.total()
        self.game.up()
        landed, faults = self.tally.landed, list(self.faults())
        self.tally.amid_shared_waits += self.tally.landed > landed + 1
        return faults

    def faults(self) -> Iterator[str]:
        books = audit.Books(self.game)
        stored = books.lines_since(self._start)
        yield from self._compare(stored)
        advances = sum(n for (_, line), n in stored.items() if line.startswith("+time/advance"))
        yield from books.clock_faults(self._start, advances * ADVANCE_DAYS)
        yield from books.roll_faults(self.tally.rolls)
        yield from books.faults()
        if "Traceback" in self.game.server_log():
            yield "The Server logged an error."

    def _compare(self, stored: Counter[tuple[str, str]]) -> Iterator[str]:
        """An unanswered line may be stored or not. From here on, it counts as what it was."""
        done, unanswered = self.tally.done, self.tally.unanswered
        for key in done.keys() | stored.keys():
            if not done[key] <= stored[key] <= done[key] + unanswered[key]:
                yield f"{key} was acknowledged {done[key]} times and stored {stored[key]} times."
            elif stored[key] > done[key]:
                self.tally.landed += stored[key] - done[key]
                done[key] = stored[key]
        unanswered.clear()

    def _play(self, name: str, line: Telnet, dice: random.Random) -> None:
        choose: Callable[[str, random.Random], Move] = (
            self._staff_move if name == "admin" else self._player_move
        )
        while True:
            typed, success = choose(name, dice)
            try:
                heard = line.type(typed)
                # A Portal that outlives its Server hands back the mark of the reply's end.
                cut_off = _IN_DOUBT in heard
            except (Unheard, OSError) as error:
                heard, cut_off = getattr(error, "heard", ""), True
            # The reply may have come, though that mark did not.
            found = re.search(success, " ".join(heard.partition(_IN_DOUBT)[0].split()))
            with self._counting:
                if cut_off and not found:
                    self.tally.unanswered[name, typed] += 1
                else:
                    self._count(name, typed, found)
            if cut_off:
                return

    def _count(self, name: str, typed: str, success: re.Match[str] | None) -> None:
        if not success:
            self.tally.refused += 1
            return
        self.tally.done[name, typed] += 1
        self.played[typed.split()[0]] += 1
        if typed.startswith("+roll"):
            self.tally.rolls[int(success[1])] = success[2]

    def _player_move(self, name: str, dice: random.Random) -> Move:
        rolled = rf"\[Roll #(\d+)\] {name}\b[^\[]*?: ([\d ]+) ->"
        tag = next(self._tags)
        return dice.choice(
            [
                (f"+roll/nowound dex+{dice.randint(1, 5)}", rolled),
                ("+roll/wp/nowound 4", rolled),
                (f"+money/spend {dice.randint(1, 9)}.25=bill {tag}", r"You spend"),
            ]
        )

    def _staff_move(self, _: str, dice: random.Random) -> Move:
        player, tag = dice.choice(PLAYERS), next(self._tags)
        anyone = dice.choice(PLAYERS + FIGHTERS)
        attacker, defender = FIGHTERS
        fighting = ("+combat/resolve", _COMBAT)
        return dice.choice(
            [
                (f"+hurt {player}=1b", rf"{player} takes 1 bashing"),
                (f"+heal {anyone}=all", rf"\[Health\] {anyone} "),
                (f"+money/grant {player}=40/prize {tag}", rf"\(prize {tag}\)"),
                ("+undo", r"is undone"),
                (f"+time/advance {ADVANCE_DAYS} days", rf"{ADVANCE_DAYS} days on"),
                (f"+combat/start {', '.join(FIGHTERS)}", _COMBAT),
                (f"+declare {attacker}=attack {defender}; other taunts {tag}", _COMBAT),
                (f"+declare {defender}=attack {attacker}; other swears {tag}", _COMBAT),
                fighting,
                fighting,
                ("+combat/end", _COMBAT),
            ]
        )
