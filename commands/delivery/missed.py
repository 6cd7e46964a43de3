"""Catching up, for a client that does not do so by itself."""

from collections.abc import Iterator, Sequence

from maple_shade.commands.base import GameCommand
from maple_shade.rules.durations import MINUTE
from maple_shade.rules.names import whole_number
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.blocks import Block, Heading, MessageKind
from maple_shade.wording.community.stamps import stamp_words
from maple_shade.world.delivery import keeping, replay
from maple_shade.world.kernel import messages

_STAMPED_EVERY = 5 * MINUTE


def _dated(lines: Sequence[replay.Replayed]) -> Iterator[Block]:
    stamped = 0
    for line in lines:
        if line.moment - stamped >= _STAMPED_EVERY:
            stamped = line.moment
            yield Heading(f"From {stamp_words(stamped)}")
        yield from line.blocks


class CmdMissed(GameCommand):
    """
    Read what you missed while your link was down, pages included.

    Usage:
      +missed              what you have not seen, 100 lines at a time
      +missed <how many>   your latest lines, seen or not

    Example:
      +missed 20

    A link can be dead for a while before the game knows, and what was sent then
    counts as seen. To read that too, give a number. The web client catches up
    by itself.
    """

    key = "+missed"
    help_category = "Talk"

    def do(self) -> None:
        if not keeping.days_kept():
            raise Refusal("This game keeps no lines. In a scene, try +scene/recap.")
        player = self.actor.player
        if self.text:
            most = whole_number(self.text, "How many", 1, replay.MOST_AT_ONCE)
            lines = replay.latest(player, most)
        else:
            lines = replay.unread(player)
        if lines:
            keeping.note_seen(player, lines[0].number, lines[-1].number)
        if left := replay.missed_words(player):
            ending = f"[Missed] That leaves {left}. To read on: +missed"
        elif lines:
            ending = "[Missed] You are up to date."
        else:
            ending = "[Missed] You have missed nothing. For your latest lines: +missed 20"
        messages.send([player], *_dated(lines), ending, kind=MessageKind.REPLAY)
