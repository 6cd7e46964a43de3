"""Making a character for one's account, and taking control of one."""

from evennia.accounts.models import AccountDB
from evennia.commands.default import account
from evennia.objects.objects import DefaultObject
from evennia.utils import search

from maple_shade.commands.base import split
from maple_shade.commands.dialogue import DialogueCommand, refusal_of
from maple_shade.rules.names import fold, pick
from maple_shade.rules.phrases import listed, quoted
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.player_text import plain
from maple_shade.world.accounts import logins, ranks
from maple_shade.world.kernel import alts, roles
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Sheet

_MOST_NAMED = 10


class CharacterCommand(DialogueCommand):
    locks = "cmd:pperm(Player)"

    @property
    def typist(self) -> DefaultObject | AccountDB:
        """Whose rank counts."""
        typist: DefaultObject | AccountDB = self.session.puppet or self.account
        return typist

    def own(self, name: str, or_retired: bool = False) -> Sheet:
        retired = alts.of_account(self.account.id, retired=True) if or_retired else []
        own = {sheet.name: sheet for sheet in (*retired, *alts.of_account(self.account.id))}
        if not any(fold(one).startswith(fold(name)) for one in own):
            raise Refusal(f"You have no character {quoted(name)}. +alts lists yours.")
        return pick(name, own, "character")

    def create(self, name: str, description: str = "") -> None:
        described = {"description": description} if description else {}
        body, problems = self.account.create_character(
            key=name, ip=self.dialogue.address, **described
        )
        if not body:
            raise refusal_of(problems)
        self.dialogue.say(f"Created new character {body.key}. To play them: +alts/play {body.key}")

    def become(self, body: DefaultObject) -> None:
        if self.session.puppet == body:
            raise Refusal(f"You are playing {body.key} already.")
        # Evennia says why it will not, and raises nothing.
        self.account.puppet_object(self.session, body)
        if self.session.puppet == body:
            self.account.db._last_puppet = body
            self.record(f"Puppet Success: {body}")


class CmdCharCreate(CharacterCommand):
    """
    Make a character, if your account has room for one.

    Usage:
      charcreate <name>[=<description>]
    """

    key = account.CmdCharCreate.key
    locks = account.CmdCharCreate.locks

    def run(self) -> None:
        name, description = split(self.args, "=")
        if not name:
            raise Refusal("Something is missing. Type: charcreate <name>[=<description>]")
        self.create(name, description)


class CmdBecome(CharacterCommand):
    """
    Take control of a character of yours.

    Usage:
      ic [<character>]

    Alone, it takes the one that you played last.
    """

    key = account.CmdIC.key
    aliases: tuple[str, ...] = ("puppet",)
    locks = account.CmdIC.locks

    def run(self) -> None:
        body = self.named(plain(self.args)) if self.args else self.account.db._last_puppet
        if not (body and ranks.may_play(self.account, body)):
            raise Refusal("Something is missing. Type: @puppet <character>")
        self.become(body)

    def named(self, name: str) -> DefaultObject:
        """One that they may not control reads as one that does not exist."""
        found = self.matching(name) if len(name) <= logins.LONGEST_LOGIN_NAME else []
        if not found:
            raise Refusal(f"You have no character {quoted(name)}.")
        if len(found) > 1:
            choices = (f"{body.key} ({body.dbref})" for body in found[:_MOST_NAMED])
            raise Refusal(f"That could be {listed(choices, 'or')}.")
        return found[0]

    def matching(self, name: str) -> list[DefaultObject]:
        own = list(self.account.characters)
        nearby = []
        if self.session.puppet and roles.holds(self.account, Role.BUILDER):
            nearby = self.session.puppet.search(name, quiet=True)
        for bodies in (
            [body for body in own if fold(body.key) == fold(name)],
            nearby,
            search.object_search(name),
            [body for body in own if fold(body.key).startswith(fold(name))],
        ):
            if allowed := [body for body in bodies if ranks.may_play(self.account, body)]:
                return allowed
        return []
