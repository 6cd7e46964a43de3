"""Reading the journal and undoing what is in it."""

import re
from collections.abc import Iterator

from django.apps import apps

from maple_shade.commands.base import GameCommand
from maple_shade.commands.kernel import undo_news
from maple_shade.rules.durations import date_words
from maple_shade.rules.names import whole_number
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.blocks import Block, Fields, Heading
from maple_shade.wording.kernel.changes import differences
from maple_shade.world import fights
from maple_shade.world.kernel import journal, sheets
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Change, Entry, Fight, LedgerLine, Sheet, StoredRoll

_MOST_CHANGES_LISTED = 4
_LONGEST_LINE_SHOWN = 120


def _summary(entry: Entry) -> str:
    cut = "..." if len(entry.line) > _LONGEST_LINE_SHOWN else ""
    return f"{entry.by}: {entry.line[:_LONGEST_LINE_SHOWN]}{cut}"


def _change_words(change: Change) -> str:
    noun = str(apps.get_model("maple_shade", change.table)._meta.verbose_name)
    if change.table == Sheet.table():
        noun = sheets.by_id(change.row_id).name
    if change.before is None:
        values = change.after or {}
        if change.table == StoredRoll.table():
            return f"roll {StoredRoll(secret=values['secret'], number=values['number']).label}"
        return f"new: {noun}"
    if change.after is None:
        return f"ended: {noun}"
    if change.table == Fight.table():
        return "the fight moves on"
    return f"{noun}: {', '.join(differences(change.before, change.after))}"


def _entry_blocks(entry: Entry, about: Sheet | None, most: int | None) -> Iterator[Block]:
    # A ledger line says nothing that the change of balance does not.
    changes = [change for change in entry.changes.all() if change.table != LedgerLine.table()]
    if about and entry.sheet_id != about.pk:
        changes = [change for change in changes if change.sheet_id == about.pk]
    lines = [_change_words(change) for change in changes[:most]]
    if len(changes) > len(lines):
        lines.append(f"{len(changes) - len(lines)} more: +journal {entry.pk}")
    yield f"Entry {entry.pk}{' (undone)' if entry.undone else ''}, {_summary(entry)}"
    yield Fields(
        [
            ("When", date_words(entry.moment)),
            ("Claimed", "; ".join(entry.claims)),
            ("Changed", "; ".join(lines)),
        ]
    )


class JournalCommand(GameCommand):
    help_category = "Storytelling"
    role = Role.STORYTELLER

    def numbered(self) -> Entry:
        number = whole_number(self.text.removeprefix("#"), "A journal entry", 1, 10**12 - 1)
        return journal.numbered(number)


class CmdJournal(JournalCommand):
    """
    See who changed what.

    Usage:
      +journal [<name> or <entry number>]

    Examples:
      +journal
      +journal Ann

    For storytellers. With no name, the latest actions in this room. Each entry
    shows what was typed, what was claimed, and each value before and after.
    """

    key = "+journal"

    def do(self) -> None:
        if re.fullmatch(r"#?[0-9]+", self.text):
            self.reply(*_entry_blocks(self.numbered(), None, None))
            return
        about = self.actor.find(self.text) if self.text else None
        entries = journal.recent(self.actor.here(), about)
        where = f"for {about.name}" if about else "here"
        self.reply(Heading(f"The journal {where}") if entries else f"The journal is empty {where}.")
        for entry in entries:
            self.reply(*_entry_blocks(entry, about, _MOST_CHANGES_LISTED))


class CmdUndo(JournalCommand):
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

    def _last_here(self) -> Entry:
        """A fight across a line of fire is here, whichever end its last step was typed at."""
        room = self.actor.here()
        last = [journal.last_to_set(fight, "state") for fight in fights.fights_in(room)]
        steps = [journal.numbered(number) for number in last if number]
        try:
            return max([journal.last_in(room), *steps], key=lambda entry: entry.pk)
        except Refusal:
            if not steps:
                raise
            return steps[-1]

    def do(self) -> None:
        entry = self.numbered() if self.text else self._last_here()
        stood, secrets = undo_news.before(entry), undo_news.secrets_at_stake(entry)
        undone = journal.undo(entry)
        self.reply(*(f"[Undo] Entry {one.pk} is undone ({_summary(one)})." for one in undone))
        undo_news.tell(self.actor, undone, stood, secrets)
