"""Learning, gathering for and performing Tactics."""

import re
from dataclasses import replace

from maple_shade.commands.base import split
from maple_shade.commands.tactics.cells import CellCommand
from maple_shade.commands.tactics.naming import (
    cell_to_reward,
    entity_finder,
    entity_named,
    target_named,
)
from maple_shade.rules.name_finder import cuts
from maple_shade.rules.names import choose, fold, matching, whole_number
from maple_shade.rules.phrases import listed
from maple_shade.rules.plans import Switches
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.rules.tactics import prerequisites
from maple_shade.rules.tactics.catalog import is_aimed, opposition, rules_of
from maple_shade.rules.tactics.odds import supposing, team_odds
from maple_shade.rules.tactics.team import Participant, Ritual, Team
from maple_shade.syntax.effects import cut_at, read_claims
from maple_shade.syntax.rolls import switches_from
from maple_shade.wording.tactics import gathering as wording
from maple_shade.wording.tactics.pages import how_to_open
from maple_shade.world.kernel import messages, sheets
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Attempt, Cell, Sheet
from maple_shade.world.rolls import roller
from maple_shade.world.tactics import attempts, cells, fighting, performing, research, teams

_GENERAL = re.compile(r"(.+?),? +rank *(\S+)", re.IGNORECASE)
_FIRST_GUESS = {"pool": 6, "Rank": 2}
_MOST_WEIGHED = 6


