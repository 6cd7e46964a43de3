"""Logging in and making an account, with the password hashed in a thread."""

from django.conf import settings
from django.contrib.auth.hashers import make_password
from evennia.accounts.accounts import CREATION_THROTTLE, LOGIN_THROTTLE, DefaultAccount
from evennia.accounts.models import AccountDB
from evennia.server.signals import SIGNAL_ACCOUNT_POST_LOGIN_FAIL
from evennia.utils.utils import class_from_module

from maple_shade.commands.dialogue import Dialogue, refusal_of
from maple_shade.rules.refusal import Refusal
from maple_shade.server.tuning import hashing
from maple_shade.wording.player_text import clean
from maple_shade.world.accounts import logins, passwords

_BANNED = "You have been banned and cannot continue from here."


def log_in(dialogue: Dialogue, name: str, password: str) -> None:
    session, address, name = dialogue.session, dialogue.address, _bounded(name)
    if LOGIN_THROTTLE.check(address):
        raise Refusal(passwords.TOO_MANY_GUESSES)
    # Loaded here, so that its hooks run on the game's own thread.
    named = AccountDB.objects.get_account_from_name(name)
    stored = named and logins.stored_password(named)

    def finish(verdict: tuple[AccountDB | None, list[str]]) -> None:
        account, problems = verdict
        if not account:
            if named:
                SIGNAL_ACCOUNT_POST_LOGIN_FAIL.send(sender=named, session=session)
                named.at_failed_login(session)
            # Not raised, which would take back whatever those hooks stored.
            dialogue.say(*refusal_of(problems).reasons)
        elif logins.stored_password(account) != stored:
            # It changed while the thread was at work.
            log_in(dialogue, name, password)
        else:
            admit(dialogue, account)

    dialogue.in_thread(lambda: _accounts().authenticate(name, password, ip=address), finish)


def log_in_as_guest(dialogue: Dialogue) -> None:
    _refuse_if_banned("", dialogue.address)
    guests = class_from_module(settings.BASE_GUEST_TYPECLASS)
    # Evennia makes up a password that nobody is told, so an unusable one does as well.
    with hashing.already_hashed(None, make_password(None)):
        account, problems = guests.authenticate(ip=dialogue.address)
    if not account:
        raise refusal_of(problems)
    dialogue.next_turn(lambda: admit(dialogue, account))


def admit(dialogue: Dialogue, account: AccountDB) -> None:
    _refuse_if_banned(account.username, dialogue.address)
    dialogue.session.sessionhandler.login(dialogue.session, account)


def vetted_name(dialogue: Dialogue, typed: str, password: str) -> str:
    """The name that a new account would have. Raises Refusal if it could not be made."""
    if not getattr(settings, "NEW_ACCOUNT_REGISTRATION_ENABLED", True):
        raise Refusal("Registration is currently disabled.")
    _refuse_if_creating_too_many(dialogue.address)
    accounts = _accounts()
    name: str = accounts.normalize_username(_bounded(typed))
    _refuse_if_banned(name, dialogue.address)
    fit, problems = accounts.validate_username(name)
    if not fit:
        raise refusal_of(problems[:1])
    passwords.refuse_if_unfit(password, accounts(username=name))
    return name


def create(dialogue: Dialogue, name: str, password: str, *, and_enter: bool) -> None:
    def hashed() -> str:
        # Others from the same address may have been ahead in the queue.
        _refuse_if_creating_too_many(dialogue.address)
        return make_password(password)

    def finish(encoded: str) -> None:
        with hashing.already_hashed(password, encoded):
            account, problems = _accounts().create(
                username=name, password=password, ip=dialogue.address, session=dialogue.session
            )
        if not account:
            raise refusal_of(problems)
        dialogue.say(f"A new account '{name}' was created. Welcome!")
        if and_enter:
            dialogue.next_turn(lambda: admit(dialogue, account))
        else:
            typed = f'"{name}"' if " " in name else name
            dialogue.say(f"To log in, type: connect {typed} <your password>")

    dialogue.in_thread(hashed, finish)


def _accounts() -> type[DefaultAccount]:
    found: type[DefaultAccount] = class_from_module(settings.BASE_ACCOUNT_TYPECLASS)
    return found


def _bounded(name: str) -> str:
    if len(name) > logins.LONGEST_LOGIN_NAME:
        raise Refusal("That is too long to be a name.")
    if name != clean(name):
        raise Refusal("A name cannot hold control characters or unusual spaces.")
    return name


def _refuse_if_creating_too_many(address: str) -> None:
    if CREATION_THROTTLE.check(address):
        raise Refusal("You are creating too many accounts. Try again in a few minutes.")


def _refuse_if_banned(name: str, address: str) -> None:
    if _accounts().is_banned(username=name, ip=address):
        raise Refusal(_BANNED)
