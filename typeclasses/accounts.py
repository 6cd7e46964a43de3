import time
from dataclasses import dataclass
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
from maple_shade.world.accounts import bans, characters, logins, ranks
from maple_shade.world.kernel import client_flags, grace, messages, mutes, npcs, sheets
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
        if not (last and ranks.may_play(self, last)) or _is_retired(last):
            self.db._last_puppet = next(iter(self.characters), None)
        if self.db._last_puppet:
            super().at_post_login(session, **options)
        elif session:
            session.update_flags(**self.attributes.get(client_flags.SAVED, {}))
            session.msg(logged_in={})
            logins.tell(session, "You have no character. To make one: +alts/create <name>")

    def puppet_object(self, session: ServerSession, obj: DefaultObject) -> None:
        sheet = sheets.held_by(obj)
        if sheet and (reasons := characters.objections_to_playing(sheet)):
            logins.tell(session, *reasons)
            return
        before = session.puppet
        super().puppet_object(session, obj)
        if session.puppet != before:
            # Or who would give the new character the old one's time online, and so link them.
            session.conn_time = time.time()

    def get_character_slots(self) -> int | None:
        return characters.most_allowed(self)

    def check_available_slots(self, **options: Any) -> str | None:
        return next(iter(characters.objections_to_another(self)), None)

    def at_post_add_character(self, character: DefaultObject) -> None:
        super().at_post_add_character(character)
        characters.adopt(self, character)

    def at_pre_channel_msg(
        self, message: str, channel: Any, senders: Any = None, **options: Any
    ) -> Any:
        """A sender goes by their own name, and never by a placeholder's."""
        named = [_Named(sender.key) for sender in senders or ()]
        return super().at_pre_channel_msg(message, channel, named, **options)

    def channel_msg(self, message: str, channel: Any, senders: Any = None, **options: Any) -> None:
        """With the number that a replay knows it by, so that no browser shows it twice."""
        origin = {"from_channel": channel.id}
        kept = {"number": options["number"]} if "number" in options else {}
        self.msg(text=(message, origin | kept), from_obj=senders, options=origin)
        for session in filter(messages.takes_talk, self.sessions.all()):
            talker = ", ".join(sender.key for sender in senders or ())
            session.msg(**messages.Talk(channel.key, talker).as_gmcp(message))

    def create_character(
        self, *args: Any, **options: Any
    ) -> tuple[DefaultObject | None, list[str]]:
        name = str(options.get("key", self.key))
        others = AccountDB.objects.filter(username__iexact=name).exclude(pk=self.pk)
        # A name means one account to whoever bans or boots it.
        if others.exists() or (name != self.key and bans.cover(name, "")):
            return None, [escaped(clean(f"The name {name} is taken."))]
        # Its own name was checked when the account was made, but may since have been taken.
        if problems := npcs.name_taken(name) if name == self.key else _unusable(name):
            return None, problems
        if mutes.is_muted(self):
            return None, ["You cannot make a character while you are muted."]
        made: tuple[DefaultObject | None, list[str]] = super().create_character(*args, **options)
        if made[0]:
            grace.await_first_login(made[0])
        return made


@dataclass(frozen=True, slots=True)
class _Named:
    key: str

    def get_display_name(self, _looker: object) -> str:
        return f"|c{self.key}|n"


class NameValidator:
    """An account's name becomes its character's, so it follows the same rules."""

    def __call__(self, name: str) -> None:
        if problems := _unusable(name):
            raise ValidationError(problems[0], code="invalid_name")


def _unusable(name: str) -> list[str]:
    return [escaped(clean(problem)) for problem in unfit_name(name) or npcs.name_taken(name)]


def _is_retired(body: DefaultObject) -> bool:
    sheet = sheets.held_by(body)
    return bool(sheet and sheet.retired)
