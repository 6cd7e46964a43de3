"""Putting someone out of the game, and keeping them out."""

from collections.abc import Iterator

import evennia
from evennia.accounts.models import AccountDB
from evennia.commands.default import admin
from evennia.server.serversession import ServerSession

from maple_shade.commands import pacing
from maple_shade.commands.base import said, split
from maple_shade.commands.dialogue import DialogueCommand
from maple_shade.rules.phrases import listed, quoted
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.blocks import Heading, Table
from maple_shade.wording.player_text import plain
from maple_shade.world.accounts import bans, logins, ranks, sanctions
from maple_shade.world.accounts.bans import Ban

_BANS_TO_A_PAGE = 50
_BANNED = "You have been banned from this game."


def _number(typed: str) -> int | None:
    return int(typed) if typed.isdecimal() and len(typed) < 10 else None


def _as_banned(name: str) -> str:
    """A character's name stands for their account's."""
    owner = None if AccountDB.objects.get_account_from_name(name) else logins.player_of(name)
    return owner.username if owner else name


class BanCommand(DialogueCommand):
    help_category = "Admin"

    def show_bans(self, page: int = 1) -> None:
        rows = [
            (str(number), ban.target, ban.since, ban.reason)
            for number, ban in enumerate(bans.in_force(), 1)
        ]
        start = (page - 1) * _BANS_TO_A_PAGE
        if not (shown := rows[start : start + _BANS_TO_A_PAGE]):
            raise Refusal("There is no such page." if rows else "No active bans were found.")
        self.dialogue.say(Heading("Active bans"), Table(("Ban", "On", "Since", "Reason"), shown))
        if start + len(shown) < len(rows):
            self.dialogue.say(f"For more: ban/page {page + 1}")


class CmdBan(BanCommand):
    """
    Ban an account or an address.

    Usage:
      ban <name or address>[: <reason>]
      bans                     ban/page <number>

    Examples:
      ban Thomas: spam
      ban/ip 192.0.2.*
      ban 2001:db8::/64 : spam

    A character's name bans their whole account. Whoever it covers is put out at
    once, and cannot log in to the game or the site. Only staff see the reason.
    An address may have * for any number, or be a network. Alone, ban lists the
    bans, and unban lifts one.
    """

    key = admin.CmdBan.key
    aliases = ("bans",)
    locks = admin.CmdBan.locks

    def run(self) -> None:
        switches = {typed.lower() for typed in self.switches}
        if not self.args or (switches and switches.isdisjoint({"ip", "name"})):
            self.show_bans(_number(self.args) or 1)
            return
        ban = self.proposed(address_only="ip" in switches)
        bans.refuse_if_needless(ban)
        self.refuse_if_it_covers_a_superior(ban)
        question = f"Ban {ban.target}?"
        if ban.name and not _account_under(ban):
            question = f"No account has that name, and none could be made with it. {question}"
        elif online := sorted({one.account.username for one in _covered(ban) if one.account}):
            question = f"This puts out {listed(online)}. {question}"
        self.dialogue.confirm(question, lambda: self.impose(ban), "Nobody was banned.")

    def proposed(self, *, address_only: bool) -> Ban:
        text = plain(self.args)
        first, rest = split(text, " ")
        # An IPv6 address has colons of its own.
        address = next(filter(bans.is_address, (first, first.removesuffix(":"))), None)
        target, reason = (address, rest.removeprefix(":").strip()) if address else split(text, ":")
        if address_only and not bans.is_address(target):
            raise Refusal(f"{quoted(target)} is not an address. See help ban.")
        if not 0 < len(target) <= logins.LONGEST_LOGIN_NAME:
            raise Refusal("That is no name or address. See help ban.")
        return bans.on(_as_banned(target), said(reason))

    def refuse_if_it_covers_a_superior(self, ban: Ban) -> None:
        if ban.covers(self.account.username, self.dialogue.address):
            raise Refusal("That ban would cover you.")
        for account in filter(None, (_account_under(ban), *(s.account for s in _covered(ban)))):
            ranks.refuse_if_outranked(self.account, account, "ban them")

    def impose(self, ban: Ban) -> None:
        self.refuse_if_it_covers_a_superior(ban)
        bans.add(ban)
        if account := _account_under(ban):
            logins.sign_out_everywhere(account)
        pacing.gradually(self.account, _putting_out(_covered(ban)))
        self.record(f"Banned: {ban.target}")
        self.dialogue.say(f"The ban on {ban.target} was added. To lift it: unban {ban.target}")


