"""The way in for every line that a client sends."""

from typing import Any

from evennia.server import inputfuncs as _stock

from maple_shade.commands import pacing as _pacing
from maple_shade.server.connections import guarded_sessions as _guarded
from maple_shade.wording.player_text import LONGEST_LINE


def text(session: Any, *args: Any, **options: Any) -> None:
    # The client's options are dropped: Evennia would set them as attributes of the command.
    if not args or not isinstance(args[0], str):
        return
    line = args[0].rstrip("\r\n")
    if len(line) > LONGEST_LINE:
        session.msg(
            f"A line can be at most {LONGEST_LINE:,} characters, and that one had {len(line):,}."
        )
        return
    _pacing.in_turn(session, lambda: _guarded.run_line(session, lambda: _stock.text(session, line)))
