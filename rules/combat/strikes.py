"""Attacking with fists and weapons, aiming, and touching with a power."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from maple_shade.rules import classic, gear
from maple_shade.rules.character import Character, Item
from maple_shade.rules.combat import attacks, damage, rolling
from maple_shade.rules.combat.blows import Blow
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.events import Note, PowerRolled
from maple_shade.rules.combat.maneuver import Maneuver, Namer, named_target, split_at, without
from maple_shade.rules.combat.movement import beyond
from maple_shade.rules.combat.state import Action, Kind
from maple_shade.rules.names import choose, fold, matching, whole_number
from maple_shade.rules.planning import RollRequest
from maple_shade.rules.plans import HIGHEST_DIFFICULTY
from maple_shade.rules.pools import parse_pool
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.terms import Tally, Term, Topic

THROW_YARDS_PER_STRENGTH = 5
GUNS = ("firearm", "taser")
_BARE_HANDS = ("fists", "hands", "unarmed")
_ARTICLES = "an?|the|my"


def carried(who: Character, *kinds: str) -> list[str]:
    names = (item.name for item in who.gear if who.book.gear[item.name].kind in kinds)
    return list(dict.fromkeys(names))


def with_what_is_in_hand(who: Character, target: int) -> Action:
    weapon = who.using(*gear.WEAPONS)
    return _armed(who, target, weapon.name) if weapon else Action(Kind.ATTACK, target)


def _armed(who: Character, target: int, weapon: str) -> Action:
    return Action(Kind.SHOOT if who.book.gear[weapon].kind in GUNS else Kind.ATTACK, target, weapon)


def _named_weapon(typed: str, options: list[str]) -> str:
    """Its last word is enough, as `pistol` is for the heavy pistol."""
    typed = without(_ARTICLES, typed)
    by_last_word = [name for name in options if matching(typed, name.split()[-1:])]
    if len(by_last_word) == 1 and not matching(typed, options):
        return by_last_word[0]
    return choose(typed, options, "carried weapon")


class Strike(Maneuver):
    form = "<name> [with <weapon>]"
    rolled = True

    def parse(self, draft: FightDraft, actor: int, words: str) -> Action:
        who = draft.who(actor)
        name, means = split_at("with", words)
        target = named_target(draft, actor, name)
        if not means:
            return with_what_is_in_hand(who, target)
        if fold(without(_ARTICLES, means)) in _BARE_HANDS:
            return Action(self.kind, target)
        choice = _named_weapon(means, [*carried(who, *gear.WEAPONS), "fists", *attacks.UNARMED])
        if choice in who.book.gear:
            return _armed(who, target, choice)
        return Action(self.kind, target, ability=choice if choice in attacks.UNARMED else "")

    def objections(
        self, draft: FightDraft, actor: int, action: Action, earlier: Sequence[Action]
    ) -> Iterator[str]:
        if not action.weapon:
            return
        owned = sum(item.name == action.weapon for item in draft.who(actor).gear)
        thrown = draft.fighters[actor].thrown.count(action.weapon) + sum(
            other.kind is Kind.THROW and other.weapon == action.weapon for other in earlier
        )
        if owned <= thrown:
            gone = "will have thrown" if earlier else "has thrown"
            yield f"{draft.name(actor)} {gone if owned else 'no longer has'} the {action.weapon}."
        elif action.kind is not Kind.ATTACK:
            yards = self.reach(draft.who(actor), action)
            yield from beyond(draft, actor, action, earlier, yards, f"the {action.weapon}'s range")

    def reach(self, who: Character, action: Action) -> int:
        return 2 * who.book.gear[action.weapon].yards

    def resolve(self, draft: FightDraft, actor: int, action: Action) -> None:
        if action.weapon:
            self.ready(draft, actor, action.weapon)
        blow = Blow.of(draft, actor, action)
        if net := attacks.exchange(draft, blow):
            damage.inflict(draft, blow, net)

    def ready(self, draft: FightDraft, actor: int, weapon: str) -> None:
        who = draft.who(actor)
        if Item(weapon, in_use=True) not in who.gear:
            draft.put(gear.use(who, Item(weapon)))


class Shoot(Strike):
    def parse(self, draft: FightDraft, actor: int, words: str) -> Action:
        who = draft.who(actor)
        name, means = split_at("with", without("at", words))
        target = named_target(draft, actor, name)
        guns, in_hand = carried(who, *GUNS), who.using(*GUNS)
        if not guns:
            raise Refusal(f"{draft.name(actor)} has no gun. Try attack {draft.name(target)}.")
        if not means and (in_hand or len(guns) == 1):
            return Action(self.kind, target, in_hand.name if in_hand else guns[0])
        return Action(self.kind, target, _named_weapon(means, guns))


class ThrowWeapon(Strike):
    form = "<weapon> at <name>"

    def parse(self, draft: FightDraft, actor: int, words: str) -> Action:
        weapon, name = split_at("at", words)
        options = carried(draft.who(actor), "melee")
        if not options:
            raise Refusal(f"{draft.name(actor)} carries no weapon that can be thrown.")
        if not name:
            raise Refusal(f"Write it as {self.usage}.")
        return Action(self.kind, named_target(draft, actor, name), _named_weapon(weapon, options))

    def reach(self, who: Character, action: Action) -> int:
        return THROW_YARDS_PER_STRENGTH * max(1, who.value("Strength"))

    def describe(self, action: Action, name: Namer) -> str:
        return f"throw {action.weapon} at {name(action.target)}"

    def ready(self, draft: FightDraft, actor: int, weapon: str) -> None:
        draft.change(actor, thrown=(*draft.fighters[actor].thrown, weapon))
        who, in_hand = draft.who(actor), Item(weapon, in_use=True)
        if in_hand in who.gear:
            draft.put(gear.put_away(who, in_hand))


class Aim(Maneuver):
    form = "<name>"

    def parse(self, draft: FightDraft, actor: int, words: str) -> Action:
        return Action(self.kind, named_target(draft, actor, without("at", words)))

    def objections(
        self, draft: FightDraft, actor: int, action: Action, earlier: Sequence[Action]
    ) -> Iterator[str]:
        if not carried(draft.who(actor), *gear.WEAPONS):
            yield f"{draft.name(actor)} has nothing to shoot or throw."

    def describe(self, action: Action, name: Namer) -> str:
        return f"aim at {name(action.target)}"

    def resolve(self, draft: FightDraft, actor: int, action: Action) -> None:
        fighter = draft.fighters[actor]
        turns = 1 + fighter.aimed_turns * (fighter.aiming_at == action.target)
        draft.change(actor, aiming_at=action.target, aimed_turns=turns)
        if not draft.unlocated(actor):
            draft.note(Note.AIMED, actor, action.target, turns)


class Touch(Maneuver):
    form = "<name> with <pool> [vs <difficulty>]"
    rolled = True

    def parse(self, draft: FightDraft, actor: int, words: str) -> Action:
        name, power = split_at("with", words)
        if not power:
            raise Refusal(f"Name the power's roll too: {self.usage}.")
        pool, *given = re.split(r" (?:vs\.?|diff(?:iculty)?)(?![a-z])|[@=]", power.lower())
        difficulty = (
            whole_number(" ".join(given), "The difficulty", 2, HIGHEST_DIFFICULTY)
            if given
            else None
        )
        return Action(
            self.kind,
            named_target(draft, actor, name),
            power=parse_pool(draft.who(actor).book, pool),
            power_difficulty=difficulty,
        )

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
        )
        claim = "the power has this pool and difficulty"
        draft.events.append(PowerRolled(rolling.roll(draft, actor, request, (claim,))))
