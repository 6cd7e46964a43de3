"""Talking, as on any MUSH. What people write goes out as Speech, and so stays text."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from evennia.objects.objects import DefaultObject

from maple_shade.commands.base import GuardedCommand
from maple_shade.commands.community.addressing import address
from maple_shade.rules.names import matching, pick, whole_number
from maple_shade.rules.phrases import listed
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.blocks import Heading, MessageKind, Speech
from maple_shade.wording.colour_codes import coloured
from maple_shade.wording.colours import colourless
from maple_shade.wording.community.stamps import stamp_words
from maple_shade.wording.player_text import at_equals, plain
from maple_shade.world.community import ignoring, overheard, pages, staff
from maple_shade.world.kernel import death, lingering, messages, mutes, roles
from maple_shade.world.kernel.audiences import Audience
from maple_shade.world.kernel.directory import Addressee
from maple_shade.world.models.sheets import existing

_CHANNELS = {
    MessageKind.SAY: "say",
    MessageKind.WHISPER: "whisper",
    MessageKind.OOC: "ooc",
    MessageKind.PAGE: "tell",
}
"""What a client's chat window calls each. A pose is the story itself, and stays in the main one."""


def _voiced(name: str, text: str, verb: str) -> str:
    """A remark, which a leading : or ; turns into a pose."""
    if text[0] in ":;":
        gap = " " if text[0] == ":" else ""
        return f"{name}{gap}{text[1:].lstrip()}"
    return f'{name} {verb}, "{text}"'


def _addressed(name: str, text: str, verb: str, names: Iterable[str]) -> str:
    """As _voiced, and even a pose says who gets it."""
    told = listed(names)
    voiced = _voiced(name, text, f"{verb} {told}")
    return f"(To {told}) {voiced}" if text[0] in ":;" else voiced


