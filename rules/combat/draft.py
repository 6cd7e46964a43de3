"""The working copy on which one step is played out, so that no step changes what it is given."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from maple_shade.rules import health
from maple_shade.rules.character import Character
from maple_shade.rules.combat.departure import Departure
from maple_shade.rules.combat.events import Event, Note, Noted, Rolled
from maple_shade.rules.combat.state import CLOSE, Action, FightState, Gap
from maple_shade.rules.dice import Dice, FairDice
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.rules.terms import Term

NAMELESS = "someone"


@dataclass(frozen=True, slots=True)
class Context:
    """All that a step needs to know of the world."""

    characters: Mapping[int, Character]
    """A fighter who is missing from these has been deleted, and drops out."""
    now: int
    dice_for: Callable[[int], Dice] = lambda _roller: FairDice()
    warded: Callable[[int, int], bool] = lambda _attacker, _target: False
    """Whether a ward keeps the first from attacking the second."""
    aliases: Mapping[int, str] = field(default_factory=dict)
    """Names to use in place of the characters' own."""
    shot_terms: Callable[[int, int], Iterable[Term]] = lambda _shooter, _target: ()
    """What the surroundings add to the difficulty of a shot."""
    runners: Mapping[int, int] = field(default_factory=dict)
    """For each NPC that a scene's runner made, who that is."""
    unconsented: Callable[[int, int], str] = lambda _attacker, _target: ""
    """Why such an NPC may not harm that player's character, if it may not."""
    departures: Mapping[int, Sequence[Departure]] = field(default_factory=dict)
    """How each newcomer has lately left a fight, oldest first."""

    def name(self, fighter: int | None) -> str:
        if fighter is None or fighter not in self.characters:
            return NAMELESS
        return self.aliases.get(fighter) or self.characters[fighter].name


@dataclass(frozen=True, slots=True)
class StepResult:
    fight: FightState
    characters: Mapping[int, Character]
    """Only those that changed."""
    events: tuple[Event, ...]
    rolls: tuple[Rolled, ...]
    """Every roll in the events, in the order thrown."""
    departures: Mapping[int, Departure] = field(default_factory=dict)
    attacks: tuple[tuple[int, int], ...] = ()
    """Who did something hostile to whom, whether or not it landed."""


