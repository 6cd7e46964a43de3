"""The side panel's data: what one character could learn by typing, and no more."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from itertools import zip_longest

from maple_shade.rules import conditions, eligibility, health, turns
from maple_shade.rules.character import Character
from maple_shade.rules.durations import date_words
from maple_shade.rules.money import dollars
from maple_shade.wording.block_data import Data
from maple_shade.wording.effects.bearing import bearings
from maple_shade.wording.kernel.sheets import choice_rows, health_words, section_rows
from maple_shade.world import fights, recording, rolls, tactics
from maple_shade.world.kernel import clock
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.models import Sheet
from maple_shade.world.panel import fight_part, tactic_part, timers
from maple_shade.world.recording import Recording

type Subject = tuple[str, int]
"""A sheet, a room or a cell, with its id."""


@dataclass(frozen=True, slots=True)
class Panel:
    parts: dict[str, Data]
    subjects: frozenset[Subject]
    """A change to any of these may change the parts."""


@contextmanager
def reading() -> Iterator[None]:
    """What fights and Tactics need of an action, without one: a moment, and rows fetched once."""
    token = recording.under_way.set(Recording(clock.read(), "The panel", "reads"))
    try:
        yield
    finally:
        recording.under_way.reset(token)


def panel_for(actor: Actor) -> Panel:
    """Call it inside `reading`."""
    sheet, who, room = actor.sheet, actor.sheet.character, actor.room
    fight = fights.fight_seen_by(actor)
    attempt = tactics.attempt_in(room) if room else None
    parts = {
        "character": {"name": sheet.name, "place": room.key if room else ""},
        "sheet": _sheet(who),
        "health": _health(who),
        "pools": _pools(who),
        "conditions": _conditions(who),
        "effects": _effects(rolls.roller(sheet)),
        "clock": _clock(),
        "timers": _timers(sheet),
        "money": {"cents": sheet.balance, "balance": dollars(sheet.balance)},
        "combat": fight_part.part(actor, fight) if fight else {"open": False},
        "tactic": tactic_part.part(actor, attempt) if attempt else {"open": False},
    }
    people = [sheet.pk, *(fight.fighter_ids if fight else ())]
    people += filter(None, [*attempt.actor_ids, attempt.foe_id]) if attempt else ()
    subjects = {("sheet", key) for key in people}
    subjects |= {("room", room.id)} if room else set()
    subjects |= {("cell", cell.pk)} if (cell := tactics.cell_of(sheet)) else set()
    return Panel(parts, frozenset(subjects))


def _sheet(who: Character) -> Data:
    def filled(rows: Iterable[tuple[str, str]]) -> list[Data]:
        return [{"name": name, "value": value} for name, value in rows if value]

    return {
        "creature": who.creature,
        "form": who.form,
        "choices": filled(choice_rows(who)),
        "sections": filled(section_rows(who)),
        "lacks": eligibility.lacks(who),
    }


def _health(who: Character) -> Data:
    levels = health.levels(who)
    marks = [*map(str, health.boxes(who)[: len(levels)])]
    return {
        "state": health.state(who),
        "summary": health_words(who),
        "down": health.is_down(who),
        "boxes": [
            {"level": name, "damage": mark}
            for name, mark in zip_longest((level.name for level in levels), marks, fillvalue="")
        ],
    }


def _pools(who: Character) -> Data:
    names = (trait.name for trait in who.book.traits_of("pool") if who.rating(trait.name))
    return {
        "pools": [
            {"name": name, "points": who.points(name), "rating": who.rating(name)} for name in names
        ]
    }


def _conditions(who: Character) -> Data:
    table = who.book.conditions
    return {
        "conditions": [
            {
                "name": conditions.described(condition),
                "effect": table[condition.name].effect,
                "ends": table[condition.name].ends,
            }
            for condition in who.conditions
        ],
        # On the clock a power's turns run down by themselves, and the timers have its end.
        "powers": [
            {
                "name": power.name,
                "effect": turns.effect_words(power),
                "turns": power.turns if power.until is None else None,
            }
            for power in who.powers
        ],
    }


def _effects(who: Character) -> Data:
    # Conditions and claimed powers have a part of their own.
    others = replace(who, conditions=(), powers=())
    return {"effects": [asdict(row) for row in bearings(others)]}


def _clock() -> Data:
    state = clock.state()
    return {
        "anchor": state.anchor,
        "anchored_at": state.anchored_at,
        "ratio": 0 if state.paused else state.ratio,
    }


def _timers(sheet: Sheet) -> Data:
    running = sorted(timers.timers_of(sheet))
    return {"timers": [{"what": what, "at": at, "date": date_words(at)} for at, what in running]}
