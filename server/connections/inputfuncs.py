"""The way in for every line that a client sends."""

from typing import Any

from evennia.server import inputfuncs as _stock

from maple_shade.server.connections import guarded_sessions as _guarded
from maple_shade.server.connections import line_reports as _reports
from maple_shade.syntax import habits as _habits
from maple_shade.wording.player_text import LONGEST_LINE


def text(session: Any, *args: Any, **options: Any) -> None:
    # The client's options are dropped: Evennia would set them as attributes of the command.
    if not args or not isinstance(args[0], str):
        return
    line = args[0].rstrip("\r\n")
    _reports.in_turn(session, lambda: _run(session, line), options.get("ticket"))


def _run(session: Any, line: str) -> None:
    if len(line) > LONGEST_LINE:
        session.msg(
            f"A line can be at most {LONGEST_LINE:,} characters, and that one had {len(line):,}."
        )
    elif _habits.is_keep_alive(line):
        session.update_session_counters(idle=True)
    else:
        _guarded.run_line(session, lambda: _stock.text(session, line))
