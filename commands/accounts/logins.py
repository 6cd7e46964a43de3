"""The commands for accounts and logins, which take the place of Evennia's in our own game."""

from evennia.commands.cmdhandler import CMD_NOMATCH
from evennia.commands.command import Command
from evennia.commands.default import account

from maple_shade.commands.accounts import alts, banning, own_characters, passwords, retiring
from maple_shade.commands.dialogue import DialogueCommand
from maple_shade.rules.refusal import Refusal
from maple_shade.world.accounts import logins


class CmdQuit(DialogueCommand):
    """
    Leave the game.

    Usage:
      quit
      quit/all

    In a browser it also signs you out of the site, and clears the screen, your
    history and your drafts. /all ends your logins everywhere else as well.
    """

    key = account.CmdQuit.key
    locks = account.CmdQuit.locks

    def run(self) -> None:
        if self.args and not self.session.puppet:
            # With a character, such a line is held back as a pose before it gets here.
            raise Refusal("quit takes nothing after it.")
        everywhere = bool(self.chosen("all"))
        if everywhere:
            logins.sign_out_everywhere(self.account)
        for session in self.account.sessions.all() if everywhere else [self.session]:
            logins.leave(session, "Quitting. Hope to see you again, soon.")


class CmdUnknown(Command):
    """For an account with no character. Evennia would repeat the line, password and all."""

    key = CMD_NOMATCH
    auto_help = False

    def func(self) -> None:
        self.msg("You are playing no character. Type +alts, or help.")


FOR_ACCOUNTS: tuple[type[Command], ...] = (
    CmdQuit,
    passwords.CmdPassword,
    passwords.CmdUserPassword,
    own_characters.CmdBecome,
    own_characters.CmdCharCreate,
    alts.CmdAlts,
    retiring.CmdRetire,
    CmdUnknown,
)
FOR_CHARACTERS: tuple[type[Command], ...] = (banning.CmdBan, banning.CmdUnban, banning.CmdBoot)
