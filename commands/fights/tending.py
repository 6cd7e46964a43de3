"""What takes an action in a fight, and is done at once apart from one."""

from functools import partial

from maple_shade.commands.base import MarkedCommand
from maple_shade.commands.fights.declaring import ActionCommand
from maple_shade.rules.combat import tending
from maple_shade.world import fights


class CmdFirstAid(ActionCommand):
    """
    Give first aid, to someone here or to yourself.

    Usage:
      +firstaid[/switches] <name>

    Examples:
      +firstaid Bob
      +firstaid me

    A success on Intelligence + Medicine heals one bashing level, or stabilizes
    a dying mortal. A patient can have one try a scene. In a fight this is
    short for +declare first aid. +odds first aid Bob gives your chance.
    """

    key = "+firstaid"

    def do(self) -> None:
        self.needs("<name>", self.text)
        self.declare("", f"first aid {self.text}")


class CmdUnstake(ActionCommand):
    """
    Pull the stake out of someone whom it has paralysed.

    Usage:
      +unstake <name>

    Example:
      +unstake Bob

    It takes no roll. In a fight this is short for +declare unstake. A
    storyteller who is not fighting can do it at once, for anyone anywhere.
    """

    key = "+unstake"

    def do(self) -> None:
        self.needs("<name>", self.text)
        if self.actor.is_storyteller and not self.actor.sheet.fighting:
            victim = self.actor.find(self.text)
            fights.play(partial(tending.unstake, victim=victim.pk), [victim], "[Health]")
        else:
            self.declare("", f"unstake {self.text}")


class CmdReloadGun(MarkedCommand, ActionCommand):
    """
    Reload a gun.

    Usage:
      +reload [<gun>]

    Example:
      +reload SMG

    +gear shows the rounds that are left. In a fight this is short for
    +declare reload.
    """

    key = "+reload"

    def do(self) -> None:
        self.declare("", f"reload {self.text}")
