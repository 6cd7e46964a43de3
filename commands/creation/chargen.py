"""Making a character, approving one, and growing with experience."""

import re

from maple_shade.commands.base import GameCommand, split
from maple_shade.commands.kernel.sheets import SheetCommand
from maple_shade.rules import chargen as chargen_rules
from maple_shade.rules import experience, traits
from maple_shade.rules.durations import date_words
from maple_shade.rules.names import pick, whole_number
from maple_shade.rules.phrases import counted, listed
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.traits import BEATS_PER_EXPERIENCE
from maple_shade.syntax.sheets import trait_name
from maple_shade.wording.blocks import Heading, Table
from maple_shade.wording.creation import chargen as wording
from maple_shade.wording.player_text import inline, spoken
from maple_shade.world import house_rules
from maple_shade.world.creation import approval, review
from maple_shade.world.kernel import messages, sheets
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Sheet

_LEDGER_LINES = 15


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
            self.reply(f"Next: {wording.next_step(who, spending, sheet.submitted)}")

    def do_check(self) -> None:
        sheet = self.actor.subject(self.text, "see someone else's sheet")
        self._show(sheet)
        if not chargen_rules.spending_of(sheet.character).problems:
            self.reply("The sheet is within its budget.")

    def do_take(self) -> None:
        if not self.text:
            self.reply(*wording.ready_made_list(self.book))
            return
        sheet, made = (
            self.actor.sheet,
            pick(self.text, self.book.ready_made, "ready-made character"),
        )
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
        spending = chargen_rules.spending_of(sheet.character)
        self.reply(f"Next: {wording.next_step(sheet.character, spending, sheet.submitted)}")

    def do_submit(self) -> None:
        self.takes_nothing()
        approval.submit(self.actor.sheet)
        self.reply("[Sheet] It is with the storytellers. While you wait, try +tutorial.")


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
            problems = chargen_rules.spending_of(sheet.character).problems
            again = f"{self.key}{'/force' if problems else ''} {sheet.name}"
            self.reply(*problems, f"It is not approved yet. To approve it as it is now: {again}")
            return
        self.report(sheet, approval.approve(sheet, "force" in self.chosen))
        review.forget_read(self.actor, sheet)
        if getattr(sheet.puppet, "needs_approval", False):
            messages.tell(sheet, "[Sheet] Next: +ic takes you into town, and +shop sells gear.")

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
        approval.reject(sheet, why)
        review.forget_read(self.actor, sheet)
        self.reply(f"[Sheet] {sheet.name}'s sheet is sent back.")


def _earned_words(beats: int) -> str:
    points, left = divmod(abs(beats), BEATS_PER_EXPERIENCE)
    whole, part = f"{points} experience", counted(left, "Beat")
    if points and left:
        return f"{whole} and {part}"
    return part if left else whole


class CmdExperience(GameCommand):
    """
    See and spend your experience.

    Usage:
      +xp[/all] [<name>]
      +xp/cost <trait>
      +xp/spend <trait>
      +xp/award <names>=<n>[ beats]/<reason>

    Examples:
      +xp
      +xp/cost occult

    Five Beats make a point of experience. /spend raises a trait by one dot, at
    the prices in +rule creation. /all shows the whole ledger. /award, and seeing
    someone else's, are for storytellers.
    """

    key = "+xp"
    aliases = ("+experience",)
    help_category = "Sheet"
    verbs = {"cost": Role.PLAYER, "spend": Role.PLAYER, "award": Role.STORYTELLER}
    flags = {"all": "all"}

    def do(self) -> None:
        sheet = self.actor.subject(self.text, "see someone else's experience")
        ledger = sheet.experience_lines.filter(void=False).order_by("-id")
        rows = [
            (date_words(line.moment), "-+"[line.beats > 0] + _earned_words(line.beats), line.reason)
            for line in (ledger if self.chosen else ledger[:_LEDGER_LINES])
        ]
        has = f"{sheet.experience} experience and {counted(sheet.beats, 'Beat')}"
        self.reply(Heading(f"{sheet.name} has {has}"))
        if rows:
            self.reply(Table(("When", "Change", "For"), rows[::-1]))

    def do_cost(self) -> None:
        self.needs("<trait>", self.text)
        who, trait = self.actor.sheet.character, self.book.traits[trait_name(self.book, self.text)]
        price = experience.price_of_next(who, trait)
        self.reply(f"Raising {trait.name} costs {price} experience, and you have {who.experience}.")

    def do_spend(self) -> None:
        self.needs("<trait>", self.text)
        sheet, trait = self.actor.sheet, self.book.traits[trait_name(self.book, self.text)]
        if not sheet.approved and not house_rules.is_rehearsal():
            raise Refusal("Until you are approved, change your sheet with +stat.")
        before, after = sheet.experience, experience.raised(sheet.character, trait)
        bought = f"{trait.name} {after.rating(trait.name)}"
        sheets.update(sheet, after, bought)
        self.reply(
            f"[Sheet] You buy {bought} for {before - after.experience} experience, "
            f"which leaves {after.experience}."
        )

    def do_award(self) -> None:
        usage = "<names>=<n>[ beats]/<reason>"
        names, rest = self.both(usage)
        amount, reason = split(rest, "/")
        self.needs(usage, amount, reason := inline(reason))
        number, in_beats = re.subn(r" *beats?$", "", amount, flags=re.IGNORECASE)
        beats = whole_number(re.sub(r"(?i) *xp$", "", number), "The award", 1, 1000)
        beats *= 1 if in_beats else BEATS_PER_EXPERIENCE
        for sheet in self.actor.find_all(names):
            sheets.update(sheet, traits.earn_beats(sheet.character, beats), reason)
            line = (
                f"[Sheet] {sheet.name} is awarded {_earned_words(beats)} ({reason}), "
                f"and has {sheet.experience} experience."
            )
            messages.send([self.caller, *messages.connected([sheet])], line)
            messages.keep_for_login([sheet], [line])
