"""The typeclasses and commands of a game that has taken Maple Shade as a plugin."""

from evennia.commands.command import Command
from evennia.commands.default import cmdset_character, general
from evennia.objects.objects import DefaultCharacter, DefaultExit, DefaultObject, DefaultRoom

from maple_shade.commands.cmdsets import add_commands
from maple_shade.typeclasses.mixins import MapleMixin


class ObjectParent(MapleMixin):
    pass


class HostCharacter(ObjectParent, DefaultCharacter):
    pass


class HostRoom(ObjectParent, DefaultRoom):
    pass


class HostExit(ObjectParent, DefaultExit):
    pass


class HostObject(ObjectParent, DefaultObject):
    pass


class HostMob(HostCharacter):
    has_sheet = False


class HostElder(DefaultCharacter):
    """From before the plugin, until its typeclass is changed."""


class CmdOwn(Command):
    """The host's own help."""

    def func(self):
        self.msg(f"The host's {self.key}.")


class CmdOwnSay(general.CmdSay):
    def func(self):
        self.msg("The host's say.")


class CharacterCmdSet(cmdset_character.CharacterCmdSet):
    """A test sets these before it names a player."""

    own = ()
    chosen = ()

    def at_cmdset_creation(self):
        super().at_cmdset_creation()
        for command in self.own:
            self.add(CmdOwn(key=command) if isinstance(command, str) else command)
        add_commands(self, *self.chosen)
