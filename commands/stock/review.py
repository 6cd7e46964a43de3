"""What becomes of each of Evennia's commands here. docs/safety.md gives the reasons."""

from evennia.commands.command import Command
from evennia.commands.default import account, building, general, system

from maple_shade.commands.stock import changing, channels, finding, making, moving, playing, topics
from maple_shade.commands.stock.bounds import Bounded
from maple_shade.commands.stock.builders import Building
from maple_shade.commands.stock.nicks import CmdNick


class CmdUptime(Bounded, system.CmdTime):
    """
    See how long the server has run, in real time.

    Usage:
      @uptime
    """

    # Evennia ignores a leading + or @, so its @time would make "time" ambiguous.
    key = "@uptime"
    aliases = ()


def _variant(stock: type[Command], *mixins: type, **own: object) -> type[Command]:
    return type(stock.__name__, (*mixins, stock), {"__doc__": stock.__doc__, **own})


_CHECKED: tuple[type[Command], ...] = (
    *(CmdNick, CmdUptime, playing.CmdOption, playing.CmdStyle, channels.CmdChannel),
    *(playing.CmdLook, playing.CmdGet, playing.CmdGive, playing.CmdDrop),
    *(making.CmdCreate, making.CmdCopy, making.CmdDestroy, making.CmdDig, making.CmdOpen),
    *(
        making.CmdSpawn,
        changing.CmdName,
        changing.CmdAlias,
        changing.CmdDesc,
        changing.CmdSet,
    ),
    *(changing.CmdCopyAttribute, changing.CmdWipe, changing.CmdTag, changing.CmdLock),
    *(finding.CmdFind, finding.CmdObjects, finding.CmdExamine, topics.CmdSetHelp),
    finding.CmdAccounts,
    *(moving.CmdLink, moving.CmdUnlink, moving.CmdSetHome, moving.CmdHome, moving.CmdTeleport),
    *(moving.CmdForce, playing.CmdPlainInventory, playing.CmdColorTest, playing.CmdAbout),
)
_LIMITED_IN_LENGTH = (
    general.CmdAccess,
    *(system.CmdTickers, building.CmdListCmdSets),
    *(account.CmdOOCLook, account.CmdWho, account.CmdSessions),
    account.CmdQuell,
)
_TYPING_ANOTHER = (building.CmdTunnel, building.CmdMvAttr)
"""They type @dig and @cpattr, which make the checks."""


def _stock_of(command: type[Command]) -> type[Command]:
    return next(base for base in command.__mro__ if base.__module__.startswith("evennia.commands"))


_REVIEWED = {
    _stock_of(command): command
    for command in (
        *_CHECKED,
        *(_variant(command, Bounded) for command in _LIMITED_IN_LENGTH),
        *(_variant(command, Building) for command in _TYPING_ANOTHER),
    )
}


def reviewed(stock: type[Command]) -> type[Command]:
    """Our form of a stock command. One that nobody has reviewed is for developers alone."""
    return _REVIEWED.get(stock) or _variant(stock, locks=_for_developers(stock))


def _for_developers(stock: type[Command]) -> str:
    """A lock that names developers or the superuser already is as strict, or stricter."""
    strict = any(word in stock.locks for word in ("perm(Developer)", "superuser()"))
    return str(stock.locks) if strict else "cmd:perm(Developer)"
