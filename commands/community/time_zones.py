"""Choosing the zone that real times are given in."""

import time

from maple_shade.commands.community.people import CommunityCommand
from maple_shade.rules.phrases import listed, quoted
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.time_zones import read_zone, zones_with
from maple_shade.wording.community.stamps import stamp_words
from maple_shade.world.kernel import roles, time_zones
from maple_shade.world.kernel.roles import Role


class CmdTimezone(CommunityCommand):
    """
    Read real dates and times in your own time zone.

    Usage:
      +timezone [<zone or city>]
      +timezone/list <part of a name>

    Examples:
      +timezone America/Chicago
      +timezone london
      +timezone/list australia

    It holds for all your characters, here and on the site, and follows daylight
    saving. No other player is told it. IC time is the same for everyone.
    """

    key = "+timezone"
    aliases = ("+tz",)
    verbs = {"list": Role.PLAYER}

    def do(self) -> None:
        if not (account := roles.account_behind(self.actor.player)):
            raise Refusal("A time zone belongs to an account, and you have none.")
        if self.text:
            time_zones.choose(account, read_zone(self.text, time_zones.names()))
        self.reply(
            f"Your time zone is {time_zones.zone_of(account).key}, where it is "
            f"{stamp_words(time.time())}. To change it: +timezone <zone or city>"
        )

    def do_list(self) -> None:
        names = time_zones.names()
        if not (self.text and (found := zones_with(self.text, names))):
            regions = sorted({name.partition("/")[0] for name in names if "/" in name})
            problem = f"No zone's name has {quoted(self.text)} in it. " if self.text else ""
            raise Refusal(f"{problem}Give part of a name, such as {listed(regions, 'or')}.")
        self.reply(", ".join(found))
