"""Money, and the ban on passing it."""

from maple_shade.commands.base import GameCommand, split
from maple_shade.rules import money as money_rules
from maple_shade.rules.durations import date_words, when_words
from maple_shade.rules.money import CENTS, dollars, signed_dollars
from maple_shade.rules.names import fold
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.money import parse_amount
from maple_shade.wording.blocks import Fields, Heading, Table
from maple_shade.wording.player_text import inline
from maple_shade.world import recording
from maple_shade.world.fights import Demand
from maple_shade.world.kernel.roles import Role
from maple_shade.world.money import ledger

_LEDGER_LINES = 15
BAN = (
    "In this chronicle money never passes from one character to another. "
    "To pay for something in the story: +money/spend <amount>=<reason>"
)


class CmdMoney(GameCommand):
    """
    See your balance, next payday and ledger, or spend money in the story.

    Usage:
      +money[/all] [<name>]
      +money/spend <amount>=<reason>
      +money/grant <names>=<amount>/<reason>
      +money/take <names>=<amount>/<reason>

    Examples:
      +money
      +money/spend $12.50=coffee and pie

    /all shows the whole ledger. Seeing someone else's money, /grant and /take
    are for storytellers. Money never passes between characters.
    """

    key = "+money"
    help_category = "Time and money"
    open_to_runners = True
    verbs = {"spend": Role.PLAYER, "grant": Role.STORYTELLER, "take": Role.STORYTELLER}
    demands = {"spend": Demand.LEISURE}
    flags = {"all": "all"}

    def switch(self, typed: str) -> str:
        if fold(typed) in ("give", "pay", "send", "transfer", "lend"):
            raise Refusal(BAN)
        return super().switch(typed)

    def do(self) -> None:
        sheet = self.actor.subject(self.text, "see someone else's money")
        payday = (
            "none for the dead" if sheet.is_dead else "none until a storyteller approves the sheet"
        )
        if due := sheet.next_paycheck_at:
            paycheck = dollars(money_rules.income(sheet.character).paycheck * CENTS)
            payday = f"{paycheck} {when_words(due, recording.now())}"
        self.reply(
            Heading(f"{sheet.name} has {dollars(sheet.balance)}"), Fields([("Next payday", payday)])
        )
        ledger = sheet.ledger.filter(void=False).order_by("-id")
        lines = list(ledger if "all" in self.chosen else ledger[:_LEDGER_LINES])[::-1]
        rows = [
            (date_words(line.moment), signed_dollars(line.cents), line.reason) for line in lines
        ]
        if earlier := sheet.balance - sum(line.cents for line in lines):
            rows.insert(0, ("Before these", dollars(earlier), "see +money/all"))
        if rows:
            self.reply(Table(("When", "Amount", "For"), rows))

    def do_spend(self) -> None:
        amount, reason = self.both("<amount>=<reason>")
        sheet, cents = self.actor.sheet, parse_amount(amount)
        ledger.post(sheet, -cents, inline(reason))
        self.reply(f"[Money] You spend {dollars(cents)}, which leaves {dollars(sheet.balance)}.")

    def do_grant(self) -> None:
        self._adjust(1, "is granted")

    def do_take(self) -> None:
        self._adjust(-1, "loses")

    def _adjust(self, sign: int, deed: str) -> None:
        usage = "<names>=<amount>/<reason>"
        name, rest = self.both(usage)
        amount, reason = split(rest, "/")
        people, cents = self.actor.find_group(name), parse_amount(amount)
        self.needs(usage, reason := inline(reason))
        for sheet in people:
            ledger.post(sheet, sign * cents, reason)
            self.report(
                sheet,
                f"[Money] {sheet.name} {deed} {dollars(cents)} ({reason}), "
                f"and has {dollars(sheet.balance)}.",
            )


class CmdPay(GameCommand):
    """
    Money cannot be paid to another character; this says what to do instead.

    Usage:
      +pay <name>=<amount>

    Example:
      +pay Bob=100
    """

    key = "+pay"
    help_category = "Time and money"
    open_to_runners = True

    def do(self) -> None:
        raise Refusal(BAN)
