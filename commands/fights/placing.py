"""The switches of +combat that say where fighters stand."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from maple_shade.commands.base import split_name
from maple_shade.commands.fights.fighting import FightCommand
from maple_shade.rules import combat
from maple_shade.rules.combat.positions import claims_are_free
from maple_shade.rules.combat.state import Action, Kind
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.fights.positions import read_cover, read_range
from maple_shade.world import recording
from maple_shade.world.fights import records, steps, turns
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Fight, Sheet


class PlacingVerbs(FightCommand):
    def _claimant(self, people: list[Sheet], claim: str) -> int | None:
        """A player may say where they themselves stand, on the record."""
        if self.actor.is_storyteller:
            return None
        if self.actor.sheet not in people:
            self.actor.must_be(Role.STORYTELLER, "place other fighters")
        recording.claim(claim)
        return self.actor.sheet.pk

    def _pairs(self, fight: Fight, first: str, second: str) -> Iterator[tuple[Sheet, Sheet]]:
        named = self.fighters(fight).several
        ones, others = named(first or "me"), named(second)
        if ones[1:] and others[1:]:
            raise Refusal("Only one of the two can be a group.")
        return product(ones, others)

    def do_range(self) -> None:
        fight, (names, yards) = self.refereed(), self.both("<a>/<b>=<yards>")
        for one, other in self._pairs(fight, *split_name(names, "/")):
            claim = f"{one.shown_name} and {other.shown_name} are at range {yards[:20]}"
            by = self._claimant([one, other], claim)
            steps.take_step(
                fight,
                partial(
                    combat.set_range, one=one.pk, other=other.pk, yards=read_range(yards), by=by
                ),
            )

    def do_behind(self) -> None:
        self._face(behind=True)

    def do_front(self) -> None:
        self._face(behind=False)

    def _face(self, behind: bool) -> None:
        self.needs("<a>=<b>", self.text)
        fight, (first, second) = self.refereed(), split_name(self.text, "=")
        for one, other in self._pairs(fight, first, second):
            claim = (
                f"{one.shown_name} is {'behind' if behind else 'in front of'} {other.shown_name}"
            )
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
