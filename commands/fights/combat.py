"""Starting, running and ending a fight."""

from collections import Counter
from functools import partial
from itertools import chain

from maple_shade.commands.base import split, split_name
from maple_shade.commands.fights.fighting import FightCommand
from maple_shade.rules import combat
from maple_shade.rules.combat.positions import claims_are_free
from maple_shade.rules.combat.sides import side_of
from maple_shade.rules.combat.state import Action, Kind
from maple_shade.rules.names import fold
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.fights.declarations import read_reflex
from maple_shade.syntax.fights.positions import read_cover, read_range
from maple_shade.syntax.fights.sides import side_named, split_sides
from maple_shade.syntax.rolls import CHOICE_FLAGS
from maple_shade.wording.blocks import MessageKind
from maple_shade.wording.fights.tracker import sides_words, tracker
from maple_shade.wording.player_text import inline
from maple_shade.world import ambush, fights, recording
from maple_shade.world.fights import challenges, records, roster, steps, turns
from maple_shade.world.kernel import consents, messages, sheets
from maple_shade.world.kernel.actors import in_sight
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Fight, Sheet

_NO = ("off", "no", "none")
_LONGEST_SIDE = 30


class CmdCombat(FightCommand):
    """
    Start, see and run a fight. Each fighter then types one +declare a round.

    Usage:
      +combat                         the order, wounds, and who is awaited
      +combat/start [<names>]         roll initiative; /join and /leave later
      +combat/start <names> vs <names>
      +combat/side <side>[=<names>]   say who is with whom; none takes it back
      +combat/resolve                 play the round; /next plays one slot
      +combat/end [<winners>]         it takes a storyteller, or both sides
      +combat/reflex <defense or off> abort to that defense when attacked
      +combat/range <a>/<b>=<yards>   fighters start close, face to face
      +combat/behind <a>=<b>          and /front <a>=<b> to undo it
      +combat/cover [<name>=]<prone, cover or none>
      +combat/locate <a>=<b>          a storyteller shows a the hidden b
      +combat/skip <name>             pass over someone who is away
      +combat/waive [off]             agree to skip the multiple opponents rule

    Examples:
      +combat/start Bob
      +combat

    Anyone in the fight can resolve once all have declared, and can skip a
    player who has been away 10 minutes. A storyteller can do either at any
    time. In a list of names, Thug* means all that begin so, and npcs means
    every NPC. An NPC who is given no orders fights back by itself, and on a
    named side it strikes first. Range, facing and cover are yours to claim
    until someone declares; after that they take an action. See +rule fair play.
    """

    key = "+combat"
    aliases = ("+init", "+initiative")
    flags = CHOICE_FLAGS
    verbs = dict.fromkeys(
        "start join side leave end next resolve reflex range behind front cover skip waive".split(),  # noqa: SIM905
        Role.PLAYER,
    ) | {"locate": Role.STORYTELLER}

    def do(self) -> None:
        self.takes_nothing()
        if waiting := self._waiting():
            self.reply(challenges.waiting_words(waiting))
            return
        fight, storyteller = self.watched(), self.actor.is_storyteller
        state, context = records.state_of(fight), records.context_of(fight)
        self.reply(*tracker(state, context, self.actor.sheet.pk, storyteller))
        if fight.free_turns:
            self.reply(turns.free_turn_notice(fight))
        for key, mask in context.aliases.items() if storyteller else ():
            self.reply(f"{mask} is {context.characters[key].name}.")

    def _waiting(self) -> list[Sheet]:
        """Those here whose fight has no opponent yet."""
        room = self.actor.here()
        return [] if roster.fight_seen_by(self.actor) else list(challenges.offered_in(room))

    def do_start(self) -> None:
        me, room = self.actor.sheet, self.actor.here()
        people = self._entrants()
        if not self.actor.is_storyteller:
            if not (me in people or me.fighting):
                people = {me: next(iter(people.values()))} | people
            self._check_entrants([sheet for sheet in people if sheet != me])
        roster.enter(room, people, refereed=self.actor.is_storyteller)
        if any(people.values()) and (fight := records.fight_of(next(iter(people)))):
            self._tell_sides(fight)

    def _entrants(self) -> dict[Sheet, str]:
        """Each with their side, if `vs` gives them one."""
        me, room = self.actor.sheet, self.actor.here()
        near = sheets.present_in(room) if self.actor.is_storyteller else in_sight(room)
        here = self.lineup(list(dict.fromkeys([*near, me])), "character here")
        first, *others = split_sides(self.text, (sheet.shown_name for sheet in near))
        self.needs("<names> vs <names>", *others)
        groups = [here.several(first) if first else [me], *map(here.several, others)]
        if twice := [one for one, times in Counter(chain(*groups)).items() if times > 1]:
            raise Refusal(f"{twice[0].shown_name} cannot be on two sides.")
        return {
            sheet: side_of(group[0].shown_name) if others else ""
            for group in groups
            for sheet in group
        }

    def _check_entrants(self, others: list[Sheet]) -> None:
        """Whom a player may draw into a fight."""
        me = self.actor.sheet
        if others:
            fights.refuse_unless_able(me, fights.Demand.WITS)
        for sheet in others:
            consents.refuse_unless_may_harm(me, sheet)
            if sheet.mask and sheet.pk in fights.lately_unlocated_by(me):
                raise Refusal(f"{me.name} has not located {sheet.mask}, and may only flee them.")
            if sheet.mask:
                recording.claim(f"stands beside {sheet.mask}")

    def do_join(self) -> None:
        if not self._waiting():
            self.watched()
        self.do_start()

    def do_side(self) -> None:
        fight, (side, names) = self.refereed(), split(self.text, "=")
        self.needs("<side>[=<names>]", side)
        people = self.fighters(fight).several(names or "me")
        if not all(sheet == self.actor.sheet or self.actor.runs(sheet) for sheet in people):
            self.actor.must_be(Role.STORYTELLER, "put other fighters on a side")
        named = {side_named(inline(side, "A side's name", _LONGEST_SIDE)): [s.pk for s in people]}
        self._tell_sides(fight, named)

    def _tell_sides(self, fight: Fight, named: dict[str, list[int]] | None = None) -> None:
        if named:
            steps.take_step(fight, partial(combat.take_sides, named=named))
        words = sides_words(records.draft_of(fight))
        audience = steps.audience_of(fight, fight.fighter_ids)
        messages.send(audience, f"[Combat] Sides: {words or 'none yet'}.", kind=MessageKind.COMBAT)

    def _stood_down(self, names: str) -> bool:
        """Take back an offer to fight, if that is all that there is here."""
        if not (waiting := self._waiting()):
            return False
        if names:
            going = self.lineup(waiting, "fighter").several(names)
        else:
            going = waiting if self.actor.is_storyteller else [self.actor.sheet]
        if going != [self.actor.sheet] or self.actor.sheet not in waiting:
            self.actor.must_be(Role.STORYTELLER, "take someone else out of a fight")
        challenges.stand_down(self.actor.here(), going)
        return True

    def do_leave(self) -> None:
        if self._stood_down(self.text or "me"):
            return
        fight = self.refereed()
        for sheet in self.fighters(fight).several(self.text or "me"):
            if sheet != self.actor.sheet:
                self.actor.must_be(Role.STORYTELLER, "take someone else out of a fight")
            if records.fight_of(sheet):
                roster.leave(fight, sheet, force=self.actor.is_storyteller)

    def do_end(self) -> None:
        if self._stood_down(""):
            return
        fight = self.refereed()
        if self.text:
            self.actor.must_be(Role.STORYTELLER, "name the winners")
            roster.end(fight, self.fighters(fight).several(self.text))
        elif self.actor.is_storyteller:
            roster.end(fight)
        else:
            roster.ask_to_end(fight, self.actor.sheet)

    def do_next(self) -> None:
        self.takes_nothing()
        turns.resolve(self.refereed(), whole_round=False, force=self.actor.is_storyteller)

    def do_resolve(self) -> None:
        self.takes_nothing()
        turns.resolve(self.refereed(), whole_round=True, force=self.actor.is_storyteller)

    def do_skip(self) -> None:
        self.needs("<name>", self.text)
        fight = self.refereed()
        sheet = self.fighters(fight).one(self.text)
        turns.skip(fight, sheet, force=self.actor.is_storyteller or sheet == self.actor.sheet)

    def do_locate(self) -> None:
        fight, (names, typed) = self.watched(), self.both("<seekers>=<hidden fighter>")
        hidden = self.fighters(fight).one(typed)
        for sheet in self.fighters(fight).several(names):
            ambush.locate(fight, sheet, hidden)

    def do_reflex(self) -> None:
        fight, (names, typed) = self.refereed(), split_name(self.text, "=")
        for sheet in self.addressed(fight, names):
            order = read_reflex(records.draft_of(fight), sheet.pk, typed, self.switches)
            steps.take_step(fight, partial(combat.set_reflex, fighter=sheet.pk, action=order))

    def do_waive(self) -> None:
        fight = self.refereed()
        if self.text and fold(self.text) not in _NO:
            raise Refusal("Type +combat/waive to agree, or +combat/waive off to take that back.")
        speaks_for_npcs = self.actor.is_storyteller and not self.actor.sheet.npc
        ids = [
            sheet.pk
            for sheet in sheets.by_ids(fight.fighter_ids)
            if sheet == self.actor.sheet or (sheet.npc and speaks_for_npcs)
        ]
        if not ids:
            raise Refusal("Each fighter must agree for themselves. You speak only for NPCs.")
        steps.take_step(
            fight, lambda state, context: combat.waive(state, context, ids, not self.text)
        )

    def _claimant(self, people: list[Sheet], claim: str) -> int | None:
        """A player may say where they themselves stand, on the record."""
        if self.actor.is_storyteller:
            return None
        if self.actor.sheet not in people:
            self.actor.must_be(Role.STORYTELLER, "place other fighters")
        recording.claim(claim)
        return self.actor.sheet.pk

    def do_range(self) -> None:
        fight, (names, yards) = self.refereed(), self.both("<a>/<b>=<yards>")
        first, second = split_name(names, "/")
        one, other = map(self.fighters(fight).one, (first or "me", second))
        claim = f"{one.shown_name} and {other.shown_name} are at range {yards[:20]}"
        by = self._claimant([one, other], claim)
        steps.take_step(
            fight,
            partial(combat.set_range, one=one.pk, other=other.pk, yards=read_range(yards), by=by),
        )

    def do_behind(self) -> None:
        self._face(behind=True)

    def do_front(self) -> None:
        self._face(behind=False)

    def _face(self, behind: bool) -> None:
        self.needs("<a>=<b>", self.text)
        fight, (first, second) = self.refereed(), split_name(self.text, "=")
        one, other = map(self.fighters(fight).one, (first or "me", second))
        claim = f"{one.shown_name} is {'behind' if behind else 'in front of'} {other.shown_name}"
        by = self._claimant([one, other], claim)
        steps.take_step(
            fight, partial(combat.set_behind, one=one.pk, other=other.pk, behind=behind, by=by)
        )

    def do_cover(self) -> None:
        fight, (name, typed) = self.refereed(), split_name(self.text, "=")
        self.needs("[<name>=]<prone, cover or none>", typed)
        for sheet in self.fighters(fight).several(name or "me"):
            cover = read_cover(typed)
            is_own = sheet == self.actor.sheet and not self.actor.is_storyteller
            if is_own and not claims_are_free(records.draft_of(fight)):
                turns.declare_in_short(fight, sheet, Action(Kind.MOVE, cover=cover))
                return
            by = self._claimant([sheet], f"has this cover: {typed[:20]}")
            steps.take_step(fight, partial(combat.set_cover, fighter=sheet.pk, cover=cover, by=by))
