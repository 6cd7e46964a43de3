"""Making and deleting one's account's characters, and taking control of one."""

from evennia.commands.default import account
from evennia.objects.objects import DefaultObject
from evennia.utils import search

from maple_shade.commands.base import split
from maple_shade.commands.dialogue import DialogueCommand, refusal_of
from maple_shade.rules.names import fold
from maple_shade.rules.phrases import listed, quoted
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.player_text import plain
from maple_shade.world.accounts import logins, ranks
from maple_shade.world.kernel import roles
from maple_shade.world.kernel.roles import Role

_MOST_NAMED = 10


class CmdCharCreate(DialogueCommand):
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
        body, problems = self.account.create_character(
            key=name, description=description or "This is a character.", ip=self.dialogue.address
        )
        if not body:
            raise refusal_of(problems)
        self.dialogue.say(f"Created new character {body.key}. To play them: @puppet {body.key}")


class CmdCharDelete(DialogueCommand):
    """
    Delete a character of yours for good.

    Usage:
      chardelete <name>
    """

    key = account.CmdCharDelete.key
    locks = account.CmdCharDelete.locks

    def run(self) -> None:
        if not (name := plain(self.args)):
            raise Refusal("Something is missing. Type: chardelete <name>")
        found = [body for body in self.account.characters if fold(body.key) == fold(name)]
        if not found:
            raise Refusal(f"You have no character {quoted(name)}.")
        if len(found) > 1:
            raise Refusal("Two of yours have that name. Ask an admin to delete the right one.")
        if not found[0].access(self.account, "delete"):
            raise Refusal("You do not have permission to delete this character.")
        self.dialogue.confirm(
            f"This will destroy {found[0].key}, and cannot be undone. Continue?",
            lambda: self.delete(found[0]),
            "Deletion was aborted.",
            grave=True,
        )

    def delete(self, body: DefaultObject) -> None:
        name = body.key
        self.account.characters.remove(body)
        body.delete()
        self.record(f"Character Deleted: {name}")
        self.dialogue.say(f"Character '{name}' was permanently deleted. For another: charcreate")


class CmdBecome(DialogueCommand):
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
        # Evennia says why it will not, and raises nothing.
        self.account.puppet_object(self.session, body)
        if self.session.puppet == body:
            self.account.db._last_puppet = body
            self.record(f"Puppet Success: {body}")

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
