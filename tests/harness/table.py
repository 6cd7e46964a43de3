"""A game in pytest's own process. Only the Portal and the reactor are stood in for.

def test_rolling(table):
    table.load("Ann", 8, 2)
    assert "1 success" in table.ann.type("+roll 2")
    table.thrown("Ann")

A player hears nothing from before they are first named. For a normal game, set
`settings.MAPLE_REHEARSAL = False` before naming any.
"""

import gc
import itertools
import re
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import evennia
from django.apps import apps
from django.db.models import F
from evennia.commands import cmdhandler
from evennia.locks.lockhandler import LockHandler
from evennia.server.serversession import ServerSession
from evennia.typeclasses.attributes import ModelAttributeBackend
from evennia.typeclasses.tags import TagHandler
from evennia.utils import create
from evennia.utils.ansi import parse_ansi
from evennia.utils.idmapper.models import flush_cache
from twisted.logger import LogLevel, formatEvent, globalLogPublisher

from harness import accounts
from maple_shade.rules.character import Character
from maple_shade.rules.loading import load_rulebook
from maple_shade.server.conf import tuning
from maple_shade.server.connections import guarded_sessions
from maple_shade.wording.blocks import Fields, Heading, Offer
from maple_shade.wording.blocks import Table as Columns
from maple_shade.wording.fitting import is_aligned
from maple_shade.wording.layout import render
from maple_shade.wording.player_text import holds_link
from maple_shade.world import house_rules
from maple_shade.world.community import overheard
from maple_shade.world.delivery import keeping, receipts
from maple_shade.world.kernel import clock, grace, messages, outage, schedule
from maple_shade.world.models import Absence, Journaled, Sheet
from maple_shade.world.models.links import Link
from maple_shade.world.panel import feed
from maple_shade.world.panel.watches import Watches
from maple_shade.world.recording import under_way
from maple_shade.world.rolls import dice

PASSWORD = accounts.PASSWORD

_session_ids = itertools.count(1)
_rulebook = cache(load_rulebook)


def flat(text: str) -> str:
    """On one line with single spaces, however it was wrapped or aligned."""
    return " ".join(text.split())


def uncolored(markup: str) -> str:
    """What a telnet client without color shows."""
    return parse_ansi(markup, strip_ansi=True)


class Player:
    def __init__(self, table: "Table", name: str, permissions: tuple[str, ...]) -> None:
        self.table, self.name = table, name
        self.account, self.body = accounts.account_with_character(name, permissions, table.room)
        self.session = None
        self.unread: list[str] = []
        """As sent to the Portal, markup and all."""

    def type(self, line: str) -> str:
        """The reply to a line. Whatever was unread before it is dropped."""
        self.unread.clear()
        self.send(line)
        return self.heard()

    def send(self, line: str) -> None:
        """Type a line, and leave for later what the game would do between other people's."""
        assert self.session, f"{self.name} is logged out"
        with self.table.playing():
            self.session.data_in(text=[[line], {}])

    def heard(self) -> str:
        """All that is unread."""
        self.table.settle()
        text = "\n".join(map(uncolored, self.unread))
        self.unread.clear()
        return text

    @property
    def sheet(self) -> Sheet:
        return Sheet.objects.get(body_id=self.body.id)

    @property
    def character(self) -> Character:
        return self.sheet.character

    def log_in(self, protocol: str = "telnet") -> str:
        self.unread.clear()
        self.session = ServerSession()
        self.session.init_session(protocol, "127.0.0.1", evennia.SESSION_HANDLER)
        self.session.sessid = next(_session_ids)
        self.session.unread = self.unread
        evennia.SESSION_HANDLER[self.session.sessid] = self.session
        evennia.SESSION_HANDLER.login(self.session, self.account)
        return self.heard()

    def log_out(self) -> None:
        """As with `quit`."""
        evennia.SESSION_HANDLER.disconnect(self.session, "quit")
        self.session = None
        self.table.settle()

    def drop(self) -> None:
        """Their link goes."""
        evennia.SESSION_HANDLER.portal_disconnect(self.session)
        self.session = None
        self.table.settle()


