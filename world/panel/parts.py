"""The side panel's data: what one character could learn by typing, and no more."""

from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, replace
from itertools import zip_longest
from math import inf

from evennia.objects.objects import DefaultObject

from maple_shade.rules import conditions, eligibility, health, turns
from maple_shade.rules.character import Character
from maple_shade.rules.durations import date_words
from maple_shade.rules.money import dollars
from maple_shade.wording.block_data import Data
from maple_shade.wording.effects.bearing import bearings
from maple_shade.wording.kernel.sheets import choice_rows, health_words, section_rows
from maple_shade.world import fights, recording, rolls, tactics
from maple_shade.world.kernel import clock, mutes, roles, sheets
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Sheet
from maple_shade.world.panel import (
    ambush_part,
    dependence,
    desk_part,
    fight_part,
    powers_part,
    research_part,
    tactic_part,
    timers,
    undo_part,
)
from maple_shade.world.panel.dependence import Subject

A_LOGIN: Subject = ("login", 0)


@dataclass(frozen=True, slots=True)
class Panel:
    parts: dict[str, Data]
    subjects: frozenset[Subject]
    """A change to any of these may change the parts."""
    keeps: float = inf
    """The real seconds until its next timer runs out."""


type Builder = Callable[[DefaultObject | None], Panel]

NOBODY = Panel({"character": {"name": "", "place": ""}}, frozenset({A_LOGIN}))


def panel_of(body: DefaultObject | None) -> Panel:
    if body is None:
        return NOBODY
    with dependence.reading() as subjects:
        sheet = sheets.held_by(body)
        parts = _parts(Actor(body, sheet)) if sheet else NOBODY.parts
        keeps = _seconds_to_a_timer(parts) if sheet else inf
    return Panel(parts, frozenset({*subjects, *dependence.changed_with(body)}), keeps)


def undo_of(body: DefaultObject | None) -> Panel:
    """Apart from the rest, since every roll in the room changes it."""
    if body is None:
        return Panel({}, NOBODY.subjects)
    shown: Data = {"open": False}
    subjects = {dependence.of_object(body.id)}
    if roles.holds(body, Role.STORYTELLER) and not mutes.is_muted(body):
        with dependence.reading() as read:
            if sheet := sheets.held_by(body):
                shown = undo_part.part(Actor(body, sheet))
        subjects |= {*read, dependence.of_journal(body.db_location_id or 0)}
    return Panel({"undo": shown}, frozenset(subjects))


BUILDERS: tuple[Builder, ...] = (panel_of, undo_of)
"""What each makes is rebuilt by itself."""


def afresh(body: DefaultObject) -> dict[str, Data]:
    return {name: part for build in BUILDERS for name, part in build(body).parts.items()}


def _parts(actor: Actor) -> dict[str, Data]:
    sheet, who, room = actor.sheet, actor.sheet.character, actor.room
    fight = fights.fight_seen_by(actor)
    attempt = tactics.attempt_in(room) if room else None
    return {
        "character": {"name": sheet.name, "place": room.key if room else ""},
        "sheet": _sheet(who),
        "health": _health(who),
        "pools": _pools(who),
        "conditions": _conditions(who),
        "effects": _effects(rolls.roller(sheet)),
        "clock": clock_part(),
        "timers": _timers(sheet),
        "money": {"cents": sheet.balance, "balance": dollars(sheet.balance)},
        "combat": fight_part.part(actor, fight) if fight else fight_part.without_a_fight(actor),
        "ambush": ambush_part.part(actor),
        "tactic": tactic_part.part(actor, attempt) if attempt else {"open": False},
        "research": research_part.part(actor),
        "powers": powers_part.part(actor),
        **desk_part.parts(actor),
    }


def _seconds_to_a_timer(parts: dict[str, Data]) -> float:
    """Some waits end with no row changing, as the one between Research rolls does."""
    now, ratio = recording.now(), parts["clock"]["ratio"]
    coming = (timer["at"] - now for timer in parts["timers"]["timers"] if timer["at"] > now)
    return min(coming, default=inf) / ratio if ratio else inf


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


def clock_part() -> Data:
    state = clock.state()
    return {
        "anchor": state.anchor,
        "anchored_at": state.anchored_at,
        "ratio": 0 if state.paused else state.ratio,
    }


def _timers(sheet: Sheet) -> Data:
    running = sorted(timers.timers_of(sheet))
    return {"timers": [{"what": what, "at": at, "date": date_words(at)} for at, what in running]}
