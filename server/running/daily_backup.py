"""The Server's part in backups: one a day, however long it runs."""

from datetime import date
from pathlib import Path

from django.conf import settings
from evennia.utils import logger
from twisted.internet.defer import Deferred
from twisted.internet.task import LoopingCall
from twisted.internet.threads import deferToThread

from maple_shade.rules.refusal import Refusal
from maple_shade.server.launcher import backups
from maple_shade.server.launcher.data_directory import DataDirectory

_CHECK_SECONDS = 3600


def at_server_start() -> None:
    if settings.MAPLE_DAILY_BACKUPS > 0:
        LoopingCall(in_a_thread).start(_CHECK_SECONDS)


def in_a_thread() -> Deferred[None]:
    return deferToThread(_back_up)  # type: ignore[no-untyped-call,no-any-return]


def _back_up() -> None:
    """It never raises, for that would end the loop."""
    data = DataDirectory(Path(settings.GAME_DIR))
    try:
        if made := backups.daily(data, date.today(), keep=settings.MAPLE_DAILY_BACKUPS):
            logger.log_info(f"Backed up to {made}.")
    except (Refusal, OSError) as error:
        logger.log_err(f"The daily backup failed, and will be tried again in an hour: {error}")
    except Exception:
        logger.log_trace("The daily backup failed.")
