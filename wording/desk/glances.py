"""Everyone in a scene at a glance."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from maple_shade.rules import classic, health
from maple_shade.rules.character import Character
from maple_shade.rules.combat import key_pools
from maple_shade.rules.combat.key_pools import KeyPool
from maple_shade.rules.durations import duration_words
from maple_shade.wording.blocks import Block, Fields, Heading, Table
from maple_shade.wording.effects.bearing import Bearing, passing
from maple_shade.wording.fights.crowds import name_runs
from maple_shade.wording.fights.tracker import FighterRow
from maple_shade.wording.kernel.sheets import trait_words


@dataclass(frozen=True, slots=True)
class Points:
    name: str
    points: int
    rating: int


@dataclass(frozen=True, slots=True)
class Particulars:
    """What only someone who may read the sheet is told."""

    what: str
    boxes: Sequence[str]
    penalty: int
    pools: Sequence[Points]
    dice: Sequence[KeyPool]
    effects: Sequence[Bearing]


@dataclass(frozen=True, slots=True)
class Glance:
    name: str
    health: str = ""
    notes: Sequence[str] = ()
    fighting: FighterRow | None = None
    sheet: Particulars | None = None
    you: bool = False
    yours: bool = False
    """The viewer can act as them."""
    able: bool = False
    """They are the viewer's, and could take an order."""
    speaks: bool = False
    """They are the viewer's, and not dead."""


def particulars(who: Character, storyteller: bool) -> Particulars:
    size, marks = len(health.levels(who)), [*map(str, health.boxes(who))]
    pools = (trait.name for trait in who.book.traits_of("pool") if who.rating(trait.name))
    return Particulars(
        ", ".join(_what(who)),
        (marks + [""] * size)[:size],
        0 if health.is_down(who) else -health.penalty(who).amount,
        [Points(name, who.points(name), who.rating(name)) for name in pools],
        key_pools.key_pools(who),
        [one for one in passing(who, storyteller) if not one.here],
    )


def _what(who: Character) -> Iterator[str]:
    yield who.entity_kind or who.creature
    if who.form:
        yield f"{who.form} form"
    if who.entity_kind:
        yield from (trait_words(who, trait.name) for trait in who.book.traits_of("ephemeral"))
    yield from (item.name for item in who.gear if item.in_use)


def desk_blocks(
    place: str, people: Sequence[Glance], on_the_place: Sequence[Bearing], now: int
) -> Iterator[Block]:
    yield Heading(f"At a glance: {place}")
    states = _alike((one.name, _state(one, now)) for one in people)
    yield Table(("Name", "Health", "Pools", "Notes"), states)
    dice = ((one.name, [*map(_dice_words, one.sheet.dice)]) for one in people if one.sheet)
    yield Table(("Dice", *key_pools.NAMES), _alike(dice))
    yield Fields([("On this place", ", ".join(_effect_words(one, now) for one in on_the_place))])


def _state(one: Glance, now: int) -> list[str]:
    notes, health_words, pools = [*one.notes], one.health, ""
    if sheet := one.sheet:
        marks = [mark for mark in sheet.boxes if mark]
        wounds = [f"{marks.count(mark)} {mark}" for mark in dict.fromkeys(marks)]
        cost = f" -{sheet.penalty}" if sheet.penalty else ""
        health_words = ", ".join([f"{one.health}{cost}", *wounds])
        pools = ", ".join(f"{pool.name} {pool.points}/{pool.rating}" for pool in sheet.pools)
        notes = [sheet.what, *notes, *(_effect_words(effect, now) for effect in sheet.effects)]
    if one.fighting:
        notes += [one.fighting.effects, one.fighting.declared]
    return [health_words, pools, "; ".join(filter(None, notes))]


def _effect_words(effect: Bearing, now: int) -> str:
    return effect.source + (f" ({duration_words(effect.until - now)})" if effect.until else "")


def _dice_words(pool: KeyPool) -> str:
    usual = pool.difficulty == classic.STANDARD.total
    return str(pool.dice) if usual else f"{pool.dice} vs {pool.difficulty}"


def _alike(rows: Iterable[tuple[str, list[str]]]) -> list[list[str]]:
    """One row for those of a gang who are the same."""
    gangs = defaultdict[tuple[str, ...], list[str]](list)
    for name, cells in rows:
        gangs[gang_of(name) or f"={name}", *cells].append(name)
    return [[name_runs(names), *cells] for (_, *cells), names in gangs.items()]


def gang_of(name: str) -> str:
    """Thug, for Thug 3."""
    stem, _, number = name.rpartition(" ")
    return stem if number.isdecimal() else ""
