"""Keeping up the panels of the connections that asked for one, a changed part at a time."""

import threading
import time
from collections.abc import Collection, Mapping
from typing import Any

import evennia
from django.db.models import Model
from django.db.models.signals import m2m_changed, post_delete, post_save
from evennia.accounts.models import AccountDB
from evennia.comms.models import ChannelDB
from evennia.objects.models import ObjectDB
from evennia.objects.objects import DefaultObject
from evennia.server.serversession import ServerSession
from evennia.typeclasses.attributes import Attribute
from evennia.utils import logger

from maple_shade.wording.block_data import Data
from maple_shade.world import recording
from maple_shade.world.kernel import client_flags, durability, hooks, outage, schedule, signals
from maple_shade.world.models import Clock, Journaled, Sanction
from maple_shade.world.panel import dependence, parts, standard_parts, void_rolls
from maple_shade.world.panel.dependence import Subject
from maple_shade.world.panel.watches import Watch, Watches
from maple_shade.world.recording import Touched

type _Sent = Mapping[parts.Builder, dict[str, Data]]
"""What a connection has been sent already."""

_NOTHING: _Sent = {}
_SLICE_SECONDS = 0.005
_LONGEST_KEPT = 60
"""In real seconds. A rule can turn on the time with no timer to say so."""
_BODY_FIELDS = {"db_location", "db_key", "db_account", "db_lock_storage", "db_destination"}

_watches = Watches()


def listen() -> None:
    signals.committed.connect(_committed)
    post_save.connect(_written)
    post_delete.connect(_written)
    m2m_changed.connect(_tagged)
    hooks.journaled.add(lambda entry: _soon_changed({dependence.changed_in_the_journal(entry)}))
    hooks.rules_changed.add(lambda: recording.after_commit(_all_changed))


def tick() -> None:
    """Rebuild the panels that time alone may have changed."""
    if outage.current:
        return
    sessions = evennia.SESSION_HANDLER
    for sessid, own in list(_watches.by_session.items()):
        # When the link to the Portal is made again, Evennia reuses the ids for new objects.
        if sessions.get(sessid) is not own[0].session:
            _watches.replace(sessid, [])
    # After a reload, only their flags say what connections have asked for.
    for session in sessions.values():
        if session.sessid not in _watches.by_session:
            _renew(session, _panel_of(session) + _standard_of(session))
    _make_stale([watch for watch in _watches.all() if watch.good_until <= time.time()])


def redraw(body: DefaultObject) -> None:
    _changed({dependence.of_object(body.id)})


def subscribe(session: ServerSession) -> None:
    """Every part now, and from then on each as it changes."""
    client_flags.change(session, {client_flags.PANEL: True})
    _renew(session, _panel_of(session) + _standard_of(session, _sent_by(session, _send_standard)))


def unsubscribe(session: ServerSession) -> None:
    if _has_panel(session):
        client_flags.change(session, {client_flags.PANEL: False})
        _renew(session, _standard_of(session, _sent_by(session, _send_standard)))


def change_standard(
    session: ServerSession, begin: Collection[str] = (), end: Collection[str] = ()
) -> None:
    """Which standard messages and variables it is sent. Those that begin are sent at once."""
    before = set(client_flags.standard(session))
    names = (before - set(end)) | set(begin)
    if not begin and names == before:
        return
    client_flags.change(session, {client_flags.STANDARD: tuple(sorted(names))})
    known = _sent_by(session, _send_standard)
    for sent in known.values():
        for name in begin:
            sent.pop(name, None)
    _renew(
        session, _panel_of(session, _sent_by(session, _send_part)) + _standard_of(session, known)
    )


def send(session: ServerSession, name: str, data: Data) -> None:
    """Evennia turns maple_health into the GMCP message Maple.Health."""
    session.msg(**{f"maple_{name}": ((data,), {})})


def send_clock(session: ServerSession, clock: Data) -> None:
    """With the game's own time, since a device's may be wrong."""
    send(session, "clock", {**clock, "sent_at": time.time()})


def send_variables(session: ServerSession, variables: Data) -> None:
    session.msg(msdp=((variables,), {}))


def _send_part(session: ServerSession, name: str, data: Data) -> None:
    if name == "clock":
        send_clock(session, data)
    else:
        send(session, name, data)


def _send_standard(session: ServerSession, name: str, data: Data) -> None:
    if name not in client_flags.standard(session):
        return
    if name in standard_parts.MSDP_VARIABLES:
        send_variables(session, data)
    else:
        session.msg(**{name: ((data,), {})})


