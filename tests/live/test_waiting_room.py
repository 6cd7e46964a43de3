"""The limits on the lines that the Portal keeps."""

import pytest
from twisted.internet.task import Clock

from harness.table import flat, uncolored
from maple_shade.server.connections.waiting_lines import MOST_CHARACTERS, MOST_LINES, WaitingRoom


class Connection:
    def __init__(self, sessid=1, logged_in=True):
        self.sessid, self.logged_in, self.heard = sessid, logged_in, ""
        self.uid = sessid if logged_in else None
        self.sessionhandler = self

    def data_out(self, session, text):
        self.heard += f" {flat(uncolored(text[0][0]))}"


class Server:
    def __init__(self, room):
        self.room, self.given = room, []
        room.server_ready(lambda session, text, ticket: self.given.append((text, ticket)))

    def run_all(self):
        for _, ticket in self.given:
            self.room.done(ticket)
        return [text for text, _ in self.given]


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def room(clock):
    return WaitingRoom(clock)


@pytest.mark.parametrize(("length", "kept"), [(5, MOST_LINES), (8000, MOST_CHARACTERS // 8000)])
def test_a_line_past_the_limit_is_handed_back(room, length, kept):
    ann, lines = Connection(), [str(number).zfill(length) for number in range(kept + 1)]
    for line in lines:
        room.take(ann, line)
    assert ann.heard.count("At most 500 lines or 200,000 characters") == 1
    assert lines[-1] in ann.heard
    assert Server(room).run_all() == lines[:-1]


def test_old_lines_are_handed_back_as_text_with_those_behind_them(room, clock, settings):
    ann, stranger = Connection(), Connection(2, logged_in=False)
    room.take(ann, "north")
    room.take(stranger, "conect Bob secret")
    clock.advance(settings.MAPLE_HOLD_SECONDS - 1)
    room.take(ann, ":waves a |rred|n flag.")
    assert "not run" not in ann.heard
    clock.advance(1)
    assert "not run: [Yours] north [Yours] :waves a |rred|n flag." in ann.heard
    assert "not run" in stranger.heard
    assert "secret" not in stranger.heard
    assert Server(room).run_all() == []


def test_a_second_reload_in_the_midst_of_a_backlog_keeps_the_order(room, clock):
    ann, lines = Connection(), [str(number) for number in range(40)]
    for line in lines[:30]:
        room.take(ann, line)
    first = Server(room)
    room.done(first.given[0][1])
    for line in lines[30:]:
        room.take(ann, line)
    room.server_stopping()
    room.server_lost()
    assert Server(room).run_all() == lines[1:]
    assert not clock.getDelayedCalls()


def test_a_keepalive_does_not_wait_and_last_words_go_before_a_hang_up(room, clock):
    ann, lines = Connection(), [str(number) for number in range(30)]
    room.take(ann, "idle")
    assert not ann.heard
    for line in lines:
        room.take(ann, line)
    server = Server(room)
    room.hung_up(ann)
    assert server.run_all() == lines
    assert not clock.getDelayedCalls()


def test_only_their_writer_is_handed_the_lines_of_a_closed_connection_and_once(room):
    ann, bob, stranger = Connection(), Connection(2), Connection(3, logged_in=False)
    for connection in (ann, stranger):
        room.take(connection, ":waves.")
        room.take(connection, "password old-secret=new-secret")
        room.hung_up(connection)
        connection.heard = ""
    for _ in range(2):
        room.return_unrun([stranger, bob, ann])
    assert ann.heard.count("not run: [Yours] :waves. [Yours] (a line that may hold") == 1
    assert (bob.heard, stranger.heard, Server(room).run_all()) == ("", "", [])
