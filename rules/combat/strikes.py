"""Attacking with fists and weapons, aiming, and touching with a power."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from maple_shade.rules import classic, gear
from maple_shade.rules.character import Character
from maple_shade.rules.combat import attacks, damage, equipping, rolling
from maple_shade.rules.combat.blows import Blow
from maple_shade.rules.combat.draft import Context, FightDraft
from maple_shade.rules.combat.events import Note, PowerRolled
from maple_shade.rules.combat.maneuver import Maneuver, Namer
from maple_shade.rules.combat.movement import beyond
from maple_shade.rules.combat.state import CLOSE_ATTACKS, Action, Kind, Spot
from maple_shade.rules.phrases import listed
from maple_shade.rules.planning import RollRequest
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.terms import Tally, Term, Topic

THROW_YARDS_PER_STRENGTH = 5
GUNS = ("firearm", "taser")


def carried(who: Character, *kinds: str) -> list[str]:
    names = (item.name for item in who.gear if who.book.gear[item.name].kind in kinds)
    return list(dict.fromkeys(names))


def stakes(who: Character) -> list[str]:
    return [name for name in carried(who, "melee") if who.book.gear[name].stake]


def with_what_is_in_hand(who: Character, target: int) -> Action:
    weapon = who.using(*gear.WEAPONS)
    if weapon:
        return with_weapon(who, target, weapon.name)
    return Action(Kind.ATTACK, target, any_natural=True)


def with_weapon(who: Character, target: int, weapon: str) -> Action:
    return Action(Kind.SHOOT if who.book.gear[weapon].kind in GUNS else Kind.ATTACK, target, weapon)


def with_their_gun(context: Context, shooter: int, target: int) -> Action:
    """A shot with the gun in hand, or with the only one that they carry."""
    who, name = context.characters[shooter], context.name
    guns, in_hand = carried(who, *GUNS), who.using(*GUNS)
    if not guns:
        raise Refusal(f"{name(shooter)} has no gun. Try attack {name(target)}.")
    if not in_hand and len(guns) > 1:
        raise Refusal(f"Name the carried weapon. Choose from {listed(guns, 'or')}.")
    return Action(Kind.SHOOT, target, in_hand.name if in_hand else guns[0])


class Strike(Maneuver):
    rolled = True

    def objections(
        self, draft: FightDraft, actor: int, action: Action, earlier: Sequence[Action]
    ) -> Iterator[str]:
        if not action.weapon:
            return
        if missing := equipping.out_of_reach(draft, actor, action.weapon, earlier):
            yield from missing
        elif action.kind not in CLOSE_ATTACKS:
            yards = self.reach(draft.who(actor), action)
            yield from beyond(draft, actor, action, earlier, yards, f"the {action.weapon}'s range")

    def reach(self, who: Character, action: Action) -> int:
        return 2 * who.book.gear[action.weapon].yards

    def resolve(self, draft: FightDraft, actor: int, action: Action) -> None:
        if action.weapon:
            self.ready(draft, actor, action)
        blow = Blow.of(draft, actor, action)
        if net := attacks.exchange(draft, blow):
            self.land(draft, blow, net)

    def ready(self, draft: FightDraft, actor: int, action: Action) -> None:
        equipping.ready(draft, actor, action.weapon)

    def land(self, draft: FightDraft, blow: Blow, net: int) -> None:
        taken, victim = damage.inflict(draft, blow, net), draft.who(blow.target)
        a_stake = blow.weapon and blow.weapon.stake and blow.action.spot is Spot.HEART
        if a_stake and 0 < victim.kind.staked_by <= taken:
            draft.put(replace(victim, staked=True))
            draft.note(Note.STAKED, victim.id)
            draft.break_grips(victim.id)


class ThrowWeapon(Strike):
    def reach(self, who: Character, action: Action) -> int:
        return THROW_YARDS_PER_STRENGTH * max(1, who.value("Strength"))

    def describe(self, action: Action, name: Namer) -> str:
        return f"throw {action.weapon} at {name(action.target)}"

    def ready(self, draft: FightDraft, actor: int, action: Action) -> None:
        draft.change(actor, thrown=(*draft.fighters[actor].thrown, action.weapon))
        equipping.put_away(draft, actor, action.weapon)


class Aim(Maneuver):
    def objections(
        self, draft: FightDraft, actor: int, action: Action, earlier: Sequence[Action]
    ) -> Iterator[str]:
        if not carried(draft.who(actor), *gear.WEAPONS):
            yield f"{draft.name(actor)} has nothing to shoot or throw."

    def describe(self, action: Action, name: Namer) -> str:
        return f"aim at {name(action.target)}"

    def resolve(self, draft: FightDraft, actor: int, action: Action) -> None:
        fighter = draft.fighters[actor]
        turns = fighter.aimed_turns + 1 if fighter.aiming_at == action.target else 1
        draft.change(actor, aiming_at=action.target, aimed_turns=turns)
        if not draft.unlocated(actor):
            draft.note(Note.AIMED, actor, action.target, turns)


class Touch(Maneuver):
    rolled = True

    def describe(self, action: Action, name: Namer) -> str:
        assert action.power
        at = f" vs {action.power_difficulty}" if action.power_difficulty else ""
        return f"touch {name(action.target)} with {action.power.title}{at}"

    def resolve(self, draft: FightDraft, actor: int, action: Action) -> None:
        assert action.power
        if not attacks.exchange(draft, Blow.of(draft, actor, action)):
            return
        given = action.power_difficulty
        request = RollRequest(
            action.power,
            difficulty=Tally.of(Term(given, "as typed", Topic.TOUCH))
            if given
            else classic.STANDARD,
            switches=replace(action.switches, specialty=False),
            purpose="for a power that needs touch",
            # An ambush's dice help the touch to land, and do nothing for the power.
            extra=tuple(term for term in action.dice if term.rule is Topic.INITIATIVE),
            target_id=action.target,
            opponent=draft.who(action.target or actor),
            claims=("the power has this pool and difficulty",),
        )
        draft.events.append(PowerRolled(rolling.roll(draft, actor, request)))
