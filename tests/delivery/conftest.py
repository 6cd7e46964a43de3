import uuid

import evennia
import pytest


class Browser:
    """A player's web client, as far as the Server can tell."""

    def __init__(self, player, sent):
        self.player, self._sent = player, sent
        player.log_out()
        player.log_in("websocket")

    def call(self, name, *arguments):
        """The messages that answer it, as (name, first argument, details)."""
        self._sent.clear()
        with self.player.table.playing():
            self.player.session.data_in(**{name: [list(arguments), {}]})
        self.player.table.settle()
        return [message[1:] for message in self._sent if message[0] is self.player.session]

    def hears(self, other, line):
        """The messages that another's line brings it."""
        self._sent.clear()
        other.type(line)
        return [message[1:] for message in self._sent if message[0] is self.player.session]

    def post(self, text, key=None, **given):
        """How the game says it dealt with the line."""
        line = {"key": key or uuid.uuid4().hex, "text": text, "who": self.player.name}
        line |= {"age": 0, "talk": False, "place": "Parlor", **given}
        *_, (name, receipt, _) = self.call("maple_line", line)
        assert (name, receipt["key"]) == ("maple_receipt", line["key"])
        return receipt["handling"]

    def replay(self, after=None):
        """All that it is sent again, as (text, details)."""
        *lines, (_, ending, _) = self.call("maple_replay", after)
        more = self.replay(ending["last"]) if ending["last"] else []
        return [(text, details) for _, text, details in lines] + more


@pytest.fixture
def browser_of(table, monkeypatch):
    portal, sent = evennia.EVENNIA_SERVER_SERVICE.amp_protocol, []
    carry = portal.send_MsgServer2Portal

    def noted(session, **messages):
        for name, (arguments, details) in messages.items():
            sent.append((session, name, next(iter(arguments), None), details))
        carry(session, **messages)

    monkeypatch.setattr(portal, "send_MsgServer2Portal", noted)
    return lambda player: Browser(player, sent)
