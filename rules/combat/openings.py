"""What can happen between gathering the fighters and rolling initiative, as in an ambush."""

from collections.abc import Sequence
from dataclasses import replace

from maple_shade.rules import turns
from maple_shade.rules.combat import declaring, initiative, opponents, roster, rounds
from maple_shade.rules.combat.draft import Context, FightDraft, StepResult
from maple_shade.rules.combat.state import (
    DEFENSES,
    Action,
    Fighter,
    FightState,
    Gap,
    Kind,
    Turn,
)
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.terms import Term


def gather(context: Context, fighters: Sequence[Fighter], gaps: Sequence[Gap] = ()) -> StepResult:
    """A fight in round 0, for which no dice have been thrown."""
    return roster.gathered(context, fighters, gaps, staged=True).result()


def opening_attack(
    fight: FightState,
    context: Context,
    attacker: int,
    action: Action,
    *,
    dice: Sequence[Term] = (),
    difficulty: Sequence[Term] = (),
    aimed_turns: int = 0,
    defended: bool = False,
) -> StepResult:
    """One attack by itself. Aim brings its dice, and a scope its difficulty, unasked."""
    draft = _before_initiative(fight, context, attacker)
    if not action.is_hostile:
        raise Refusal("A fight opens with an attack, such as attack, shoot, throw or grapple.")
    if aimed_turns:
        draft.change(attacker, aiming_at=action.target, aimed_turns=aimed_turns)
    action = replace(action, dice=tuple(dice), difficulty=tuple(difficulty))
    return _play(draft, attacker, [action], defended)


def free_turn(
    fight: FightState,
    context: Context,
    fighter: int,
    chosen: Sequence[Action],
    *,
    defended: bool = True,
) -> StepResult:
    """One declaration, resolved at once. A defense in it waits for a defended opening attack."""
    draft = _before_initiative(fight, context, fighter)
    return _play(draft, fighter, declaring.split(chosen), defended)


def roll_initiative(fight: FightState, context: Context) -> StepResult:
    draft = _before_initiative(fight, context)
    initiative.begin_round(draft)
    return draft.result()


def _before_initiative(fight: FightState, context: Context, *fighters: int) -> FightDraft:
    draft = FightDraft(fight, context)
    draft.require(*fighters)
    if draft.round or not draft.fighters:
        raise Refusal("That can be done only before initiative is rolled.")
    return draft


def _play(draft: FightDraft, fighter: int, chosen: Sequence[Action], defended: bool) -> StepResult:
    declared = tuple(replace(action, undefended=not defended) for action in chosen)
    draft.change(fighter, turn=Turn(declared))
    declaring.check(draft, fighter, declared, declared)
    for action in declared:
        if defended and action.is_hostile and action.target is not None:
            _put_on_guard(draft, action.target)
    opponents.recount(draft)
    rounds.take(draft, rounds.Slot(fighter, extra=False))
    if fighter in draft.fighters:
        # Attacks that are over must not count as opponents in the next free turn.
        waiting = tuple(action for action in declared if action.kind in DEFENSES)
        draft.change(fighter, turn=Turn(waiting))
        draft.put(turns.new_turn(draft.who(fighter)))
        if waiting:
            declaring.announce(draft, fighter)
    return draft.result()


def _put_on_guard(draft: FightDraft, target: int) -> None:
    """One who has readied no defense makes the best that they can."""
    if all(action.spent for action in draft.actions(target)):
        draft.change(target, turn=Turn((Action(Kind.DESPERATE),)))
