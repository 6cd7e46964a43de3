"""Growing with experience."""

import re

from maple_shade.commands.base import GameCommand, split
from maple_shade.rules import experience, traits
from maple_shade.rules.durations import date_words
from maple_shade.rules.names import whole_number
from maple_shade.rules.phrases import counted
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.traits import BEATS_PER_EXPERIENCE
from maple_shade.syntax.sheets import trait_name
from maple_shade.wording.blocks import Heading, Table
from maple_shade.wording.player_text import inline
from maple_shade.world import house_rules
from maple_shade.world.kernel import messages, sheets
from maple_shade.world.kernel.roles import Role

_LEDGER_LINES = 15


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
