"""Making a character, and approving one."""

from maple_shade.commands.base import GameCommand, split
from maple_shade.commands.kernel.sheets import SheetCommand
from maple_shade.rules import chargen as chargen_rules
from maple_shade.rules.creature_tables import ReadyMade
from maple_shade.rules.names import fold, matching, pick
from maple_shade.rules.phrases import listed
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.creation import chargen as wording
from maple_shade.wording.player_text import spoken
from maple_shade.world.creation import approval, rulings
from maple_shade.world.kernel import addresses, sheets
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Sheet


class CmdChargen(SheetCommand):
    """
    Make your character. It shows what is left to spend, and the next step.

    Usage:
      +chargen
      +chargen/take[/force] [<ready-made character>]
      +chargen/check
      +chargen/submit

    Examples:
      +chargen/take exorcist
      +chargen

    /take replaces your sheet with a finished one, which you may then change. If
    that would lose work of your own, it takes /force. Set traits with +stat;
    +rule creation gives the budgets and prices. Once a storyteller approves you,
    the sheet is locked, your starting money is paid and +ic takes you into town.
    A storyteller can add a name to see another's.
    """

    key = "+chargen"
    aliases = ("+cg",)
    help_category = "Getting started"
    open_to_runners = False
    verbs = dict.fromkeys(("take", "check", "submit"), Role.PLAYER)
    flags = {"force": "force"}

    def do(self) -> None:
        self._show(self.actor.subject(self.text, "see someone else's sheet"))

    def _show(self, sheet: Sheet) -> None:
        approval.must_be_open(sheet)
        who = sheet.character
        spending = chargen_rules.spending_of(who)
        self.reply(*wording.report(who, spending))
        self.show_changes(sheet)
        if sheet == self.actor.sheet:
            if link := addresses.page_address("builder"):
                self.reply(f"You can also build it by clicking, at {link}")
            self.reply(f"Next: {approval.what_next(sheet)}")

    def do_check(self) -> None:
        sheet = self.actor.subject(self.text, "see someone else's sheet")
        self._show(sheet)
        if not chargen_rules.spending_of(sheet.character).problems:
            self.reply("The sheet is within its budget.")

    def do_take(self) -> None:
        if not self.text:
            self.reply(*wording.ready_made_list(self.book))
            return
        sheet, made = self.actor.sheet, self._ready_made()
        approval.must_be_open(sheet)
        if chargen_rules.holds_own_work(sheet.character) and "force" not in self.chosen:
            raise Refusal(
                f"That would replace all that you have put on your sheet with the {made.name}'s.",
                f"If you mean it: {self.form}/force {made.name}",
            )
        sheets.update(sheet, chargen_rules.ready_made(sheet.character, made))
        self.reply(f"[Sheet] You are now the {made.name}. {made.about} To see it all: +sheet")
        if shopping := [name for name in made.shopping if not self.book.gear[name].unique]:
            self.reply(f"Once you are approved, +buy what you need: {listed(shopping)}.")
        self.reply(f"Next: {approval.what_next(sheet)}")

    def _ready_made(self) -> ReadyMade:
        """By its name, or else by its creature's in full."""
        rows: dict[str, ReadyMade] = self.book.ready_made
        if not matching(self.text, rows):
            rows = {
                name: one for name, one in rows.items() if fold(one.creature) == fold(self.text)
            }
            if len(rows) == 1:
                return next(iter(rows.values()))
        return pick(self.text, rows or self.book.ready_made, "ready-made character")

    def do_submit(self) -> None:
        self.takes_nothing()
        approval.submit(self.actor.sheet)
        self.reply("[Sheet] It is with the storytellers. While you wait, try +tutorial.")
        if left := wording.unspent(chargen_rules.spending_of(self.actor.sheet.character)):
            self.reply(left)


class CmdApprove(SheetCommand):
    """
    Approve a character: lock the sheet, pay starting money and open the town.

    Usage:
      +approve[/force] <name>
      +approve/revoke <name>

    Example:
      +approve Cal

    For storytellers. A sheet that is over its budget takes /force. If a
    submitted sheet has changed since you last read it, you are shown how, and
    must type this again. Only the first approval pays. /revoke hands the sheet
    back to its player, who leaves any fight and waits in the lounge, without
    paychecks, until the next approval.
    """

    key = "+approve"
    role = Role.STORYTELLER
    help_category = "Storytelling"
    open_to_runners = False
    verbs = {"revoke": Role.STORYTELLER}
    flags = {"force": "force"}

    def do(self) -> None:
        self.needs("<name>", self.text)
        sheet = self.actor.find(self.text)
        if self.show_changes(sheet):
            problems = chargen_rules.spending_of(sheet.character).breaches
            again = f"{self.key}{'/force' if problems else ''} {sheet.name}"
            self.reply(*problems, f"It is not approved yet. To approve it as it is now: {again}")
            return
        rulings.approve(self.actor, sheet, "force" in self.chosen)

    def do_revoke(self) -> None:
        self.needs("<name>", self.text)
        sheet = self.actor.find(self.text)
        self.report(sheet, f"[Sheet] {sheet.name} is no longer approved, and can use +stat again.")
        approval.revoke(sheet)


class CmdReject(GameCommand):
    """
    Send a submitted sheet back to its player.

    Usage:
      +reject <name>=<why>

    Example:
      +reject Cal=Please choose a Virtue and a Vice.

    For storytellers. Write as much as you need; %r starts a new line.
    """

    key = "+reject"
    role = Role.STORYTELLER
    help_category = "Storytelling"

    def do(self) -> None:
        name, why = split(self.text, "=")[0], spoken(split(self.args, "=")[1]).strip()
        self.needs("<name>=<why>", name, why)
        sheet = self.actor.find(name)
        rulings.send_back(self.actor, sheet, why)
        self.reply(f"[Sheet] {sheet.name}'s sheet is sent back.")
