"""What the record pages cost with a million rolls, against a game with just enough for a page."""

import os
import re
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from bench import Comparison, report
from games import Maple
from populate import PASSWORD, ROOM_SIZE, names

MANY, FEW, TURNS = 1_000_000, 300, 11
STORYTELLER, PLAYER = names("Pl", 2)
PAGES = {
    "The overview": "/records/",
    "The journal": "/records/journal/",
    "A sheet's changes": f"/records/journal/?character={PLAYER}&kind=sheet",
    "A room, today": "/records/journal/?room=Room+0&when=today",
    "Entries by one author": f"/records/journal/?author={PLAYER}",
    "Every roll": "/records/rolls/",
    "The oldest rolls": "/records/rolls/?before=30",
    "One roll": "/records/rolls/248/",
    "One character's, today": f"/records/rolls/?character={PLAYER}&when=today",
    "Rolls by one author": f"/records/rolls/?author={PLAYER}",
    "Secret rolls": "/records/rolls/?kind=secret",
    "One's own rolls": "/rolls/",
}
FRUITLESS = {
    "Words in no entry": "/records/journal/?words=xyzzy",
    "Words in no roll": "/records/rolls/?words=xyzzy",
}
"""These try as many candidates as a search ever does, which the small game does not have."""


def signed_in(game: Maple) -> Callable[[str], float]:
    """A function from an address to the milliseconds that it took."""
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
    form = browser.open(f"{game.url}/auth/login/").read().decode()
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', form)[1]
    sent = {"username": STORYTELLER, "password": PASSWORD, "csrfmiddlewaretoken": token}
    browser.open(f"{game.url}/auth/login/?next=/records/", urlencode(sent).encode())

    def timed(address: str) -> float:
        began = time.perf_counter()
        with browser.open(game.url + address) as response:
            response.read()
            assert response.url == game.url + address, response.url
        return 1000 * (time.perf_counter() - began)

    return timed


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as running:
        games = old, new = Maple(Path(scratch, "old")), Maple(Path(scratch, "new"))
        for game in games:
            running.callback(game.kill)
        new.found()
        new.populate("players", ROOM_SIZE, 0)
        old.copy_of(new)
        for game, rolls in ((old, MANY), (new, FEW)):
            game.populate("history", rolls, 0)
            game.up()
        browsers = [*map(signed_in, games)]
        print(f"Measuring, with a load average of {os.getloadavg()[0]:.2f}...")
        waits = defaultdict(list)
        for _ in range(TURNS):
            for what, address in (PAGES | FRUITLESS).items():
                for timed in browsers:
                    waits[what, timed].append(timed(address))
        rows = (
            Comparison(
                f"{what}, median ms",
                *(median(waits[what, timed]) for timed in browsers),
                at_most=1.2 if what in PAGES else None,
            )
            for what in PAGES | FRUITLESS
        )
        return int(report("Rolls in the game", (f"{MANY:,}", f"{FEW:,}"), rows))


if __name__ == "__main__":
    sys.exit(main())
