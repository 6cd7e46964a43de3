"""GMCP and MSDP on the wire. Evennia's own sends each message by both, and MSDP as Python reprs."""

import json
import re
from collections.abc import Mapping

from evennia.server.portal.mssp import MSSP
from evennia.server.portal.telnet_oob import (
    GMCP,
    MSDP,
    MSDP_ARRAY_CLOSE,
    MSDP_ARRAY_OPEN,
    MSDP_TABLE_CLOSE,
    MSDP_TABLE_OPEN,
    MSDP_VAL,
    MSDP_VAR,
)

from maple_shade.server.connections.telnet_text import EncodedTelnet
from maple_shade.wording.player_text import clean

MSDP_COMMANDS = ("LIST", "REPORT", "RESET", "SEND", "UNREPORT")
_PUNCTUATION = re.compile(rb"[\x02-\x06]+")


class DataTelnet(EncodedTelnet):
    def connectionMade(self) -> None:
        super().connectionMade()
        # Evennia waits for an answer about MXP, even though that is not offered.
        self.handshake_done()

    def enableLocal(self, option: bytes) -> bool:
        """A client may turn either off and on again, as Mudlet does when its settings change."""
        return self._switch(option, True) or super().enableLocal(option)

    def disableLocal(self, option: bytes) -> None:
        if not (self._switch(option, False) or option == MSSP):
            super().disableLocal(option)

    def _switch(self, option: bytes, on: bool) -> bool:
        if option == GMCP:
            self.oob.GMCP = on
        elif option == MSDP:
            self.oob.MSDP = on
        return option in (GMCP, MSDP)

    def negotiate(self, data: list[bytes]) -> None:
        if data[0] == MSDP:
            self._hear_msdp(b"".join(data[1:]))
        else:
            super().negotiate(data)

    def _hear_msdp(self, message: bytes) -> None:
        """A command's arguments come as an array, as several values, or by naming it again."""
        asked: dict[str, list[str]] = {}
        for variable in message.split(MSDP_VAR)[1:]:
            name, *values = (one.decode("ascii", "replace") for one in _PUNCTUATION.split(variable))
            if name.upper() in MSDP_COMMANDS:
                asked.setdefault(f"msdp_{name.lower()}", []).extend(filter(None, values))
        if asked:
            self.data_in(**{command: [names, {}] for command, names in asked.items()})
        else:
            self.oob.decode_msdp(message)

    def send_msdp(self, variables: Mapping[str, object], **_: object) -> None:
        if self.oob.MSDP:
            self.requestNegotiation(MSDP, self._pairs(variables))
        elif self.oob.GMCP:
            self.requestNegotiation(GMCP, f"MSDP {json.dumps(variables)}".encode())

    def send_default(self, name: str, /, *values: object, **named: object) -> None:
        named.pop("options", None)
        if name == "options":
            return
        if self.oob.GMCP:
            self.requestNegotiation(GMCP, self.oob.encode_gmcp(name, *values, **named))
        elif self.oob.MSDP:
            given = [*values, named] if named else [*values]
            self.send_msdp({name: given if len(given) > 1 else next(iter(given), "")})

    def _pairs(self, table: Mapping[str, object]) -> bytes:
        return b"".join(
            MSDP_VAR + self._value(name) + MSDP_VAL + self._value(value)
            for name, value in table.items()
        )

    def _value(self, value: object) -> bytes:
        match value:
            case Mapping():
                return b"".join((MSDP_TABLE_OPEN, self._pairs(value), MSDP_TABLE_CLOSE))
            case list() | tuple():
                items = b"".join(MSDP_VAL + self._value(item) for item in value)
                return b"".join((MSDP_ARRAY_OPEN, items, MSDP_ARRAY_CLOSE))
            case bool():
                return b"%d" % value
            case None:
                return b""
        # The standard allows neither its own marks nor IAC inside a value.
        return self.encoded(clean(str(value))).replace(b"\xff", b"?")
