"""Shutting someone out, and telling the staff about them."""

import re

from maple_shade.commands.community.people import CommunityCommand
from maple_shade.rules.names import pick
from maple_shade.rules.phrases import listed
from maple_shade.wording.player_text import spoken
from maple_shade.world.community import ignoring, requests
from maple_shade.world.kernel.roles import Role

_SWITCH = re.compile(r"^(?:\s*/\s*[\w-]*)*")


class CmdIgnore(CommunityCommand):
    """
    Stop hearing from someone. They are not told.

    Usage:
      +ignore [<name>]
      +ignore/remove <name>

    Examples:
      +ignore Bob
      +ignore/remove Bob

    It stops their pages, whispers, OOC remarks, mail and offers to meet. You
    still see their poses and posts, so that scenes make sense. It covers all
    of your characters and all of theirs. A placeholder is ignored under its own
    name. Storytellers cannot be ignored. See also +report.
    """

    key = "+ignore"
    verbs = {"remove": Role.PLAYER}

    def do(self) -> None:
        if not self.text:
            names = sorted(ignoring.ignored_by(self.actor.sheet))
            self.reply(f"You are ignoring {listed(names) or 'nobody'}.")
            return
        other = self.actor.directory(shown=True).one(self.text)
        name = other.name
        ignoring.start(self.actor.sheet, other.sheet, name)
        self.reply(f"You are ignoring {name}, who is not told. To stop: +ignore/remove {name}")

    def do_remove(self) -> None:
        self.needs("<name>", self.text)
        ignored = ignoring.ignored_by(self.actor.sheet)
        row = pick(self.text, ignored, "ignored name", "+ignore lists them.")
        row.delete()
        self.reply(f"You will hear from {row.name} again.")


class CmdReport(CommunityCommand):
    """
    Tell the staff about harassment, cheating or anything else that is wrong.

    Usage:
      +report <what happened>
      +report/admin <what happened>

    Example:
      +report Bob keeps paging me after I asked him to stop.

    The last 50 things that you heard or said go with it, pages and whispers
    included, each with its true author. Only storytellers and admins see
    those, and nobody that you name is told. With /admin, only admins do. Report
    soon: talk outlasts a reload, but is forgotten after three days, or if the
    game stops. Follow it with +myjobs.
    """

    key = "+report"
    help_category = "Staff and mail"
    flags = {"admin": "admin"}

    def do(self) -> None:
        text = spoken(_SWITCH.sub("", self.args).strip()).strip()
        self.needs("<what happened>", text)
        request = requests.open_report(self.actor.sheet, text, "admin" in self.chosen)
        self.reply(
            f"[Request] Your report is with the {'admins' if self.chosen else 'storytellers'}, "
            f"with the talk that you heard last. To follow it: +myjobs {request.pk}"
        )
