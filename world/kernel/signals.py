"""Django signals for a host's own code. Each is sent after its action has been committed.

This can be imported before Django is set up.
"""

from traceback import format_exception
from typing import Any

from django.dispatch import Signal

from maple_shade.world import recording

committed = Signal()
"""Any action that changed something: `touched` lists its rows, and `room` is where it was."""

roll_made = Signal()
"""`stored` is the StoredRoll, and `roll` the rules.plans.Roll. Secret rolls are sent too."""

tactic_resolved = Signal()
"""`cell`, `tactic`, `room`, and `outcome`, a rules.tactics.outcome.Outcome."""

ward_ended = Signal()
"""`ward` is the Ward, whose row is gone."""


def send(signal: Signal, **details: Any) -> None:
    """A receiver's error is logged, and stops neither the game nor other receivers."""
    if signal.has_listeners():
        recording.after_commit(lambda: _deliver(signal, details))


def _deliver(signal: Signal, details: dict[str, Any]) -> None:
    for receiver, answer in signal.send_robust(sender=None, **details):
        if isinstance(answer, Exception):
            # Evennia's modules read the settings as they load.
            from evennia.utils import logger

            logger.log_err(f"{receiver!r} failed:\n{''.join(format_exception(answer))}")
