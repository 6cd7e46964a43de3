"""Answering an attack with a dodge, a block or a parry, and aborting an action to one."""

from dataclasses import replace

from maple_shade.rules import traits
from maple_shade.rules.character import Character, Harm
from maple_shade.rules.combat import opponents, rolling
from maple_shade.rules.combat.blows import Blow
from maple_shade.rules.combat.bout import Bout
from maple_shade.rules.combat.events import Defended, Switched
from maple_shade.rules.combat.state import DEFENSES, SINGLE_DEFENSES, Action, Kind
from maple_shade.rules.planning import Request
from maple_shade.rules.pools import Pool
from maple_shade.rules.terms import Tally, Term, Topic

ABILITIES = {Kind.DODGE: ("Dodge", "Athletics"), Kind.BLOCK: ("Brawl",), Kind.PARRY: ("Melee",)}
_AGAINST_BULLETS = Tally.of(Term(9, "to dodge a bullet", Topic.DEFENSE))


def defend(bout: Bout, blow: Blow) -> Defended | None:
    defender = blow.target
    held = bout.fighters[defender].held_by is not None
    if blow.action.undefended or held or bout.unable(defender):
        return None
    index = _ready_defense(bout, blow)
    if index is None and _abort_by_reflex(bout, blow):
        index = _ready_defense(bout, blow)
    return None if index is None else _roll_defense(bout, blow, index)


def abortable(bout: Bout, fighter: int, to: Kind) -> int | None:
    """The action to give up: the next still to come, or else an unused defense of another kind."""
    turn, actions = bout.fighters[fighter].turn, bout.actions(fighter)
    begun = turn.acted or any(action.spent for action in actions)
    if turn.desperate_defenses or (to is Kind.DESPERATE and begun):
        return None
    unspent = [
        index
        for index, action in enumerate(actions)
        if not action.spent
        and action.kind not in (to, Kind.LET_GO)
        and (action.kind is not Kind.DESPERATE or to is Kind.BREAK_FREE)
    ]
    return min(unspent, key=lambda index: actions[index].kind in DEFENSES, default=None)


def abort_to(bout: Bout, fighter: int, index: int, defense: Action) -> bool:
    """The defense's /wp pays for the abort, in place of the Willpower roll."""
    paid, rolled = defense.switches.willpower, None
    if paid:
        bout.put(traits.spend(bout.who(fighter), "Willpower"))
    else:
        using = replace(defense.switches, specialty=False, shaken=False)
        rolled = rolling.roll_willpower(bout, fighter, "to abort an action", Topic.DEFENSE, using)
    succeeded = rolled is None or rolled.successes > 0
    bout.events.append(Switched(fighter, defense, rolled, succeeded, paid))
    if not succeeded:
        bout.change_turn(fighter, abort_failed=True)
        return False
    defense = replace(defense, switches=replace(defense.switches, willpower=False))
    if defense.kind is Kind.DESPERATE:
        free = (action for action in bout.actions(fighter) if action.kind is Kind.LET_GO)
        bout.change_turn(fighter, actions=(*free, defense))
    else:
        take_place_of(bout, fighter, index, defense)
    return True


def take_place_of(bout: Bout, fighter: int, index: int, action: Action) -> None:
    old = bout.actions(fighter)[index]
    bout.put_action(fighter, index, replace(action, dice=old.dice, extra=old.extra, rage=old.rage))


def _ready_defense(bout: Bout, blow: Blow) -> int | None:
    """One that was saved for this attacker comes before the others."""
    who, actions = bout.who(blow.target), bout.actions(blow.target)
    ready = (
        index
        for index, action in enumerate(actions)
        if not action.spent and action.kind in DEFENSES and _answers(who, action, blow)
    )
    return min(ready, key=lambda index: actions[index].target is None, default=None)


def _answers(who: Character, defense: Action, blow: Blow) -> bool:
    return defense.target in (None, blow.attacker) and _works(who, defense.kind, blow)


def _works(who: Character, kind: Kind, blow: Blow) -> bool:
    if kind in (Kind.DODGE, Kind.DESPERATE):
        return True
    if blow.action.kind in (Kind.SHOOT, Kind.TOUCH):
        return False
    if kind is Kind.PARRY:
        return who.using("melee") is not None
    return blow.harm is Harm.BASHING or who.using("armor") is not None or who.value("Fortitude") > 0


def _abort_by_reflex(bout: Bout, blow: Blow) -> bool:
    fighter, who = bout.fighters[blow.target], bout.who(blow.target)
    reflex = fighter.reflex
    if reflex is None or not _answers(who, reflex, blow):
        return False
    if not who.points("Willpower"):
        reflex = replace(reflex, switches=replace(reflex.switches, willpower=False))
    index = abortable(bout, fighter.id, reflex.kind)
    if index is None or (fighter.turn.abort_failed and not reflex.switches.willpower):
        return False
    return abort_to(bout, fighter.id, index, reflex)


def _roll_defense(bout: Bout, blow: Blow, index: int) -> Defended:
    defender, who = blow.target, bout.who(blow.target)
    fighter, action = bout.fighters[defender], bout.actions(defender)[index]
    kind, dice = action.kind, action.dice
    if kind is Kind.DESPERATE:
        earlier = fighter.turn.desperate_defenses
        kind = _chosen_in_desperation(who, action.mix[earlier:] or action.mix[-1:], blow)
        dice += (Term(-earlier, "for earlier desperate defenses", Topic.DEFENSE),)
        bout.change_turn(defender, desperate_defenses=earlier + 1)
    else:
        bout.spend_action(defender, index)
    bout.lose_aim(defender)
    difficulty = _AGAINST_BULLETS if blow.bullet else rolling.standard(Topic.DEFENSE)
    request = Request(
        Pool.of("Dexterity", rolling.better(who, ABILITIES[kind], action.ability)),
        difficulty=difficulty.plus(opponents.rise(fighter)) if blow.close else difficulty,
        switches=action.switches,
        purpose=f"to {kind}",
        extra=dice,
    )
    return Defended(kind, rolling.roll(bout, defender, request))


def _chosen_in_desperation(who: Character, preferred: tuple[Kind, ...], blow: Blow) -> Kind:
    working = [kind for kind in SINGLE_DEFENSES if _works(who, kind, blow)]
    if preferred and preferred[0] in working:
        return preferred[0]
    return max(working, key=lambda kind: max(map(who.value, ABILITIES[kind])))
