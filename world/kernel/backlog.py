"""Working through many deadlines a slice at a time, with players served in between."""

import time
from collections.abc import Callable

from evennia.utils import logger

from maple_shade.world.kernel import outage, schedule
from maple_shade.world.kernel.storage_faults import StorageFault

_LATE_SECONDS = 0.01
_waiting: list[Callable[[], object]] = []


def clear(then: Callable[[], object] = lambda: None) -> None:
    """However many ask, there is one run of slices. `then` is called even after an error."""
    _waiting.append(then)
    if len(_waiting) == 1:
        _slice()


def _slice() -> None:
    schedule.in_backlog = False
    try:
        behind = schedule.catch_up().behind and not outage.current
    except StorageFault:
        behind = False
    except Exception:
        # The clock's next tick tries again.
        logger.log_trace("Catching up with the clock")
        behind = False
    if behind:
        schedule.in_backlog, ended = True, time.monotonic()
        schedule.soon(lambda: _resume(ended))
        return
    done, _waiting[:] = list(_waiting), []
    for then in done:
        then()


def _resume(ended: float) -> None:
    if time.monotonic() - ended > _LATE_SECONDS:
        # Someone's command has run meanwhile, and its reply is not yet on the wire.
        schedule.soon(_slice)
    else:
        _slice()
