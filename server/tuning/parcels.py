"""Many messages from the Server to the Portal as one, where Evennia sends one per listener."""

from evennia.server.portal import amp
from twisted.protocols.amp import Command


class Parcel(Command):
    """`messages` is a list of what Evennia's MsgServer2Portal carries."""

    arguments = [(b"messages", amp.Compressed())]  # noqa: RUF012
    requiresAnswer = False


class TakesParcels(Command):
    """Only a Portal that understands a Parcel answers this."""
