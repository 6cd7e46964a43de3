"""Working magic that no table covers."""

from dataclasses import replace

from maple_shade.commands.effects import using
from maple_shade.rules.combat.state import Action
from maple_shade.syntax.casting import cut_description


class CmdCast(using.CmdUse):
    """
    Cast a spell, a cantrip or an evocation that has no entry in +powers.

    Usage:
      +cast[/switches] <sphere> <level>[, ...] [on <name>][=<option>, ...]
      +cast <art> <level> [on <name>][=<realm>, ..., bunk <n>]
      +cast <lore> <level> [on <name>]=<pool> [vs <difficulty>]

    Examples:
      +cast forces 2 for the lights to fail
      +cast forces 3, prime 2=vulgar, witnessed, 2 quintessence
      +cast/wp spirit 2=to 10
      +cast wayfare 1=actor, bunk 2
      +cast flame 1=stamina + survival

    Options:
      coincidental     a spell that passes for chance, as is assumed
      vulgar           one that does not
      witnessed        a vulgar one before witnesses
      2 quintessence   points that ease a spell; so too 1 glamour or 1 faith,
                       which only pay
      to 10 [in 5]     a ritual, of so many successes [and rolls]
      +1 difficulty    for whatever the game cannot see
      openly           let everyone see what it is
      for <text>       what it is to do; this goes last

    Others see only how well it went, unless it is vulgar. In a fight this
    declares it. It takes the switches of +use, and +use takes these options.
    See also +odds cast <sphere> <level> and +rule magic.
    """

    key = "+cast"
    declared_as = "cast"
    wanted = "<sphere> <level>[=<option>, ...], such as +cast forces 2=vulgar"

    def read(self, typed: str) -> Action:
        """The description is cut first, since it may hold what a declaration would split at."""
        rest, description = cut_description(typed)
        action = super().read(rest)
        assert action.casting
        return replace(action, casting=replace(action.casting, description=description))
