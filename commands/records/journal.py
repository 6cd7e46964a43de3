"""Reading the journal, and seeing what waits."""

import re

from maple_shade.commands.base import GameCommand
from maple_shade.commands.records.filtering import FilteringCommand
from maple_shade.rules.phrases import listed
from maple_shade.syntax.records import is_roll_number, read_entry_number
from maple_shade.syntax.rolls import read_roll_number
from maple_shade.wording.blocks import Block, Heading
from maple_shade.wording.records.entries import listed_entry, whole_entry
from maple_shade.wording.records.queries import EntryKind
from maple_shade.wording.records.waiting import errand_list
from maple_shade.world import records, rolls
from maple_shade.world.kernel import journal
from maple_shade.world.kernel.roles import Role

_PER_PAGE = 15


class CmdJournal(FilteringCommand):
    """
    See who changed what, and when.

    Usage:
      +journal [<name>] [<filters>]
      +journal <entry number>
      +journal roll <roll number>

    Examples:
      +journal
      +journal Ann kind sheet
      +journal last night
      +journal by Ann since 3 days ago

    For storytellers. With no name, the latest actions in this room. Each entry
    shows what was typed, what was claimed, and each value before and after.

    Filters, in any order:
      by <name>        who typed it, even as an NPC; or "by the game"
      in <room>        another room; "anywhere" is all of them
      kind <kind>      sheet, traits, health, pools, effects, money, gear,
                       experience, approval, rolls, fights, tactics, factions,
                       secrets, claims or undone
      with <words>     they are in the line that was typed
      on <date>        also since <date> and until <date>
      before <entry>   the next page

    A date is real time, such as yesterday, last night, Monday, 30 Dec 21:00 or
    2 hours ago. Add IC for the game's calendar. Put quotes round a name that
    has one of these words in it.
    """

    key = "+journal"
    help_category = "Storytelling"
    role = Role.STORYTELLER

    def do(self) -> None:
        if re.fullmatch(r"#?[0-9]+", self.text):
            entry = journal.numbered(read_entry_number(self.text))
        elif is_roll_number(self.text) and not self.names_someone():
            entry = records.entry_of_roll(rolls.stored_as(self.actor, *read_roll_number(self.text)))
        else:
            self._search()
            return
        self.reply(*whole_entry(records.told_whole(self.actor, entry)))

    def _search(self) -> None:
        query = self.query(EntryKind)
        before = read_entry_number(self.filters["before"]) if "before" in self.filters else None
        found = records.find_entries(self.actor, query, _PER_PAGE, before)
        blocks: list[Block] = [Heading(f"The journal {found.described}".strip())]
        if not found.items:
            nothing = "Nothing is found in the journal" if query.is_narrowed or before else ""
            blocks = [f"{nothing or 'The journal is empty'} {found.described}".strip() + "."]
        for entry in reversed(found.items):
            blocks += listed_entry(entry, with_place=not (query.is_local or query.room))
        for there in reversed(records.scenes_there(self.actor, query)):
            scene = there.scene
            cast = f", with {listed(scene.cast)}" if scene.cast else ""
            blocks.append(f"Scene {scene.pk}, {scene.title}{cast}: +scene/log {scene.pk}")
        self.reply(*blocks, *self.way_back(found))


class CmdWaiting(GameCommand):
    """
    List all that is waiting for you, with what to type about each.

    Usage:
      +waiting

    Example:
      +waiting

    For storytellers: the dying, sheets to review, purchases, requests that are
    yours or nobody's, slow scenes, and what you have not read.
    """

    key = "+waiting"
    help_category = "Storytelling"
    role = Role.STORYTELLER

    def do(self) -> None:
        self.takes_nothing()
        self.reply(*errand_list(records.errands_of(self.actor)))
