"""Warning, muting and booting, on the record."""

from maple_shade.commands.base import GameCommand, MarkedCommand, split
from maple_shade.rules.names import fold
from maple_shade.rules.phrases import counted
from maple_shade.syntax.time import parse_duration
from maple_shade.wording.blocks import Heading
from maple_shade.wording.player_text import inline
from maple_shade.world.accounts import logins, sanctions
from maple_shade.world.accounts.sanctions import Accused
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Sheet

_MOST_LISTED = 100


class ConductCommand(GameCommand):
    help_category = "Storytelling"
    role = Role.STORYTELLER

    def accused(self, typed: str) -> Accused:
        if typed.startswith("*"):
            account = logins.account_named(typed)
            return Accused(account, account.username)
        # A whole name comes first, so that retiring a character is no way out.
        if account := logins.player_of(typed):
            return sanctions.behind(Sheet.objects.filter(account=account, folded=fold(typed))[0])
        return sanctions.behind(self.actor.find_shown(typed))

    def name_and_reason(self) -> tuple[Accused, str]:
        name, reason = self.both("<name>=<reason>")
        self.needs("<name>=<reason>", reason := inline(reason))
        return self.accused(name), reason

    def note_if_away(self, accused: Accused) -> None:
        if not accused.account.get_all_puppets():
            self.reply(f"{accused.name} is not connected, and will read it at their next login.")


class CmdWarn(ConductCommand):
    """
    Give a player a warning, on the record.

    Usage:
      +warn <name>=<reason>

    Example:
      +warn Bob=Keep it civil on Public.

    It goes to their account, whichever character they play, now or at their next
    login. They read the reason. Name an account itself as *<account>. You cannot
    warn anyone who outranks you. See also +conduct, +mute and +boot.
    """

    key = "+warn"

    def do(self) -> None:
        accused, reason = self.name_and_reason()
        sanctions.warn(self.actor, accused, reason)
        self.note_if_away(accused)


class CmdMute(ConductCommand):
    """
    Keep a player's words from other players for a time, on the record.

    Usage:
      +mute                               who is muted
      +mute <name>=<duration>/<reason>
      +mute/lift <name>[=<reason>]

    Examples:
      +mute Bob=2 hours/Insults after a warning.
      +mute/lift Bob=He has apologized.

    It runs in real time, and covers every character of their account, in the
    game and on the site: talk, channels, mail, posts, titles, names and
    descriptions. They can still move, roll and fight, and page or mail a
    storyteller. Muted staff lose their powers meanwhile. A new mute takes the
    place of the last. See also +conduct.
    """

    key = "+mute"
    verbs = {"lift": Role.STORYTELLER}

    def do(self) -> None:
        if not self.text:
            running = list(sanctions.mutes_running())
            self.reply(sanctions.mute_table(running) if running else "Nobody is muted.")
            return
        usage = "<name>=<duration>/<reason>"
        name, rest = self.both(usage)
        length, reason = split(rest, "/")
        self.needs(usage, length, reason := inline(reason))
        sanctions.mute(self.actor, accused := self.accused(name), parse_duration(length), reason)
        self.note_if_away(accused)
        self.reply(f"To end it early: +mute/lift {name if name[0] == '*' else accused.name}")

    def do_lift(self) -> None:
        name, reason = split(self.text, "=")
        self.needs("<name>[=<reason>]", name)
        sanctions.lift(self.actor, self.accused(name), inline(reason))


class CmdBootOnRecord(MarkedCommand, ConductCommand):
    """
    Put a player out of the game and sign them out of the site, on the record.

    Usage:
      +boot <name>=<reason>

    Example:
      +boot Cal=Come back when you have cooled off.

    It ends every login of their account, and they read the reason. They can log
    in again: +mute keeps them quiet, and an admin's ban keeps them out. See also
    +conduct.
    """

    key = "+boot"

    def do(self) -> None:
        accused, reason = self.name_and_reason()
        sanctions.boot(self.actor, accused, reason)
        self.note_if_away(accused)


class CmdConduct(ConductCommand):
    """
    Read the record of warnings, mutes and boots.

    Usage:
      +conduct [<name>]

    Example:
      +conduct

    A player reads their own account's warnings and mutes. A storyteller reads
    everyone's, or with a name, all of that character's account.
    """

    key = "+conduct"
    aliases = ("+warnings",)
    help_category = "Staff and mail"
    role = Role.PLAYER

    def do(self) -> None:
        if self.text:
            self.actor.must_be(Role.STORYTELLER, "read a record by name")
        accused = self.accused(self.text) if self.text else None
        found = sanctions.record(self.actor, accused.account if accused else None)
        title = f"Conduct: {accused.name}'s account" if accused else "Conduct"
        if not (latest := list(found[:_MOST_LISTED])):
            self.reply(Heading(title), "Nothing is on the record.")
            return
        older = found.count() - len(latest)
        more = [f"That leaves {counted(older, 'older record')}."] if older else []
        self.reply(Heading(title), sanctions.record_table(latest), *more)
