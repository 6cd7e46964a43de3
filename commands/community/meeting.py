"""Getting to other players, and in and out of character."""

from maple_shade.commands.accounts import own_characters
from maple_shade.commands.community import talk
from maple_shade.commands.community.people import CommunityCommand
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.blocks import Fields, Heading
from maple_shade.world.community import meeting
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Sheet


class MeetingCommand(CommunityCommand):
    @property
    def other(self) -> Sheet:
        self.needs("<name>", self.text)
        self.actor.here()
        return self.actor.find(self.text)


class CmdMeet(MeetingCommand):
    """
    Ask to meet another player, in your room or theirs.

    Usage:
      +meet <name>                  +meet
      +meet/decline <name>          +meet/cancel

    Example:
      +meet Bob

    They answer with +join or +summon. An offer stands for 10 minutes, while
    you stay in the room. Alone, +meet lists the offers made to you, and /cancel
    takes back all of yours. Nobody gets out of a fight or past a ward this way.
    """

    key = "+meet"
    aliases = ("+meetme",)
    verbs = dict.fromkeys(("decline", "cancel"), Role.PLAYER)

    def do(self) -> None:
        if self.text:
            meeting.propose(self.actor.sheet, self.other, go=True, host=True)
        elif offers := meeting.invitations(self.actor.sheet):
            rows = [(offer.asker.name, meeting.answers(offer)) for offer in offers]
            self.reply(Heading("Offers to meet"), Fields(rows))
        else:
            self.reply("Nobody is asking to meet you. To ask someone: +meet <name>")

    def do_decline(self) -> None:
        meeting.decline(self.actor.sheet, self.other)

    def do_cancel(self) -> None:
        self.takes_nothing()
        meeting.withdraw(self.actor.sheet)
        self.reply("Any offers to meet that you made are withdrawn.")


class CmdJoin(MeetingCommand):
    """
    Go to another player, with their consent.

    Usage:
      +join <name>

    Example:
      +join Bob

    If they have invited you, you go at once. If not, they are asked, and can
    agree with +summon. A storyteller needs no consent. See also +meet.
    """

    key = "+join"

    def do(self) -> None:
        if self.actor.is_storyteller:
            meeting.drop_in(self.actor.sheet, self.other)
        else:
            meeting.propose(self.actor.sheet, self.other, go=True, host=False)


class CmdSummon(MeetingCommand):
    """
    Bring another player to you, with their consent.

    Usage:
      +summon <name>

    Example:
      +summon Bob

    If they have offered to come, they arrive at once. If not, they are asked,
    and can agree with +join. A storyteller needs no consent, and can summon an
    NPC or a dead body too. See also +meet.
    """

    key = "+summon"

    def do(self) -> None:
        if self.actor.is_storyteller:
            meeting.fetch(self.actor.sheet, self.other)
        else:
            meeting.propose(self.actor.sheet, self.other, go=False, host=True)


class CmdIC(CommunityCommand):
    """
    Go in character: back to where you typed +ooc, or else into town.

    Usage:
      +ic

    Example:
      +ic
    """

    # Only the same key takes the place of Evennia's own command, which stays as @puppet.
    key = "ic"
    aliases = ("+ic",)

    def do(self) -> None:
        self.takes_nothing()
        meeting.go_ic(self.actor.sheet)


class CmdPuppet(own_characters.CmdBecome):
    """
    Take control of another character of yours.

    Usage:
      @puppet <character>
    """

    key = "@puppet"
    aliases = ("puppet",)


class CmdGoOOC(talk.CmdOOC):
    """
    Make a remark out of character, or leave for the OOC lounge.

    Usage:
      ooc <text>
      ooc :<pose>
      +ooc

    Examples:
      ooc Back in five minutes.
      +ooc

    +ooc alone takes you to the lounge, and +ic brings you back.
    """

    # Evennia ignores a leading +, so the remark and the move must be one command.
    key = "+ooc"
    aliases = ("ooc",)
    help_category = "People"

    def run(self) -> None:
        if self.args.strip():
            super().run()
        elif self.actor.sheet.npc or not self.raw_string.lstrip().startswith("+"):
            raise Refusal("There is nothing to send. Type ooc <text>, or +ooc for the lounge.")
        else:
            meeting.go_ooc(self.actor.sheet)