class TalkCommand(GuardedCommand):
    help_category = "Talk"
    open_to_runners = True
    arg_regex: str | None = r"\s|$"

    def words(self, typed: str | None = None) -> str:
        text = coloured((self.args if typed is None else typed).strip())
        if not colourless(text).strip():
            raise Refusal(f"There is nothing to send. See help {self.key}.")
        return text

    def to_room(self, speech: Speech, kind: MessageKind) -> None:
        self.to(Audience.everyone_in(self.actor.here()), speech, kind)

    def narrate(self, room: DefaultObject, speech: Speech) -> None:
        self.to(Audience.everyone_in(room), speech, MessageKind.EMIT)
        watching = messages.storytellers_in(room)
        others = [body for body in watching if body is not roles.player_of(self.caller)]
        messages.send(others, f"[Emit] That was {self.actor.sheet.name}.")

    def to(
        self,
        audience: Audience,
        speech: Speech,
        kind: MessageKind,
        as_name: str = "",
        channel: str = "",
    ) -> Sequence[DefaultObject]:
        """Send it, and return who heard."""
        if kind.is_in_character:
            death.refuse_speech(self.actor, narrating=kind is MessageKind.EMIT)
        elif kind is not MessageKind.PAGE:
            mutes.refuse(self.caller)
        if kind.can_be_ignored:
            hearers = ignoring.hearers(self.actor.sheet, audience.bodies, as_name or self.name)
            audience = replace(audience, bodies=hearers)
        # A host's NPC that knew who spoke could give a hidden sniper away.
        speaker = None if self.actor.sheet.mask else self.caller
        channel = channel or _CHANNELS.get(kind, "")
        talk = messages.Talk(channel, as_name or self.name) if channel else None
        messages.send(audience, speech, kind=kind, speaker=speaker, talk=talk)
        overheard.remember(audience.bodies, self.actor.sheet, speech)
        return audience.bodies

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
    sign. A link is left as you pasted it. For color, see help ansi.
    """

    key = "say"

    def run(self) -> None:
        typed = self.args.strip()
        text = self.words(typed[:-1] if typed.endswith('"') and typed.count('"') % 2 else typed)
        self.to_room(Speech(f'{self.name} says, "{text}"'), MessageKind.SAY)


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
        gap = "" if colourless(text)[0] in "'\u2019," else " "
        self.to_room(Speech(f"{self.name}{gap}{text}"), MessageKind.POSE)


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
        self.to_room(Speech(f"{self.name}{self.words()}"), MessageKind.POSE)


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
        self.narrate(self.actor.here(), Speech(self.words()))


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
    open_to_runners = False

    def run(self) -> None:
        self.to_room(Speech(_voiced(self.name, self.words(), "says"), "<OOC>"), MessageKind.OOC)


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
        self.reply(Speech(coloured(self.args.strip())))


class CmdWhisper(TalkCommand):
    """
    Say something in character that only those you name, in the room, can hear.

    Usage:
      whisper <names>=<text>

    Example:
      whisper Bob=Don't turn around.

    Put spaces or commas between the names.
    """

    key = "whisper"

    def run(self) -> None:
        names, text = at_equals(self.args) or ("", "")
        if not (names and text):
            raise Refusal("Something is missing. Type: whisper <names>=<text>")
        told = self._hearers(plain(names))
        speech = Speech(_addressed(self.name, self.words(text), "whispers to", told), "[Whisper]")
        self.to(Audience([self.caller, *told.values()], private=True), speech, MessageKind.WHISPER)
        waiting = lingering.among(told.values())
        # Not under a placeholder's name, which would then say whose it is.
        names_down = [name for name, body in told.items() if body in waiting and name == body.key]
        messages.send([self.caller], *map(pages.waiting_notice, names_down))

    def _hearers(self, names: str) -> dict[str, DefaultObject]:
        try:
            named = self.actor.directory(shown=True).several(names)
            self.actor.must_see(named)
        except Refusal:
            # A host's own NPCs have no sheets, and Evennia's whisper reached them.
            sheetless = {
                body.key: body
                for body in self.actor.here().contents_get(content_type="character")
                if not getattr(body, "has_sheet", False) and body.access(self.caller, "view")
            }
            if len(found := matching(names, sheetless)) != 1:
                raise
            return {found[0]: sheetless[found[0]]}
        return {one.sheet.shown_name: existing(one.sheet.puppet) for one in named}


class CmdPage(TalkCommand):
    """
    Send a private message, out of character, to people anywhere in the game.

    Usage:
      page <names>=<text>        put spaces or commas between the names
      page <text>                to whoever you paged last
      page =<text>               the same, whatever the text holds
      page/reply <text>          to whoever paged you last
      page/last                  whom you paged last
      page/list [<how many>]     your latest pages, sent and received

    Example:
      page Bob=Are you free for a scene?

    Begin the text with : to pose. With no =, a page that begins with someone
    else's name is not sent: the game asks whom you meant. It remembers your last
    50 pages until it restarts.
    """

    key = "page"
    aliases = ("tell", "p")
    open_to_runners = False
    arg_regex = r"[\s/=]|$"

    def run(self) -> None:
        typed = self.args.strip()
        # After a space, a / is the start of the text.
        if switched := re.fullmatch(r"/(\w*)(.*)", self.args, re.DOTALL):
            switches = {"last": self._last, "list": self._list, "reply": self._reply}
            switch = pick(switched[1], switches, "switch", f"help {self.key} lists them.")
            switch(switched[2].strip())
        elif typed:
            self._send(*address(self.actor, typed, self.key))
        else:
            self._last("")

    def _last(self, typed: str) -> None:
        if typed:
            raise Refusal(f"{self.key}/last takes nothing after it. See help {self.key}.")
        names = listed(pages.last_names(self.actor))
        last = f"You last paged {names}." if names else "You have paged nobody yet."
        self.reply(f"{last} To page someone: {self.key} <names>=<text>")

    def _list(self, typed: str) -> None:
        most = whole_number(typed, "How many", 1, pages.KEPT) if typed else pages.LISTED
        if not (latest := pages.latest(self.actor, most)):
            self.reply("You have no pages since the game last started.")
            return
        dated = (
            block for page in latest for block in (f"{stamp_words(page.moment)}:", page.speech)
        )
        self.reply(Heading("Your latest pages"), *dated)

    def _reply(self, typed: str) -> None:
        self._send([pages.last_sender(self.actor)], typed.removeprefix("="))

    def _send(self, told: list[Addressee], text: str) -> None:
        words = self.words(text)
        staff.refuse_if_muted(self.actor.sheet, [None if one.masked else one.sheet for one in told])
        sender = pages.signature(self.actor, told)
        names = (one.name for one in told)
        speech = Speech(_addressed(sender.name, words, "pages", names), "[Page]")
        bodies = [self.caller, *messages.connected(one.sheet for one in told)]
        heard_by = self.to(Audience(bodies, private=True), speech, MessageKind.PAGE, sender.name)
        pages.note(self.actor, sender, told, heard_by, speech)
        messages.send([self.caller], *pages.waiting_notices(told))


class CmdSetDesc(TalkCommand):
    """
    Describe your character, for when people look at you.

    Usage:
      setdesc <text>
      @desc me=<text>

    Example:
      setdesc A tall woman in a wet coat.%rShe looks tired.

    See help %r for new lines, and help ansi for color.
    """

    key = "setdesc"

    def run(self) -> None:
        self.words()
        mutes.refuse(self.caller)
        self.caller.attributes.add("desc", self.args.strip())
        self.reply("Your description is set. To see it: look me")
