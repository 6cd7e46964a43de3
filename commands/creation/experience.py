"""Growing with experience."""

from collections.abc import Iterator, Sequence

from maple_shade.commands.base import GameCommand, said, split
from maple_shade.rules import experience
from maple_shade.rules.durations import date_words
from maple_shade.rules.names import fold, whole_number
from maple_shade.rules.phrases import counted, listed, quoted
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.syntax.experience import read_award, read_wanted
from maple_shade.wording.blocks import Block, Heading, Table
from maple_shade.wording.creation import experience as wording
from maple_shade.wording.player_text import inline
from maple_shade.world.creation import purchases
from maple_shade.world.fights import Demand
from maple_shade.world.kernel import sheets
from maple_shade.world.kernel.actors import in_sight
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Purchase, Sheet

_LEDGER_LINES = 15
_HIGHEST_NUMBER = 10**9


class CmdExperience(GameCommand):
    """
    See and spend your experience.

    Usage:
      +xp[/all] [<name>]
      +xp/cost [<trait>]
      +xp/spend <trait>[/<note>]
      +xp/queue [<name>]
      +xp/withdraw [<number or trait>]
      +xp/award <names>=<n>[ beats]/<reason>
      +xp/approve <number or name>
      +xp/deny <number or name>=<reason>

    Examples:
      +xp
      +xp/cost
      +xp/cost occult

    Five Beats make a point of experience. /spend raises a trait by one dot, or
    learns a power, at the prices that /cost shows. For a Gift that no table has,
    give its level: +xp/spend gift Odd Thing 1. Some purchases wait for a
    storyteller, who reads your note: /queue lists them, and /withdraw takes one
    back. /all shows the whole ledger. See +rule experience.

    /award, /approve, /deny and seeing someone else's are for storytellers. Award
    "here" for the players in the room, and a negative amount as a correction.
    """

    key = "+xp"
    aliases = ("+experience",)
    help_category = "Sheet"
    demands = {"spend": Demand.PEACE}
    verbs = {
        **dict.fromkeys(("cost", "spend", "queue", "withdraw"), Role.PLAYER),
        **dict.fromkeys(("award", "approve", "deny"), Role.STORYTELLER),
    }
    flags = {"all": "all"}

    def do(self) -> None:
        sheet = self.actor.subject(self.text, "see someone else's experience")
        ledger = sheet.experience_lines.filter(void=False).order_by("-id")
        rows = [
            (
                date_words(line.moment),
                "-+"[line.beats > 0] + wording.earned_words(line.beats),
                line.reason,
            )
            for line in (ledger if self.chosen else ledger[:_LEDGER_LINES])
        ]
        has = f"{sheet.experience} experience and {counted(sheet.beats, 'Beat')}"
        self.reply(Heading(f"{sheet.name} has {has}"))
        if rows:
            self.reply(Table(("When", "Change", "For"), rows[::-1]))
        if waiting := list(purchases.waiting(sheet)):
            self.reply(*_queue(waiting))

    def do_cost(self) -> None:
        who = self.actor.sheet.character
        if self.text:
            self.reply(
                wording.quoted_price(who, experience.quote(who, read_wanted(who, self.text)))
            )
        else:
            self.reply(*wording.own_prices(who))

    def do_spend(self) -> None:
        typed, note = split(self.text, "/")
        self.needs("<trait>[/<note>]", typed)
        sheet = self.actor.sheet
        self.reply(*purchases.buy(sheet, read_wanted(sheet.character, typed), said(note)))

    def do_queue(self) -> None:
        everyone = self.actor.is_storyteller and not self.text
        sheet = None if everyone else self.actor.subject(self.text, "see someone else's purchases")
        if not (waiting := list(purchases.waiting(sheet))):
            self.reply(f"{sheet.name} has no purchase waiting." if sheet else "No purchase waits.")
        elif self.actor.is_storyteller:
            self.reply(*_queue(waiting), "Type +xp/approve <number> or +xp/deny <number>=<reason>.")
        else:
            self.reply(*_queue(waiting), "To take one back: +xp/withdraw <number>")

    def do_withdraw(self) -> None:
        typed = fold(self.text.removeprefix("#"))
        own = list(purchases.waiting(self.actor.sheet))
        meant = [one for one in own if typed == str(one.pk) or fold(one.label).startswith(typed)]
        if not meant:
            which = f" {quoted(self.text)}" if self.text else ""
            raise Refusal(f"You have no purchase{which} waiting. +xp/queue lists yours.")
        self.reply(purchases.give_back(self._only(meant), "withdrawn"))

    def do_approve(self) -> None:
        self.needs("<number or name>", self.text)
        purchase = self._purchase(self.text)
        self.report(purchase.sheet, *purchases.approve(purchase))

    def do_deny(self) -> None:
        typed, reason = self.both("<number or name>=<reason>")
        purchase = self._purchase(typed)
        self.report(purchase.sheet, purchases.give_back(purchase, "denied", inline(reason)))

    def _purchase(self, typed: str) -> Purchase:
        if (number := typed.removeprefix("#")).isdecimal():
            key = whole_number(number, "A purchase's number", 1, _HIGHEST_NUMBER)
            meant, which = purchases.waiting().filter(pk=key), str(key)
        else:
            sheet = self.actor.find(typed)
            meant, which = purchases.waiting(sheet), f"of {sheet.name}'s"
        if not meant:
            raise Refusal(f"No purchase {which} is waiting. +xp/queue lists those that are.")
        return self._only(list(meant))

    def _only(self, meant: Sequence[Purchase]) -> Purchase:
        if meant[1:]:
            each = listed((f"{one.pk} for {one.label}" for one in meant), "or")
            raise Refusal(f"Which one? Give {self.form} its number: {each}.")
        return meant[0]

    def do_award(self) -> None:
        usage = "<names>=<n>[ beats]/<reason>"
        names, rest = self.both(usage)
        amount, reason = split(rest, "/")
        self.needs(usage, amount, reason := inline(reason))
        beats, earners = read_award(amount), self._earners(names)
        refuse_if_any(why for sheet in earners for why in _too_poor(sheet, beats))
        change = f"{'is awarded' if beats > 0 else 'loses'} {wording.earned_words(beats)}"
        for sheet in earners:
            sheets.update(sheet, experience.awarded(sheet.character, beats), reason)
            has = f"has {sheet.experience} experience"
            self.report(sheet, f"[Sheet] {sheet.name} {change} ({reason}), and {has}.")

    def _earners(self, names: str) -> list[Sheet]:
        here = [one for one in in_sight(self.actor.room) if not one.npc and one != self.actor.sheet]
        found = self.actor.directory(groups={"here": here}).several(names)
        return list(dict.fromkeys(one.sheet for one in found))


def _too_poor(sheet: Sheet, beats: int) -> Iterator[str]:
    try:
        experience.awarded(sheet.character, beats)
    except Refusal as refusal:
        yield from refusal.reasons
        if aside := sum(purchase.price for purchase in purchases.waiting(sheet)):
            yield f"{aside} more is set aside for purchases, and +xp/deny would free it."


def _queue(waiting: Sequence[Purchase]) -> Iterator[Block]:
    yield Heading("Waiting for a storyteller")
    rows = [
        (str(one.pk), one.sheet.name, one.label, str(one.price), date_words(one.moment))
        for one in waiting
    ]
    yield Table(("Number", "Who", "Buys", "Set aside", "Asked"), rows)
    for one in waiting:
        if one.note:
            yield f"Note on {one.pk}: {one.note}"
        try:
            if (price := purchases.as_it_stands(one).price) != one.price:
                yield f"The price of {one.pk} is now {price}. The lower of the two is paid."
        except Refusal as refusal:
            yield f"Number {one.pk} cannot be approved as things are. {' '.join(refusal.reasons)}"