def _committed(touched: list[Touched], **_: Any) -> None:
    if _watches.by_session:
        _changed({subject for row in touched for subject in dependence.changed_by(row)})
    if voided := void_rolls.voided_by(touched):
        for session in filter(_has_panel, evennia.SESSION_HANDLER.values()):
            if session.puppet and (seen := void_rolls.seen_by(session.puppet, voided)):
                send(session, "void", {"rolls": seen})


def _written(instance: Model, update_fields: Collection[str] | None = None, **_: Any) -> None:
    """No commit announces a row that is not journaled."""
    if isinstance(instance, ObjectDB):
        if written := _BODY_FIELDS.intersection(update_fields or _BODY_FIELDS):
            # Evennia sets a body's account at a login, and again after a reload.
            login = {parts.A_LOGIN} if "db_account" in written else set()
            _soon_changed(dependence.changed_with(instance) | login)
    elif isinstance(instance, Attribute) and instance.db_key == "_quell":
        _soon_changed(None)
    elif isinstance(instance, Sanction | Clock):
        # A mute closes a storyteller's desk. The clock is read from memory, and so by no query.
        _soon_changed(None)
    elif not isinstance(instance, Journaled):
        _soon_changed({dependence.changed_outside_the_journal(instance)})


def _tagged(sender: type[Model], instance: Model, **_: Any) -> None:
    """Permissions are tags, and a storyteller sees more."""
    if sender is AccountDB.db_tags.through:
        _soon_changed(None)
    elif sender is ObjectDB.db_tags.through:
        _soon_changed({dependence.of_object(instance.pk)})
    elif sender is ChannelDB.db_account_subscriptions.through:
        _soon_changed({standard_parts.A_SUBSCRIPTION})


def _soon_changed(subjects: set[Subject] | None) -> None:
    """None is everything."""
    # The site's threads must leave the reactor alone.
    if threading.current_thread() is threading.main_thread() and _watches.by_session:
        recording.after_commit(_all_changed if subjects is None else lambda: _changed(subjects))


def _has_panel(session: ServerSession) -> bool:
    return bool(session.protocol_flags.get(client_flags.PANEL))


def _sent_by(session: ServerSession, sender: object) -> _Sent:
    own = _watches.by_session.get(session.sessid, ())
    return {watch.build: dict(watch.sent) for watch in own if watch.send is sender}


def _panel_of(session: ServerSession, sent: _Sent = _NOTHING) -> list[Watch]:
    builders = parts.BUILDERS if _has_panel(session) else ()
    return [Watch(session, build, _send_part, sent.get(build, {})) for build in builders]


def _standard_of(session: ServerSession, sent: _Sent = _NOTHING) -> list[Watch]:
    builders = (
        standard_parts.builders_for(names) if (names := client_flags.standard(session)) else ()
    )
    return [Watch(session, build, _send_standard, sent.get(build, {})) for build in builders]


def _renew(session: ServerSession, watches: list[Watch]) -> None:
    _watches.replace(session.sessid, watches)
    _make_stale(watches)


def _changed(subjects: set[Subject]) -> None:
    _make_stale(_watches.of(subjects))


def _all_changed() -> None:
    _make_stale(_watches.all())


def _make_stale(watches: list[Watch]) -> None:
    if watches and not _watches.stale:
        # Later, so that the command's own reply goes first, and that waits for the disk.
        durability.when_safe(lambda: schedule.soon(_refresh))
    _watches.stale |= dict.fromkeys(watches)


def _refresh() -> None:
    stop = time.monotonic() + _SLICE_SECONDS
    for watch in list(_watches.stale):
        if time.monotonic() > stop:
            schedule.soon(_refresh)
            return
        del _watches.stale[watch]
        watch.good_until = time.time() + _LONGEST_KEPT
        try:
            if evennia.SESSION_HANDLER.get(watch.session.sessid) is watch.session:
                _bring_up_to_date(watch)
        except Exception:
            logger.log_trace(f"Building the panel of {watch.session.puppet}")
    if _watches.stale:
        # Building one can write to the database, and so spoil another.
        schedule.soon(_refresh)


def _bring_up_to_date(watch: Watch) -> None:
    built = watch.build(watch.session.puppet)
    _watches.depend(watch, built.subjects)
    watch.good_until = min(watch.good_until, time.time() + built.keeps)
    for name, data in built.parts.items():
        if watch.sent.get(name) != data:
            watch.send(watch.session, name, data)
    watch.sent = built.parts
