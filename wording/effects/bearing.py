"""All that is changing someone's rolls, with its source and its time left."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from maple_shade.rules import conditions, lasting, turns
from maple_shade.rules.character import Character, Lasting, RunningPower
from maple_shade.rules.durations import duration_words
from maple_shade.rules.effect_phrases import phrase_of
from maple_shade.rules.effects import Effect, Origin
from maple_shade.rules.phrases import counted
from maple_shade.wording.blocks import Block, Heading, Table

_WHILE = {
    Origin.TRAIT: "always",
    Origin.BODY: "in this body",
    Origin.GEAR: "while to hand",
    Origin.SHIELD: "while to hand",
    Origin.TASER: "see +combat",
}


@dataclass(frozen=True, slots=True)
class Bearing:
    source: str
    effect: str
    lasts: str
    """Where the clock ends it, `until` says when, and this is empty."""
    until: int | None = None
    here: bool = False
    """It is on the room."""


def phrases_of(effects: Iterable[Effect]) -> str:
    return "; ".join(map(phrase_of, effects))


def time_left(timed: Lasting | RunningPower, now: int) -> str:
    if timed.turns:
        left = counted(turns.turns_left(timed, now), "turn")
        return left if timed.until is None else f"{left}, {duration_words(timed.until - now)}"
    if isinstance(timed, Lasting) and timed.for_the_scene:
        return "for the scene"
    return "until ended" if timed.until is None else duration_words(timed.until - now)


def bearings(who: Character, storyteller: bool = False) -> Iterator[Bearing]:
    """Nothing in them depends on the time, so the panel sends them only when they change."""
    yield from passing(who, storyteller)
    yield from _standing(who)


def passing(who: Character, storyteller: bool) -> Iterator[Bearing]:
    """Rulings, powers and Conditions."""
    for here, some in ((False, who.lasting), (True, who.ambient)):
        for one in some:
            name = lasting.shown_name(one.name, one.known_to, storyteller)
            yield _timed(name, _marked(who, one.effects) or "already had", one, here)
    for power in who.powers:
        yield _timed(power.name, phrases_of(power.source.effects) or "as claimed", power)
    for held in who.conditions:
        row = who.book.conditions[held.name]
        effect = "; ".join([row.effect.rstrip("."), *row.effects])
        until = None if held.for_the_scene else held.until
        yield Bearing(conditions.described(held), effect, "" if until else row.ends, until)


def _standing(who: Character) -> Iterator[Bearing]:
    standing = (on for on in who.borne if on.source.origin in _WHILE)
    for (name, origin), actives in groupby(standing, lambda on: (on.source.name, on.source.origin)):
        effects = [
            replace(on.effect, amount=who.amount_of(on), per_dot=False)
            if on.effect.per_dot
            else on.effect
            for on in actives
            if origin is not Origin.TRAIT or who.value(name)
        ]
        if effects:
            yield Bearing(name.removeprefix("as a "), _marked(who, effects), _WHILE[origin])


def _timed(name: str, effect: str, timed: Lasting | RunningPower, here: bool = False) -> Bearing:
    ticking = timed.until is not None and not (isinstance(timed, Lasting) and timed.for_the_scene)
    if ticking:
        return Bearing(name, effect, "", timed.until, here)
    return Bearing(name, effect, time_left(timed, 0), None, here)


def _marked(who: Character, effects: Iterable[Effect]) -> str:
    return "; ".join(phrase_of(one) + ("" if who.meets(one) else " (not now)") for one in effects)


def effect_list(whose: str, rows: Iterable[Bearing], now: int) -> list[Block]:
    cells = [
        (
            f"{row.source} (here)" if row.here else row.source,
            row.effect,
            row.lasts or duration_words((row.until or now) - now),
        )
        for row in rows
    ]
    if not cells:
        return [f"There is no effect on {whose}."]
    return [Heading(f"Effects on {whose}"), Table(("Source", "Effect", "Lasts"), cells)]
