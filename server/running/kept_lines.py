"""Writing the lines that are kept for replay, and deleting old ones."""

import time
from contextlib import suppress

from evennia.utils import logger
from twisted.internet.task import LoopingCall

from maple_shade.world.delivery import receipts
from maple_shade.world.kernel import outage, storing
from maple_shade.world.kernel.storage_faults import StorageFault

WRITTEN_EVERY = 0.25
_EXPIRED_EVERY = 60
_next_expiry = 0.0


def at_server_start() -> None:
    LoopingCall(_keep_up).start(WRITTEN_EVERY, now=False)


def at_server_stop() -> None:
    _keep_up()


def _keep_up() -> None:
    global _next_expiry
    expiring = time.monotonic() >= _next_expiry
    if outage.current or not (expiring or receipts.has_unwritten()):
        return
    try:
        with suppress(StorageFault), storing.all_or_nothing():
            receipts.write()
            if expiring and not receipts.expire():
                _next_expiry = time.monotonic() + _EXPIRED_EVERY
    except Exception:
        logger.log_trace("Writing the lines that are kept for replay")
    outage.announce()
