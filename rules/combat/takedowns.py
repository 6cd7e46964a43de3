"""Knocking someone down or the weapon from their hand, and getting up again."""

from collections.abc import Iterator, Sequence

from maple_shade.rules import gear
from maple_shade.rules.combat import damage, equipping, rolling
from maple_shade.rules.combat.blows import Blow
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.events import Balanced, Disarmed, Note
from maple_shade.rules.combat.maneuver import Maneuver, follows
from maple_shade.rules.combat.state import Action, Cover, Kind
from maple_shade.rules.combat.strikes import Strike
from maple_shade.rules.planning import RollRequest
from maple_shade.rules.pools import Pool
from maple_shade.rules.terms import Tally, Term, Topic


class Knockdown(Strike):
    """A sweep, or a tackle, which can take the attacker down as well."""

    def objections(
        self, draft: FightDraft, actor: int, action: Action, earlier: Sequence[Action]
    ) -> Iterator[str]:
        if action.ability == "Melee" and not draft.who(actor).using("melee"):
            yield f"{draft.name(actor)} wields no weapon to {self.kind} with."

    def land(self, draft: FightDraft, blow: Blow, net: int) -> None:
        super().land(draft, blow, net)
        if self.kind is Kind.TACKLE:
            self._keep_footing(draft, blow.attacker, blow.target)
        self._keep_footing(draft, blow.target, blow.attacker)

    def _keep_footing(self, draft: FightDraft, fighter: int, other: int) -> None:
        if draft.is_down(fighter) or draft.fighters[fighter].cover is Cover.PRONE:
            return
        needed = draft.who(fighter).book.maneuvers[self.kind].knockdown
        request = RollRequest(
            Pool.of("Dexterity", "Athletics"),
            difficulty=Tally.of(Term(needed, f"after a {self.kind}", Topic.MANEUVERS)),
            purpose="to stay up",
            opponent=draft.who(other),
        )
        throw = rolling.roll_reflexive if draft.unable(fighter) else rolling.roll
        rolled = throw(draft, fighter, request)
        draft.events.append(Balanced(fighter, rolled))
        if not rolled.successes:
            draft.change(fighter, cover=Cover.PRONE)
            draft.lose_aim(fighter)


class Disarm(Strike):
    def objections(
        self, draft: FightDraft, actor: int, action: Action, earlier: Sequence[Action]
    ) -> Iterator[str]:
        assert action.target is not None
        yield from super().objections(draft, actor, action, earlier)
        # Until the round is under way, a weapon that is about to be drawn will do.
        drawing = not draft.under_way and any(
            other.weapon and (other.is_hostile or other.kind is Kind.WIELD)
            for other in draft.actions(action.target)
        )
        if not (drawing or draft.who(action.target).using(*gear.WEAPONS)):
            yield f"{draft.name(action.target)} has no weapon in hand."

    def land(self, draft: FightDraft, blow: Blow, net: int) -> None:
        target, victim = blow.target, draft.who(blow.target)
        if not (weapon := victim.using(*gear.WEAPONS)):
            return
        rolled = damage.roll_damage(draft, blow, net, "to disarm")
        dropped = rolled.successes > victim.value("Strength")
        draft.events.append(Disarmed(target, weapon.name, rolled, dropped))
        if dropped:
            equipping.put_away(draft, target, weapon.name)
            draft.change_turn(target, dropped=(*draft.fighters[target].turn.dropped, weapon.name))
            draft.lose_aim(target)


class Stand(Maneuver):
    once = True

    def objections(
        self, draft: FightDraft, actor: int, action: Action, earlier: Sequence[Action]
    ) -> Iterator[str]:
        may_fall = follows(earlier, Kind.TACKLE) or any(one.cover is Cover.PRONE for one in earlier)
        if draft.fighters[actor].cover is not Cover.PRONE and not may_fall:
            yield f"{draft.name(actor)} is not prone."

    def resolve(self, draft: FightDraft, actor: int, action: Action) -> None:
        draft.change(actor, cover=Cover.NONE)
        if not draft.unlocated(actor):
            draft.note(Note.STOOD, actor)
