"""Changing one's own password, and setting or resetting someone else's."""

import re

from django.conf import settings
from django.contrib.auth.hashers import check_password, make_password
from evennia.accounts.accounts import LOGIN_THROTTLE
from evennia.accounts.models import AccountDB
from evennia.commands.default import account, admin

from maple_shade.commands.dialogue import DialogueCommand
from maple_shade.rules.durations import HOUR
from maple_shade.rules.phrases import counted
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.player_text import escaped, plain
from maple_shade.world.accounts import logins, passwords, ranks

_BOTH_SIDES = re.compile(r'(?:"([^"]*)"\s*|([^=]*))=(.*)', re.DOTALL)


class PasswordCommand(DialogueCommand):
    def sides(self, usage: str) -> tuple[str, str]:
        """The two sides of `left=right`, without the quotes that either may be in."""
        if found := _BOTH_SIDES.fullmatch(self.args):
            left, right = (found[1] or found[2] or "").strip(), found[3].strip()
            if left and right:
                return left, re.sub(r'^"(.*)"$', r"\1", right)
        raise Refusal(f"Something is missing. Type: {self.key} {usage}")

    def subject(self, name: str, deed: str) -> AccountDB:
        """The account whose password an admin means to set."""
        found = self.account if name.lower() == "me" else logins.account_named(plain(name))
        ranks.refuse_if_outranked(self.account, found, deed)
        return found

    def adopt(self, owner: AccountDB, encoded: str) -> None:
        """Store the new password, and end every login to its account but the typist's."""
        passwords.store(owner, encoded)
        if owner == self.account:
            logins.stamp(self.session)
        logins.end_the_lapsed()


class CmdPassword(PasswordCommand):
    """
    Change your password.

    Usage:
      password <old password>=<new password>
      +password/reset <name>                     (for admins)

    Every other login to your account ends, on the site too. A password has 8 to
    128 characters, and no double quote. If the old one has an = in it, put it in
    double quotes.

    A reset ends a player's password and logins, and gives you a link to pass on.
    It works once, and lets them choose a new password.
    """

    key = account.CmdPassword.key
    aliases = ("+password",)
    locks = account.CmdPassword.locks

    def run(self) -> None:
        if self.chosen("reset"):
            self.reset()
            return
        old, new = self.sides("<old password>=<new password>")
        passwords.refuse_if_unfit(new, self.account)
        if LOGIN_THROTTLE.check(self.dialogue.address):
            raise Refusal(passwords.TOO_MANY_GUESSES)
        stored = logins.stored_password(self.account) or ""

        def finish(encoded: str | None) -> None:
            if encoded is None or logins.stored_password(self.account) != stored:
                LOGIN_THROTTLE.update(self.dialogue.address, "Too many wrong old passwords.")
                raise Refusal("That is not your old password. Nothing was changed.")
            self.adopt(self.account, encoded)
            self.record(f"Password Changed: {self.account}")
            self.dialogue.say("Password changed. Your other logins have ended, on the site too.")

        self.dialogue.in_thread(
            lambda: make_password(new) if check_password(old, stored) else None, finish
        )

    def reset(self) -> None:
        if not CmdUserPassword().access(self.caller, "cmd"):
            raise Refusal("Only an admin can reset a password.")
        if not self.args:
            raise Refusal("Something is missing. Type: +password/reset <name>")
        owner = self.subject(self.args, "reset their password")
        if owner == self.account:
            raise Refusal("That would log you out. Type: userpassword me=<new password>")
        self.adopt(owner, make_password(None))
        self.record(f"Password Reset: {owner}")
        lasts = counted(max(1, settings.PASSWORD_RESET_TIMEOUT // HOUR), "hour")
        self.dialogue.say(
            f"{owner.username}'s password no longer works, and their logins have ended. Give this "
            f"link to them alone. It works once, within {lasts}:"
        )
        # Never wrapped, so that it can be copied whole.
        self.session.msg(escaped(passwords.reset_link(owner)))


class CmdUserPassword(PasswordCommand):
    """
    Set an account's password.

    Usage:
      userpassword <name>=<new password>

    Its logins end, and its player is not told the new password. To let them
    choose one that you never see, use +password/reset instead.
    """

    key = admin.CmdNewPassword.key
    locks = admin.CmdNewPassword.locks
    help_category = "Admin"

    def run(self) -> None:
        self.chosen()
        name, new = self.sides("<name>=<new password>")
        owner = self.subject(name, "set their password")
        passwords.refuse_if_unfit(new, owner)

        def finish(encoded: str) -> None:
            self.adopt(owner, encoded)
            self.record(f"Password Changed: {owner}")
            whose = "Your other" if owner == self.account else "Their"
            self.dialogue.say(f"{owner.username} has a new password. {whose} logins have ended.")

        self.dialogue.in_thread(lambda: make_password(new), finish)
