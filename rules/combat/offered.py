"""What a fighter could declare just now, for whatever lists their choices."""

from collections.abc import Iterator
from dataclasses import replace

from maple_shade.rules import gear, natural_weapons
from maple_shade.rules.combat import actions, attacks, rolling, strikes
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.state import (
    ATTACKS,
    CLOSE,
    DEFENSES,
    GEAR_CHANGES,
    GRABS,
    SHOTS,
    TENDING,
    Action,
    Cover,
    Kind,
    Spot,
    Way,
)

CALLED_SHOTS = (Spot.HEAD, Spot.HEART, Spot.EYE, Spot.HAND, Spot.ARM, Spot.LEG)
"""For the `spot` of any action that `can_be_called`."""


def offered(draft: FightDraft, fighter: int) -> list[Action]:
    """Each legal action but powers, shifts and Tactics.

    One that `needs_a_target` has none yet, and is legal against at least one of the fighters.
    """
    if draft.unable(fighter):
        return []
    return [action for action in _candidates(draft, fighter) if _is_open(draft, fighter, action)]


def needs_a_target(action: Action) -> bool:
    aimed = action.kind in (*ATTACKS, *TENDING, Kind.AIM) or action.way is Way.TOWARD
    return aimed and action.target is None


def targets_for(draft: FightDraft, fighter: int, action: Action) -> Iterator[int]:
    """Those on whom it could be declared, in the order of initiative."""
    for target in draft.fighters:
        if actions.objections(draft, fighter, replace(action, target=target)):
            continue
        if action.way is not Way.TOWARD or draft.yards(fighter, target) > CLOSE:
            yield target


def _is_open(draft: FightDraft, fighter: int, action: Action) -> bool:
    if needs_a_target(action):
        return next(targets_for(draft, fighter, action), None) is not None
    return not actions.objections(draft, fighter, action)


def _candidates(draft: FightDraft, key: int) -> Iterator[Action]:
    who, fighter = draft.who(key), draft.fighters[key]
    blades, guns = strikes.carried(who, "melee"), strikes.carried(who, *strikes.GUNS)
    in_hand = who.using("melee")
    yield from (Action(kind, weapon=gun) for gun in guns for kind in SHOTS)
    yield from (Action(Kind.ATTACK, weapon=blade) for blade in blades)
    for name, weapon in natural_weapons.held_by(who).items():
        yield Action(Kind.ATTACK, natural=name)
        if weapon.drains:
            yield Action(Kind.DRAIN, natural=name)
    # Named, since a plain attack would read back as one with the weapon in hand.
    yield Action(Kind.ATTACK, ability=rolling.better(who, attacks.UNARMED))
    yield from map(Action, (Kind.KICK, Kind.TACKLE, Kind.SWEEP))
    yield Action(Kind.DISARM, weapon=in_hand.name if in_hand else "")
    yield from (Action(Kind.STAKE, weapon=one, spot=Spot.HEART) for one in strikes.stakes(who))
    yield from (Action(Kind.THROW, weapon=blade) for blade in blades)
    yield from map(Action, (Kind.AIM, *GRABS, Kind.JOINT_LOCK, Kind.LET_GO))
    if fighter.held_by is not None:
        yield Action(Kind.BREAK_FREE)
    yield from map(Action, (*DEFENSES, Kind.STAND, *TENDING))
    yield from (Action(Kind.RELOAD, weapon=gun) for gun in guns)
    for item in strikes.carried(who, *gear.WIELDED, *gear.WORN):
        yield from (Action(kind, weapon=item) for kind in GEAR_CHANGES)
    yield Action(Kind.MOVE, way=Way.TOWARD)
    yield Action(Kind.MOVE, way=Way.AWAY)
    for cover in Cover:
        stands = (fighter.cover, cover) == (Cover.PRONE, Cover.NONE)
        if cover is not fighter.cover and not stands:
            yield Action(Kind.MOVE, cover=cover)
    yield from map(Action, (Kind.FLEE, Kind.PASS))
