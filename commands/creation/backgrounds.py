"""Reading and writing a character's background."""

from maple_shade.commands.kernel.sheets import SheetCommand
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.creation import backgrounds as wording
from maple_shade.wording.player_text import at_equals, plain, spoken
from maple_shade.world.creation import approval, backgrounds, review
from maple_shade.world.kernel.actors import unapproved
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Sheet

_LONGEST_NAME = 80
_LOST_LIGHTLY = 300
"""The characters that /set replaces without asking."""


class CmdBackground(SheetCommand):
    """
    Write your character's story so far. Only you and the storytellers read it.

    Usage:
      +bg [<name>]
      +bg/set[/force] <text>
      +bg/add <text>
      +bg/clear[/force]

    Examples:
      +bg/add She came to town for a funeral, and stayed.
      +bg

    /add puts a new paragraph at the end, and %r starts a new line. A background
    holds 20,000 characters, of which one command can carry 8,000. /set and
    /clear take /force if they would lose more than a few lines. Approval locks
    it. A storyteller can read anyone's, and change it with /for, as in
    +bg/add/for <name>=<text>. For Backgrounds such as Allies, see +stat.
    """

    key = "+bg"
    aliases = ("+background",)
    verbs = dict.fromkeys(("set", "add", "clear"), Role.PLAYER)
    flags = {"force": "force", "for": "for"}

    def do(self) -> None:
        if len(self.text) > _LONGEST_NAME or self.text.endswith("."):
            raise Refusal("To write your background: +bg/set <text>, or +bg/add <text>")
        sheet = self.actor.subject(self.text, "read someone else's background")
        if text := backgrounds.background_of(sheet):
            self.reply(*wording.background(sheet.name, text))
        else:
            own = sheet == self.actor.sheet and not sheet.approved
            how = " Write it with +bg/set <text>." if own else ""
            self.reply(f"{sheet.name} has no written background.{how}")
        self.show_changes(sheet)

    def do_set(self) -> None:
        sheet, text = self._whose_and_what()
        self._replace(sheet, text)

    def do_add(self) -> None:
        sheet, text = self._whose_and_what()
        so_far = backgrounds.background_of(sheet)
        if f"\n\n{so_far}".endswith(f"\n\n{text}"):
            raise Refusal("The background ends with that paragraph already.")
        self._write(sheet, f"{so_far}\n\n{text}" if so_far else text)

    def do_clear(self) -> None:
        sheet = self.actor.subject(self.text, "change someone else's background")
        if not backgrounds.has_background(sheet):
            raise Refusal(f"{sheet.name} has no written background.")
        self._replace(sheet, "")

    def _whose_and_what(self) -> tuple[Sheet, str]:
        """Another's takes a switch, since a story may well hold an = of its own."""
        name, typed = "", self.as_typed
        if "for" in self.chosen:
            name, typed = at_equals(typed) or ("", "")
            self.needs("<text>, or with /for, <name>=<text>", name)
        self.needs("<text>", text := spoken(typed).strip())
        return self.actor.subject(plain(name), "change someone else's background"), text

    def _replace(self, sheet: Sheet, text: str) -> None:
        backgrounds.must_be_open(self.actor, sheet)
        lost = backgrounds.background_of(sheet)
        if len(lost) > _LOST_LIGHTLY and lost not in text and "force" not in self.chosen:
            raise Refusal(
                f"That would lose the {wording.length(lost)} written so far. "
                f"If you mean it, use {self.form}/force. To write on, use +bg/add."
            )
        self._write(sheet, text)

    def _write(self, sheet: Sheet, text: str) -> None:
        self.show_changes(sheet)
        backgrounds.write(self.actor, sheet, text)
        review.mark_read(self.actor, sheet)
        now_is = f"now has {wording.length(text)}. +bg shows it" if text else "is cleared"
        self.report(sheet, f"[Sheet] {sheet.name}'s background {now_is}.")
        if sheet == self.actor.sheet and unapproved(sheet):
            self.reply(f"Next: {approval.what_next(sheet)}")