class FightDraft:
    def __init__(self, fight: FightState, context: Context) -> None:
        self.context = context
        self.name = context.name
        self.round = fight.round
        self.under_way = fight.under_way
        self.staged = fight.staged
        self.fighters = {fighter.id: fighter for fighter in fight.fighters}
        self.gaps = {frozenset((gap.one, gap.other)): gap for gap in fight.gaps}
        self.events: list[Event] = []
        self.rolls: list[Rolled] = []
        self.departures: dict[int, Departure] = {}
        self.attacks: list[tuple[int, int]] = []
        self._changed: dict[int, Character] = {}
        # Between steps a storyteller may have deleted a fighter, or struck one down.
        for fighter in fight.fighters:
            if fighter.id not in context.characters:
                self.remove(fighter.id)
            elif self.is_down(fighter.id):
                self.break_grips(fighter.id)

    def result(self) -> StepResult:
        gaps = tuple(gap for pair, gap in self.gaps.items() if pair <= self.fighters.keys())
        fight = FightState(
            tuple(self.fighters.values()), gaps, self.round, self.under_way, self.staged
        )
        before = self.context.characters
        changed = {key: who for key, who in self._changed.items() if who != before[key]}
        events, rolls = tuple(self.events), tuple(self.rolls)
        return StepResult(fight, changed, events, rolls, self.departures, tuple(self.attacks))

    def who(self, fighter: int) -> Character:
        return self._changed.get(fighter) or self.context.characters[fighter]

    def put(self, who: Character) -> None:
        self._changed[who.id] = who

    def change(self, fighter: int, **changes: Any) -> None:
        self.fighters[fighter] = replace(self.fighters[fighter], **changes)

    def change_turn(self, fighter: int, **changes: Any) -> None:
        self.change(fighter, turn=replace(self.fighters[fighter].turn, **changes))

    def actions(self, fighter: int) -> tuple[Action, ...]:
        return self.fighters[fighter].turn.actions

    def put_action(self, fighter: int, index: int, action: Action) -> None:
        actions = self.actions(fighter)
        self.change_turn(fighter, actions=(*actions[:index], action, *actions[index + 1 :]))

    def spend_action(self, fighter: int, index: int) -> None:
        self.put_action(fighter, index, replace(self.actions(fighter)[index], spent=True))

    def note(
        self, note: Note, actor: int, other: int | None = None, number: int = 0, text: str = ""
    ) -> None:
        self.events.append(Noted(note, actor, other, number, text))

    def require(self, *fighters: int) -> None:
        absent = (fighter for fighter in fighters if fighter not in self.fighters)
        refuse_if_any(f"{self.name(fighter)} is not in this fight." for fighter in absent)

    def require_initiative(self) -> None:
        if not self.fighters:
            raise Refusal("The fight is over.")
        if not self.round:
            raise Refusal("Initiative has not been rolled yet.")

    def require_able(self, fighter: int) -> None:
        self.require_initiative()
        self.require(fighter)
        refuse_if_any(self.unable(fighter))

    def is_down(self, fighter: int) -> bool:
        return health.is_down(self.who(fighter))

    def standing(self, fighter: int | None) -> bool:
        return fighter is not None and fighter in self.fighters and not self.is_down(fighter)

    def unable(self, fighter: int) -> list[str]:
        """Why they can neither act nor defend, if so."""
        who = self.who(fighter)
        if health.is_down(who):
            return [f"{self.name(fighter)} is {health.seen_state(who)}, and cannot act."]
        stunned = self.fighters[fighter].stun or who.stunned_until
        return [f"{self.name(fighter)} is stunned, and cannot act."] if stunned else []

    def yards(self, one: int, other: int) -> int:
        if gap := self.gaps.get(frozenset((one, other))):
            return gap.yards
        return max(CLOSE, self.fighters[one].apart + self.fighters[other].apart)

    def set_yards(self, one: int, other: int, yards: int) -> None:
        self.gaps[frozenset((one, other))] = Gap(one, other, yards)

    def unlocated(self, fighter: int) -> bool:
        """Whether anyone has yet to locate them."""
        return fighter in self.fighters and bool(self.fighters[fighter].unlocated_by)

    def hidden_from(self, seeker: int | None, fighter: int) -> bool:
        """An onlooker, who is not in the fight, knows no more than the least informed in it."""
        if seeker not in self.fighters:
            return self.unlocated(fighter)
        return seeker in self.fighters[fighter].unlocated_by

    def true_names(self, seeker: int) -> dict[str, int]:
        """The fighters whom one of them has located, and so may call by their own names."""
        located = (key for key in self.fighters if not self.hidden_from(seeker, key))
        return {self.who(key).name: key for key in located}

    def public_yards(self, one: int, other: int) -> int | None:
        """The range, if everyone may know it."""
        telling = (one, other, self.fighters[one].beside, self.fighters[other].beside)
        secret = any(key is not None and self.unlocated(key) for key in telling)
        return None if secret else self.yards(one, other)

    def release(self, holder: int, note: Note = Note.GRIP_LOST) -> None:
        if (held := self.fighters[holder].holding) is not None:
            self.change(holder, holding=None)
            self.change(held, held_by=None, held_since=0, owed_escape=False)
            self.note(note, holder, held)

    def break_grips(self, fighter: int) -> None:
        self.release(fighter)
        if (holder := self.fighters[fighter].held_by) is not None:
            self.release(holder)

    def lose_aim(self, fighter: int) -> None:
        if self.fighters[fighter].aimed_turns:
            self.change(fighter, aiming_at=None, aimed_turns=0)

    def remove(self, fighter: int) -> None:
        self.break_grips(fighter)
        del self.fighters[fighter]
