"""How the web client's lines arrive exactly once, and how it catches up. See docs/delivery.md."""

from typing import Annotated, Any

import msgspec
from evennia.server import inputfuncs as _stock
from evennia.server.serversession import ServerSession

from maple_shade.commands import pacing as _pacing
from maple_shade.server.connections import guarded_sessions as _guarded
from maple_shade.wording.layout import render as _render
from maple_shade.world.delivery import keeping as _keeping
from maple_shade.world.delivery import receipts as _receipts
from maple_shade.world.delivery import replay as _replay
from maple_shade.world.delivery.receipts import Handling
from maple_shade.world.kernel import messages as _messages
from maple_shade.world.kernel import storing as _storing
from maple_shade.world.panel import buttons as _buttons
from maple_shade.world.panel import feed as _feed
from maple_shade.world.panel import pressing as _pressing

type _Number = Annotated[int, msgspec.Meta(ge=0, lt=2**62)]

_STALE = "[Link] Not sent, because {}. It is back in your hands."


class _Pressed(msgspec.Struct):
    command: str
    stamp: str


def _read[Shape](session: ServerSession, given: object, shape: type[Shape] | Any) -> Shape | None:
    try:
        return msgspec.convert(given, shape)
    except msgspec.ValidationError as error:
        _tell(session, f"[Client] That message is refused. {error}"[:200])
        return None


def _tell(session: ServerSession, line: str) -> None:
    session.msg((_render([line], _messages.screen_of(session)), {"type": "game"}))


def maple_line(session: ServerSession, given: object = None, *_: object, **__: object) -> None:
    """Maple.Line: a line to run once, however often it is sent. Maple.Receipt answers it."""
    if line := _read(session, given, _receipts.Posted):
        _pacing.in_turn(session, lambda: _take(session, line))


def _take(session: ServerSession, line: _receipts.Posted) -> None:
    handled = []

    def handle() -> None:
        handling = _receipts.handling_of(line.key) or _first_time(session, line)
        _storing.when_stored(lambda: handled.append(handling))

    _guarded.run_line(session, handle)
    # If it was not stored then nothing came of it, and they have been told why.
    handling = handled[0] if handled else Handling.REFUSED
    _feed.send(session, "receipt", {"key": line.key, "handling": handling.value})


def _first_time(session: ServerSession, line: _receipts.Posted) -> Handling:
    # Anyone can connect, so a stranger must not be able to fill the table. The line may be `quit`.
    known = bool(session.account)
    why = _receipts.why_stale(line, session.puppet)
    if line.stamp is not None and (
        why or not _pressing.accept(session.puppet, line.text, line.stamp)
    ):
        handling = Handling.PASSED
    elif why:
        _tell(session, _STALE.format(why))
        handling = Handling.STALE
    else:
        session.ndb.refused = False
        _stock.text(session, line.text)
        handling = Handling.REFUSED if session.ndb.refused else Handling.DONE
    if known:
        _receipts.give(line.key, handling)
    return handling


def maple_press(session: ServerSession, *_: object, **given: object) -> None:
    """Maple.Press: run a button's command, unless what it was drawn for has passed."""

    def press(button: _Pressed) -> None:
        if _pressing.accept(session.puppet, button.command, button.stamp):
            _stock.text(session, button.command)

    if button := _read(session, given, _Pressed):
        _pacing.in_turn(session, lambda: _guarded.run_line(session, lambda: press(button)))


def maple_choose(session: ServerSession, *_: object, **given: object) -> None:
    """Maple.Choose: draw the buttons for this target, and this called shot."""
    if (choice := _read(session, given, _buttons.Pointing)) and session.puppet:
        _buttons.choose(session.puppet, choice)
        _feed.redraw(session.puppet)


def maple_replay(session: ServerSession, after: object = None, *_: object, **__: object) -> None:
    """Maple.Replay: send again some of the lines after this one, and then Maple.Replayed."""
    number = _read(session, after, _Number | None)

    def send() -> None:
        lines = _replay.since(session.puppet, number) if session.puppet else []
        screen = _messages.screen_of(session)
        for line in lines:
            text, details = _messages.drawn(line.blocks, line.kind, line.number, screen)
            session.msg((text, {**details, "replayed": "seen" if line.seen else "unread"}))
        _feed.send(session, "replayed", {"last": lines[-1].number if lines else None})

    _pacing.in_turn(session, lambda: _guarded.run_line(session, send))


def maple_seen(session: ServerSession, *numbers: object, **_: object) -> None:
    """Maple.Seen: the lines from the first number to the second have been shown."""
    if (span := _read(session, numbers, tuple[_Number, _Number])) and session.puppet:
        _keeping.note_seen(session.puppet, *span)
