"""Talking with one's cell or faction."""

from collections.abc import Mapping

from maple_shade.commands.base import split
from maple_shade.commands.community.people import CommunityCommand
from maple_shade.commands.community.talk import TalkCommand
from maple_shade.rules.names import pick_own_first, whole_number
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.blocks import Heading, MessageKind, Speech, Table
from maple_shade.wording.community.stamps import stamp_words
from maple_shade.wording.player_text import at_equals
from maple_shade.world.community import chat, groups
from maple_shade.world.kernel import messages
from maple_shade.world.kernel.audiences import Audience
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models.groups import Group

_HISTORY_LINES = 20


class CmdChat(CommunityCommand, TalkCommand):
    """
    Talk on the channel of your cell or faction.

    Usage:
      +chat                      list your groups' channels
      +chat <group>=<text>       begin the text with : to pose
      +chat <text>               if you are in just one group
      +chat/who [<group>]        +chat/history [<group>][=<how many>]
      +chat/mute [<group>]       +chat/unmute [<group>]

    Examples:
      +chat
      +chat Night Watch=Meet at the mill.

    You are on it for as long as your character is a member. It keeps its last
    200 lines, which members and storytellers can read. The group has a board
    too, in +bbread. For a short form, see help addcom, or help nick.
    """

    key = "+chat"
    help_category = "Talk"
    open_to_runners = False
    arg_regex = r"[\s/=]|$"
    verbs = dict.fromkeys(("who", "history", "mute", "unmute"), Role.PLAYER)

    def group(self, typed: str, usage: str = "<group>") -> Group:
        sheet = self.actor.sheet
        own = groups.own_groups(sheet)
        if not typed and len(own) == 1:
            return next(iter(own.values()))
        if not (own or self.actor.is_storyteller):
            raise Refusal("You are in no cell or faction. For the public channels: channel")
        if not typed:
            raise Refusal(f"Say which group, of those that +chat lists: {self.form} {usage}")
        hint = "+chat lists yours."
        return pick_own_first(typed, own, groups.other_groups(sheet), "cell or faction", hint)

    def do(self) -> None:
        if not self.text:
            self._list(groups.own_groups(self.actor.sheet))
            return
        name, typed = self.sides if at_equals(self.text) else ("", self.as_typed)
        self._say(self.group(name, "<group>=<text>"), " ".join(self.words(typed).split()))

    def _list(self, own: Mapping[str, Group]) -> None:
        if not own:
            self.reply("You are in no cell or faction. For the public channels: channel")
            return
        key = self.actor.sheet.pk
        rows = [
            (name, groups.kind_of(group), "no" if key in chat.muting(group) else "yes")
            for name, group in own.items()
        ]
        self.reply(
            Heading("Your groups' channels"),
            Table(("Group", "Kind", "Listening"), rows),
            "To talk on one: +chat <group>=<text>",
        )

    def _say(self, group: Group, words: str) -> None:
        sheet = self.actor.sheet
        # Its members know one another, so a hidden sniper goes by their own name.
        opening = {":": f"{sheet.name} ", ";": sheet.name}.get(words[0])
        line = opening + words[1:].lstrip() if opening else f"{sheet.name}: {words}"
        audience = Audience([self.caller, *messages.connected(chat.listeners(group))], private=True)
        speech = Speech(line, chat.tag(group))
        self.to(audience, speech, MessageKind.OOC, sheet.name, chat.channel_name(group))
        chat.keep(group, sheet, line)
        if sheet not in chat.listeners(group):
            self.reply(f"You are not listening to {group.name}, and so will hear no answer.")

    def do_who(self) -> None:
        group = self.group(self.text)
        muting = chat.muting(group)
        rows = [
            (
                sheet.name,
                "yes" if messages.is_about(sheet) else "no",
                "no" if sheet.pk in muting else "yes",
            )
            for sheet in groups.members(group)
            if not sheet.npc
        ]
        table = Table(("Member", "Connected", "Listening"), rows)
        self.reply(Heading(f"On the channel of {group.name}"), table if rows else "Nobody.")

    def do_history(self) -> None:
        name, typed = ("", self.text) if self.text.isdecimal() else split(self.text, "=")
        group = self.group(name)
        most = whole_number(typed, "How many", 1, chat.LINES_KEPT) if typed else _HISTORY_LINES
        if not (lines := chat.history(self.actor.sheet, group, most)):
            self.reply(f"Nothing has been said on the channel of {group.name}.")
            return
        dated = (Speech(f"{stamp_words(line.made)}, {line.text}", "[Log]") for line in lines)
        self.reply(Heading(f"Lately on the channel of {group.name}"), *dated)

    def do_mute(self) -> None:
        chat.set_muted(self.actor.sheet, group := self.group(self.text), muted=True)
        self.reply(f"You have stopped listening to {group.name}. To listen again: +chat/unmute")

    def do_unmute(self) -> None:
        chat.set_muted(self.actor.sheet, group := self.group(self.text), muted=False)
        self.reply(f"You are listening to {group.name} again.")
