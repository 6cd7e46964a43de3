"""Reading and changing house_rules.toml, for admins."""

from collections.abc import Iterator

from maple_shade.commands.base import GameCommand, split
from maple_shade.rules.amendments import editing
from maple_shade.rules.names import whole_number
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.amendments import read_key, read_value
from maple_shade.wording.amendments import pages
from maple_shade.wording.amendments.changes import change_lines
from maple_shade.wording.blocks import Block, Fields, Heading
from maple_shade.world import amendments
from maple_shade.world.amendments import history
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import RulesVersion

_MOST_VERSIONS = 10
_MOST_CHANGES = 3
_NO_CHANGE = "No rule differs."


class CmdHouseRule(GameCommand):
    """
    Read and change this game's house rules.

    Usage:
      +houserule [<key>]
      +houserule/set <key>=<TOML value>
      +houserule/remove <key>
      +houserule/history [<version>]
      +houserule/revert <version>
      +houserule/reload

    Examples:
      +houserule gear.knife
      +houserule/set tactics.Moral Support.lapse_days=10
      +houserule/set gear.stake={ kind = "melee", price = 5, damage = 1 }
      +houserule/remove gear.stake

    For admins. It edits house_rules.toml, keeps its comments, and applies at
    once. A key is a setting, or table.entry.field, in any letter case.

    A value replaces what the file had at that key, so set one field to keep
    an entry's others. A whole table, such as gear, keeps its other entries.
    /remove brings back what is built in. A change that would break a sheet is
    refused.

    /revert puts the whole file back as it was in that version; +undo does not.
    /reload puts in force an edit that was made by hand. The site has a page
    for longer edits, and players read the result in +rule house.
    """

    key = "+houserule"
    aliases = ("+houserules",)
    help_category = "Storytelling"
    role = Role.ADMIN
    verbs = dict.fromkeys(("set", "remove", "history", "revert", "reload"), Role.ADMIN)

    def do(self) -> None:
        if "=" in self.text:
            raise Refusal(f"To change a rule, type: {self.key}/set <key>=<value>")
        if self.text.lower() not in ("", "settings"):
            path = editing.known_key(self.book, read_key(self.text))
            self.reply(*pages.key_page(self.book, path), *self._pending())
        else:
            self.reply(Heading("The house rules"), *pages.overview(self.book), *self._pending())

    def do_set(self) -> None:
        typed_key, typed_value = split(self.as_typed, "=")
        self.needs("<key>=<value>, such as gear.knife.price=45", typed_key, typed_value)
        key, value = read_key(typed_key), read_value(typed_value)
        self._tell(
            amendments.edit(self.actor, lambda old: editing.with_value(old, self.book, key, value))
        )

    def do_remove(self) -> None:
        self.needs("<key>", self.text)
        key = read_key(self.text)
        self._tell(amendments.edit(self.actor, lambda old: editing.without(old, self.book, key)))

    def do_revert(self) -> None:
        self.needs(f"<version>. {self.key}/history lists them.", self.text)
        self._tell(amendments.revert(self.actor, self._number()))

    def do_reload(self) -> None:
        self.takes_nothing()
        self._tell(amendments.reload(self.actor))

    def do_history(self) -> None:
        current = history.in_force()
        if self.text:
            self.reply(*self._version(history.numbered(self._number()), current, None))
            return
        if not (versions := history.latest(_MOST_VERSIONS)):
            self.reply("The house rules have no history yet.")
            return
        self.reply(
            Heading("The house rules: their latest versions"),
            *(block for one in versions[::-1] for block in self._version(one, current)),
            f"To go back to one: {self.key}/revert <version>",
            *self._pending(),
        )

    def _number(self) -> int:
        return whole_number(self.text.removeprefix("#"), "A version", 1, 10**9)

    def _version(
        self, version: RulesVersion, current: RulesVersion | None, most: int | None = _MOST_CHANGES
    ) -> Iterator[Block]:
        lines = version.changes[:most] or [_NO_CHANGE]
        if (more := len(version.changes) - len(lines)) > 0:
            lines.append(f"{more} more: {self.key}/history {version.number}")
        yield f"{version.title(current)}, {version.when}"
        yield Fields([("", line) for line in (version.account, *lines)])

    def _pending(self) -> Iterator[Block]:
        if not amendments.read_file().is_in_force:
            yield f"house_rules.toml has an edit that is not in force. See {self.key}/reload."

    def _tell(self, amended: amendments.Amended) -> None:
        blocks: list[Block] = []
        if (found := amended.by_hand) and found.adopted:
            blocks += [
                f"[Rules] An edit made by hand is now in force too, as version {found.number}.",
                *found.changes,
            ]
        lines = change_lines(amended.differences, amendments.affected(amended.differences))
        self.reply(
            *blocks,
            f"[Rules] Version {amended.version.number} of the house rules is in force.",
            *(lines or [_NO_CHANGE]),
            f"To take it back: {self.key}/revert {amended.previous.number}",
        )
