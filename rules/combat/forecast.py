"""The chance to hit, from the asker's own sheet and what anyone present can see."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from maple_shade.rules.combat import (
    attacks,
    declaring,
    grapple,
    maulings,
    opponents,
    rolling,
    shifts,
    tending,
)
from maple_shade.rules.combat.actions import MANEUVERS
from maple_shade.rules.combat.blows import Blow
from maple_shade.rules.combat.draft import Context, FightDraft
from maple_shade.rules.combat.state import (
    ATTACKS,
    GEAR_CHANGES,
    GRABS,
    NO_SWITCHES,
    Action,
    FightState,
    Kind,
)
from maple_shade.rules.odds import Odds, odds_of
from maple_shade.rules.plans import Plan
from maple_shade.rules.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Forecast:
    action: Action
    plan: Plan
    odds: Odds
    """Before any defense, whose dice the asker cannot know."""


def chance_to_hit(
    fight: FightState, context: Context, fighter: int, asked: Sequence[Action]
) -> Forecast:
    """The odds of the first attack in a declaration, as if it were made now."""
    draft = FightDraft(fight, context)
    draft.require(fighter)
    chosen = declaring.split(asked)
    action = next((action for action in chosen if action.kind in ATTACKS), None)
    if action is None:
        raise Refusal("Name an attack, such as attack <name> or shoot <name>.")
    declaring.check(draft, fighter, chosen, chosen)
    if action.kind in GRABS and grapple.locked_with(draft.fighters[fighter], action.target):
        raise Refusal(f"The grapple has landed, so it takes no roll to {action.kind}.")
    if len(chosen) == 1 and (declared := _as_declared(draft, fighter, action)):
        switches = action.switches
        action = declared if switches == NO_SWITCHES else replace(declared, switches=switches)
    else:
        draft.change_turn(fighter, actions=(*chosen, *declaring.extras(draft, fighter)))
    if not draft.under_way:
        _forget_unlocated(draft, fighter)
        opponents.recount(draft)
    earlier = chosen[: chosen.index(action)] if action in chosen else ()
    draft.put(maulings.foreseen(draft.who(fighter), earlier))
    for move in earlier:
        if move.kind in (Kind.MOVE, Kind.STAND, *GEAR_CHANGES):
            MANEUVERS[move.kind].resolve(draft, fighter, move)
    blow = Blow.of(draft, fighter, action)
    plan = rolling.plan(draft, fighter, replace(attacks.request_for(draft, blow), foreseen=True))
    return Forecast(blow.action, plan, odds_of(plan))


def chance_to_shift(
    fight: FightState, context: Context, fighter: int, asked: Sequence[Action]
) -> tuple[Forecast, int]:
    """The odds of the shift that begins a declaration, and the successes that it needs."""
    draft = FightDraft(fight, context)
    draft.require(fighter)
    chosen, who = declaring.split(asked), draft.who(fighter)
    declaring.check(draft, fighter, chosen, chosen)
    if not (request := shifts.request_for(who, action := chosen[0])):
        raise Refusal(f"That shift to {action.form} form takes no roll.")
    plan = rolling.plan(draft, fighter, request)
    return Forecast(action, plan, odds_of(plan)), shifts.successes_needed(who, action.form)


def chance_to_treat(
    fight: FightState, context: Context, fighter: int, asked: Sequence[Action]
) -> Forecast:
    """The odds of the first aid in a declaration."""
    draft = FightDraft(fight, context)
    draft.require(fighter)
    chosen = declaring.split(asked)
    declaring.check(draft, fighter, chosen, chosen)
    action = next(action for action in chosen if action.kind is Kind.FIRST_AID)
    plan = rolling.plan(draft, fighter, tending.request_for(draft, fighter, action))
    return Forecast(action, plan, odds_of(plan))


def _as_declared(draft: FightDraft, fighter: int, asked: Action) -> Action | None:
    def gist(action: Action) -> tuple[object, ...]:
        return (
            action.kind,
            action.target,
            action.weapon,
            action.natural,
            action.any_natural,
            action.ability,
            action.spot,
        )

    coming = (action for action in draft.actions(fighter) if action.pending)
    return next((action for action in coming if gist(action) == gist(asked)), None)


def _forget_unlocated(draft: FightDraft, asker: int) -> None:
    for fighter in draft.fighters:
        if draft.hidden_from(asker, fighter):
            draft.change_turn(fighter, actions=())
