"""What a new password may be, and the link with which a player chooses one."""

from django.contrib.auth import password_validation
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode
from evennia.accounts.models import AccountDB

from maple_shade.rules.refusal import Refusal
from maple_shade.world.kernel.addresses import site_address

LONGEST_PASSWORD = 128
TOO_MANY_GUESSES = "Too many wrong passwords. Try again in a few minutes."


class TypableValidator:
    """Wherever a password is set, it must be one that `connect` can read."""

    def validate(self, password: str, user: object = None) -> None:
        if len(password) > LONGEST_PASSWORD:
            raise ValidationError(f"A password can be at most {LONGEST_PASSWORD} characters long.")
        if '"' in password or password != password.strip() or not password.isprintable():
            raise ValidationError(
                "A password cannot hold a double quote or a control character, nor begin or end "
                "with a space."
            )

    def get_help_text(self) -> str:
        return f"Your password can have up to {LONGEST_PASSWORD} characters, but no double quote."


def refuse_if_unfit(password: str, account: AccountDB) -> None:
    try:
        password_validation.validate_password(password, account)
    except ValidationError as error:
        raise Refusal(*error.messages) from None


def store(account: AccountDB, encoded: str) -> None:
    """Give the account a password that has been hashed already."""
    account.password = encoded
    account.save(update_fields=["password"])
    account.at_password_change()


def reset_link(account: AccountDB) -> str:
    """It works until the password next changes, or PASSWORD_RESET_TIMEOUT passes."""
    who = urlsafe_base64_encode(str(account.pk).encode())
    token = default_token_generator.make_token(account)
    return site_address() + reverse("password-reset", args=[who, token])
