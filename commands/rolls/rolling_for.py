"""A storyteller's rolls for other people."""

from maple_shade.commands.rolls.dice import RollingCommand
from maple_shade.rules.phrases import listed
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.rolls import ROLL_FLAGS, cut_remarks, read_roll
from maple_shade.world.kernel.roles import Role
from maple_shade.world.rolls import called_rolls

_FREE = {"secret", "spec", "nowound", "classic", "cofd", "0", "8", "9", "10", "rote"}


class CmdRollFor(RollingCommand):
    """
    Roll for several people at once, openly or in secret.

    Usage:
      +rollfor[/secret][/switches] <names>=<pool> [vs <n>] [for <reason>]

    Examples:
      +rollfor Ann, Bob=stamina vs 7
      +rollfor/secret here=per + alertness vs 8

    For storytellers. Each rolls with their own traits, wounds and effects, and
    you are told of anyone who cannot act. Among the names, "here" or "all" is
    everyone else in the room, "npcs" its NPCs, and Thug* those who begin so.

    With /secret only you are shown the rolls, and no Condition is used up.
    It takes the switches of +roll that cost nothing: /spec, /nowound, /cofd,
    /classic, /8, /9, /0 and /rote. +lucky passes over these rolls.
    """

    key = "+rollfor"
    help_category = "Storytelling"
    role = Role.STORYTELLER
    open_to_runners = False
    flags = {**ROLL_FLAGS, "secret": "secret"}

    def do(self) -> None:
        names, text = self.both("<names>=<pool> [vs <difficulty>]")
        if costly := sorted(f"/{flag}" for flag in self.chosen - _FREE):
            raise Refusal(f"Only the roller can choose {listed(costly)}, with their own +roll.")
        people = self.actor.find_group(names)
        text, self.remarks = cut_remarks(text, self.names_about)
        if self.remarks.using is not None:
            raise Refusal("Only the roller can claim an effect, with their own +roll.")
        request, aimed_at = self.aimed(read_roll(text))
        secret = "secret" in self.chosen
        self.reply(*called_rolls.roll_for(self.actor, people, request, aimed_at, secret))
