"""A telnet client's lines in its own encoding, both ways. Evennia's would guess, or drop them."""

import re
from typing import Any

from twisted.conch.telnet import IAC

from maple_shade.server.connections import waiting_lines
from maple_shade.server.connections.telnet_charset import TINYFUGUE, AsksCharset
from maple_shade.wording import encodings
from maple_shade.wording.folding import folded

MOST_UNREAD = 10
_NO_COMMAND = rb"[^\xef\xf1-\xff]"
"""A byte that telnet gives no meaning after 255."""


class EncodedTelnet(AsksCharset):
    _unread: tuple[bytes, ...] = ()

    def encoded(self, text: str) -> bytes:
        encoding = encodings.written_in(self.protocol_flags)
        return folded(text, encoding).encode(encoding, "replace")

    def sendLine(self, line: str | bytes) -> None:
        super().sendLine(self.encoded(line) if isinstance(line, str) else line)

    def dataReceived(self, data: bytes) -> None:
        """Some clients do not double 255, Latin-1's ÿ. Twisted would read nothing after it."""
        for piece in re.split(rb"(?<=\xff)(?=%b)" % _NO_COMMAND, data):
            is_a_letter = self.state == "escaped" and re.match(_NO_COMMAND, piece)
            super().dataReceived(IAC + piece if is_a_letter else piece)

    def data_in(self, **message: Any) -> None:
        if isinstance(line := message.get("text"), bytes):
            if self._client == TINYFUGUE:
                line = line.replace(b"\0", b"\x80")
            encoding = encodings.read_in(self.protocol_flags)
            if (text := encodings.decoded(line, encoding)) is None:
                # At the login screen any line may be a password.
                if self.logged_in:
                    self._unread = tuple(dict.fromkeys((*self._unread, line)))[-MOST_UNREAD:]
                waiting_lines.tell(self, encodings.unreadable(line, encoding))
                # What is left still counts towards the limit on the rate of lines.
                del message["text"]
            else:
                message["text"] = text
                self._unread = tuple(one for one in self._unread if one != line)
        super().data_in(**message)

    def send_unread_lines(self, *_: object, **__: object) -> None:
        """The Server asks once the player has chosen. Each stays until it is sent again."""
        encoding = encodings.read_in(self.protocol_flags)
        readable = filter(None, (encodings.decoded(line, encoding) for line in self._unread))
        if lines := [waiting_lines.shown(self, text.rstrip("\r\n")) for text in readable]:
            heading = "[Client] This was not run. If it reads rightly now, send it again:"
            waiting_lines.tell(self, heading, *lines)