class CmdUnban(BanCommand):
    """
    Lift a ban.

    Usage:
      unban <number, name or address>

    Alone, it lists the bans with their numbers.
    """

    key = admin.CmdUnban.key
    locks = admin.CmdUnban.locks

    def run(self) -> None:
        if not (typed := plain(self.args).lower()):
            self.show_bans()
            return
        meant = _as_banned(typed).lower()
        for number, ban in enumerate(bans.in_force(), 1):
            if _number(typed) == number or ban.target in (typed, meant):
                break
        else:
            raise Refusal(f"There is no ban {quoted(typed)}. Type bans to see them.")
        question = f"Lift the ban on {ban.target}?"
        self.dialogue.confirm(question, lambda: self.lift(ban), "The ban stands.")

    def lift(self, ban: Ban) -> None:
        bans.lift(ban)
        self.record(f"Unbanned: {ban.target}")
        self.dialogue.say(f"Cleared the ban on {ban.target}.")


class CmdBoot(DialogueCommand):
    """
    End an account's logins, in the game and on the site.

    Usage:
      boot[/quiet] <name>[: <reason>]
      boot/sid <connection number>[: <reason>]

    They can log in again with their password; ban keeps them out. /quiet tells
    them nothing. /sid ends only one connection. +conduct keeps the record.
    """

    key = admin.CmdBoot.key
    locks = admin.CmdBoot.locks
    help_category = "Admin"

    def run(self) -> None:
        chosen = self.chosen("quiet", "sid")
        name, reason = split(plain(self.args), ":")
        if not name:
            raise Refusal("Something is missing. Type: boot <name>[: <reason>]")
        why: str | None = f"You have been disconnected by {self.caller.name}."
        if "quiet" in chosen:
            why = None
        elif reason:
            why = f"{why} Reason given: {said(reason)}"
        if "sid" in chosen:
            account = self.boot_connection(name, why)
        else:
            self.boot_account(account := logins.account_named(name), why)
        if account:
            sanctions.note_boot(account, self.caller.name, said(reason))
        self.record(f"Booted: {name} (Reason: {reason})")

    def boot_connection(self, typed: str, why: str | None) -> AccountDB | None:
        if not (session := evennia.SESSION_HANDLER.get(_number(typed))):
            raise Refusal(f"There is no connection {quoted(typed)}.")
        if account := session.account:
            self.refuse_if_beyond_reach(account)
        self.dialogue.say(f"Connection {session.sessid} is booted.")
        logins.end([session], why)
        return account

    def boot_account(self, account: AccountDB, why: str | None) -> None:
        self.refuse_if_beyond_reach(account)
        state = "is booted, and" if account.sessions.count() else "was not connected, but is"
        self.dialogue.say(f"{account.username} {state} signed out of the site.")
        logins.sign_out_everywhere(account)
        logins.end(account.sessions.all(), why)

    def refuse_if_beyond_reach(self, account: AccountDB) -> None:
        ranks.refuse_if_outranked(self.account, account, "boot them")
        if not account.access(self.caller, "boot"):
            raise Refusal(f"You don't have the permission to boot {account.username}.")


def _putting_out(sessions: list[ServerSession]) -> Iterator[None]:
    """One address can have a whole table of players behind it."""
    for session in sessions:
        logins.end([session], _BANNED)
        yield


def _account_under(ban: Ban) -> AccountDB | None:
    return AccountDB.objects.get_account_from_name(ban.name) if ban.name else None


def _covered(ban: Ban) -> list[ServerSession]:
    return [
        session
        for session in evennia.SESSION_HANDLER.values()
        if ban.covers(
            session.account.username if session.account else "", logins.address_of(session)
        )
    ]
