"""Evennia's `connect` and `create`, with the password hashed beforehand in a thread."""

from collections.abc import Callable, Generator
from typing import Any

from evennia.accounts.accounts import CREATION_THROTTLE, LOGIN_THROTTLE
from evennia.accounts.models import AccountDB
from evennia.commands.default import cmdset_unloggedin, unloggedin

from maple_shade.commands import pacing
from maple_shade.server.conf import hashing


def _name_and_password(typed: str) -> list[str]:
    """As Evennia reads them. A different reading would cost only time."""
    parts = [part.strip() for part in typed.split('"') if part.strip()]
    parts = parts[0].split(None, 1) if len(parts) == 1 else parts
    return parts if len(parts) == 2 else ["", ""]


def _after_hashing(
    session: Any, password: str, stored: str | None, then: Callable[[], object]
) -> None:
    def if_still_there() -> None:
        if session.sessid in session.sessionhandler:
            then()

    if hashed := hashing.ahead(password, stored, if_still_there):
        # Clients send their next lines without waiting to be let in.
        release = pacing.hold_sessions([session])
        hashed.addBoth(lambda _: release())


class CmdConnect(unloggedin.CmdUnconnectedConnect):
    __doc__ = unloggedin.CmdUnconnectedConnect.__doc__

    def func(self) -> None:
        name, password = _name_and_password(self.args)
        account = AccountDB.objects.filter(username__iexact=name).first()
        if account is None or LOGIN_THROTTLE.check(str(self.caller.address)):
            super().func()
        else:
            _after_hashing(self.caller, password, account.password, super().func)


class CmdCreate(unloggedin.CmdUnconnectedCreate):
    __doc__ = unloggedin.CmdUnconnectedCreate.__doc__

    def func(self) -> Generator[str, str]:
        steps = super().func()
        if (question := next(steps, None)) is None:
            return
        answer = yield question

        def finish() -> None:
            try:
                steps.send(answer)
            except StopIteration:
                return
            raise RuntimeError("Evennia's create has asked a second question.")

        if answer.lower() in ("n", "no") or CREATION_THROTTLE.check(str(self.caller.address)):
            finish()
        else:
            _after_hashing(self.caller, _name_and_password(self.args)[1], None, finish)


class LoginCmdSet(cmdset_unloggedin.UnloggedinCmdSet):
    def at_cmdset_creation(self) -> None:
        super().at_cmdset_creation()
        self.add(CmdConnect)
        self.add(CmdCreate)
