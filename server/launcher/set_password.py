"""Sets the password on standard input for the account that is named. It runs as a process."""

import sys

import django
import evennia
from django.contrib.auth.hashers import make_password
from django.db import DatabaseError

from maple_shade.rules.refusal import Refusal


def set_password(name: str, password: str) -> None:
    django.setup()
    evennia._init()
    from maple_shade.world.accounts import logins, passwords

    if not (account := evennia.AccountDB.objects.get_account_from_name(name)):
        raise Refusal(f"There is no account named {name}.")
    passwords.refuse_if_unfit(password, account)
    passwords.store(account, make_password(password))
    print(f"{account.username} has a new password, and any logins to the account have ended.")
    if not logins.may_enter(account, ""):
        print("The account is banned or closed, so it still cannot log in.")


if __name__ == "__main__":
    try:
        set_password(sys.argv[1], sys.stdin.read())
    except Refusal as refusal:
        sys.exit("\n".join(refusal.reasons))
    except DatabaseError as error:
        sys.exit(f"The database cannot be used: {error}.")
    except KeyboardInterrupt:
        sys.exit(130)
