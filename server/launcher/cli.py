"""The `maple-shade` command line."""

import argparse
import io
import sys
from pathlib import Path

from maple_shade.rules.refusal import Refusal
from maple_shade.server.conf.launch import Launch
from maple_shade.server.launcher import actions
from maple_shade.server.launcher.data_directory import DataDirectory

_COMMANDS = """\
commands:
  up      start the game, making it first if need be (the default)
  down    stop it
  status  say whether it is up, and how to connect
  reload  load changed house rules and code; players stay connected
  logs    show the end of its logs
"""
_OTHER_ACTIONS = {
    "down": actions.down,
    "status": actions.status,
    "reload": actions.reload,
    "logs": actions.logs,
}
_HIGHEST_PORT = 65535 - 9


def main(arguments: list[str] | None = None) -> int:
    parser = _parser()
    options = vars(parser.parse_args(arguments))
    command = options.pop("command")
    data = DataDirectory(options.pop("data").expanduser().resolve())
    if options and command != "up":
        parser.error(f"--{next(iter(options))} goes only with up")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Progress shows as it happens, even through a pipe.
        sys.stdout.reconfigure(line_buffering=True)
    try:
        if command == "up":
            actions.up(data, Launch(**options) if options else None)
        else:
            _OTHER_ACTIONS[command](data)
    except Refusal as refusal:
        print(*refusal.reasons, sep="\n", file=sys.stderr)
        return 1
    except OSError as error:
        print(f"{error.filename or data.root}: {error.strerror}.", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="maple-shade",
        description="Run a Maple Shade game.",
        epilog=_COMMANDS,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "command",
        nargs="?",
        default="up",
        choices=["up", *_OTHER_ACTIONS],
        metavar="COMMAND",
        help="one of those below",
    )
    parser.add_argument(
        "--data", type=Path, default="game", metavar="DIR", help="the game's state (./game)"
    )
    up = parser.add_argument_group("options for up", argument_default=argparse.SUPPRESS)
    up.add_argument("--port", type=_port, metavar="N", help="telnet (4000); the web is N+1")
    up.add_argument("--public", action="store_true", help="let other machines connect")
    up.add_argument("--rehearsal", action="store_true", help="loaded dice and no throttles")
    return parser


def _port(typed: str) -> int:
    if not (typed.isdecimal() and 1 <= int(typed) <= _HIGHEST_PORT):
        raise argparse.ArgumentTypeError(f"{typed!r} is not a number from 1 to {_HIGHEST_PORT}")
    return int(typed)
