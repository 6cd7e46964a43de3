"""The Server's list of connections, which also decides who comes in without a password."""

from typing import Any

from evennia.accounts.models import AccountDB
from evennia.server.serversession import ServerSession
from evennia.server.sessionhandler import ServerSessionHandler

from maple_shade.commands import encoding_choice
from maple_shade.wording.player_text import unclickable
from maple_shade.world.accounts import browsers, logins

_LONG_POLLING = "ajax/comet"


class AdmittingHandler(ServerSessionHandler):
    # These run for each listener to each line. Evennia's only guard against a key it never stores.
    __getitem__, __contains__ = dict.__getitem__, dict.__contains__

    def portal_connect(self, portalsessiondata: dict[str, Any]) -> None:
        account = _vouched_for(portalsessiondata)
        address = portalsessiondata["address"]
        if account and not logins.may_enter(account, logins.host_in(address)):
            account = None
        verdict = {"logged_in": bool(account), "uid": account.pk if account else None}
        if portalsessiondata.get("logged_in"):
            # After a crash the Portal's own belief is all that there is.
            self.session_portal_partial_sync({portalsessiondata["sessid"]: verdict})
        super().portal_connect(portalsessiondata | verdict)

    def call_inputfuncs(self, session: ServerSession, /, **messages: Any) -> None:
        for _, options in messages.values():
            # Each input function has an argument of this name already.
            options.pop("session", None)
        super().call_inputfuncs(session, **messages)

    def clean_senddata(self, session: ServerSession, kwargs: dict[str, Any]) -> dict[str, Any]:
        """Evennia's commands repeat what was typed or stored, markup and all."""
        message: dict[str, Any] = super().clean_senddata(session, kwargs)
        if (texts := message.get("text", [None])[0]) and isinstance(texts[0], str):
            texts[0] = unclickable(texts[0])
        return message

    def login(self, session: ServerSession, account: AccountDB, **options: Any) -> None:
        super().login(session, account, **options)
        logins.stamp(session)
        encoding_choice.remember(session)
        browsers.sign_in(browsers.key_of(session), session.account)


def _vouched_for(connection: dict[str, Any]) -> AccountDB | None:
    """Evennia's web protocols take a browser's word for it, long after a password has changed."""
    if connection["protocol_key"] == browsers.WEBSOCKET:
        return browsers.signed_in(connection["csessid"])
    if connection["protocol_key"] == _LONG_POLLING or not connection.get("logged_in"):
        return None
    # SSH has checked a password itself, and a bot has none.
    return AccountDB.objects.get_account_from_uid(connection["uid"])
