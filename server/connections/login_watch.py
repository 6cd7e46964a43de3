"""Ends the connections whose logins were ended by the site or by another process."""

from django.contrib.auth.password_validation import get_default_password_validators
from django.contrib.auth.signals import user_logged_out
from django.db import Error as DatabaseFault
from django.http import HttpRequest
from django.urls import reverse
from evennia.utils import logger
from twisted.internet import reactor
from twisted.internet.task import LoopingCall

from maple_shade.world.accounts import logins
from maple_shade.world.kernel import outage
from maple_shade.world.kernel.storage_faults import StorageFault

_SECONDS_BETWEEN_LOOKS = 1


def at_server_start() -> None:
    LoopingCall(_look).start(_SECONDS_BETWEEN_LOOKS, now=False)
    user_logged_out.connect(_signed_out)
    # Both are slow to load, which the first command to need them would otherwise pay for.
    get_default_password_validators()
    reverse("login")


def _look() -> None:
    if outage.current:
        return
    try:
        logins.end_the_lapsed()
    except (DatabaseFault, StorageFault):
        # An outage has begun, and is reported elsewhere.
        pass
    except Exception:
        logger.log_trace("Ending logins")


def _signed_out(request: HttpRequest, **_: object) -> None:
    if key := request.session.session_key:
        reactor.callFromThread(logins.browser_signed_out, key)  # type: ignore[attr-defined]
