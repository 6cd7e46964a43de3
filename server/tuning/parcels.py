"""Many messages between the Server and the Portal as one, where Evennia sends and answers each."""

from evennia.server.portal import amp
from twisted.protocols.amp import Command, Integer, String


class _Long(amp.Compressed):
    """Of any length, as Evennia's is. Compressing would cost more than loopback does."""

    toString, fromString = String.toString, String.fromString


class Parcel(Command):
    """For the Server, `contents` is a list of what Evennia's MsgPortal2Server carries.

    For the Portal it is two lists: of what MsgServer2Portal carries, and of LineDone's tickets.
    """

    arguments = [(b"contents", _Long())]  # noqa: RUF012
    requiresAnswer = False


class SwapsParcels(Command):
    """The Server's offer, which only a Portal that understands this Parcel answers."""


class LineDone(Command):
    """The line with this ticket has been run or refused, and must not be sent again."""

    arguments = [(b"ticket", Integer())]  # type: ignore[no-untyped-call]  # noqa: RUF012
    requiresAnswer = False
