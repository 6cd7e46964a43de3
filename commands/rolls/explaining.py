"""Asking how a roll came about, what it might bring, and what the rule is."""

from dataclasses import replace
from itertools import groupby

from maple_shade.commands.base import GameCommand
from maple_shade.commands.records.filtering import FilteringCommand
from maple_shade.commands.rolls.dice import RollingCommand
from maple_shade.rules import planning
from maple_shade.rules.names import choose, fold, matching
from maple_shade.rules.odds import odds_of
from maple_shade.rules.phrases import counted
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.rules.terms import Topic
from maple_shade.syntax.records import is_roll_number
from maple_shade.syntax.rolls import ROLL_FLAGS, cut_remarks, read_roll, read_roll_number
from maple_shade.syntax.scenes import read_search
from maple_shade.wording.amendments.pages import HOUSE, HOUSE_SUMMARY, house_page
from maple_shade.wording.blocks import Block, Fields, Heading
from maple_shade.wording.kernel import named_pages, rule_pages, rule_search
from maple_shade.wording.records.queries import RecordQuery, StoredRollKind
from maple_shade.wording.rolls.lines import roll_line, why
from maple_shade.wording.rolls.odds import odds_report
from maple_shade.world import records
from maple_shade.world.kernel.roles import Role
from maple_shade.world.rolls import roller, throwing

_ROLLS_LISTED = 10
_MOST_RULES_LISTED = 12
_YIELDING = (Topic.EFFECTS, Topic.EXPERIENCE, Topic.MANEUVERS, Topic.RESULTS)
"""A prefix that also fits another topic means the other, so that `ex` is exorcism."""
_MANEUVERS = ("called shot", "reload", "stake", "stand")
"""Those on that page that have no row of figures."""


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
        if self.text:
            self.reply(*why(throwing.numbered(self.actor, *read_roll_number(self.text))))
        elif latest := records.find_rolls(self.actor, RecordQuery(anywhere=False), 1).items:
            self.reply(*why(latest[0].shown))
        else:
            raise Refusal("You have seen no roll yet. Try +roll 5.")


class CmdRolls(FilteringCommand):
    """
    List rolls, with when each was made.

    Usage:
      +rolls [<name>] [<filters>]
      +rolls <roll number>

    Examples:
      +rolls
      +rolls Bob
      +rolls me kind botch since Monday

    With no name: those made here, and your own. A private roll shows only to
    those who saw it, and to storytellers.

    Filters, in any order:
      kind <kind>     success, failure, botch, public, private, secret or void
      with <words>    in the pool, reason or target of a roll of your own
      on <date>       also since <date> and until <date>
      before <roll>   the next page

    A date is real time, such as yesterday, last night, Monday, 30 Dec 21:00 or
    2 hours ago. Add IC for the game's calendar. Storytellers can add the
    "by <name>", "in <room>" and "anywhere" of +journal.
    """

    key = "+rolls"
    help_category = "Dice"
    open_to_runners = True

    def do(self) -> None:
        if is_roll_number(self.text) and not self.names_someone():
            stored = throwing.stored_as(self.actor, *read_roll_number(self.text))
            past = records.past_roll(self.actor, stored)
            self.reply(f"{past.when}:", roll_line(past.shown))
            return
        query, before = self.query(StoredRollKind), None
        if "before" in self.filters:
            before = throwing.stored_as(self.actor, *read_roll_number(self.filters["before"]))
        found = records.find_rolls(self.actor, query, _ROLLS_LISTED, before)
        blocks: list[Block] = [] if found.items else ["There are no rolls to show."]
        if query.is_narrowed:
            blocks.insert(0, Heading(f"Rolls {found.described}"))
        for when, made in groupby(reversed(found.items), lambda past: past.when):
            blocks += [f"{when}:", *(roll_line(past.shown) for past in made)]
        self.reply(*blocks, *self.way_back(found))


class CmdRule(GameCommand):
    """
    Read a rule as this game plays it.

    Usage:
      +rule [<topic, creature, Tactic or power>]
      +rule/search <words>

    Examples:
      +rule
      +rule threshold
      +rule house
      +rule/search wound penalty

    Each part is marked: House is the chronicle's own rule, Base is the game
    beneath it, and Ruling settles what those leave open. "+rule house" lists
    what this game's staff have added or changed. A search finds the pages that
    have all of the words. Put quotes round those that must stand together.
    """

    key = "+rule"
    aliases = ("+rules",)
    help_category = "Dice"
    open_to_runners = True
    verbs = {"search": Role.PLAYER}

    def do_search(self) -> None:
        self.needs("<words>", self.text)
        storyteller = self.actor.is_storyteller
        found = rule_search.search(self.book, read_search(self.text), for_storyteller=storyteller)
        if not found:
            self.reply(rule_search.NO_RULE_FOUND)
            return
        best, rest = found[:_MOST_RULES_LISTED], found[_MOST_RULES_LISTED:]
        self.reply(
            Heading(f"Found in {counted(len(found), 'page')}: +rule <name>"),
            Fields([(one.name, one.excerpt) for one in best]),
            *([f"Add a word to narrow the other {len(rest)}."] if rest else []),
        )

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
            typed = choose(typed, among, "rule", "+rule lists them, and +rule/search looks inside.")
        topic = topics.get(fold(typed))
        written = rule_pages.page(self.book, topic) if topic else []
        named = named_pages.pages(self.book, lambda name: fold(name) == fold(typed))
        return [*written, "", *named] if written and named else written or named