class CmdTactic(CellCommand):
    """
    Learn and perform your cell's Tactics.

    Usage:
      +tactic [<tactic>]              what is known, and who qualifies
      +tactic/info <tactic>           what it needs and rolls
      +tactic/buy <tactic>[=<n>]      pledge experience; /unpledge takes it back

    The primary actor opens an attempt with one of:
      +tactic exorcism=<entity>
      +tactic warding=<entity>[ with <bane>]/<area>
      +tactic warding=<kind> rank <n>[ with <bane>]/<area>
      +tactic <tactic>[=<target>]     any other, such as moral support

    Then:
      +tactic/join, /leave            others in the cell and in the room
      +tactic/odds [<pool or Rank>]   the team's chances, against your guess
      +tactic/perform                 the primary pays and rolls for all
      +tactic/cancel, /drop <name>    the primary, or a storyteller

    For storytellers:
      +tactic/grant <cell>=<tactic>
      +tactic/ritual <name>=virtue, vice or none

    Examples:
      +tactic
      +tactic exorcism

    An area is small, apartment or building. /wp, /steadfast and /dramatic go on
    /join and /perform, and "using <source>" after them claims an effect.
    Nothing is paid or thrown before /perform. In a fight, /perform declares it
    for all its actors, and it comes at the primary's place: see +rule tactics.
    """

    key = "+tactic"
    aliases = ("+tactics",)
    verbs = {
        **dict.fromkeys(("join", "leave", "odds", "perform", "cancel", "drop"), Role.PLAYER),
        **dict.fromkeys(("buy", "unpledge", "info"), Role.PLAYER),
        **dict.fromkeys(("grant", "ritual"), Role.STORYTELLER),
    }
    flags = {"wp": "wp", "willpower": "wp", "steadfast": "steadfast", "dramatic": "dramatic"}

    def tactic(self, typed: str) -> str:
        return choose(typed, self.book.tactics, "Tactic")

    def do(self) -> None:
        text, claims = self._claims()
        typed, target = split(text, "=")
        if not typed:
            self._list()
            return
        # As in "exorcism Shade", where the = was left out.
        begun = matching(re.split(r"[ /]", typed)[0], self.book.tactics)
        if (
            len(begun) == 1
            and is_aimed(self.book, begun[0])
            and not matching(typed, self.book.tactics)
        ):
            raise self._misopened(begun[0])
        name = self.tactic(typed)
        if is_aimed(self.book, name) and "=" not in text:
            self._describe(name, whole=True)
            return
        attempt = Attempt(room_id=self.actor.here().id, cell=self.own_cell, tactic=name)
        self._aim(attempt, target)
        attempts.open_attempt(attempt, self.actor.sheet, self._switches(name, claims))

    def _claims(self) -> tuple[str, str | None]:
        """What was typed, apart from what follows `using`."""
        return cut_at("using", self.text, self.book.tactics)

    def _switches(self, tactic: str, claims: str | None, sheet: Sheet | None = None) -> Switches:
        switches = switches_from(self.chosen)
        if claims is None:
            return switches
        own = [source.name for source in self.book.sources.tactics.get(tactic, ())]
        return replace(switches, using=read_claims(roller(sheet or self.actor.sheet), claims, own))

    def do_info(self) -> None:
        self._describe(self.tactic(self.text), whole=True)

    def _list(self) -> None:
        if attempt := attempts.attempt_in(self.actor.here()):
            obstacles = [f"Only those in {attempt.cell.name} can join."]
            if self.knows(attempt.cell):
                obstacles = teams.obstacles(attempt)
            team, declared = teams.team_of(attempt), fighting.is_declared(attempt)
            self.reply(*wording.gathering(team, obstacles, attempt.completes_at, declared))
        for name in self.book.tactics:
            self._describe(name, whole=False)
        self.reply("For what one of them needs: +tactic/info <tactic>")

    def _describe(self, name: str, whole: bool) -> None:
        cell, price = cells.cell_of(self.actor.sheet), self.book.settings.tactic_cost
        cost = f"a cell buys it for {price} experience"
        if cell:
            cost = f"{cells.pledged(cell, name)} of {price} experience pledged with +tactic/buy"
        record = cells.record(cell) if cell else None
        self.reply(*wording.overview(self.book, name, record, cost, whole))

    def _misopened(self, name: str) -> Refusal:
        how = how_to_open(self.book, name)
        if rules_of(name).has_area:
            how += f", where the area is {listed(self.book.areas, 'or')}"
        return Refusal(f"Open it like this: {how}")

    def _aim(self, attempt: Attempt, typed: str) -> None:
        rules = rules_of(attempt.tactic)
        foe, area = split(typed, "/")
        if bool(foe) != is_aimed(self.book, attempt.tactic) or bool(area) != rules.has_area:
            raise self._misopened(attempt.tactic)
        if rules.has_area:
            attempt.area = choose(area, self.book.areas, "area")
            self._aim_at_type(attempt, foe)
        elif rules.has_foe:
            attempt.foe = entity_named(self.actor, foe).sheet
        elif foe:
            attempt.foe = target_named(self.actor, foe)

    def _aim_at_type(self, attempt: Attempt, typed: str) -> None:
        cell = attempt.cell
        named = entity_finder(self.actor).name_before("with", typed)
        foe, bane = named or next(cuts("with", typed), (typed, ""))
        if not named and (general := _GENERAL.fullmatch(foe)):
            attempt.kind = _known_kind(cell, general[1])
            attempt.rank = whole_number(general[2], "The Rank", 0, 10)
            known = research.banes_of_kind(cell, attempt.kind)
        else:
            hint = "For a whole kind, type <kind> rank <n>."
            entity = entity_named(self.actor, foe, hint)
            attempt.foe, known = entity.sheet, research.known_banes(cell, entity)
        if bane:
            attempt.bane = choose(bane, known, "known bane", "See +banes.")

    def do_join(self) -> None:
        attempt = attempts.gathering(self.actor.here())
        attempts.join(attempt, self.actor.sheet, self._switches(attempt.tactic, self._claims()[1]))

    def do_leave(self) -> None:
        attempt = attempts.here(self.actor.here())
        if self.actor.sheet.pk not in attempt.actor_ids:
            raise Refusal(f"You are not taking part in the {attempt.tactic}.")
        attempts.drop(attempt, self.actor.sheet, "steps back")

    def _must_lead(self, attempt: Attempt, to: str) -> None:
        primary = sheets.by_id(attempt.actor_ids[0])
        if primary != self.actor.sheet and not self.actor.is_storyteller:
            raise Refusal(f"Only {primary.name}, the primary actor, or a storyteller can {to}.")

    def do_perform(self) -> None:
        text, claims = self._claims()
        if text:
            self.takes_nothing()
        attempt = attempts.gathering(self.actor.here())
        self._must_lead(attempt, "perform it")
        switches = self._switches(attempt.tactic, claims, sheets.by_id(attempt.actor_ids[0]))
        performing.perform(attempt, switches, self.actor.is_storyteller)

    def do_cancel(self) -> None:
        attempt = attempts.here(self.actor.here())
        primary = sheets.by_id(attempt.actor_ids[0])
        # A room holds one attempt, and need not wait out a grace for one that has cost nothing.
        if attempt.completes_at or primary.npc or messages.is_online(primary):
            self._must_lead(attempt, "cancel it")
        attempts.abandon(attempt, f"{self.actor.sheet.shown_name} calls it off")

    def do_drop(self) -> None:
        self.needs("<name>", self.text)
        attempt, sheet = attempts.here(self.actor.here()), self.actor.find(self.text)
        self._must_lead(attempt, "drop an actor")
        if sheet.pk not in attempt.actor_ids:
            raise Refusal(f"{sheet.shown_name} is not taking part.")
        attempts.drop(attempt, sheet, "is stood down")

    def do_odds(self) -> None:
        attempt = attempts.here(self.actor.here())
        if not self.knows(attempt.cell):
            raise Refusal(f"Only those in {attempt.cell.name} can weigh its chances.")
        refuse_if_any(prerequisites.outdated(team := teams.team_of(attempt)))
        team, supposed = self._as_known(team)
        me = Participant(roller(self.actor.sheet), switches_from(self.chosen))
        if self.chosen:
            actors = (
                replace(one, switches=replace(me.switches, using=one.switches.using))
                if one.who.id == me.who.id
                else one
                for one in team.actors
            )
            team = replace(team, actors=tuple(actors))
        teams_to_weigh = {
            f"Without {one.who.name}": tuple(other for other in team.actors if other is not one)
            for one in team.secondaries[-_MOST_WEIGHED:]
            if prerequisites.can_spare(team, one)
        }
        outside = not attempt.completes_at and me.who.id not in attempt.actor_ids
        if outside and prerequisites.can_join(team, me):
            teams_to_weigh["If you join"] = (*team.actors, me)
        otherwise = {
            change: team_odds(replace(team, actors=actors))
            for change, actors in teams_to_weigh.items()
        }
        self.reply(*wording.odds(team, supposed, team_odds(team), otherwise))

    def _as_known(self, team: Team) -> tuple[Team, str]:
        """The team with a guess in place of the foe's secret, and that guess in words."""
        opposed, known = opposition(self.book, team.tactic), replace(team, foe_is_known=True)
        if not (
            team.foe and team.foe.rank_is_secret and (opposed or rules_of(team.tactic).has_foe)
        ):
            self.takes_nothing()
            return known if self.actor.is_storyteller else team, ""
        what = "pool" if opposed else "Rank"
        stated = re.fullmatch(rf"(?:vs|against)? *(?:{what})? *=? *([^a-z]*)", self.text, re.I)
        if not stated:
            raise Refusal(f"Here it is the target's {what} that counts: +tactic/odds {what} <n>")
        if not self.text and self.actor.is_storyteller:
            return known, f"its true {what}, which players do not see"
        figure, hint = _FIRST_GUESS[what], f", a guess. State your own with +tactic/odds {what} <n>"
        if self.text:
            most = 60 if what == "pool" else 10
            figure, hint = whole_number(stated[1], f"The {what}", 0, most), ""
        return supposing(team, figure), f"a {what} of {figure}{hint}"

    def do_buy(self) -> None:
        typed, amount = split(self.text, "=")
        self.needs("<tactic>[=<experience>]", typed)
        pledge = whole_number(amount, "The pledge", 1, 100) if "=" in self.text else None
        cells.pledge(cells.must_belong(self.actor.sheet), self.tactic(typed), pledge)

    def do_unpledge(self) -> None:
        sheet, name = self.actor.sheet, self.tactic(self.text)
        if not (amount := cells.withdraw_pledge(cells.must_belong(sheet), name)):
            raise Refusal(f"You have pledged nothing toward {name}.")
        cells.tell(
            self.own_cell, f"[Cell] {sheet.name} takes back {amount} experience from {name}."
        )

    def do_grant(self) -> None:
        cell, typed = self.both("<cell>=<tactic>")
        cells.grant(cell_to_reward(self.actor, cell), self.tactic(typed))

    def do_ritual(self) -> None:
        name, typed = self.both("<name>=virtue, vice or none")
        sheet, ritual = self.actor.find(name), Ritual(choose(typed, Ritual, "ritual"))
        attempt = attempts.gathering(sheet.room or self.actor.here())
        attempts.judge_ritual(attempt, sheet, ritual)
        tie = "neither Virtue nor Vice" if ritual is Ritual.NONE else f"their {ritual.capitalize()}"
        self.report(sheet, f"[{attempt.tactic}] {sheet.name}'s ritual is tied to {tie}.")


def _known_kind(cell: Cell, typed: str) -> str:
    kinds = {lore.kind for lore in cell.lore.all() if lore.banes}
    singular = typed[:-1] if fold(typed[:-1]) in map(fold, kinds) else typed
    hint = f"A general warding needs a kind whose bane {cell.name} knows. See +banes."
    return choose(singular, kinds, "known kind", hint)
