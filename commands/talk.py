"""Talking, as on any MUSH. What people write goes out as Speech, and so stays text."""

from collections.abc import Iterable
from typing import Any

from evennia.commands.default import building, comms

from maple_shade.commands.base import GuardedCommand, split
from maple_shade.rules.phrases import listed
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.wording.blocks import Speech
from maple_shade.wording.player_text import defused, escaped, plain, spoken
from maple_shade.world import messages, recording, roles
from maple_shade.world.actors import as_typed
from maple_shade.world.community import ignoring, overheard
from maple_shade.world.recording import Thing
from maple_shade.world.roles import Role


def _voiced(name: str, text: str, verb: str) -> str:
    """A remark, which a leading : or ; turns into a pose."""
    if text[0] in ":;":
        return f"{name}{' ' * (text[0] == ':')}{text[1:].lstrip()}"
    return f'{name} {verb}, "{text}"'


def _addressed(name: str, text: str, verb: str, names: Iterable[str]) -> str:
    """As _voiced, and even a pose says who gets it."""
    told = listed(names)
    return f"(To {told}) " * (text[0] in ":;") + _voiced(name, text, f"{verb} {told}")


class TalkCommand(GuardedCommand):
    help_category = "Talk"
    arg_regex: str | None = r"\s|$"

    def words(self, typed: str | None = None) -> str:
        text = spoken((self.args if typed is None else typed).strip())
        if not text.strip():
            raise Refusal(f"There is nothing to send. See help {self.key}.")
        return text

    def to_room(self, speech: Speech, kind: str) -> None:
        self.to(messages.occupants(self.actor.here()), speech, kind)

    def to(self, listeners: list[Thing], speech: Speech, kind: str, as_name: str = "") -> None:
        """What is said in character reaches everyone, or the story would come apart."""
        if kind in ("ooc", "whisper", "page"):
            listeners = ignoring.hearers(self.actor.sheet, listeners, as_name or self.name)
        messages.send(listeners, speech, kind=kind)
        overheard.remember(listeners, self.actor.sheet, speech)

    @property
    def name(self) -> str:
        return self.actor.sheet.shown_name


class CmdSay(TalkCommand):
    """
    Say something in character.

    Usage:
      say <text>
      "<text>

    Example:
      say Did you hear that?

    In all talk, %r starts a new line, %t is a tab, %b a space and %% a percent
    sign.
    """

    key = "say"

    def run(self) -> None:
        text = self.words()
        text = text[:-1] if text.endswith('"') and text.count('"') % 2 else text
        self.to_room(Speech(f'{self.name} says, "{text}"'), "say")


class CmdPose(TalkCommand):
    """
    Act in character. The line begins with your name.

    Usage:
      pose <text>
      :<text>

    Example:
      pose checks the lock.%rIt holds.
    """

    key = "pose"
    aliases: tuple[str, ...] = ("emote",)

    def run(self) -> None:
        text = self.words()
        gap = "" if text[0] in "'\u2019," else " "
        self.to_room(Speech(f"{self.name}{gap}{text}"), "pose")


class CmdSemipose(TalkCommand):
    """
    Pose with no space after your name.

    Usage:
      semipose <text>
      ;<text>

    Example:
      semipose 's hands shake.
    """

    key = "semipose"

    def run(self) -> None:
        self.to_room(Speech(f"{self.name}{self.words()}"), "pose")


class CmdEmit(TalkCommand):
    """
    Narrate to the room, without your name in front.

    Usage:
      @emit <text>
      \\\\<text>

    Example:
      @emit The lights go out.

    One backslash does as well as two. Storytellers see who wrote it.
    """

    key = "@emit"
    aliases: tuple[str, ...] = ("emit",)

    def run(self) -> None:
        self.to_room(Speech(self.words()), "emit")
        watching = messages.storytellers_in(self.actor.room)
        others = [body for body in watching if body is not roles.player_of(self.caller)]
        messages.send(others, f"[Emit] That was {self.actor.sheet.name}.")


def _shortcut(command: type[TalkCommand], key: str, *aliases: str) -> type[TalkCommand]:
    """The same command under a mark, which needs no space after it."""
    own = {"key": key, "aliases": aliases, "arg_regex": None, "auto_help": False}
    return type(f"{command.__name__}Mark", (command,), own)


SHORTCUTS = (
    _shortcut(CmdSay, '"', "'", "\N{LEFT DOUBLE QUOTATION MARK}"),
    _shortcut(CmdPose, ":"),
    _shortcut(CmdSemipose, ";"),
    _shortcut(CmdEmit, "\\", "\\\\"),
)


