"""Evennia's own out-of-band messages, where a client could do harm with one.

Each takes the place of the function of the same name in evennia.server.inputfuncs.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from evennia.server import inputfuncs as _stock
from evennia.server.serversession import ServerSession

from maple_shade.rules.names import whole_number
from maple_shade.rules.phrases import quoted
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.layout import WIDEST_SCREEN, Screen, render
from maple_shade.wording.player_text import plain

type _Input = Callable[..., None]

_LONGEST_MESSAGE = 1000
_MOST_OPTIONS = 20


def _checked(function: _Input) -> _Input:
    @wraps(function)
    def checked(session: ServerSession, /, *args: object, **options: object) -> None:
        try:
            if len(str((args, options))) > _LONGEST_MESSAGE or len(options) > _MOST_OPTIONS:
                raise Refusal(f"At most {_LONGEST_MESSAGE:,} characters and {_MOST_OPTIONS} keys.")
            function(session, *args, **options)
        except Refusal as refusal:
            session.msg(render([f"[Client] {function.__name__} is refused. {refusal}"], Screen()))

    return checked


def _must_be_playing(session: ServerSession) -> None:
    if not session.puppet:
        raise Refusal("Log in first.")


def bot_data_in(session: ServerSession, /, *args: object, **options: object) -> None:
    """For bots alone: its options become attributes of whatever command it runs."""
    if session.account and session.account.is_bot:
        _stock.bot_data_in(session, *args, **options)


def default(session: ServerSession, name: object = "", /, *_: object, **__: object) -> None:
    """Clients send what other games understand. Logging it would let anyone fill the disk."""
    if session.protocol_flags.get("INPUTDEBUG"):
        session.msg(
            render([f"[Client] No message is called {quoted(plain(str(name)))}."], Screen())
        )


@_checked
def echo(session: ServerSession, /, *args: object, **options: object) -> None:
    """Sends back what it is given."""
    session.msg(render([plain(f"Echo returns: {list(args)}, {options}")], Screen(linear=True)))


@_checked
def client_options(session: ServerSession, /, *_: object, **options: object) -> None:
    """Sets what the client can do. With no options, it lists them."""
    for name, value in list(options.items()):
        if name.lower() in ("screenwidth", "screenheight"):
            options[name] = min(whole_number(str(value), name, 1, 10**9), WIDEST_SCREEN)
            options.setdefault("autoresize", False)
    _stock.client_options(session, **options)


hello = client_options


@_checked
def get_value(session: ServerSession, /, *_: object, name: object = "", **__: object) -> None:
    """Sends the name, key, location or servername."""
    if name != "servername":
        _must_be_playing(session)
    _stock.get_value(session, name=str(name))


def repeat(session: ServerSession, /, *_: object, **__: object) -> None:
    """Evennia's two examples would each start a timer that outlives the connection."""
    session.msg("[Client] This game has no repeating functions.")


unrepeat = repeat


@_checked
def monitor(session: ServerSession, /, *_: object, name: object = "", **options: object) -> None:
    """Reports each change of one's name, location or desc."""
    _must_be_playing(session)
    # It would be taken for an argument of msg.
    output = str(options.get("outputfunc_name", "monitor"))
    if not output.isidentifier() or output in ("self", "session", "options", "text"):
        raise Refusal(f"{quoted(plain(output))} will not do as outputfunc_name.")
    _stock.monitor(session, name=str(name), stop=options.get("stop"), outputfunc_name=output)


def unmonitor(session: ServerSession, /, *args: object, **options: object) -> None:
    """Stops monitor."""
    monitor(session, *args, **options | {"stop": True})


@_checked
def monitored(session: ServerSession, /, *_: object, **__: object) -> None:
    """Lists one's own monitors. With no character, Evennia would list everyone's."""
    _must_be_playing(session)
    _stock.monitored(session)


@_checked
def webclient_options(session: ServerSession, /, *_: object, **options: Any) -> None:
    """Keeps the options of Evennia's stock web client, and nothing else."""
    _must_be_playing(session)
    if unknown := options.keys() - {"cmdid", *getattr(settings, "WEBCLIENT_OPTIONS", ())}:
        raise Refusal(f"There is no option {quoted(plain(min(unknown)))}.")
    _stock.webclient_options(session, **options)
