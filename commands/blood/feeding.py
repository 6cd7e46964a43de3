"""Spending blood, and winning it back."""

import re
from dataclasses import replace

from maple_shade.commands.base import GameCommand
from maple_shade.commands.rolls.dice import RollingCommand
from maple_shade.rules import planning
from maple_shade.rules.blood import boosting, feeding
from maple_shade.rules.classic import LOWEST_DIFFICULTY
from maple_shade.rules.names import choose, matching, whole_number
from maple_shade.rules.odds import odds_of
from maple_shade.rules.phrases import listed
from maple_shade.rules.planning import RollRequest
from maple_shade.rules.plans import HIGHEST_DIFFICULTY
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.syntax.pools import parse_pool
from maple_shade.syntax.rolls import CHOICE_FLAGS, cut_remarks, read_roll, switches_from
from maple_shade.syntax.sheets import trait_name
from maple_shade.wording.blood import lines
from maple_shade.wording.rolls.odds import odds_report
from maple_shade.world import recording, rolls
from maple_shade.world.blood.feeding import feed_from_herd, hunt
from maple_shade.world.blood.telling import confide
from maple_shade.world.fights import Demand
from maple_shade.world.kernel import sheets
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Place

_BOOST = re.compile(r"([^=0-9]*?) *(?:[=+ ](?=[ =+-]*[0-9])|=|(?=[0-9])|$)[ =]*(.*)")


class CmdBoost(GameCommand):
    """
    Spend Blood to raise a Physical Attribute for the scene.

    Usage:
      +boost <attribute>[=<points>]

    Examples:
      +boost strength
      +boost dex=2

    For vampires and ghouls. Each point is a dot, to at most 6. It takes no
    action, but in a fight you can spend only so much Blood a turn. Only you
    and the storytellers here are told. See +effect and +rule blood.
    """

    key = "+boost"
    demands = {"": Demand.WITS}
    help_category = "Sheet"
    open_to_runners = True

    def do(self) -> None:
        sheet = self.actor.sheet
        raisable = boosting.raisable(sheet.character)
        found = _BOOST.fullmatch(self.text)
        typed, number = found.groups() if found else ("", "")
        self.needs("<attribute>[=<points>], such as +boost strength=2", typed)
        fits = matching(typed, raisable)
        trait = choose(typed, fits, "Attribute") if fits else trait_name(self.book, typed)
        if trait not in raisable:
            raise Refusal(f"A boost raises {listed(raisable, 'or') or 'nothing'}, not {trait}.")
        points = whole_number(number, "The points", 1, 100) if number else 1
        sheets.update(sheet, boosting.boost(sheet.character, trait, points, recording.now()))
        confide(sheet, lines.boosted(sheet.character, trait, points))


class CmdFeed(RollingCommand):
    """
    Hunt for Blood, or feed from your Herd.

    Usage:
      +feed[/switches] [<attribute> + <ability>] [using <source>]
      +feed/odds[/switches] [<attribute> + <ability>]
      +feed/herd
      +feed/difficulty [<number or usual>]

    Examples:
      +feed/odds
      +feed cha + subterfuge
      +feed/difficulty

    For vampires, once an IC hour, in an IC room and out of a fight. Choose the
    pool that fits how you hunt, or leave it to the game. Each success is two
    points, and a botch tells the storytellers. Other players see none of it.
    /herd gives your Herd's rating in points, once an IC day.

    It takes /wp, /spec, /lucky, /steadfast, /shaken and /nowound, as +roll
    does. +lucky cannot reroll a hunt afterwards. /difficulty shows how hard it
    is to hunt in this room, and a builder can set it. See +rule blood.
    """

    key = "+feed"
    help_category = "Sheet"
    verbs = dict.fromkeys(("odds", "herd", "difficulty"), Role.PLAYER)
    flags = CHOICE_FLAGS

    def do(self) -> None:
        hunt(self.actor, self._request())

    def do_odds(self) -> None:
        request, who = replace(self._request(), foreseen=True), rolls.roller(self.actor.sheet)
        refuse_if_any([*planning.misfits(request), *planning.idle_claims(who, request)])
        plan = planning.plan_unchecked(who, request)
        odds = odds_of(plan)
        self.reply(*odds_report(plan, odds), lines.likely_gain(who, odds))

    def do_herd(self) -> None:
        feeding.must_feed(self.actor.sheet.character)
        self.takes_nothing()
        if self.chosen:
            raise Refusal("+feed/herd makes no roll, so it takes no other switch.")
        feed_from_herd(self.actor)

    def do_difficulty(self) -> None:
        place = Place.of(self.actor.here())
        if typed := self.text.removeprefix("=").strip():
            self.actor.must_be(Role.BUILDER, "change a room")
            if typed.lower() in ("usual", "none", "default"):
                place.change(hunting=None)
            else:
                limits = LOWEST_DIFFICULTY, HIGHEST_DIFFICULTY
                place.change(hunting=whole_number(typed, "The difficulty", *limits))
        rows = (creature.feeding for creature in self.book.creatures.values())
        usual = listed(map(str, sorted({row.difficulty for row in rows if row.pool})), "or")
        difficulty = place.hunting or f"the usual {usual}".strip()
        self.reply(f"[Room] The hunting difficulty here is {difficulty}.")

    def _request(self) -> RollRequest:
        who = rolls.roller(self.actor.sheet)
        feeding.must_feed(who)
        text, self.remarks = cut_remarks(self.text, self.names_about)
        read = read_roll(text)
        if read.difficulty is not None or read.at:
            raise Refusal("A hunt takes only a pool. The room decides how hard it is, and on whom.")
        if read.pool.lower() == "herd":
            raise Refusal("To feed from a herd, type: +feed/herd")
        way = parse_pool(self.book, read.pool) if read.pool else None
        difficulty = Place.of(self.actor.here()).hunting
        request = feeding.hunt_request(who, way, difficulty, switches_from(self.chosen))
        return self.remarked(request)
