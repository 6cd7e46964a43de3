"""Asking how a roll came about, what it might bring, and what the rule is."""

from dataclasses import replace

from maple_shade.commands.base import GameCommand
from maple_shade.commands.rolls.dice import RollingCommand
from maple_shade.rules import planning
from maple_shade.rules.names import choose, fold, matching
from maple_shade.rules.odds import odds_of
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.rules.terms import Topic
from maple_shade.syntax.rolls import ROLL_FLAGS, cut_remarks, read_roll, read_roll_number
from maple_shade.wording.amendments.pages import HOUSE, HOUSE_SUMMARY, house_page
from maple_shade.wording.blocks import Block, Fields, Heading
from maple_shade.wording.kernel import named_pages, rule_pages
from maple_shade.wording.rolls.lines import roll_line, why
from maple_shade.wording.rolls.odds import odds_report
from maple_shade.world.kernel.roles import Role
from maple_shade.world.rolls import roller, throwing

_YIELDING = (Topic.EFFECTS, Topic.EXPERIENCE, Topic.MANEUVERS, Topic.RESULTS)
_MANEUVERS = ("called shot", "reload", "stake", "stand")
"""Those on that page that have no row of figures."""
"""A prefix that also fits another topic means the other, so that `ex` is exorcism."""


class CmdOdds(RollingCommand):
    """
    Work out the exact chances of a roll, without making it.

    Usage:
      +odds[/switches] <pool> [vs <difficulty>] [using <source>]

    Examples:
      +odds dex + firearms vs 8
      +odds/cofd/rote 5

    It takes the switches of +roll, and counts your wounds and Conditions.
    Nothing is spent, and only you see it. See also +feed/odds and +frenzy/odds.
    """

    key = "+odds"
    flags = ROLL_FLAGS

    def do(self) -> None:
        self.needs("<pool> [vs <difficulty>], such as +odds 5 vs 7", self.text)
        text, self.remarks = cut_remarks(self.text, self.names_about)
        request = replace(self.aimed(read_roll(text))[0], foreseen=True)
        who = roller(self.actor.sheet)
        refuse_if_any([*planning.misfits(request), *planning.idle_claims(who, request)])
        plan = planning.plan_unchecked(who, request)
        self.reply(*odds_report(plan, odds_of(plan)))


class CmdWhy(GameCommand):
    """
    See every term of a roll, each with the rule behind it.

    Usage:
      +why [<roll number>]

    Examples:
      +why
      +why 1

    With no number it explains the latest roll that you saw. The word in
    brackets after a term is a topic for +rule. You see the ratings in your own
    rolls only.
    """

    key = "+why"
    help_category = "Dice"
    open_to_runners = True

    def do(self) -> None:
        found = (
            [throwing.numbered(self.actor, *read_roll_number(self.text))]
            if self.text
            else throwing.recent(self.actor)
        )
        if not found:
            raise Refusal("You have seen no roll yet. Try +roll 5.")
        self.reply(*why(found[-1]))


class CmdRolls(GameCommand):
    """
    List recent rolls.

    Usage:
      +rolls [<name>]

    Examples:
      +rolls
      +rolls Bob

    With no name: those made here, and your own. A private roll shows only to
    those who saw it, and to storytellers.
    """

    key = "+rolls"
    help_category = "Dice"
    open_to_runners = True

    def do(self) -> None:
        by = self.actor.find_shown(self.text) if self.text else None
        masked = bool(by and by.mask and matching(self.text, [by.mask]))
        found = throwing.recent(self.actor, by, masked)
        self.reply(*map(roll_line, found) if found else ["There are no rolls to show."])


class CmdRule(GameCommand):
    """
    Read a rule as this game plays it.

    Usage:
      +rule [<topic, creature, Tactic or power>]

    Examples:
      +rule
      +rule threshold
      +rule house

    Each part is marked: House is the chronicle's own rule, Base is the game
    beneath it, and Ruling settles what those leave open. "+rule house" lists
    what this game's staff have added or changed.
    """

    key = "+rule"
    aliases = ("+rules",)
    help_category = "Dice"
    open_to_runners = True

    def do(self) -> None:
        topics = {str(topic): topic for topic in rule_pages.written_topics()}
        if fold(self.text) in (HOUSE, "house rules", "houserules"):
            page = house_page(self.book, for_storyteller=self.actor.holds(Role.STORYTELLER))
            self.reply(Heading("House rules"), *page)
            return
        if self.text:
            self.reply(*self._page(topics))
            return
        rows = [(name, rule_pages.summary(topic)) for name, topic in topics.items()]
        self.reply(Heading("The rules: +rule <topic>"), Fields([*rows, (HOUSE, HOUSE_SUMMARY)]))
        self.reply(Heading("By name: +rule <name>"), Fields(named_pages.index(self.book)))

    def _page(self, topics: dict[str, Topic]) -> list[Block]:
        """A name in full; else the start of a topic; else the start of any name."""
        typed, names = self.text, named_pages.names(self.book)
        if fold(typed) not in map(fold, names):
            typed = "dangersense" if typed.lower().startswith("danger") else typed
            names = named_pages.names_for(self.book, typed)
            begun = matching(typed, topics)
            among = [one for one in begun if one not in _YIELDING] or begun or [*topics, *names]
            if not matching(typed, among) and matching(typed, [*self.book.maneuvers, *_MANEUVERS]):
                typed = Topic.MANEUVERS
            typed = choose(typed, among, "rule", "+rule lists them.")
        topic = topics.get(fold(typed))
        written = rule_pages.page(self.book, topic) if topic else []
        named = named_pages.pages(self.book, lambda name: fold(name) == fold(typed))
        return [*written, "", *named] if written and named else written or named
