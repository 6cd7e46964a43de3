"""Django signals for a host's own code. Each is sent after its action has been committed."""

from typing import Any

from django.dispatch import Signal
from evennia.utils import logger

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

    def deliver() -> None:
        for receiver, answer in signal.send_robust(sender=None, **details):
            if isinstance(answer, Exception):
                logger.log_err(f"{receiver!r} failed: {answer!r}")

    if signal.has_listeners():
        recording.after_commit(deliver)