class Table:
    def __init__(self, room) -> None:
        self.room = room
        self.players: dict[str, Player] = {}
        self.waiting: deque = deque()
        """What the game has put off with schedule.soon."""
        self.faults: list[str] = []
        """Logged errors and overlong lines. Any of them fails the test."""
        self._expecting_errors = self._playing = False

    ann = property(lambda self: self.player("Ann"))
    bob = property(lambda self: self.player("Bob"))
    cal = property(lambda self: self.player("Cal"))
    st = property(lambda self: self.player("Sam", "Storyteller"))
    admin = property(lambda self: self.player("Admin", "Admin"))

    def player(self, name: str, *permissions: str) -> Player:
        """Made and logged in when first named. Nobody hears them arrive."""
        if name not in self.players:
            unread = {other: len(other.unread) for other in self.players.values()}
            self.players[name] = Player(self, name, permissions)
            self.players[name].log_in()
            for other, count in unread.items():
                del other.unread[count:]
        return self.players[name]

    def sheet(self, name: str) -> Sheet:
        """A player's or an NPC's, fresh from the database."""
        if name in ("Ann", "Bob", "Cal"):
            return self.player(name).sheet
        return Sheet.objects.filter(name=name).order_by("retired", "-id")[0]

    def load(self, name: str, *faces: int) -> None:
        dice.load(self.sheet(name), list(faces))

    def thrown(self, *names: str) -> None:
        """Insist that each has thrown exactly the dice that were loaded for them."""
        for name in names:
            load = dice.load_of(self.sheet(name))
            assert (load.faces, load.fair_thrown) == ([], 0), f"{name}: faces left, extra thrown"

    def wait(self, seconds: float) -> None:
        """For those who are away, so much real time passes. The IC clock stays as it is."""
        Sheet.objects.update(seen_at=F("seen_at") - seconds)
        Absence.objects.update(ends_at=F("ends_at") - seconds, notice_at=F("notice_at") - seconds)
        with self.playing():
            grace.tick()
        self.settle()

    def house(self, toml: str) -> None:
        for path in (house_rules.file(), house_rules.last_good()):
            path.write_bytes(toml.encode())
        house_rules.adopt(_rulebook(toml.encode()))
        clock.follow_setting()

    def snapshot(self, *, records: bool = True) -> dict[str, list[dict]]:
        """Every row of the game's tables.

        With `records=False`, without what an undo rightly leaves behind: the journal, loaded
        dice, notices, and rows that are void or retired.
        """
        found = {}
        for model in apps.get_app_config("maple_shade").get_models():
            # Replay keeps even a refusal, and is no part of the game's state.
            if model._meta.proxy or getattr(model, "nobody_reads", False):
                continue
            name, rows = model._meta.model_name, list(model.objects.order_by("pk").values())
            if name == "deadline":
                rows = sorted(({**row, "id": 0} for row in rows), key=repr)
            if issubclass(model, Link):
                # Their ids give only their order within one owner.
                rows = sorted(({**row, "id": 0} for row in rows), key=lambda row: row["owner_id"])
            if records:
                found[name] = rows
            elif name not in ("entry", "change", "diceload", "notice"):
                found[name] = [row for row in rows if not (row.get("void") or row.get("retired"))]
        return found

    def settle(self) -> None:
        with self.playing():
            while self.waiting:
                self.waiting.popleft()()
        if not self._expecting_errors:
            faults, self.faults = self.faults, []
            assert not faults, "\n".join(faults)

    @contextmanager
    def expecting_errors(self) -> Iterator[None]:
        """The game must log an error meanwhile."""
        self._expecting_errors = True
        try:
            yield
            assert self.faults, "No error was logged."
        finally:
            self._expecting_errors, self.faults = False, []

    @contextmanager
    def playing(self) -> Iterator[None]:
        """Meanwhile it is the game that writes, and not a test that sets a scene."""
        before, self._playing = self._playing, True
        try:
            yield
        finally:
            self._playing = before

    def _watching_the_journal(self, note):
        def noted(row, before, after):
            if self._playing and not under_way.get() and _needs_journal(row, before, after):
                self.faults.append(f"A {row.table()} was written outside any action.")
            note(row, before, after)

        return noted

    def _logged(self, event: dict) -> None:
        if event.get("log_level") in (LogLevel.error, LogLevel.critical):
            failure = event.get("log_failure")
            self.faults.append(failure.getTraceback() if failure else formatEvent(event))

    def _measured(self, blocks, screen) -> str:
        if not (screen.linear or screen.wraps_itself):
            # Prose is the client's to wrap.
            shapes = Heading | Fields | Columns | Offer
            laid_out = (one if isinstance(one, shapes) or is_aligned(one) else "" for one in blocks)
            fitted = render(laid_out, screen)
            for line in re.split(r"\r?\n", uncolored(fitted)):
                if len(line) > screen.width and not holds_link(line):
                    self.faults.append(f"Over {screen.width} columns: {line!r}")
        return render(blocks, screen)


