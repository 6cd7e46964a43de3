"""Answering an attack with a dodge, a block or a parry, and aborting an action to one."""

from dataclasses import replace

from maple_shade.rules import toughness, traits
from maple_shade.rules.character import Character, Harm
from maple_shade.rules.combat import opponents, rolling
from maple_shade.rules.combat.blows import Blow
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.events import Defended, Switched
from maple_shade.rules.combat.state import DEFENSES, SHOTS, SINGLE_DEFENSES, Action, Kind
from maple_shade.rules.effects import RollKind
from maple_shade.rules.planning import RollRequest
from maple_shade.rules.pools import Pool
from maple_shade.rules.terms import Term, Topic

ABILITIES = {Kind.DODGE: ("Dodge", "Athletics"), Kind.BLOCK: ("Brawl",), Kind.PARRY: ("Melee",)}


def defend(draft: FightDraft, blow: Blow) -> Defended | None:
    defender = blow.target
    held = draft.fighters[defender].held_by is not None
    if blow.action.undefended or held or draft.unable(defender):
        return None
    index = _ready_defense(draft, blow)
    if index is None and _abort_by_reflex(draft, blow):
        index = _ready_defense(draft, blow)
    return None if index is None else _roll_defense(draft, blow, index)


def abortable(draft: FightDraft, fighter: int, to: Kind) -> int | None:
    """The action to give up: the next still to come, or else an unused defense of another kind."""
    turn, actions = draft.fighters[fighter].turn, draft.actions(fighter)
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


def abort_to(draft: FightDraft, fighter: int, index: int, defense: Action) -> bool:
    """The defense's /wp pays for the abort, in place of the Willpower roll."""
    paid, rolled = defense.switches.willpower, None
    if paid:
        draft.put(traits.spend(draft.who(fighter), "Willpower"))
    else:
        using = replace(defense.switches, specialty=False, shaken=False)
        rolled = rolling.roll_willpower(draft, fighter, "to abort an action", Topic.DEFENSE, using)
    succeeded = rolled is None or rolled.successes > 0
    draft.events.append(Switched(fighter, defense, rolled, succeeded, paid))
    if not succeeded:
        draft.change_turn(fighter, abort_failed=True)
        return False
    defense = replace(defense, switches=replace(defense.switches, willpower=False))
    if defense.kind is Kind.DESPERATE:
        free = (action for action in draft.actions(fighter) if action.kind is Kind.LET_GO)
        draft.change_turn(fighter, actions=(*free, defense))
    else:
        take_place_of(draft, fighter, index, defense)
    return True


def take_place_of(draft: FightDraft, fighter: int, index: int, action: Action) -> None:
    old = draft.actions(fighter)[index]
    draft.put_action(fighter, index, replace(action, dice=old.dice, extra=old.extra, rage=old.rage))


def _ready_defense(draft: FightDraft, blow: Blow) -> int | None:
    """One that was saved for this attacker comes before the others."""
    who, actions = draft.who(blow.target), draft.actions(blow.target)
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
    if blow.action.kind in (*SHOTS, Kind.TOUCH):
        return False
    if kind is Kind.PARRY:
        return who.using("melee") is not None
    return blow.harm is Harm.BASHING or who.using("armor") is not None or toughness.is_hardened(who)


def _abort_by_reflex(draft: FightDraft, blow: Blow) -> bool:
    fighter, who = draft.fighters[blow.target], draft.who(blow.target)
    reflex = fighter.reflex
    if reflex is None or not _answers(who, reflex, blow):
        return False
    if not who.points("Willpower"):
        reflex = replace(reflex, switches=replace(reflex.switches, willpower=False))
    index = abortable(draft, fighter.id, reflex.kind)
    if index is None or (fighter.turn.abort_failed and not reflex.switches.willpower):
        return False
    return abort_to(draft, fighter.id, index, reflex)


def _roll_defense(draft: FightDraft, blow: Blow, index: int) -> Defended:
    defender, who = blow.target, draft.who(blow.target)
    fighter, action = draft.fighters[defender], draft.actions(defender)[index]
    kind, dice = action.kind, action.dice
    if kind is Kind.DESPERATE:
        earlier = fighter.turn.desperate_defenses
        kind = _chosen_in_desperation(who, action.mix[earlier:] or action.mix[-1:], blow)
        dice += (Term(-earlier, "for earlier desperate defenses", Topic.DEFENSE),)
        draft.change_turn(defender, desperate_defenses=earlier + 1)
    else:
        draft.spend_action(defender, index)
    draft.lose_aim(defender)
    difficulty, kinds = rolling.standard(Topic.DEFENSE), [RollKind.DEFENSE]
    if kind is Kind.DODGE:
        kinds.append(RollKind.DODGE)
    if blow.bullet:
        kinds.append(RollKind.BULLET_DODGE)
    request = RollRequest(
        Pool.of("Dexterity", rolling.better(who, ABILITIES[kind], action.ability)),
        difficulty=difficulty.plus(opponents.rise(fighter)) if blow.close else difficulty,
        switches=action.switches,
        purpose=f"to {kind}",
        extra=dice,
        kinds=tuple(kinds),
        opponent=draft.who(blow.attacker),
    )
    return Defended(kind, rolling.roll(draft, defender, request))


def _chosen_in_desperation(who: Character, preferred: tuple[Kind, ...], blow: Blow) -> Kind:
    working = [kind for kind in SINGLE_DEFENSES if _works(who, kind, blow)]
    if preferred and preferred[0] in working:
        return preferred[0]
    return max(working, key=lambda kind: max(map(who.value, ABILITIES[kind])))
