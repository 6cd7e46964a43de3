import evennia
import pytest
from evennia.objects.objects import DefaultObject
from evennia.server.serversession import ServerSession

from maple_shade.server.connections import plain_lines
from maple_shade.wording.blocks import (
    Fields,
    Heading,
    MessageKind,
    Offer,
    Prompt,
    RollLine,
    Speech,
    Table,
)
from maple_shade.wording.colours import Hue, Style
from maple_shade.wording.layout import Screen
from maple_shade.world.kernel import messages

RED = Style(Hue.RED).mark
BLOCKS = [
    "|lclook|ltRain.|le",
    Heading("Rain"),
    Prompt("Rain?"),
    Offer("+rain", (("Now", "+rain now"),)),
    Fields((("Rain", "hard"),)),
    Table(("Day",), (("Monday",),)),
    Speech(f"It {RED}rains.", "[Sky]"),
    RollLine("[Roll #1] Ann: 7", "1 success", "good"),
]
LINE = messages.drawn(BLOCKS, MessageKind.POSE, 7, Screen(wraps_itself=True))


@pytest.fixture
def tell(table, monkeypatch):
    """Returns what the Portal is sent."""
    readers = [(one.body, one.session) for one in (table.ann, table.bob)]
    link = evennia.EVENNIA_SERVER_SERVICE.amp_protocol

    def forget():
        plain_lines._is_plain_body.cache_clear()
        plain_lines._is_plain_way.cache_clear()

    def tell(way):
        forget()
        sent = []
        monkeypatch.setattr(link, "send_MsgServer2Portal", lambda to, **it: sent.append((to, it)))
        way(readers, *LINE, table.ann.body)
        return sent

    yield tell
    forget()


def test_a_line_is_made_once_and_is_what_evennia_would_send(tell):
    ours, stock = tell(plain_lines.tell_at_once), tell(messages.tell_each)
    assert repr(ours) == repr(stock)
    (_, to_ann), (_, to_bob) = ours
    assert to_ann["text"] is to_bob["text"]


@pytest.mark.parametrize("hook", ["at_msg_receive", "at_msg_send"])
def test_a_hook_that_a_game_has_added_is_called_for_each_reader(table, tell, monkeypatch, hook):
    calls = []
    monkeypatch.setattr(type(table.ann.body), hook, lambda *a, **k: calls.append(1))
    tell(plain_lines.tell_at_once)
    assert len(calls) == 2


def test_a_class_with_its_own_way_of_sending_keeps_it(table):
    from maple_shade.server.connections.admission import AdmittingHandler

    class Deaf:
        at_msg_receive, at_msg_send = DefaultObject.at_msg_receive, DefaultObject.at_msg_send

        def msg(self, *args, **options):
            pass

    class Tapped(ServerSession):
        def data_out(self, **message):
            pass

    class Handler(AdmittingHandler):
        pass

    usual = table.ann.body.__class__, ServerSession, AdmittingHandler
    assert plain_lines._is_plain_way(*usual)
    for place, own in enumerate((Deaf, Tapped, Handler)):
        assert not plain_lines._is_plain_way(*usual[:place], own, *usual[place + 1 :])
