"""Connections at the login screen of the in-process game."""

import itertools
import time

import evennia

from harness.table import flat, uncolored

_session_ids = itertools.count(10**6)


class Caller:
    """Arrives as the Portal would announce them."""

    def __init__(self, table, address="127.0.0.1", protocol="telnet", **claims):
        self.table, number = table, next(_session_ids)
        announced = {
            "sessid": number,
            "protocol_key": protocol,
            "address": address,
            "csessid": None,
            "logged_in": False,
            "uid": None,
            "uname": None,
            "puid": None,
            "cmd_total": 0,
            "cmd_last": time.time(),
            "protocol_flags": {"ENCODING": "utf-8"},
            "unread": [],
        } | claims
        self.unread = announced["unread"]
        evennia.SESSION_HANDLER.portal_connect(announced)
        self.session = evennia.SESSION_HANDLER[number]

    def type(self, *lines):
        """The replies, on one line."""
        self.unread.clear()
        for line in lines:
            self.session.data_in(text=[[line], {}])
        return self.heard()

    def call(self, function, /, **named):
        self.unread.clear()
        self.session.data_in(**{function: [[], named]})
        return self.heard()

    def heard(self):
        self.table.settle()
        return flat(" ".join(map(uncolored, self.unread)))


def connected(someone):
    return someone.session.sessid in evennia.SESSION_HANDLER
