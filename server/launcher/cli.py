"""The `maple-shade` command line."""

import argparse
import io
import sys
from pathlib import Path

from maple_shade.rules.refusal import Refusal
from maple_shade.server.conf.launch import Launch
from maple_shade.server.launcher import actions, foreground, stores
from maple_shade.server.launcher.data_directory import DataDirectory

_COMMANDS = """\
commands:
  up             start the game, making it first if need be (the default)
  down           stop it
  status         say whether it is up, and how to connect
  reload         load changed house rules and code; players stay connected
  logs           show the end of its logs
  backup [FILE]  save the whole game, running or not, to one file
  restore FILE   put a stopped game back as a backup has it, in either kind of database
  password NAME  set an account's password, whether or not the game is running
"""
_OTHER_ACTIONS = {
    "down": actions.down,
    "status": actions.status,
    "reload": actions.reload,
    "logs": actions.logs,
}
_HIGHEST_PORT = 65535 - 9
_KINDS = {kind.lower(): kind for kind in stores.MEMBERS}


def main(arguments: list[str] | None = None) -> int:
    parser = _parser()
    options = vars(parser.parse_intermixed_args(arguments))
    command = options.pop("command")
    data = DataDirectory(options.pop("data"))
    operand = options.pop("operand")
    kind = _KINDS.get(options.pop("to"))
    if kind and command != "restore":
        parser.error("--to goes only with restore")
    if operand and command in ("up", *_OTHER_ACTIONS):
        parser.error(f"{command} takes no file")
    if command == "restore" and not operand:
        parser.error("restore needs a backup file")
    if command == "password" and not operand:
        parser.error("password needs an account's name, such as admin")
    if options and command != "up":
        parser.error(f"--{next(iter(options))} goes only with up")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Progress shows as it happens, even through a pipe.
        sys.stdout.reconfigure(line_buffering=True)
    try:
        if command == "up":
            start = foreground.run if options.pop("foreground", False) else actions.up
            start(data, Launch(**options) if options else None)
        elif command == "backup":
            actions.backup(data, _path(operand) if operand else None)
        elif command == "restore":
            actions.restore(data, _path(operand), kind)
        elif command == "password":
            actions.password(data, operand)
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
        choices=["up", *_OTHER_ACTIONS, "backup", "restore", "password"],
        metavar="COMMAND",
        help="one of those below",
    )
    parser.add_argument("operand", nargs="?", metavar="FILE|NAME", help="a backup, or an account")
    parser.add_argument(
        "--data", type=_path, default="game", metavar="DIR", help="the game's state (./game)"
    )
    up = parser.add_argument_group("options for up", argument_default=argparse.SUPPRESS)
    up.add_argument("--port", type=_port, metavar="N", help="telnet (4000); the web is N+1")
    up.add_argument("--public", action="store_true", help="let other machines connect")
    up.add_argument("--rehearsal", action="store_true", help="loaded dice and no throttles")
    up.add_argument(
        "--foreground", action="store_true", help="stay, revive it if it dies, stop it on SIGTERM"
    )
    parser.add_argument_group("options for restore").add_argument(
        "--to",
        type=str.lower,
        choices=_KINDS,
        help="move the game into SQLite, or into the PostgreSQL database in DATABASE_URL",
    )
    return parser


def _path(typed: str) -> Path:
    return Path(typed).expanduser().resolve()


def _port(typed: str) -> int:
    if not (typed.isdecimal() and 1 <= int(typed) <= _HIGHEST_PORT):
        raise argparse.ArgumentTypeError(f"{typed!r} is not a number from 1 to {_HIGHEST_PORT}")
    return int(typed)
