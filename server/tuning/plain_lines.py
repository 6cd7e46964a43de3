"""For each listener, Evennia looks through every value of a message for any to convert."""

from typing import Any

from django.conf import settings

_PLAIN = {str, int, bool}
_IS_PARSED = getattr(settings, "FUNCPARSER_PARSE_OUTGOING_MESSAGES_ENABLED", False)


def as_sent(message: dict[str, Any]) -> dict[str, Any] | None:
    """What `clean_senddata` would make of a line that holds nothing of the kind. Else None."""
    if _IS_PARSED or message.keys() != {"text", "options"} or message["options"]:
        return None
    match message["text"]:
        case tuple((text, dict(details))) if {type(text), *map(type, details.values())} <= _PLAIN:
            return {"text": [[text], {**details, "options": {}}]}
    return None
