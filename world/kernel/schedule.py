"""Handling deadlines: each once, in order, and never for so long that players wait."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from itertools import batched, chain, takewhile
from typing import Any

from django.db import Error
from evennia.objects.objects import DefaultObject
from evennia.utils import logger
from twisted.internet import reactor

from maple_shade.rules import upkeep
from maple_shade.rules.durations import HOUR
from maple_shade.wording.kernel.time import what_passed
from maple_shade.world import recording
from maple_shade.world.kernel import (
    alts,
    clock,
    hooks,
    messages,
    outage,
    roles,
    sheets,
    signals,
    storing,
    time_zones,
)
from maple_shade.world.kernel.actions import action, part_of
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.kernel.storage_faults import StorageFault, trouble_behind
from maple_shade.world.models import (
    Deadline,
    Journaled,
    Scene,
    Sheet,
)
from maple_shade.world.models.statements import Prepared
from maple_shade.world.models.time import Due, none_due_before
from maple_shade.world.recording import Recording, under_way

SLICE_SECONDS = 0.03
_LONGEST_RUN = 600
_MOST_READ = _LONGEST_RUN + 1
"""A run must know what follows it."""
_MOST_IN_AN_ENTRY = 40
"""Of sheets. A page of the journal reads all that its entries changed."""
in_backlog = False
"""backlog.py has another slice on its way, so nobody's command need wait for one of its own."""
_handlers: dict[str, tuple[type[Journaled], Callable[[Any], None]]] = {}
_in_order = Prepared(
    lambda now: (
        Deadline.objects.filter(due__lte=now)
        .order_by("due", "id")
        .values_list(*Due._fields)[:_MOST_READ]
    )
)


@dataclass(frozen=True, slots=True)
class Progress:
    now: int
    """While the game is behind the clock, it is at its earliest unhandled deadline."""
    behind: bool


def handle[Row: Journaled](model: type[Row], fall_due: Callable[[Row], None]) -> None:
    """Say what happens when one of these rows is due. It must move the row's `due_at` on."""
    _handlers[model.table()] = model, fall_due


def _sheet_due(sheet: Sheet) -> None:
    before = sheet.character
    waiting = any(one.for_the_scene for one in before.lasting) or any(
        held.for_the_scene for held in before.conditions
    )
    in_a_scene = bool(waiting and sheet.room and Scene.running_in(sheet.room.id))
    sheets.update(sheet, upkeep.passed(before, recording.now(), in_a_scene))
    messages.tell(sheet, *what_passed(before, sheet.character))
    hooks.sheet_due(sheet)


handle(Sheet, _sheet_due)


def catch_up() -> Progress:
    """Handle what is due, for one slice of real time. In an outage, deadlines keep their places."""
    try:
        if not (outage.current or in_backlog):
            with suppress(StorageFault):
                return handle_due()
        reading = clock.read()
        due = _due_by(reading)
    except Error as error:
        if trouble := trouble_behind(error):
            raise StorageFault(trouble) from error
        raise
    return Progress(due[0].due if due else reading, behind=bool(due))


def handle_due() -> Progress:
    """As catch_up, even in an outage. A storage fault is raised."""
    reading = clock.read()
    stop = time.monotonic() + SLICE_SECONDS
    while due := _due_by(reading):
        if time.monotonic() > stop:
            return Progress(due[0].due, behind=True)
        # Sheets come in their thousands, so a run of them shares one transaction.
        run = [*takewhile(lambda one: one.table == Sheet.table(), due[:_LONGEST_RUN])] or due[:1]
        due.append(Due(reading + 1))
        while run and not _handled(run, due[len(run)]):
            del run[len(run) // 2 :]
        if not run:
            # One broken row must not stop everyone's clock.
            Deadline.put_off({due[0].id: reading + HOUR})
    return Progress(reading, behind=False)


def _due_by(moment: int) -> list[Due]:
    if moment < none_due_before.get():
        return []
    if not (due := [*map(Due._make, _in_order(moment))]):
        none_due_before.forget()
        none_due_before.get()
    return due


def look_again() -> None:
    """Commands trust the game's memory of the clock and the deadlines. Other programs bypass it."""
    clock.forget()
    none_due_before.forget()


def _handled(run: Sequence[Due], following: Due) -> bool:
    """Handle the first of them, and as many more as is convenient."""
    try:
        with storing.all_or_nothing():
            with _time_passing(run[0].due) as passing:
                at_once = hooks.sheets_due(run, following) if run[0].table == Sheet.table() else []
                parts = batched(chain(*at_once), _MOST_IN_AN_ENTRY)
                for touched in (first := next(parts, ())):
                    passing.note(touched)
                if not first:
                    _one_by_one(run[:_MOST_IN_AN_ENTRY])
            for part in parts:
                with _time_passing(passing.now) as further:
                    for touched in part:
                        further.note(touched)
    except StorageFault:
        raise
    except Exception:
        logger.log_trace(f"Handling deadlines from that of {run[0].table} {run[0].row_id}")
        return False
    return True


def _time_passing(moment: int) -> AbstractContextManager[Recording]:
    return _announced(Recording(moment, "The clock", "time passes", final=True))


def _one_by_one(run: Sequence[Due]) -> None:
    model, fall_due = _handlers[run[0].table]
    passing = recording.current()
    rows = model._default_manager.in_bulk([deadline.row_id for deadline in run])
    for deadline in run:
        if deadline.due >= passing.soonest_set:
            break
        passing.now = deadline.due
        row = rows[deadline.row_id]
        due = row.due_at()
        fall_due(row)
        if row.due_at() == due and (model.table(), row.pk) in passing.rows:
            raise RuntimeError("Its handler left it due.")


def soon(work: Callable[[], object]) -> None:
    reactor.callLater(0.002, work)  # type: ignore[attr-defined]


def stepwise(
    steps: Iterator[None], player: DefaultObject, then: Callable[[], object] = lambda: None
) -> None:
    """Take one step of a player's work to each turn of the reactor, so that nobody else waits."""

    def step() -> None:
        try:
            going = storing.attempt(lambda: next(steps, "ended") is None, player.sessions.all)
        except Exception:
            logger.log_trace(f"Working for {player}")
            going = False
        if going:
            soon(step)
        else:
            then()

    soon(step)


@contextmanager
def acting(body: DefaultObject, line: str) -> Iterator[Actor]:
    """An action by a character, in a world that is up to date."""
    player = roles.player_of(body)
    in_their_zone = time_zones.reading_as(lambda: roles.account_behind(player))
    if outer := under_way.get():
        with in_their_zone, part_of(outer):
            yield Actor(body, sheets.sheet_of(body))
        return
    driver = "" if player is body else player.key
    doing = Recording(catch_up().now, body.key, line, body.location, driver=driver)
    with in_their_zone, _announced(doing):
        actor = Actor(body, sheets.sheet_of(body))
        doing.sheet_id = actor.sheet.pk
        doing.driver_id = sheets.sheet_of(player).pk if driver else None
        yield actor
        alts.refuse_self_dealing(player, doing)


@contextmanager
def happening(room: DefaultObject | None, line: str) -> Iterator[int]:
    """An action that is nobody's, and that cannot be undone. It gives the IC moment."""
    with _announced(Recording(catch_up().now, "The game", line, room, final=True)) as doing:
        yield doing.now


@contextmanager
def _announced(doing: Recording) -> Iterator[Recording]:
    with action(doing):
        yield doing
        if doing.touched:
            touched = list(doing.touched.values())
            signals.send(signals.committed, touched=touched, room=doing.room)
