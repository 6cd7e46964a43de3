import evennia
import pytest
from evennia.server.sessionhandler import SessionHandler
from evennia.utils.ansi import ANSIString

from maple_shade.server.tuning import plain_lines


@pytest.mark.parametrize("text", [("Rain.", {"type": "pose", "number": 7}), ("", {})])
def test_a_plain_line_is_sent_as_evennia_would(table, text):
    stock = SessionHandler.clean_senddata(
        evennia.SESSION_HANDLER, table.ann.session, {"text": text, "options": None}
    )
    assert plain_lines.as_sent({"text": text, "options": None}) == stock


@pytest.mark.parametrize(
    "message",
    [
        {"text": (b"Rain.", {})},
        {"text": (ANSIString("Rain."), {})},
        {"text": ("Rain.", {"blocks": [b"Rain."]})},
        {"text": ("Rain.", {}), "options": {"raw": True}},
        {"text": ("Rain.", {}), "prompt": ">"},
    ],
)
def test_any_other_is_left_to_evennia(message):
    assert plain_lines.as_sent({"options": None} | message) is None