def _needs_journal(row, before, after) -> bool:
    if before is None or after is None:
        # No undo should take a sheet from a body that it did not make.
        return not (before is None and isinstance(row, Sheet))
    return any(before[name] != after[name] for name in after if name not in row.unjournaled)


class _Portal:
    def send_MsgServer2Portal(self, session, **sent) -> None:
        if "text" in sent:
            session.unread.append(sent["text"][0][0])

    def send_AdminServer2Portal(self, session, **sent) -> None:
        pass


UNTUNED = {}
"""Evennia's own, by holder and name, of some that the game's settings replace."""


@cache
def _start_evennia() -> None:
    evennia._init()
    for holder, name in (
        (cmdhandler, "get_and_merge_cmdsets"),
        (messages, "tell_alike"),
        (LockHandler, "_parse_lockstring"),
        (ModelAttributeBackend, "query_key"),
        (TagHandler, "_query_all"),
    ):
        UNTUNED[holder, name] = getattr(holder, name)
    for path in tuning.SERVER_SERVICES_PLUGIN_MODULES:
        import_module(path).start_plugin_services(None)
    outage.watch()
    guarded_sessions.install()


@contextmanager
def laid(settings, monkeypatch) -> Iterator[Table]:
    _start_evennia()
    # Evennia collects garbage at every flush, and would look through all that earlier tests left.
    gc.freeze()
    folder = TemporaryDirectory()
    settings.MAPLE_HOUSE_RULES = Path(folder.name, "house_rules.toml")
    settings.MAPLE_REHEARSAL = True
    # Most tests of a fight are about its figures.
    settings.MAPLE_FIGHTS_IN_FULL = True
    monkeypatch.setattr(house_rules, "_in_force", _rulebook(b""))
    monkeypatch.setattr(evennia.EVENNIA_SERVER_SERVICE, "amp_protocol", _Portal())
    monkeypatch.setattr(outage, "current", None)
    monkeypatch.setattr(outage, "owed", [])
    monkeypatch.setattr(grace, "_outage_began", None)
    monkeypatch.setattr(feed, "_watches", Watches())
    # An earlier test may have set the time forward.
    monkeypatch.setattr(messages, "_last_number", 0)
    for unwritten in (keeping._unwritten, keeping._seen, receipts._unwritten, overheard._by_body):
        unwritten.clear()
    room = create.create_object(settings.BASE_ROOM_TYPECLASS, key="Parlor", nohome=True)
    room.db_date_created = accounts.FOUNDED
    room.save(update_fields=["db_date_created"])
    settings.DEFAULT_HOME = settings.START_LOCATION = room.dbref
    settings.DEFAULT_CHANNELS = []
    settings.CHANNEL_MUDINFO = None
    table = Table(room)
    monkeypatch.setattr(schedule, "soon", lambda work: table.waiting.append(work))
    monkeypatch.setattr(messages, "render", table._measured)
    monkeypatch.setattr(Journaled, "_note", table._watching_the_journal(Journaled._note))
    globalLogPublisher.addObserver(table._logged)
    try:
        yield table
        table.settle()
    finally:
        globalLogPublisher.removeObserver(table._logged)
        evennia.SESSION_HANDLER.clear()
        cmdhandler._CMDSET_MERGE_CACHE.clear()
        flush_cache()
        # That spares any that has an `ndb`, and the next test would give its id to another.
        for model in (evennia.ObjectDB, evennia.AccountDB):
            model.flush_instance_cache(force=True)
        folder.cleanup()
