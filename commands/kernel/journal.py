"""Undoing what is in the journal."""

from maple_shade.commands.base import GameCommand
from maple_shade.commands.kernel import undo_news
from maple_shade.syntax.records import read_entry_number
from maple_shade.wording.records.entries import summary
from maple_shade.world import desk
from maple_shade.world.kernel import journal
from maple_shade.world.kernel.roles import Role


class CmdUndo(GameCommand):
    """
    Reverse the last game action in this room, or a given journal entry.

    Usage:
      +undo [<entry number>]

    Example:
      +undo

    For storytellers. Type it again to go further back. Its rolls stay on record,
    marked void. Each player whom it affects is told what they had a part in,
    and how their sheet now stands. It refuses if something later changed the
    same thing, and says what. The passing of time cannot be undone.
    """

    key = "+undo"
    help_category = "Storytelling"
    role = Role.STORYTELLER

    def do(self) -> None:
        if self.text:
            entry = journal.numbered(read_entry_number(self.text))
        else:
            entry = desk.next_to_undo(self.actor.here())
        stood, secrets = undo_news.before(entry), undo_news.secrets_at_stake(entry)
        undone = journal.undo(entry)
        self.reply(
            *(f"[Undo] Entry {one.pk} is undone ({summary(one.by, one.line)})." for one in undone)
        )
        undo_news.tell(self.actor, undone, stood, secrets)
