"""Naming many fighters in few words."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby

from maple_shade.rules.phrases import listed

_SHORTEST_RUN = 3


def name_runs(names: Iterable[str]) -> str:
    """A list in which Thug 1, Thug 2 and Thug 3 are "Thug 1 to 3"."""
    numbers = defaultdict[str, list[int]](list)
    for name in names:
        stem, _, last = name.rpartition(" ")
        if stem and last.isascii() and last.isdecimal() and not last.startswith("0"):
            numbers[f"{stem} "].append(int(last))
        else:
            numbers[name] = []
    words = []
    for stem, found in numbers.items():
        words += [] if found else [stem]
        for _, pairs in groupby(enumerate(sorted(found)), key=lambda pair: pair[1] - pair[0]):
            run = [number for _, number in pairs]
            short = len(run) < _SHORTEST_RUN
            words += [f"{stem}{one}" for one in run] if short else [f"{stem}{run[0]} to {run[-1]}"]
    return listed(words)
