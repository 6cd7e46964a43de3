"""Help for those who come from another server."""

from maple_shade.commands.base import GameCommand
from maple_shade.rules.phrases import quoted
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.habits import every_habit
from maple_shade.syntax.prose import MARKS
from maple_shade.wording.blocks import Heading, Table


class CmdHabits(GameCommand):
    """
    Coming from PennMUSH, TinyMUX or AresMUSH? Type what you are used to.

    Usage:
      +habits [<word>]           other servers' commands, and what each is here

    Examples:
      +habits mail
      +habits

    Most of them work, and the rest say what to type. A leading + or @ seldom
    matters. What is different:

      Channels    pub off, on, who and last 5 work, as do +pub and addcom.
      Mail        A letter is one line: mail <names>=<subject>/<text>
                  @mail/clear deletes at once. There are no folders.
      Boards      A post is one line too: +bbpost <board>/<title>=<text>
      Dice        +roll dex+brawl/7, +roll 5d10 t8 and +roll 1d100 all work.
      Yourself    @desc me=<text>, @doing <text> and +finger/set
                  To clear your doing: @doing me=
      @pemit      It is the storytellers'. You have whisper, page and @emit.
      Softcode    There is none, and no flags or attributes. See help nick.
      Keep-alive  IDLE and @@ get no answer, and leave your idle time alone.
    """

    key = "+habits"
    help_category = "Getting started"

    def do(self) -> None:
        word = self.text.lower().lstrip(MARKS)
        found = [one for one in every_habit() if any(word in name for name in one.names)]
        if not found:
            raise Refusal(
                f"No habit has {quoted(self.text)} in its name. Try: help {self.text[:40]}"
            )
        if working := [one for one in found if one.stands_for]:
            rows = [(one.usage, one.stands_for) for one in working]
            self.reply(Heading("These work"), Table(("You type", "It stands for"), rows))
        if advised := [f"{', '.join(one.names)}: {one.instead}" for one in found if one.advice]:
            self.reply(Heading("These are not here"), *advised)
