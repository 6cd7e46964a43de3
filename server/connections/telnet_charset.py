"""Hearing a telnet client's own word on its encoding: CHARSET (RFC 2066), MTTS, or its name."""

import re
from typing import Any

from evennia.server.portal.telnet import TelnetProtocol
from evennia.server.portal.ttype import IS, TTYPE

from maple_shade.wording.encodings import CLIENT, OFFERED, STATED, codec_named

CHARSET = bytes([42])
REQUEST, ACCEPTED, REJECTED, TTABLE_IS, TTABLE_REJECTED = (bytes([code]) for code in range(1, 6))

_MOST_NAMES = 50
_MOST_MESSAGES = 40
"""Each can cost a message to the Server, and no limit on the rate of lines counts them."""
_MTTS = re.compile(r"MTTS ([0-9]{1,9})")
_MTTS_UTF8 = 4
TINYFUGUE = "TINYFUGUE"
"""It makes a NUL of the 0x80 in a curly quote or a dash, in what it shows and what it sends."""


class AsksCharset(TelnetProtocol):
    _asking = False
    _messages_heard = 0
    _client = ""
    _agreed: str | None = None
    _has_utf8: bool | None = None

    def connectionMade(self) -> None:
        super().connectionMade()
        self.will(CHARSET).addErrback(lambda refusal: None)

    def enableLocal(self, option: bytes) -> bool:
        return option == CHARSET or bool(super().enableLocal(option))

    def enableRemote(self, option: bytes) -> bool:
        return option == CHARSET or bool(super().enableRemote(option))

    def disableLocal(self, option: bytes) -> None:
        if option != CHARSET:
            super().disableLocal(option)

    def telnet_DO(self, option: bytes) -> None:
        was_on = self.getOptionState(option).us.state == "yes"
        super().telnet_DO(option)
        if option == CHARSET and not (was_on or self._agreed):
            self._asking = True
            self.requestNegotiation(CHARSET, REQUEST + ";".join(("", *OFFERED)).encode())

    def negotiate(self, data: list[bytes]) -> None:
        option, verb, rest = data[0], b"".join(data[1:2]), b"".join(data[2:])
        if option in (CHARSET, TTYPE) and self._messages_heard < _MOST_MESSAGES:
            self._messages_heard += 1
            if option == CHARSET:
                self._hear_charset(verb, rest)
            elif verb == IS:
                self._hear_terminal(rest.decode("ascii", "replace").upper())
            if self._set_flags():
                self.sessionhandler.sync(self)
        super().negotiate(data)

    def load_sync_data(self, sessdata: dict[str, Any]) -> None:
        super().load_sync_data(sessdata)
        # The Server may have sent its copy before it had heard the latest.
        if self._set_flags():
            self.sessionhandler.sync(self)

    def _hear_charset(self, verb: bytes, rest: bytes) -> None:
        if verb == REQUEST:
            self._answer(re.sub(rb"^\[TTABLE ?\].", b"", rest, flags=re.DOTALL))
            return
        self._asking = False
        # TinTin++ answers for each name in turn, so a refusal takes back no acceptance.
        if verb == ACCEPTED:
            self._agreed = _codec(rest) or self._agreed
        elif verb == REJECTED and self._has_utf8 is None:
            self._has_utf8 = False
        elif verb == TTABLE_IS:
            self.requestNegotiation(CHARSET, TTABLE_REJECTED)

    def _answer(self, offer: bytes) -> None:
        """Its first byte parts the names. When both sides ask at once, the server's stands."""
        names = offer[1:].split(offer[:1])[:_MOST_NAMES] if offer and not self._asking else []
        usable = {codec: name for name in names if (codec := _codec(name))}
        if codec := "utf-8" if "utf-8" in usable else next(iter(usable), None):
            self._agreed = codec
            self.requestNegotiation(CHARSET, ACCEPTED + usable[codec])
        else:
            self.requestNegotiation(CHARSET, REJECTED)

    def _hear_terminal(self, answer: str) -> None:
        if abilities := _MTTS.fullmatch(answer):
            self._has_utf8 = bool(int(abilities[1]) & _MTTS_UTF8)
        elif not self._client:
            # Without its version, which would make each upgrade another client.
            self._client = re.split(r"[^A-Z+]", answer)[0][:20]

    def _stated(self) -> str:
        if self._agreed or self._has_utf8:
            return self._agreed or "utf-8"
        return "ascii" if self._has_utf8 is False or self._client == TINYFUGUE else ""

    def _set_flags(self) -> bool:
        """Whether they changed."""
        flags = {CLIENT: self._client, STATED: self._stated()}
        changed = any(self.protocol_flags.get(name, "") != flags[name] for name in flags)
        self.protocol_flags.update(flags)
        return changed


def _codec(name: bytes) -> str | None:
    return codec_named(name.decode("ascii", "replace").strip())
