"""The stock commands that every player has, where a limit on length is not enough."""

from evennia.commands.default import account
from evennia.comms.comms import DefaultChannel

# It loads every time zone, which would stall the first player to type style.
from evennia.utils import validatorfuncs  # noqa: F401

from maple_shade.commands.community import talk
from maple_shade.commands.stock.bounds import WIDEST_SCREEN, Bounded
from maple_shade.rules.names import whole_number
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.wording.encodings import must_be_encoding
from maple_shade.wording.names import unfit_name
from maple_shade.wording.player_text import LONGEST_LINE, defused, escaped, plain
from maple_shade.world.kernel import messages, nicks
from maple_shade.world.kernel.roles import Role

_MOST_CHANNELS = 5
_MOST_ALIASES = 5
_NEEDS_A_RIGHT_SIDE = {"desc", "lock", "unlock", "unban"}
_TOLD_TO_OTHERS = {"desc", "destroy", "boot", "ban"}


class CmdOption(Bounded, account.CmdOption):
    __doc__ = account.CmdOption.__doc__
    longest = 80

    def check(self) -> None:
        name = self.lhs.upper()
        if self.rhs and name in ("SCREENWIDTH", "SCREENHEIGHT"):
            whole_number(self.rhs, f"The {name.lower()}", 10, WIDEST_SCREEN)
        if self.rhs and name == "ENCODING":
            must_be_encoding(self.rhs)


class CmdStyle(Bounded, account.CmdStyle):
    __doc__ = account.CmdStyle.__doc__
    longest = 80

    def check(self) -> None:
        if self.args:
            self.needs(self.lhs, self.rhs)


class CmdBoundedChannel(Bounded, talk.CmdChannel):
    __doc__ = talk.CmdChannel.__doc__
    longest = LONGEST_LINE
    lhslist: list[str]
    rhs: str

    def check(self) -> None:
        switches = set(self.switches)
        if not switches:
            # With no =, the commas are a message's, and Evennia would look each part up.
            self.lhslist = [name[: Bounded.longest] for name in self.lhslist[:1]]
            return
        if len(self.args) > Bounded.longest:
            raise Refusal(f"With a switch, {self.key} takes at most {Bounded.longest} characters.")
        self.at_most(_MOST_CHANNELS, self.lhslist, "channels")
        if switches & _NEEDS_A_RIGHT_SIDE:
            self.needs(self.rhs)
        if "create" in switches:
            self._check_new_channel()
        if self.rhs and switches & {"sub", "alias"}:
            self.at_most(_MOST_ALIASES, aliases := self.rhs.split(";"), "aliases")
            self.needs(*map(str.strip, aliases))
            nicks.must_have_room(self.caller, 2 * len(aliases))
        if self.rhs and switches & _TOLD_TO_OTHERS:
            self.rhs = escaped(defused(plain(self.rhs)))

    def msg_channel(self, channel: DefaultChannel, message: str, **options: object) -> None:
        super().msg_channel(channel, message, **options)
        hears = channel.has_connection(self.caller) and self.caller not in channel.mutelist
        if channel.access(self.caller, "send") and not hears:
            messages.send([self.caller], f"Sent to {channel.key}, which you are not listening to.")

    def _check_new_channel(self) -> None:
        # Its name opens each of its lines, as Roll and Combat open the game's own.
        if not self.holds(Role.ADMIN):
            raise Refusal("You don't have access to channel/create. Ask an admin.")
        names, _, typeclass = self.lhs.partition(":")
        if typeclass:
            self.must_be(Role.DEVELOPER, "choose a channel's typeclass")
        self.at_most(1 + _MOST_ALIASES, names.split(";"), "names")
        refuse_if_any(unfit_name(names.split(";")[0]))
