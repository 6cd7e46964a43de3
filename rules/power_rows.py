"""A row of `powers`, read into typed values."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace

from maple_shade.rules.castings import Rank
from maple_shade.rules.creature_tables import Creature
from maple_shade.rules.effects import Affects, Effect
from maple_shade.rules.magic_rows import magic_misfits, own_roll, ranks_in
from maple_shade.rules.magic_tables import Magic
from maple_shade.rules.names import no_such, whole_number
from maple_shade.rules.phrases import quoted
from maple_shade.rules.plans import MOST_DICE
from maple_shade.rules.pools import MOST_TERMS, PRESENCE, Pool, PoolPart
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.result_phrases import read_result
from maple_shade.rules.results import Lasts, Result, Span, is_hostile
from maple_shade.rules.tables import PowerRow
from maple_shade.rules.vocabulary import Names, Vocabulary, WordsLeft, refuse_if_overlong, unknown

MOST_RESULTS = 20
_ALSO_ROLLED = Names([PRESENCE])

type Complain = Callable[[tuple[str, ...], str], None]
"""Takes the key within the row, and what is wrong with it."""


@dataclass(frozen=True, slots=True)
class Power:
    row: PowerRow
    roll: Pool | None
    difficulty: int | Pool
    """A pool is of the target's traits."""
    resisted_by: Pool | None
    on_self: tuple[Result, ...]
    on_target: tuple[Result, ...]
    on_botch: tuple[Result, ...]
    magic: Magic | None = None
    ranks: tuple[Rank, ...] = ()
    """Those of its needs that are powers of that magic."""
    on_tainted_self: tuple[Result, ...] = ()
    on_tainted_target: tuple[Result, ...] = ()

    @property
    def name(self) -> str:
        return self.row.name

    @property
    def is_hostile(self) -> bool:
        return bool(self.resisted_by or self.row.mental or any(map(is_hostile, self.on_target)))

    @property
    def harms_if_tainted(self) -> bool:
        return any(map(is_hostile, self.on_tainted_target))


def read_pool(phrase: str, known: Vocabulary) -> Pool:
    """From full names and numbers, as in "Wits + Courage - 1". A file takes no short forms."""
    refuse_if_overlong(phrase)
    pieces = re.split(r"(\+|-(?= *[0-9])|(?<= )-)", f"+{phrase}")[1:]
    if len(pieces) > 2 * MOST_TERMS:
        raise Refusal(f"A pool can have at most {MOST_TERMS} terms.")
    signs = (-1 if sign == "-" else 1 for sign in pieces[::2])
    return Pool(tuple(_part(*pair, known) for pair in zip(signs, pieces[1::2], strict=True)))


def _part(sign: int, typed: str, known: Vocabulary) -> PoolPart:
    if typed.strip().isdigit():
        return PoolPart(sign * whole_number(typed, "A number of dice", 1, MOST_DICE))
    words, hint = WordsLeft(typed), "+rule traits lists them."
    name = words.one_of(known.rolled, _ALSO_ROLLED, noun="a trait that is rolled", hint=hint)
    if words.left:
        raise unknown(typed.strip(), known.rolled.all, "a trait", "Put + between traits.")
    return PoolPart.of(name, sign)


def read_each[Read](
    phrases: tuple[str, ...], read: Callable[[str], Read], complain: Complain, *key: str
) -> Iterator[Read]:
    """Those that can be read. Each of the others is complained of."""
    if len(phrases) > MOST_RESULTS:
        complain(key, f"a list can have at most {MOST_RESULTS} phrases.")
    for phrase in phrases[:MOST_RESULTS]:
        try:
            yield read(phrase)
        except Refusal as refusal:
            complain(key, f"in {quoted(phrase)}: {refusal}")


def read_power(
    row: PowerRow, known: Vocabulary, creatures: Mapping[str, Creature], complain: Complain
) -> Power:
    def pool(key: str) -> Pool | None:
        typed = getattr(row, key)
        phrases = (typed,) if typed and isinstance(typed, str) else ()
        return next(read_each(phrases, lambda one: read_pool(one, known), complain, key), None)

    def results(key: str) -> tuple[Result, ...]:
        read = read_each(getattr(row, key), lambda one: read_result(one, known), complain, key)
        return tuple(
            replace(one, stacks=True) if row.stacks and isinstance(one, Lasts) else one
            for one in read
        )

    for key, cause in (*_misfits(row), *magic_misfits(row, creatures, known.traits)):
        complain((key,), cause)
    for name in row.cost:
        if name not in known.pools.all:
            complain(("cost",), no_such(name, known.pools.all))
    fixed = row.difficulty if isinstance(row.difficulty, int) else 6
    on_self, on_target = results("on_self"), results("on_target")
    if row.weapons and not any(map(_arms, (*on_self, *on_target))):
        on_self += (Lasts(Effect(Affects.WEAPONS), span=Span()),)
    caster = creatures.get(row.cast_as)
    magic = caster.magic if caster else None
    ranks = ranks_in(row, caster, known.traits) if caster else ()
    return Power(
        row,
        own_roll(magic, ranks) or pool("roll"),
        pool("difficulty") or fixed,
        pool("resisted_by"),
        on_self,
        on_target,
        results("on_botch"),
        magic,
        ranks,
        results("on_tainted_self"),
        results("on_tainted_target"),
    )


def _arms(result: Result) -> bool:
    return isinstance(result, Lasts) and result.effect.affects is Affects.WEAPONS


def _misfits(row: PowerRow) -> Iterator[tuple[str, str]]:
    if row.reach == "self" and (row.resisted_by or isinstance(row.difficulty, str)):
        yield "reach", 'it needs a target, so set reach to "touch", "sight" or a number of yards.'
    if row.on_botch and not (row.roll or row.cast_as):
        yield "on_botch", "a power with no roll cannot botch."
