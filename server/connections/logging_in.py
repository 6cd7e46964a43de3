"""The commands at the login screen. None of them repeats a line, which may hold a password."""

from django.conf import settings
from evennia.commands.cmdhandler import CMD_NOMATCH
from evennia.commands.default import cmdset_unloggedin, unloggedin

from maple_shade.commands import encoding_choice
from maple_shade.commands.dialogue import DialogueCommand
from maple_shade.rules.names import fold
from maple_shade.rules.phrases import counted
from maple_shade.rules.refusal import Refusal
from maple_shade.server.connections import entering
from maple_shade.wording.blocks import Fields, Heading, Table
from maple_shade.wording.community.stamps import idle_words, span_words
from maple_shade.wording.encodings import AUTO
from maple_shade.wording.names import LONGEST_NAME
from maple_shade.world.accounts import bans, browsers
from maple_shade.world.accounts.passwords import LONGEST_PASSWORD
from maple_shade.world.community import whereabouts

_QUOTES = "Put a name that has spaces in double quotes."


class DoorCommand(DialogueCommand):
    locks = "cmd:all()"

    def name_and_password(self) -> tuple[str, str]:
        """As Evennia reads them."""
        parts = [part.strip() for part in self.args.split('"') if part.strip()]
        parts = parts[0].split(None, 1) if len(parts) == 1 else parts
        if len(parts) != 2:
            raise Refusal(f"Type: {self.key} <name> <password>", _QUOTES)
        return parts[0], parts[1]


class CmdConnect(DoorCommand):
    """Log in: connect <name> <password>"""

    key = unloggedin.CmdUnconnectedConnect.key
    aliases = unloggedin.CmdUnconnectedConnect.aliases
    arg_regex = unloggedin.CmdUnconnectedConnect.arg_regex

    def run(self) -> None:
        if self.args.lower() == "guest":
            entering.log_in_as_guest(self.dialogue)
        else:
            entering.log_in(self.dialogue, *self.name_and_password())


class CmdCreateAccount(DoorCommand):
    """Make an account: create <name> <password>"""

    key = unloggedin.CmdUnconnectedCreate.key
    aliases = unloggedin.CmdUnconnectedCreate.aliases
    arg_regex = unloggedin.CmdUnconnectedCreate.arg_regex

    def run(self) -> None:
        typed, password = self.name_and_password()
        name = entering.vetted_name(self.dialogue, typed, password)
        if " " in password and '"' not in self.args:
            self.dialogue.say(f"All that follows {name} will be your password. {_QUOTES}")
        # A script goes on to send `connect`. Only a browser has no need to.
        in_browser = bool(browsers.key_of(self.session))
        self.dialogue.confirm(
            f"Make an account named '{name}'?",
            lambda: entering.create(self.dialogue, name, password, and_enter=in_browser),
            f"The account '{name}' was not made.",
        )


class CmdDoorHelp(DoorCommand):
    """List what can be typed at the login screen."""

    key = unloggedin.CmdUnconnectedHelp.key
    aliases = unloggedin.CmdUnconnectedHelp.aliases

    def run(self) -> None:
        contact = getattr(settings, "STAFF_CONTACT_EMAIL", None)
        commands = [
            ("create <name> <password>", "Make an account"),
            ("connect <name> <password>", "Log in"),
            ("who", "See who is playing"),
            ("screenreader", "Turn output for screen readers on or off"),
            ("option encoding=<name>", "Match your client's text encoding"),
            ("look", "See the first screen again"),
            ("quit", "Leave"),
        ]
        self.dialogue.say(
            "You are not yet logged in. You can type:",
            Fields(commands),
            f"A name has up to {LONGEST_NAME} characters, and a password up to {LONGEST_PASSWORD}. "
            f"{_QUOTES}",
            f"Forgot your password? Ask {contact or 'an admin'} for a reset link.",
        )


class CmdDoorWho(DoorCommand):
    """List those connected whom +where would, and say nothing of the rest."""

    key = "who"
    aliases = ("doing",)

    def run(self) -> None:
        # A host that takes this login screen for its speed has not asked for it.
        offered = getattr(settings, "MAPLE_WHO_AT_LOGIN", False)
        if not offered or bans.cover("", self.dialogue.address):
            raise Refusal("Log in to see who is connected.")
        online = whereabouts.online()
        unlisted, doing = whereabouts.unfindable(online), whereabouts.doing(online)
        rows = [
            (sheet.name, span_words(visit.length), idle_words(visit.idle), doing[sheet])
            for sheet, visit in online.items()
            if sheet.folded.startswith(fold(self.args))
            and not (visit.link_down or sheet in unlisted)
        ]
        self.dialogue.say(
            Heading(f"{counted(len(rows), 'player')} listed"),
            *([Table(("Name", "On for", "Idle", "Doing"), rows)] if rows else []),
        )


class CmdEncoding(DoorCommand):
    """See or set your client's text encoding: encoding [<name>]"""

    key = unloggedin.CmdUnconnectedEncoding.key
    aliases = unloggedin.CmdUnconnectedEncoding.aliases

    def run(self) -> None:
        if name := AUTO if self.chosen("clear") else self.args.removeprefix("=").strip():
            encoding_choice.choose(self.session, name)
        else:
            encoding_choice.describe(self.session)


class CmdDoorOption(DoorCommand):
    """The one option that someone may need before they can log in: option encoding=<name>"""

    key = "option"
    aliases = ("options",)

    def run(self) -> None:
        if self.lhs.lower() != "encoding":
            raise Refusal(
                "Until you log in, the only option is: option encoding=<name>",
                "For a screen reader, type: screenreader",
            )
        if self.rhs:
            encoding_choice.choose(self.session, self.rhs)
        else:
            encoding_choice.describe(self.session)


class CmdDoorNoMatch(DoorCommand):
    """A line that is no command."""

    key = CMD_NOMATCH

    def run(self) -> None:
        raise Refusal("You are not logged in. Type connect <name> <password>, or help.")


class LoginCmdSet(cmdset_unloggedin.UnloggedinCmdSet):
    def at_cmdset_creation(self) -> None:
        super().at_cmdset_creation()
        self.add([CmdConnect, CmdCreateAccount, CmdDoorHelp, CmdEncoding, CmdDoorNoMatch])
        self.add([CmdDoorOption, CmdDoorWho])
