"""Ending logins: on telnet, on the websocket and on the site.

A connection is stamped with a digest of the password that let it in, and ends once the database
holds another. So a change ends it whichever thread or process made the change.
"""

from collections.abc import Iterable
from hashlib import sha256

import evennia
from evennia.accounts.models import AccountDB
from evennia.server.serversession import ServerSession

from maple_shade.rules.names import fold
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.blocks import Block
from maple_shade.wording.layout import render
from maple_shade.world.accounts import bans, browsers
from maple_shade.world.kernel import grace, lingering, messages, roles
from maple_shade.world.models import Sheet
from maple_shade.world.models.statements import Prepared

LONGEST_LOGIN_NAME = 150
"""Django's limit. A name that is made in the game has a lower one."""
STAMP = "login_stamp"
"""An attribute of a session, which the Portal keeps through a reload or a crash."""
CLOSED = "This account has been closed. If that is a mistake, tell the game's staff."
_NEW_PASSWORD = "This account's password has been changed or reset. Log in again."
_ENDINGS = "site_logins_ended"
_password = Prepared(
    lambda account_id: AccountDB.objects.filter(pk=account_id).values_list("password", flat=True)
)


def tell(session: ServerSession, *blocks: Block) -> None:
    """To one connection, which need have no character, nor even an account."""
    session.msg((render(blocks, messages.screen_of(session)), {"type": "game"}))


def is_open(session: ServerSession) -> bool:
    return evennia.SESSION_HANDLER.get(session.sessid) is session


def address_of(session: ServerSession) -> str:
    return host_in(session.address)


def host_in(address: object) -> str:
    # SSH gives a host and a port.
    return str(address[0] if isinstance(address, tuple) else address)


def account_named(name: str) -> AccountDB:
    """By its name, alias or #number, or by the name of a character of its own."""
    name = name.removeprefix("*")
    if len(name) <= LONGEST_LOGIN_NAME:
        account: AccountDB | None = AccountDB.objects.search_account(name).first()
        if account := account or player_of(name):
            return account
    # Not quoted: it may be a password in the wrong place.
    raise Refusal("No account or character has that name.")


def player_of(character: str) -> AccountDB | None:
    """The account that has a character of this name, or else last had one."""
    played = Sheet.objects.filter(folded=fold(character)).exclude(account=None)
    sheet = played.order_by("retired", "-id").first()
    return sheet.account if sheet else None


def may_enter(account: AccountDB, address: str) -> bool:
    return account.is_active and not bans.cover(account.username, address)


def stored_password(account: AccountDB) -> str | None:
    """Its hash as the database has it. Evennia keeps accounts in memory, and never looks again."""
    stored: str | None = _password.first(account.pk)
    return stored


def stamp(session: ServerSession) -> None:
    """Let this connection stay for as long as its account keeps the password that it has now."""
    digest = _digest(stored_password(session.account) or "")
    setattr(session, STAMP, digest)
    session.account.ndb.login_stamp = digest
    session.account.ndb.login_address = address_of(session)
    evennia.SESSION_HANDLER.session_portal_partial_sync({session.sessid: {STAMP: digest}})


def end_the_lapsed() -> None:
    """End each connection whose account has since had its password changed, or been closed."""
    sessions = [session for session in evennia.SESSION_HANDLER.values() if session.logged_in]
    accounts = AccountDB.objects.filter(pk__in={session.uid for session in sessions})
    passwords = dict(accounts.filter(is_active=True).values_list("pk", "password"))
    for session in sessions:
        if session.uid not in passwords:
            end([session], CLOSED)
        elif not hasattr(session, STAMP):
            # It logged in under an earlier version, and has come through a reload.
            stamp(session)
        elif getattr(session, STAMP) != _digest(passwords[session.uid]):
            _disconnect(session, _NEW_PASSWORD)
    _end_lapsed_lingering()


def _end_lapsed_lingering() -> None:
    """What would have ended their connection takes their body off the grid."""
    for body in filter(None, (sheet.puppet for sheet in lingering.everyone())):
        if not (account := roles.account_behind(body)):
            continue
        still_open = AccountDB.objects.filter(pk=account.pk, is_active=True)
        password = still_open.values_list("password", flat=True).first()
        digest = _digest(password or "")
        # After a restart there is none to compare with.
        account.ndb.login_stamp = account.ndb.login_stamp or digest
        banned = bans.cover(account.username, account.ndb.login_address or "")
        if banned or password is None or account.ndb.login_stamp != digest:
            grace.stop_lingering(body)


def end(sessions: Iterable[ServerSession], why: str | None) -> None:
    """Close these connections, and sign their browsers out so that none comes straight back."""
    for session in list(sessions):
        browsers.sign_out(browsers.key_of(session))
        _disconnect(session, why)


def sign_out_everywhere(account: AccountDB) -> None:
    account.attributes.add(_ENDINGS, times_signed_out(account) + 1)
    for body in lingering.among(filter(None, account.characters)):
        grace.stop_lingering(body)


def times_signed_out(account: AccountDB) -> int:
    """Part of what the site checks a browser's login against, so that a new count voids it."""
    return int(account.attributes.get(_ENDINGS, default=0))


def leave(session: ServerSession, farewell: str) -> None:
    """Its player is going of their own accord, and someone else may use the browser next."""
    browsers.sign_out(browsers.key_of(session))
    _disconnect(session, farewell, quitting=True)


def browser_signed_out(key: str) -> None:
    for session in list(evennia.SESSION_HANDLER.values()):
        if session.logged_in and browsers.key_of(session) == key:
            leave(session, "You have signed out.")


def _disconnect(session: ServerSession, why: str | None, *, quitting: bool = False) -> None:
    if session.protocol_key == browsers.WEBSOCKET:
        session.msg(logged_out={"quitting": quitting})
    if why:
        tell(session, f"[Login] {why}")
    evennia.SESSION_HANDLER.disconnect(session, "quit" if quitting else "")


def _digest(password_hash: str) -> str:
    return sha256(password_hash.encode()).hexdigest()