class CmdOOC(TalkCommand):
    """
    Make a remark out of character.

    Usage:
      ooc <text>
      ooc :<pose>

    Example:
      ooc Back in five minutes.
    """

    key = "ooc"

    def run(self) -> None:
        self.to_room(Speech(_voiced(self.name, self.words(), "says"), "<OOC>"), "ooc")


class CmdThink(TalkCommand):
    """
    Show text to yourself alone, as others would see it.

    Usage:
      think <text>

    Example:
      think one%rtwo
    """

    key = "think"

    def run(self) -> None:
        self.reply(Speech(spoken(self.args.strip())))


class CmdWhisper(TalkCommand):
    """
    Say something in character that only those you name, in the room, can hear.

    Usage:
      whisper <names>=<text>

    Example:
      whisper Bob=Don't turn around.
    """

    key = "whisper"

    def run(self) -> None:
        names, text = split(self.args, "=")
        if not (names and text):
            raise Refusal("Something is missing. Type: whisper <names>=<text>")
        self.actor.find_all(plain(names), shown=True)
        typed = filter(None, map(str.strip, plain(names).split(",")))
        told = dict.fromkeys(map(self.actor.find_here, typed))
        shown = (sheet.shown_name for sheet in told)
        speech = Speech(_addressed(self.name, self.words(text), "whispers to", shown), "[Whisper]")
        self.to([self.caller, *(sheet.puppet for sheet in told)], speech, "whisper")


class CmdPage(TalkCommand):
    """
    Send a private message, out of character, to people anywhere in the game.

    Usage:
      page <names>=<text>
      page <text>

    Example:
      page Bob=Are you free for a scene?

    With no names it goes to whoever you paged last. Begin with : to pose.
    """

    key = "page"
    aliases = ("tell", "p")

    def run(self) -> None:
        memory = roles.player_of(self.caller).ndb
        names, text = split(self.args, "=") if "=" in self.args else ("", self.args)
        if not (names := plain(names) or memory.last_paged):
            raise Refusal("Something is missing. Type: page <names>=<text>")
        self.actor.find_all(names, shown=True)
        typed = [name.strip() for name in names.split(",") if name.strip()]
        told = {as_typed(sheet := self.actor.find_shown(name), name): sheet for name in typed}
        refuse_if_any(
            f"{name} is not connected."
            for name, sheet in told.items()
            # A placeholder takes a page in silence, or its answer would say who is online.
            if name != sheet.mask and not messages.is_online(sheet)
        )
        # Whoever paged a placeholder is answered by the placeholder.
        masked = {sheet.body_id for sheet in told.values()} & (memory.paged_as_mask or set())
        sender = self.name if masked else self.actor.sheet.name
        speech = Speech(_addressed(sender, self.words(text), "pages", told), "[Page]")
        self.to([self.caller, *(sheet.puppet for sheet in told.values())], speech, "page", sender)
        memory.last_paged = ", ".join(told)
        for name, sheet in told.items():
            knows = (sheet.puppet.ndb.paged_as_mask or set()) - {self.caller.id}
            sheet.puppet.ndb.paged_as_mask = knows | (
                {self.caller.id} if name == sheet.mask else set()
            )


class CmdSetDesc(TalkCommand):
    """
    Describe your character, for when people look at you.

    Usage:
      setdesc <text>
      @desc me=<text>

    Example:
      setdesc A tall woman in a wet coat.%rShe looks tired.
    """

    key = "setdesc"

    def run(self) -> None:
        self.words()
        recording.after_commit(lambda: self.caller.attributes.add("desc", self.args.strip()))
        self.reply("Your description is set. To see it: look me")


class CmdDesc(building.CmdDesc):
    __doc__ = building.CmdDesc.__doc__
    locks = "cmd:all()"

    def func(self) -> None:
        if self.lhs.lower() in ("me", "self") and self.rhs:
            self.caller.execute_cmd(f"setdesc {self.rhs}", session=self.session)
        elif roles.holds(self.caller, Role.BUILDER):
            super().func()
        else:
            messages.send([self.caller], "You can describe only yourself: @desc me=<text>")


class CmdChannel(comms.CmdChannel):
    __doc__ = comms.CmdChannel.__doc__
    # A channel's name opens each of its lines, so a player's own could pass for the game.
    locks = comms.CmdChannel.locks.replace("manage:all()", "manage:perm(Builder)")

    def msg_channel(self, channel: Any, message: str, **options: object) -> None:
        if not channel.access(self.caller, "send"):
            self.msg(f"You are not allowed to send messages to channel {channel}.")
            return
        # Evennia's own would cut |/ out of the escaped text, and so leave live markup.
        one_line = " ".join(spoken(message).split())
        channel.msg(f"{escaped(defused(one_line))}|n", senders=self.caller, **options)
