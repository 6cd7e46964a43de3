"""Following someone from room to room."""

from maple_shade.commands.community.people import CommunityCommand
from maple_shade.rules.phrases import listed
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.prose import MARKS
from maple_shade.world.community import following


class CmdFollow(CommunityCommand):
    """
    Walk after someone who is here, through each exit that they take.

    Usage:
      follow [<name>]            alone, it says who is following whom
      unfollow
      dismiss [<names>]          stop them following you, or else everyone
      lead <name>                invite them, even after a dismissal

    Examples:
      follow Bob
      unfollow

    They are told, and whoever is dismissed cannot follow until invited. You go
    only where you could have walked. A lock, a ward, a fight, a Tactic or a
    dropped link leaves you behind. It also ends when you walk off by yourself,
    or they hide, or go any way but by an exit, as with +join or +ooc.
    """

    key = "follow"
    aliases = ("unfollow", "dismiss", "lead")

    @property
    def form(self) -> str:
        return str(self.cmdname).lstrip(MARKS)

    def do(self) -> None:
        steps = {"unfollow": self._unfollow, "dismiss": self._dismiss, "lead": self._lead}
        steps.get(self.form, self._follow)()

    def _follow(self) -> None:
        sheet = self.actor.sheet
        if self.text:
            following.start(sheet, self.actor.find_here(self.text))
            return
        leader = following.leader_of(sheet)
        behind = listed(one.name for one in following.followers_of(sheet))
        self.reply(
            f"You are following {leader.name if leader else 'nobody'}, "
            f"and are followed by {behind or 'nobody'}."
        )

    def _unfollow(self) -> None:
        leader = following.leader_of(self.actor.sheet)
        following.stop(self.actor.sheet)
        self.reply(f"You stop following {leader.name}." if leader else "You are following nobody.")

    def _dismiss(self) -> None:
        sheet = self.actor.sheet
        named = self.actor.find_all(self.text) if self.text else following.followers_of(sheet)
        if not named:
            raise Refusal("Nobody is following you. To keep someone from it: dismiss <name>")
        for other in named:
            following.dismiss(sheet, other)
        names = listed(other.name for other in named)
        self.reply(f"[Follow] {names} cannot follow you, until you type: lead <name>")

    def _lead(self) -> None:
        self.needs("<name>", self.text)
        following.invite(self.actor.sheet, other := self.actor.find_here(self.text))
        self.reply(f"[Follow] You offer to lead {other.name}.")
