from functools import cached_property
from typing import Any

from django.core.exceptions import ValidationError
from evennia.accounts.accounts import DefaultAccount
from evennia.accounts.models import AccountDB
from evennia.objects.objects import DefaultObject
from evennia.server.serversession import ServerSession
from evennia.typeclasses.attributes import ModelAttributeBackend

from maple_shade.wording.names import unfit_name
from maple_shade.wording.player_text import clean, escaped
from maple_shade.world.accounts import bans, logins, ranks
from maple_shade.world.kernel import npcs
from maple_shade.world.kernel.nicks import BoundedNicks

_NO_SUCH_ACCOUNT = "(no such account)"


class MapleAccount(DefaultAccount):
    password: str
    _unsaved_password: str | None = None

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "password" and value != vars(self).get(name, value):
            self._unsaved_password = value
        super().__setattr__(name, value)

    @cached_property
    def nicks(self) -> BoundedNicks:
        return BoundedNicks(self, ModelAttributeBackend)

    @classmethod
    def is_banned(cls, username: str = "", ip: str = "", **_: object) -> bool:
        return bans.cover(username, ip)

    @classmethod
    def authenticate(
        cls, username: str, password: str, ip: str = "", **options: Any
    ) -> tuple[AccountDB | None, list[str]]:
        named = AccountDB.objects.get_account_from_name(username)
        # Evennia logs the name, and one that nobody has may be a password in the wrong place.
        name = named.username if named else _NO_SUCH_ACCOUNT
        account, problems = super().authenticate(name, password, ip, **options)
        return (None, [logins.CLOSED]) if account and not account.is_active else (account, problems)

    def refresh_password(self) -> None:
        """Take up a password that another process has set."""
        stored = logins.stored_password(self)
        if stored is not None and self.password != self._unsaved_password:
            super().__setattr__("password", stored)

    def save(self, *args: Any, **options: Any) -> None:
        saving = self._unsaved_password
        try:
            super().save(*args, **options)
        finally:
            # Even after a fault, or a change that was said to have failed would go in later.
            covered = "password" in (options.get("update_fields") or ["password"])
            if covered and self._unsaved_password == saving:
                self._unsaved_password = None

    def save_base(self, **options: Any) -> None:
        """Evennia saves whole accounts from memory, which would put an old password back."""
        if not (self._state.adding or self.password == self._unsaved_password):
            every_field = (one.name for one in self._meta.concrete_fields if not one.primary_key)
            fields = frozenset(options.get("update_fields") or every_field) - {"password"}
            if not fields:
                return
            options["update_fields"] = fields
        super().save_base(**options)

    def check_password(self, raw_password: str) -> bool:
        self.refresh_password()
        return bool(super().check_password(raw_password))

    def get_session_auth_hash(self) -> str:
        """The site signs out any browser that logged in under another value of this."""
        self.refresh_password()
        return f"{super().get_session_auth_hash()}{logins.times_signed_out(self) or ''}"

    def at_post_login(self, session: ServerSession | None = None, **options: Any) -> None:
        last = self.db._last_puppet
        if not (last and ranks.may_play(self, last)):
            self.db._last_puppet = next(iter(self.characters), None)
        if self.db._last_puppet:
            super().at_post_login(session, **options)
        elif session:
            session.update_flags(**self.attributes.get("_saved_protocol_flags", {}))
            session.msg(logged_in={})
            logins.tell(session, "You have no character. To make one: charcreate <name>")

    def channel_msg(self, message: str, channel: Any, senders: Any = None, **options: Any) -> None:
        """With the number that a replay knows it by, so that no browser shows it twice."""
        origin = {"from_channel": channel.id}
        kept = {"number": options["number"]} if "number" in options else {}
        self.msg(text=(message, origin | kept), from_obj=senders, options=origin)

    def create_character(
        self, *args: Any, **options: Any
    ) -> tuple[DefaultObject | None, list[str]]:
        """charcreate takes any name, where the account's own has been checked already."""
        name = str(options.get("key", self.key))
        if name != self.key and (problems := _unusable(name)):
            return None, problems
        made: tuple[DefaultObject | None, list[str]] = super().create_character(*args, **options)
        return made


class NameValidator:
    """An account's name becomes its character's, so it follows the same rules."""

    def __call__(self, name: str) -> None:
        if problems := _unusable(name):
            raise ValidationError(problems[0], code="invalid_name")


def _unusable(name: str) -> list[str]:
    return [escaped(clean(problem)) for problem in unfit_name(name) or npcs.name_taken(name)]
