"""Fighting with natural weapons, and draining a victim with one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from maple_shade.rules import health, natural_weapons, traits
from maple_shade.rules.character import Character, Harm, Lasting
from maple_shade.rules.combat import attacks, damage
from maple_shade.rules.combat.blows import Blow, Injury
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.events import Aside, Note, Told
from maple_shade.rules.combat.maneuver import Maneuver, Namer, follows
from maple_shade.rules.combat.state import GRABS, Action, Kind
from maple_shade.rules.effects import Affects, Effect
from maple_shade.rules.phrases import counted, listed
from maple_shade.rules.resulting import PoolMoved
from maple_shade.rules.tables import Drain


def foreseen(who: Character, earlier: Sequence[Action]) -> Character:
    """With the form and the weapons that they will have, if these actions work."""
    for action in earlier:
        if action.form in who.kind.forms:
            who = replace(who, form=action.form)
        elif action.uses and action.target is None:
            armed = Lasting(action.uses, (Effect(Affects.WEAPONS),))
            who = replace(who, lasting=(*who.lasting, armed))
    return who


def lacks(
    draft: FightDraft, actor: int, action: Action, earlier: Sequence[Action] = ()
) -> list[str]:
    """What only the actor should hear: that they have no such weapon, or no room to drink."""
    who, name = foreseen(draft.who(actor), earlier), draft.name(actor)
    weapon = natural_weapons.held_by(who).get(action.natural)
    if weapon is None:
        forms = listed(natural_weapons.ways_to(who, action.natural), "or")
        hint = f"It takes {forms} form." if forms else f"Try attack {draft.name(action.target)}."
        return [f"{name} has nothing to {action.natural} with. {hint}"]
    if action.kind is not Kind.DRAIN:
        return []
    if (drain := weapon.drains) is None:
        return [f"{name} has nothing to drain with."]
    if (action.points or 0) > drain.points:
        return [f"{name} can drain at most {counted(drain.points, 'point')} a turn."]
    if draft.fighters[actor].turn.drained >= drain.points:
        return [f"{name} has drained all that one turn allows."]
    if not (_room(who, drain) or any(other.uses for other in earlier)):
        return [f"{name} has no room for more {drain.pool}."]
    return []


def _room(who: Character, drain: Drain) -> int:
    return who.rating(drain.pool) - who.points(drain.pool)


class Maul(Maneuver):
    rolled = True

    def objections(
        self, draft: FightDraft, actor: int, action: Action, earlier: Sequence[Action]
    ) -> Iterator[str]:
        yield from lacks(draft, actor, action, earlier)
        weapon = natural_weapons.held_by(foreseen(draft.who(actor), earlier)).get(action.natural)
        holds = draft.fighters[actor].holding == action.target and not follows(earlier, Kind.LET_GO)
        if (
            weapon
            and weapon.needs_hold
            and not holds
            and not follows(earlier, *GRABS, at=action.target)
        ):
            target = draft.name(action.target)
            yield f"{draft.name(actor)} needs a hold on {target}. It takes grapple {target} first."

    def describe(self, action: Action, name: Namer) -> str:
        if action.natural in Kind:
            return f"attack {name(action.target)} with {action.natural}"
        return f"{action.natural} {name(action.target)}"

    def resolve(self, draft: FightDraft, actor: int, action: Action) -> None:
        blow = Blow.of(draft, actor, action)
        if net := attacks.exchange(draft, blow):
            damage.inflict(draft, blow, net)


class Drink(Maul):
    def describe(self, action: Action, name: Namer) -> str:
        return f"drain {name(action.target)}" + (f" for {action.points}" if action.points else "")

    def resolve(self, draft: FightDraft, actor: int, action: Action) -> None:
        blow = Blow.of(draft, actor, action)
        assert blow.natural
        assert blow.natural.drains
        if attacks.exchange(draft, blow):
            _drain(draft, blow, blow.natural.drains)


def _drain(draft: FightDraft, blow: Blow, drain: Drain) -> None:
    actor, victim = blow.attacker, draft.who(blow.target)
    earlier = draft.fighters[actor].turn.drained
    points = min(
        blow.action.points or drain.points,
        drain.points - earlier,
        _room(draft.who(actor), drain),
        _to_give(victim, drain),
    )
    draft.change_turn(actor, drained=earlier + points)
    draft.note(Note.DRANK, actor, victim.id)
    if points and victim.kind.undead:
        draft.put(victim := traits.regain(victim, drain.pool, -points))
        lost = PoolMoved(victim.id, drain.pool, False, points, victim.points(drain.pool))
        draft.events.append(Aside(lost))
    elif points:
        damage.suffer(draft, Injury(victim.id, Harm.LETHAL, actor, soakable=False), points)
    if victim.id in draft.context.runners:
        # A player can make any number of them.
        why = f"An NPC that a player made gives no {drain.pool}, but a storyteller can +gain it."
        draft.events.append(Told(actor, victim.id, blow.action.natural, why))
        return
    draft.put(fed := traits.regain(draft.who(actor), drain.pool, points))
    draft.events.append(Aside(PoolMoved(actor, drain.pool, True, points, fed.points(drain.pool))))


def _to_give(victim: Character, drain: Drain) -> int:
    """The undead have their pool, and the living a point for each level that is not yet lost."""
    if victim.entity_kind:
        return 0
    if victim.kind.undead:
        return victim.points(drain.pool)
    return max(0, len(health.levels(victim)) - victim.wounds.lethal - victim.wounds.aggravated)
