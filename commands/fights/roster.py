"""The switches of +combat that say who is in a fight, and on which side."""

from collections import Counter
from functools import partial
from itertools import chain

from maple_shade.commands.base import split
from maple_shade.commands.fights.fighting import FightCommand
from maple_shade.rules import combat
from maple_shade.rules.combat.sides import side_of
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.fights.sides import side_named, split_sides
from maple_shade.wording.blocks import MessageKind
from maple_shade.wording.fights.tracker import sides_words
from maple_shade.wording.player_text import inline
from maple_shade.world import fights, recording
from maple_shade.world.fights import challenges, records, roster, steps
from maple_shade.world.kernel import consents, messages, mutes, sheets
from maple_shade.world.kernel.actors import in_sight
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Fight, Sheet

_LONGEST_SIDE = 30


class RosterVerbs(FightCommand):
    def waiting(self) -> list[Sheet]:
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
        if others or not me.fighting:
            fights.refuse_unless_able(me, fights.Demand.WITS)
        for sheet in others:
            consents.refuse_unless_may_harm(me, sheet)
            if sheet.mask and sheet.pk in fights.lately_unlocated_by(me):
                raise Refusal(f"{me.name} has not located {sheet.mask}, and may only flee them.")
            if sheet.mask:
                recording.claim(f"stands beside {sheet.mask}")

    def do_join(self) -> None:
        if not self.waiting():
            self.watched()
        self.do_start()

    def do_side(self) -> None:
        fight, (side, names) = self.refereed(), split(self.text, "=")
        self.needs("<side>[=<names>]", side)
        mutes.refuse(self.caller, "name a side")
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
        if not (waiting := self.waiting()):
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
