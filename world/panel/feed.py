"""Keeping up the panels of the connections that asked for one, a changed part at a time."""

import threading
import time
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Any

import evennia
from django.db.models.signals import post_save
from evennia.objects.models import ObjectDB
from evennia.server.serversession import ServerSession
from evennia.utils import logger

from maple_shade.wording.block_data import Data
from maple_shade.world import recording
from maple_shade.world.kernel import hooks, schedule, signals
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.models import Clock, Sheet
from maple_shade.world.panel import parts
from maple_shade.world.panel.parts import Panel, Subject
from maple_shade.world.recording import Touched

_FLAG = "MAPLE_PANEL"
"""A protocol flag, because the Portal keeps those through a reload."""
_SLICE_SECONDS = 0.005
_CLOCK: Subject = ("clock", 0)
_A_LOGIN: Subject = ("login", 0)
_NOBODY = Panel({"character": {"name": "", "place": ""}}, frozenset({_A_LOGIN}))
_SHOWN_TABLES = {
    "sheet",
    "fight",
    "attempt",
    "consent",
    "cell",
    "membership",
    "lore",
    "ward",
    "entity",
    "place",
}
_NAMING_FIELDS = {
    "sheet_id": "sheet",
    "fighter_ids": "sheet",
    "living_banes": "sheet",
    "room_id": "room",
    "room_ids": "room",
    "cell_id": "cell",
    "banished_by_id": "cell",
}
_BODY_FIELDS = {"db_location", "db_key", "db_account"}


@dataclass(slots=True)
class _Watch:
    sent: dict[str, Data] = field(default_factory=dict)
    subjects: frozenset[Subject] = _NOBODY.subjects
    stale: bool = False
    """While any watch is stale, a refresh is on its way."""


def listen() -> None:
    signals.committed.connect(_committed)
    post_save.connect(_saved)
    hooks.rules_changed.add(lambda: recording.after_commit(_all_changed))


def subscribe(session: ServerSession) -> None:
    """Every part now, and from then on each as it changes."""
    session.update_flags(**{_FLAG: True})
    session.ndb.panel = watch = _Watch()
    _make_stale([watch])


def unsubscribe(session: ServerSession) -> None:
    if session.protocol_flags.get(_FLAG):
        session.update_flags(**{_FLAG: False})


def send(session: ServerSession, name: str, data: Data) -> None:
    """Evennia turns maple_health into the GMCP message Maple.Health."""
    session.msg(**{f"maple_{name}": ((data,), {})})


def _committed(touched: list[Touched], **_: Any) -> None:
    if shown := [row for row in touched if row.table in _SHOWN_TABLES]:
        _changed({subject for row in shown for subject in _subjects(row)})


def _subjects(row: Touched) -> Iterator[Subject]:
    yield row.table, row.row_id
    for values in filter(None, (row.before, row.after)):
        for name in values.keys() & _NAMING_FIELDS.keys():
            ids = values[name] if isinstance(values[name], list | dict) else [values[name]]
            yield from ((_NAMING_FIELDS[name], int(key)) for key in ids if key)


def _saved(instance: object, update_fields: Collection[str] | None, **_: Any) -> None:
    """Neither the clock nor Evennia's objects are journaled, so no commit announces them."""
    if isinstance(instance, Clock):
        subjects = {_CLOCK}
    elif isinstance(instance, ObjectDB) and _BODY_FIELDS.intersection(update_fields or ()):
        subjects = {("body", instance.id), ("room", instance.id)}
        # Evennia sets a body's account at a login, and again after a reload.
        subjects |= {_A_LOGIN} if "db_account" in (update_fields or ()) else set()
    else:
        return
    # The site's threads must leave the reactor alone.
    if threading.current_thread() is threading.main_thread():
        recording.after_commit(lambda: _changed(subjects))


def _watches() -> Iterator[tuple[ServerSession, _Watch]]:
    for session in list(evennia.SESSION_HANDLER.values()):
        if session.protocol_flags.get(_FLAG):
            if (watch := session.ndb.panel) is None:
                watch = session.ndb.panel = _Watch()
            yield session, watch


def _changed(subjects: set[Subject]) -> None:
    _make_stale([watch for _, watch in _watches() if not subjects.isdisjoint(watch.subjects)])


def _all_changed() -> None:
    _make_stale([watch for _, watch in _watches()])


def _make_stale(watches: list[_Watch]) -> None:
    if watches and not any(watch.stale for _, watch in _watches()):
        # Later, so that the command's own reply goes first.
        schedule.soon(_refresh)
    for watch in watches:
        watch.stale = True


def _refresh() -> None:
    due = [(session, watch) for session, watch in _watches() if watch.stale]
    stop = time.monotonic() + _SLICE_SECONDS
    for session, watch in due:
        if time.monotonic() > stop:
            schedule.soon(_refresh)
            return
        watch.stale = False
        try:
            with parts.reading():
                _bring_up_to_date(session, watch)
        except Exception:
            logger.log_trace(f"Building the panel of {session.puppet}")


def _bring_up_to_date(session: ServerSession, watch: _Watch) -> None:
    body = session.puppet
    sheet = Sheet.objects.filter(body_id=body.id).first() if body else None
    built = parts.panel_for(Actor(body, sheet)) if sheet else _NOBODY
    watch.subjects = built.subjects | ({_CLOCK, ("body", body.id)} if body else set())
    for name, data in built.parts.items():
        if watch.sent.get(name) != data:
            send(session, name, data)
    watch.sent = built.parts
