"""The staff's notes on characters."""

from maple_shade.commands.community.people import CommunityCommand
from maple_shade.rules.names import whole_number
from maple_shade.wording.blocks import Heading, Speech, Table
from maple_shade.wording.community.stamps import stamp_words
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Sheet
from maple_shade.world.secrets import notes


class CmdNote(CommunityCommand):
    """
    Keep notes on a character, for the staff alone.

    Usage:
      +note                      list the characters who have any
      +note <name>               read theirs
      +note <name>=<text>        add one
      +note/remove <number>

    Examples:
      +note Bob=Owes the Prince a favor.
      +note Bob

    For storytellers. The player is never told. Its writer or an admin can remove
    a note. Give a retired character's name in full.
    """

    key = "+note"
    aliases = ("+notes",)
    help_category = "Storytelling"
    role = Role.STORYTELLER
    instead = "For your background, which only the storytellers read: +bg"
    verbs = {"remove": Role.STORYTELLER}

    def do(self) -> None:
        if not self.text:
            rows = [
                (sheet.listed_name, str(count), stamp_words(latest))
                for sheet, count, latest in notes.noted()
            ]
            none = "There are no notes. To make one: +note <name>=<text>"
            self.reply(Table(("Character", "Notes", "Latest"), rows) if rows else none)
        elif "=" in self.text:
            name, text = self.head_and_text("<name>=<text>")
            subject = notes.subject_named(self.actor, name)
            self.reply(f"[Note] {notes.add(self.actor.sheet, subject, text)}")
        else:
            self._read(notes.subject_named(self.actor, self.text))

    def _read(self, sheet: Sheet) -> None:
        blocks = [
            block
            for note in notes.about(sheet)
            for block in (
                Heading(f"Note {note.pk} on {sheet.listed_name}, by {note.author.name}"),
                stamp_words(note.made),
                Speech(note.text),
            )
        ]
        self.reply(*blocks or [f"There are no notes on {sheet.name}."])

    def do_remove(self) -> None:
        self.needs("<number>", self.text)
        number = whole_number(
            self.text.removeprefix("#"), "A note's number", 1, notes.HIGHEST_NUMBER
        )
        self.reply(f"[Note] {notes.remove(self.actor, number)}")
