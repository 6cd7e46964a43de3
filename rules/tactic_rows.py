"""A row of `tactics`, checked and read into typed values."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from itertools import chain
from typing import Any

from maple_shade.rules.names import fold, nearest
from maple_shade.rules.plans import Verdict
from maple_shade.rules.pools import MOST_TERMS, PRESENCE, Pool
from maple_shade.rules.power_rows import Complain, read_each, read_pool
from maple_shade.rules.result_phrases import read_result
from maple_shade.rules.results import Result, is_hostile
from maple_shade.rules.tables import Tactic
from maple_shade.rules.vocabulary import Vocabulary

_POOLS = ("primary_pool", "secondary_pool")
VERDICT_KEYS = {
    Verdict.DRAMATIC_FAILURE: "dramatic_failure",
    Verdict.FAILURE: "failure",
    Verdict.SUCCESS: "success",
    Verdict.EXCEPTIONAL: "exceptional",
}


class Whom(StrEnum):
    """Those on whom a verdict's results can fall. Each value is a key of the table."""

    TARGET = "target"
    PRIMARY = "primary"
    SECONDARIES = "secondaries"
    ACTORS = "actors"
    CELL = "cell"


type Results = tuple[Result, ...]


@dataclass(frozen=True, slots=True)
class ReadTactic:
    row: Tactic
    opposed_by: Pool | None
    entities_roll: Pool | None
    secondary: Mapping[Verdict, Results]
    verdicts: Mapping[Verdict, Mapping[Whom, Results]]

    @property
    def acts_on_target(self) -> bool:
        return any(Whom.TARGET in shares for shares in self.verdicts.values())

    @property
    def has_target(self) -> bool:
        return bool(self.opposed_by) or self.acts_on_target

    @property
    def is_hostile(self) -> bool:
        """A help that can go wrong is not."""
        meant = (self.verdicts[one] for one in (Verdict.SUCCESS, Verdict.EXCEPTIONAL))
        results = chain(*(shares.get(Whom.TARGET, ()) for shares in meant))
        return bool(self.opposed_by) or any(map(is_hostile, results))


def with_pools_as_lists(fields: Any, traits: Iterable[str]) -> Any:
    """A row as it was written, where a pool can be a phrase: "Wits + (Empathy or Expression)"."""
    if not isinstance(fields, dict):
        return fields
    phrases = {key: fields[key] for key in _POOLS if isinstance(fields.get(key), str)}
    spelling = {fold(name): name for name in (*traits, PRESENCE)} if phrases else {}

    def group(typed: str) -> list[str]:
        names = filter(None, map(str.strip, re.split(r"(?i) or ", typed.strip(" ()"))))
        return [spelling.get(fold(name), name) for name in names]

    return fields | {key: [*map(group, phrase.split("+"))] for key, phrase in phrases.items()}


def read_tactic(
    row: Tactic, known: Vocabulary, gear: Collection[str], complain: Complain
) -> ReadTactic:
    def pool(key: str) -> Pool | None:
        typed = tuple(filter(None, [getattr(row, key)]))
        return next(read_each(typed, partial(read_pool, known=known), complain, key), None)

    def results(table: str, key: str) -> Results:
        phrases = getattr(getattr(row, table), key)
        return tuple(read_each(phrases, partial(read_result, known=known), complain, table, key))

    for key, cause in (*_misfits(row), *_unknown_names(row, [*known.traits, PRESENCE], gear)):
        complain((key,), cause)
    secondary = {verdict: results("secondary", key) for verdict, key in VERDICT_KEYS.items()}
    verdicts = {
        verdict: {whom: found for whom in Whom if (found := results(key, whom))}
        for verdict, key in VERDICT_KEYS.items()
    }
    secondary[Verdict.EXCEPTIONAL] = secondary[Verdict.EXCEPTIONAL] or secondary[Verdict.SUCCESS]
    verdicts[Verdict.EXCEPTIONAL] = verdicts[Verdict.EXCEPTIONAL] or verdicts[Verdict.SUCCESS]
    read = ReadTactic(row, pool("opposed_by"), pool("entities_roll"), secondary, verdicts)
    if row.yards and not read.has_target:
        complain(("yards",), "it has no target. Give it opposed_by, or results for a target.")
    return read


def _misfits(row: Tactic) -> Iterator[tuple[str, str]]:
    most = row.most_actors
    if most and most < row.fewest_actors:
        yield "most_actors", f"it is below fewest_actors, which is {row.fewest_actors}."
    if most and any(need.actors > most for need in row.some_need):
        yield "some_need", f"it asks for more actors than most_actors, which is {most}."
    if row.entities_roll and not row.opposed_by:
        yield "entities_roll", "it stands in for opposed_by, so give that too."
    if not row.primary_pool:
        yield "primary_pool", "a list of traits is empty."
    for key in _POOLS:
        if len(getattr(row, key)) > MOST_TERMS:
            yield key, f"a pool can have at most {MOST_TERMS} terms."


def _unknown_names(
    row: Tactic, traits: Collection[str], gear: Collection[str]
) -> Iterator[tuple[str, str]]:
    groups = {"primary_pool": row.primary_pool, "secondary_pool": row.secondary_pool}
    for key in ("all_need", "primary_needs", "some_need"):
        groups[key] = tuple(need.traits for need in getattr(row, key))
    for key, lists in groups.items():
        if not all(lists):
            yield key, "a list of traits is empty."
        yield from _unknown(key, chain(*lists), traits, "trait")
    if not all(row.gear_needed):
        yield "needs_gear", "a list of gear is empty."
    yield from _unknown("needs_gear", chain(*row.gear_needed), gear, "gear")
    yield from _unknown("primary_gear", row.primary_gear, gear, "gear")
    yield from _unknown("shared_gear", row.shared_gear, gear, "gear")


def _unknown(
    key: str, names: Iterable[str], known: Collection[str], noun: str
) -> Iterator[tuple[str, str]]:
    for name in names:
        if name not in known:
            hint = f' Did you mean "{close}"?' if (close := nearest(name, known)) else ""
            yield key, f'there is no {noun} "{name}".{hint}'
