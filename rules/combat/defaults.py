"""What is done for those who have declared nothing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from maple_shade.rules import gear, health, natural_weapons
from maple_shade.rules.combat import actions, declaring, strikes
from maple_shade.rules.combat.draft import Context, FightDraft, StepResult
from maple_shade.rules.combat.sides import Sides
from maple_shade.rules.combat.state import Action, Cover, Fighter, FightState, Kind, Way
from maple_shade.rules.refusal import Refusal

FLEES_AT_PENALTY = 5


def skip(fight: FightState, context: Context, fighter: int) -> StepResult:
    """Stop waiting for someone this round. It counts as their declaration."""
    draft = FightDraft(fight, context)
    draft.require_initiative()
    draft.require(fighter)
    if fighter not in undeclared(draft):
        raise Refusal(f"Nobody is waiting for {draft.name(fighter)}.")
    _declare(draft, fighter, _cautious(draft.fighters[fighter]))
    return draft.result()


def undeclared(draft: FightDraft) -> list[int]:
    """Those who can declare and have not, slowest first."""
    if draft.under_way or not draft.round:
        return []
    slowest_first = reversed(draft.fighters.values())
    return [one.id for one in slowest_first if not (one.turn.declared or draft.unable(one.id))]


def declare_for_the_rest(draft: FightDraft) -> None:
    threats = defaultdict[int | None, list[int]](list)
    for fighter in draft.fighters.values():
        for action in fighter.turn.actions:
            if action.is_hostile:
                threats[action.target].append(fighter.id)
    sides = Sides(draft)
    for place, key in enumerate(undeclared(draft)):
        fighter = draft.fighters[key]
        against = sides.standing_against(key) if fighter.side or fighter.foes else []
        # Each begins with a different opponent, so that a gang spreads out.
        spare = [against[(place + step) % len(against)] for step in range(len(against))]
        ideas = _ideas(draft, fighter, threats[key], spare) if fighter.npc else ()
        legal = (action for action in ideas if not actions.objections(draft, key, action))
        _declare(draft, key, next(legal, _cautious(fighter)))


def _declare(draft: FightDraft, fighter: int, action: Action) -> None:
    declared = (action, *declaring.extras(draft, fighter))
    draft.change_turn(fighter, actions=declared, declared=True, by_default=True)
    declaring.announce(draft, fighter)


def _cautious(fighter: Fighter) -> Action:
    if fighter.held_by is not None:
        return Action(Kind.BREAK_FREE)
    return Action(Kind.DODGE if fighter.turn.actions else Kind.DESPERATE)


def _ideas(
    draft: FightDraft, npc: Fighter, threats: Sequence[int], spare: Sequence[int]
) -> Iterator[Action]:
    """What an NPC would like to do, best first. Only on a named side does it strike first."""
    who = draft.who(npc.id)
    weapons = natural_weapons.held_by(who)
    best, in_hand = natural_weapons.best(weapons), who.using(*gear.WEAPONS)
    if npc.holding is not None:
        for name in filter(None, (best, *weapons)):
            yield Action(Kind.ATTACK, npc.holding, natural=name)
        yield Action(Kind.CLINCH, npc.holding)
    if -health.penalty(who).amount >= FLEES_AT_PENALTY:
        yield Action(Kind.FLEE)
    if (
        in_hand
        and in_hand.magazine
        and not gear.rounds_left(who.book, gear.named(who, in_hand.name))
    ):
        yield Action(Kind.RELOAD, weapon=in_hand.name)
    if npc.cover is Cover.PRONE and not (in_hand and in_hand.yards):
        yield Action(Kind.STAND)
    for target in (npc.quarry, *threats, *npc.foes, *spare):
        if (
            target is not None
            and draft.standing(target)
            and not draft.context.warded(npc.id, target)
            and not draft.context.unconsented(npc.id, target)
        ):
            if in_hand and not (best and in_hand.kind == "melee" and in_hand.bashing):
                yield strikes.with_what_is_in_hand(who, target)
            yield Action(Kind.ATTACK, target, natural=best)
            yield Action(Kind.MOVE, target, way=Way.TOWARD)
