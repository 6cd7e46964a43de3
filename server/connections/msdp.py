"""MSDP's five commands. Each takes the place of Evennia's function of the same name."""

from collections.abc import Iterable

from evennia.server.serversession import ServerSession

from maple_shade.server.connections import stock_input as _stock_input
from maple_shade.world.kernel import client_flags as _client_flags
from maple_shade.world.panel import feed as _feed
from maple_shade.world.panel import standard_parts as _parts


def _among(known: Iterable[str], asked: Iterable[object]) -> list[str]:
    """The standard has a name that the server does not know passed over in silence."""
    names = {name.upper() for name in asked if isinstance(name, str)}
    return [name for name in known if name in names]


def _reported(session: ServerSession) -> list[str]:
    return [name for name in _parts.MSDP_VARIABLES if name in _client_flags.standard(session)]


def msdp_list(session: ServerSession, /, *asked: object, **_: object) -> None:
    """LIST: sends these lists."""
    lists = {
        "COMMANDS": [*_COMMANDS],
        "LISTS": [],
        "CONFIGURABLE_VARIABLES": [],
        "REPORTABLE_VARIABLES": [*_parts.MSDP_VARIABLES],
        "REPORTED_VARIABLES": _reported(session),
        "SENDABLE_VARIABLES": [*_parts.MSDP_VARIABLES],
    }
    lists["LISTS"] = [*lists]
    if names := _among(lists, asked):
        _feed.send_variables(session, {name: lists[name] for name in names})


def msdp_send(session: ServerSession, /, *asked: object, **_: object) -> None:
    """SEND: sends these variables once."""
    if values := _parts.variables(session.puppet, _among(_parts.MSDP_VARIABLES, asked)):
        _feed.send_variables(session, values)


def msdp_report(session: ServerSession, /, *asked: object, **options: object) -> None:
    """REPORT: sends these variables now, and each again when it changes."""
    if "name" in options:
        _stock_input.monitor(session, **options | {"outputfunc_name": "report"})
    _feed.change_standard(session, begin=_among(_parts.MSDP_VARIABLES, asked))


def msdp_unreport(session: ServerSession, /, *asked: object, **options: object) -> None:
    """UNREPORT: stops REPORT."""
    if "name" in options:
        _stock_input.unmonitor(session, **options)
    _feed.change_standard(session, end=_among(_parts.MSDP_VARIABLES, asked))


def msdp_reset(session: ServerSession, /, *asked: object, **_: object) -> None:
    """RESET: given either list of variables to report, stops them all."""
    if _among(("REPORTABLE_VARIABLES", "REPORTED_VARIABLES"), asked):
        _feed.change_standard(session, end=_parts.MSDP_VARIABLES)


_COMMANDS = {
    "LIST": msdp_list,
    "REPORT": msdp_report,
    "RESET": msdp_reset,
    "SEND": msdp_send,
    "UNREPORT": msdp_unreport,
}


def msdp(session: ServerSession, /, *_: object, **commands: object) -> None:
    """MSDP inside GMCP, as in MSDP {"REPORT": ["HEALTH", "ROOM"]}."""
    for name, asked in commands.items():
        if name in _COMMANDS:
            _COMMANDS[name](session, *asked if isinstance(asked, list) else [asked])
