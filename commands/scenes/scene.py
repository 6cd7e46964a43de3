"""+scene, with the switches that run a scene."""

from maple_shade.commands.scenes.membership import MembershipSwitches
from maple_shade.commands.scenes.reading import ReadingSwitches
from maple_shade.commands.scenes.writing import WritingSwitches
from maple_shade.rules.names import matching
from maple_shade.rules.phrases import listed
from maple_shade.rules.plans import System
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.rolls import ROLL_FLAGS, read_roll, request_for
from maple_shade.syntax.scenes import read_title
from maple_shade.wording.blocks import Prompt
from maple_shade.world.kernel import messages
from maple_shade.world.kernel.roles import Role
from maple_shade.world.scenes import running

_FIRST_VERBS = ("start", "stop", "recap", "order", "share", "unshare", "list", "log", "ask")
"""These keep their short forms, such as /sh, which later switches also begin with."""
_LATER_VERBS = (
    *("invite", "join", "decline", "leave", "remove", "watch", "unwatch", "open", "private"),
    *("title", "summary", "edit", "typo", "undo", "search", "new", "pose", "roll", "unread"),
)


class CmdScene(MembershipSwitches, ReadingSwitches, WritingSwitches):
    """
    Play a scene, in a room or by post, with a log of its poses and rolls.

    Usage:
      +scene [<n>]                   what is running here, or scene <n>
      +scene/start [<title>]         in this room; you become its runner
      +scene/recap [[<n>=]<poses>]   catch up; /order shows who is next
      +scene/ask[/cofd] <names>=<pool> [vs <difficulty>]
      +scene/stop [<n>]

      +scene/new <title>[=<names>]   a slow scene, played by post over days
      +scene/pose <n>=<text>         post in it; begin with : for your name
      +scene/roll <n>=<pool>         with /wp, /spec, /cofd and so on, as +roll
      +scene/unread [<n>]            read what is new

      +scene/edit [<n>=]<text>       rewrite your last pose; /undo withdraws it
      +scene/typo [<n>=]<old>=<new>
      +scene/title [<n>=]<title>     and /summary

      +scene/invite [<n>=]<names>    they can read it, and /join or /decline
      +scene/leave [<n>]             the runner can /remove [<n>=]<name>
      +scene/open [<n>]              let any player in; /private closes it
      +scene/watch <n>               follow it from elsewhere; /unwatch

      +scene/list                    yours, and the open and shared ones
      +scene/log [<n>]
      +scene/search <words>          "in quotes" for a phrase
      +scene/share [<n>]             agree to share its log; /unshare
      +scene/share/force <n>         for storytellers

    Examples:
      +scene/start A knock at the door
      +scene/order

    Whoever is in the room while a scene runs is a member. OOC talk, whispers,
    pages and private rolls are never logged. A log is shared once the scene is
    over and every member agrees, and a change to it asks them again. The runner
    of a room's scene can make NPCs for it with +npc/create and act as them with
    +as, but sees nobody else's sheet. Slow scenes can be played on the site too.
    """

    key = "+scene"
    aliases = ("+scenes",)
    help_category = "Scenes"
    flags = {**ROLL_FLAGS, "force": "force"}
    verbs = dict.fromkeys((*_FIRST_VERBS, *_LATER_VERBS), Role.PLAYER)

    def switch(self, typed: str) -> str:
        first = matching(typed, (*_FIRST_VERBS, "cofd"))
        return first[0] if len(first) == 1 else super().switch(typed)

    def read_switches(self, args: str) -> tuple[list[str], str]:
        switches, text = super().read_switches(args)
        for name in switches:
            verb = "share" if name == "force" else "roll"
            if name in self.flags and self.flags[name] != "cofd" and verb not in switches:
                raise Refusal(f"/{name} goes only with {self.key}/{verb}.")
        return switches, text

    def do_start(self) -> None:
        running.start(self.actor, read_title(self.text) if self.text else "")

    def do_stop(self) -> None:
        # There is no going back, so a scene elsewhere has to be named.
        if not (self.text or self.scene_here()) and self.reader.own().filter(ended_at=None):
            raise Refusal("No scene is running here. To end one elsewhere: +scene/stop <number>")
        running.stop(self.actor, self.named() if self.text else self.must_be_here())

    def do_ask(self) -> None:
        if not (self.actor.is_storyteller or self.actor.scene_run()):
            raise Refusal("Only the scene's runner or a storyteller can ask for a roll.")
        if self.actor.sheet.mask:
            raise Refusal("You cannot ask for a roll from hiding.")
        names, typed = self.both("<names>=<pool> [vs <difficulty>]")
        read = read_roll(typed)
        request = request_for(self.book, read, self.chosen)
        asked = [self.actor.find_here(name.strip()) for name in names.split(",")]
        pool = read.pool if not request.pool.traits else request.pool.title
        line = f"+roll/cofd {pool}"
        if request.system is System.CLASSIC:
            line = f"+roll {pool} vs {request.difficulty.total}"
        whom = listed(sheet.shown_name for sheet in asked)
        messages.announce(
            self.actor.room,
            Prompt(f"[Scene] {self.actor.sheet.name} asks {whom} for a roll: {line}"),
        )
