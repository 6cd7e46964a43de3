"""A storyteller's voice: to some people, to a room, or to the whole game."""

import evennia

from maple_shade.commands.community.talk import TalkCommand
from maple_shade.rules.phrases import listed
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.blocks import MessageKind, Speech
from maple_shade.wording.layout import render
from maple_shade.wording.player_text import at_equals, plain
from maple_shade.world.community import pages, whereabouts
from maple_shade.world.kernel import messages
from maple_shade.world.kernel.audiences import Audience
from maple_shade.world.kernel.directory import Addressee
from maple_shade.world.kernel.roles import Role
from maple_shade.world.kernel.rooms import room_named


class NarratingCommand(TalkCommand):
    help_category = "Storytelling"
    role = Role.STORYTELLER
    open_to_runners = False

    def aimed(self, at: str) -> tuple[str, Speech]:
        self.actor.must_be(self.role, f"use {self.key}", self.instead)
        whom, text = at_equals(self.args) or ("", "")
        if not (whom and text):
            raise Refusal(f"Something is missing. Type: {self.key} <{at}>=<text>")
        return plain(whom), Speech(self.words(text))


class CmdPemit(NarratingCommand):
    """
    Narrate to some people only, wherever they are.

    Usage:
      @pemit <names>=<text>

    Example:
      @pemit Bob=Something cold brushes your neck.

    For storytellers. They read it as they would an @emit, with no sign that it
    was for them alone. No scene's log keeps it.
    """

    key = "@pemit"
    aliases = ("pemit",)
    instead = "To reach someone here: whisper <names>=<text>. Anywhere: page <names>=<text>"

    def run(self) -> None:
        names, speech = self.aimed("names")
        found = self.actor.find_group(names)
        told = [Addressee(sheet.name, sheet) for sheet in found if not sheet.npc]
        if not told:
            raise Refusal("No player would read that. Name a player's character.")
        pages.must_be_connected(told)
        bodies = messages.connected(one.sheet for one in told)
        self.to(Audience(bodies, private=True), speech, MessageKind.EMIT)
        echo = Speech(f"To {listed(one.name for one in told)}: {speech.text}", "[Emit]")
        self.reply(echo, *pages.waiting_notices(told))


class CmdRemit(NarratingCommand):
    """
    Narrate to a room, from anywhere.

    Usage:
      @remit <room>=<text>

    Example:
      @remit here=Somewhere below, a door slams.

    For storytellers. Give the room's name or its #number. A scene there logs it
    as an @emit, and storytellers there see who wrote it.
    """

    key = "@remit"
    aliases = ("remit",)
    instead = "To narrate to the room that you are in: @emit <text>"

    def run(self) -> None:
        name, speech = self.aimed("room")
        room = room_named(self.actor, name)
        self.narrate(room, speech)
        if room is not self.actor.room:
            self.reply(Speech(f"To {room.key}: {speech.text}", "[Emit]"))


class CmdWall(NarratingCommand):
    """
    Make an announcement to everyone who is connected.

    Usage:
      @wall <text>

    Example:
      @wall The game restarts in five minutes.

    For storytellers. It bears your name, and reaches the login screen too.
    """

    key = "@wall"
    aliases = ("wall",)

    def run(self) -> None:
        # Evennia's own wall is open to that permission.
        if not self.caller.locks.check_lockstring(self.caller, "perm(wall)"):
            self.actor.must_be(self.role, f"use {self.key}")
        speech = Speech(f'{self.actor.player.key} shouts "{self.words()}"', "[Announcement]")
        everyone = [self.caller, *messages.connected(whereabouts.online())]
        self.to(Audience(everyone, private=True), speech, MessageKind.NOTICE)
        for session in evennia.SESSION_HANDLER.values():
            if not (session.puppet and session.puppet in everyone):
                session.msg(render([speech], messages.screen_of(session)))
