"""What can happen between gathering the fighters and rolling initiative, as in an ambush."""

from collections.abc import Sequence
from dataclasses import replace

from maple_shade.rules.combat import declaring, initiative, opponents, parsing, roster, rounds
from maple_shade.rules.combat.bout import Bout, Context, Outcome
from maple_shade.rules.combat.state import (
    ATTACKS,
    DEFENSES,
    NO_SWITCHES,
    Action,
    Fight,
    Fighter,
    Gap,
    Kind,
    Turn,
)
from maple_shade.rules.plans import Switches
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.terms import Term


def gather(context: Context, fighters: Sequence[Fighter], gaps: Sequence[Gap] = ()) -> Outcome:
    """A fight in round 0, for which no dice have been thrown."""
    return roster.gathered(context, fighters, gaps).outcome()


def opening_attack(
    fight: Fight,
    context: Context,
    attacker: int,
    typed: str,
    switches: Switches = NO_SWITCHES,
    *,
    dice: Sequence[Term] = (),
    difficulty: Sequence[Term] = (),
    aimed_turns: int = 0,
    defended: bool = False,
) -> Outcome:
    """One attack by itself. Aim brings its dice, and a scope its difficulty, unasked."""
    bout = _before_initiative(fight, context, attacker)
    action = parsing.parse_one(bout, attacker, typed, switches)
    if action.kind not in ATTACKS:
        raise Refusal("A fight opens with an attack, such as attack, shoot, throw or grapple.")
    if aimed_turns:
        bout.change(attacker, aiming_at=action.target, aimed_turns=aimed_turns)
    action = replace(action, dice=tuple(dice), difficulty=tuple(difficulty))
    return _play(bout, attacker, [action], defended)


def free_turn(
    fight: Fight,
    context: Context,
    fighter: int,
    typed: str,
    switches: Switches = NO_SWITCHES,
    *,
    defended: bool = True,
) -> Outcome:
    """One declaration, resolved at once. A defense in it waits for a defended opening attack."""
    bout = _before_initiative(fight, context, fighter)
    chosen = declaring.split(parsing.parse(bout, fighter, typed, switches))
    return _play(bout, fighter, chosen, defended)


def roll_initiative(fight: Fight, context: Context) -> Outcome:
    bout = _before_initiative(fight, context)
    initiative.begin_round(bout)
    return bout.outcome()


def _before_initiative(fight: Fight, context: Context, *fighters: int) -> Bout:
    bout = Bout(fight, context)
    bout.require(*fighters)
    if bout.round or not bout.fighters:
        raise Refusal("That can be done only before initiative is rolled.")
    return bout


def _play(bout: Bout, fighter: int, chosen: Sequence[Action], defended: bool) -> Outcome:
    declared = tuple(replace(action, undefended=not defended) for action in chosen)
    bout.change(fighter, turn=Turn(declared))
    declaring.check(bout, fighter, declared, declared)
    for action in declared:
        if defended and action.kind in ATTACKS and action.target is not None:
            _put_on_guard(bout, action.target)
    opponents.recount(bout)
    rounds.take(bout, rounds.Slot(fighter, extra=False))
    if fighter in bout.fighters:
        # Attacks that are over must not count as opponents in the next free turn.
        waiting = tuple(action for action in declared if action.kind in DEFENSES)
        bout.change(fighter, turn=Turn(waiting))
        if waiting:
            declaring.announce(bout, fighter)
    return bout.outcome()


def _put_on_guard(bout: Bout, target: int) -> None:
    """One who has readied no defense makes the best that they can."""
    if all(action.spent for action in bout.actions(target)):
        bout.change(target, turn=Turn((Action(Kind.DESPERATE),)))
