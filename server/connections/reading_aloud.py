"""Sending to a screen reader. Evennia reads the markup twice, and so obeys what was escaped."""

import re
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from evennia.server.portal.telnet import TelnetProtocol as _Protocol
else:
    _Protocol = object

_RULE = re.compile(r"^(?:\|[a-zA-Z])*[-=~+]{4}(?:[-=~+]|\|[a-zA-Z])*$\n?", re.MULTILINE)


class ReadsAloud(_Protocol):
    def send_text(self, text: str | None = "", *args: Any, **details: Any) -> None:
        options = details.get("options", {})
        if text and options.get("screenreader", self.protocol_flags.get("SCREENREADER")):
            text = _RULE.sub("", text)
            details["options"] = {**options, "screenreader": False, "nocolor": True}
        super().send_text(text, *args, **details)
