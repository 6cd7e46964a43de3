"""The Server's outbox and the Portal, joined by a real AMP stream in memory."""

from types import SimpleNamespace

import evennia
import pytest
from evennia.server.amp_client import AMPServerClientProtocol
from evennia.server.portal.amp import PDISCONN, SDISCONN
from evennia.server.portal.amp_server import AMPServerProtocol
from twisted.internet.task import Clock
from twisted.internet.testing import StringTransport

from maple_shade.server.tuning import portal_protocols, server_link
from maple_shade.server.tuning.parcels import LineDone
from maple_shade.server.tuning.portal_protocols import PromptAMP
from maple_shade.world.kernel import durability


class Wire(StringTransport):
    prompt = False

    def setTcpNoDelay(self, prompt):
        self.prompt = prompt


class Sessions(dict):
    """In place of the Portal's sessions, or the Server's."""

    def __init__(self):
        super().__init__({number: f"session {number}" for number in range(1, 11)})
        self.done = []

    def data_out(self, session, text):
        self.done.append((session, text))

    def data_in(self, session, text):
        if text == "fail":
            raise ValueError(text)
        self.done.append((session, text))

    def portal_disconnect(self, session):
        self.done.append((session, "hung up"))

    def server_disconnect(self, session, reason):
        self.done.append((session, reason))


class Link:
    def __init__(self, monkeypatch, portal_class):
        self.reactor, self.sessions, self.players = Clock(), Sessions(), Sessions()
        self.server, self.portal = AMPServerClientProtocol(), portal_class()
        self.service = SimpleNamespace(amp_protocol=self.server)
        monkeypatch.setattr(server_link, "reactor", self.reactor)
        monkeypatch.setattr(portal_protocols, "reactor", self.reactor)
        monkeypatch.setattr(evennia, "SERVER_SESSION_HANDLER", self.players)
        monkeypatch.setattr(evennia, "EVENNIA_SERVER_SERVICE", self.service)
        monkeypatch.setattr(evennia, "PORTAL_SESSION_HANDLER", self.sessions)
        monkeypatch.setattr(durability, "share", lambda: None)
        self.server.connectionMade = lambda: None
        self.portal.factory = SimpleNamespace(broadcasts=[], server_connection=self.portal)
        for end in (self.server, self.portal):
            end.makeConnection(Wire())
        server_link.at_server_start()
        self.pump()

    def say(self, number, text):
        self.service.amp_protocol.send_MsgServer2Portal(SimpleNamespace(sessid=number), text=text)

    def type(self, number, text):
        self.portal.send_MsgPortal2Server(SimpleNamespace(sessid=number), text=text)

    def pump(self):
        """Returns how many AMP commands were sent."""
        self.reactor.advance(0)
        sent = self.server.transport.value() + self.portal.transport.value()
        for source, target in ((self.server, self.portal), (self.portal, self.server)):
            if data := source.transport.value():
                source.transport.clear()
                target.dataReceived(data)
        return sent.count(b"_command")


@pytest.mark.parametrize(("portal", "commands"), [(PromptAMP, 1), (AMPServerProtocol, 11)])
def test_a_room_is_told_in_one_parcel_if_the_portal_takes_them(monkeypatch, portal, commands):
    link = Link(monkeypatch, portal)
    for number in range(1, 12):
        link.say(number, f"to {number}")
    assert link.pump() == commands
    assert link.sessions.done == [(f"session {n}", f"to {n}") for n in range(1, 11)]
    assert link.server.transport.prompt


def test_a_farewell_arrives_before_the_disconnection(monkeypatch):
    link = Link(monkeypatch, PromptAMP)
    link.say(1, "Goodbye.")
    session = SimpleNamespace(sessid=1)
    link.service.amp_protocol.send_AdminServer2Portal(session, operation=SDISCONN, reason="quit")
    link.say(2, "Ann has left.")
    link.pump()
    assert [text for _, text in link.sessions.done] == ["Goodbye.", "quit", "Ann has left."]


def test_a_parcel_can_be_larger_than_an_amp_value(monkeypatch):
    link, texts = Link(monkeypatch, PromptAMP), [f"{n} " * 20_000 for n in range(10)]
    for text in texts:
        link.say(1, text)
    link.pump()
    assert [text for _, text in link.sessions.done] == texts


def test_a_message_that_cannot_be_sent_spoils_no_other(monkeypatch):
    link = Link(monkeypatch, PromptAMP)
    link.say(1, "before")
    with pytest.raises(TypeError):
        link.say(1, (letter for letter in "no"))
    link.pump()
    assert link.sessions.done == [("session 1", "before")]


def test_replies_and_reports_wait_for_the_disk(monkeypatch):
    link, waiting = Link(monkeypatch, PromptAMP), []
    monkeypatch.setattr(durability, "when_safe", waiting.append)
    link.say(1, "Rolled.")
    link.service.amp_protocol.callRemote(LineDone, ticket=7)
    assert link.pump() == 0
    for work in waiting:
        work()
    link.portal.line_done = link.sessions.done.append
    assert link.pump() == 1
    assert link.sessions.done == [("session 1", "Rolled."), 7]


@pytest.mark.parametrize(("portal", "commands"), [(PromptAMP, 3), (AMPServerProtocol, 25)])
def test_lines_go_a_dozen_to_a_parcel_if_the_portal_makes_them(monkeypatch, portal, commands):
    link = Link(monkeypatch, portal)
    for number in range(25):
        link.type(1, f"line {number}")
    assert link.pump() == commands
    assert link.players.done == [("session 1", f"line {n}") for n in range(25)]


def test_last_words_arrive_before_the_news_of_hanging_up(monkeypatch):
    link = Link(monkeypatch, PromptAMP)
    link.type(1, "say Goodbye.")
    link.portal.send_AdminPortal2Server(SimpleNamespace(sessid=1), operation=PDISCONN)
    link.type(2, "say Gone.")
    link.pump()
    assert [text for _, text in link.players.done] == ["say Goodbye.", "hung up", "say Gone."]


def test_a_line_that_fails_spoils_no_other_in_its_parcel(monkeypatch):
    link, logged = Link(monkeypatch, PromptAMP), []
    monkeypatch.setattr("evennia.utils.logger.log_trace", lambda: logged.append(1))
    for text in ("before", "fail", "after"):
        link.type(1, text)
    link.pump()
    assert [text for _, text in link.players.done] == ["before", "after"]
    assert logged == [1]
    assert not link.server.transport.disconnecting


def test_a_message_can_be_cut_anywhere_on_the_way(monkeypatch):
    link = Link(monkeypatch, PromptAMP)
    link.say(1, "a\0\0b")
    link.reactor.advance(0)
    before, zeros, after = link.server.transport.value().partition(b"a\0\0")
    link.portal.dataReceived(before + zeros)
    link.portal.dataReceived(after)
    assert link.sessions.done == [("session 1", "a\0\0b")]


@pytest.mark.parametrize(("holding", "exits"), [(False, []), (True, [1])])
def test_a_stop_with_replies_that_the_disk_has_not_confirmed_is_a_crash(
    monkeypatch, holding, exits
):
    codes = []
    monkeypatch.setattr(durability, "is_holding", lambda: holding)
    monkeypatch.setattr(server_link.os, "_exit", codes.append)
    server_link.at_server_stop()
    assert codes == exits
