"""Buttons for what a fighter can declare, against the target that they have chosen."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Concatenate

from maple_shade.rules import combat, powers
from maple_shade.rules.combat import offered, shifts, sides, strikes, using
from maple_shade.rules.combat.actions import describe
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.state import DEFENSES, GRABS, TENDING, Action, Cover, Kind, Spot, Way
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.block_data import Data
from maple_shade.world import fights
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.panel import buttons, powers_part
from maple_shade.world.panel.buttons import Button, Group, Occasion

type Choice = tuple[Action, Group]

_MOST_OTHERS = 3
"""How many besides the chosen target get a button, to be attacked or to be tended."""
_PRESSING = (Kind.BREAK_FREE, Kind.LET_GO, Kind.STAND)


@dataclass(frozen=True, slots=True)
class Declarable:
    buttons: list[Button]
    pickers: Data


NONE = Declarable([], {"targets": buttons.picker([], ""), "places": buttons.picker([], "")})


def in_a_fight(actor: Actor, draft: FightDraft, occasion: Occasion) -> Declarable:
    me, target = actor.sheet.pk, chosen_target(actor, draft, occasion)
    spot = _chosen_spot(actor, occasion)
    legal = _legal(draft, me, _choices(draft, me, target, spot))
    return Declarable(
        [_button(draft, me, action, group, occasion) for action, group in legal],
        _pickers(draft, me, target, spot),
    )


def having_declared(actor: Actor, draft: FightDraft, occasion: Occasion) -> Declarable:
    """A change of mind and extra actions, for as long as the rules allow either."""
    me, dodge = actor.sheet.pk, Action(Kind.DODGE)
    changes, adds = may_change(draft, me), _may_declare(draft, me, dodge, extra=True)
    if not (changes or adds):
        return NONE
    declared = [_words(draft, action) for action in draft.actions(me)]
    state, found = (*occasion, *declared), []
    if changes and any(action.extra for action in draft.actions(me)):
        found.append(Button("Drop the extra actions", "+declare/extra none", state, "more"))
    target, spot = chosen_target(actor, draft, occasion), _chosen_spot(actor, occasion)
    choices = _choices(draft, me, target, spot)
    for action in [*(one for one, group in choices if group == "main"), dodge] if adds else []:
        if _may_declare(draft, me, action, extra=True):
            words = _words(draft, action)
            found.append(Button(f"Extra: {words}", f"+declare/extra {words}", state, "more"))
    for action, _ in _legal(draft, me, choices) if changes else []:
        if [words := _words(draft, action)] != declared:
            button = _button(draft, me, action, "more", state)
            found.append(replace(button, label=f"Instead: {words}"))
    return Declarable(found, _pickers(draft, me, target, spot, "more"))


def may_change(draft: FightDraft, me: int) -> bool:
    return _may_declare(draft, me, Action(Kind.PASS))


def before_a_threat(actor: Actor, free_turns: int) -> Declarable:
    """With no fight yet, nothing tells friend from foe, so no target is supposed."""
    me, draft = actor.sheet.pk, FightDraft(*fights.trial_fight(actor.sheet))
    target = _named(draft, me, buttons.choice_for(actor.body, buttons.NO_FIGHT).target)
    spot = _chosen_spot(actor, buttons.NO_FIGHT)
    legal = _legal(draft, me, _maneuvers(draft, me, target, spot))
    return Declarable(
        [_button(draft, me, action, group, (free_turns,)) for action, group in legal],
        _pickers(draft, me, target, spot),
    )


def allowed[**Given](
    draft: FightDraft,
    step: Callable[Concatenate[combat.FightState, combat.Context, Given], object],
    *given: Given.args,
    **named: Given.kwargs,
) -> bool:
    """Found by trying it, so that the rules alone decide."""
    try:
        step(draft.result().fight, draft.context, *given, **named)
    except Refusal:
        return False
    return True


def chosen_target(actor: Actor, draft: FightDraft, occasion: Occasion) -> int | None:
    """Unless they choose, whoever they are locked with, or the first who is no ally."""
    me = draft.fighters[actor.sheet.pk]
    named = _named(draft, me.id, buttons.choice_for(actor.body, occasion).target)
    return named or me.held_by or me.holding or next(opponents(draft, me.id), None)


def opponents(draft: FightDraft, me: int) -> Iterator[int]:
    known = sides.Sides(draft)
    return (key for key in sides.targets_for(draft, me) if not known.allied(me, key))


def _in_sight(draft: FightDraft, me: int) -> list[int]:
    """The fallen come last."""
    seen = (key for key in draft.fighters if key != me and not draft.hidden_from(me, key))
    return list(dict.fromkeys([*sides.targets_for(draft, me), *seen]))


def _named(draft: FightDraft, me: int, name: str) -> int | None:
    return (
        next((key for key in _in_sight(draft, me) if draft.name(key) == name), None)
        if name
        else None
    )


def _chosen_spot(actor: Actor, occasion: Occasion) -> Spot | None:
    place = buttons.choice_for(actor.body, occasion).place
    return next((spot for spot in offered.CALLED_SHOTS if spot == place), None)


def _pickers(
    draft: FightDraft, me: int, target: int | None, spot: Spot | None, group: Group = "main"
) -> Data:
    names = [draft.name(key) for key in _in_sight(draft, me)]
    chosen = draft.name(target) if target else ""
    places = [*map(str, offered.CALLED_SHOTS)] if target else []
    return {
        "targets": buttons.picker(names, chosen, "" if target else "Choose a target", group),
        "places": buttons.picker(places, str(spot or ""), "No called shot", group),
    }


def _choices(draft: FightDraft, me: int, target: int | None, spot: Spot | None) -> list[Choice]:
    return [
        *_maneuvers(draft, me, target, spot),
        *_attacks_on_others(draft, me, target),
        *_shifts_and_powers(draft, me, target),
    ]


def _legal(draft: FightDraft, me: int, choices: Iterable[Choice]) -> list[Choice]:
    return [(action, group) for action, group in choices if _may_declare(draft, me, action)]


def _may_declare(draft: FightDraft, me: int, action: Action, extra: bool = False) -> bool:
    if draft.round:
        return allowed(draft, combat.declare, {me: [action]}, extra)
    return allowed(draft, combat.free_turn, me, [action])


def _words(draft: FightDraft, action: Action) -> str:
    # Without its casting, which would keep a power's name from its own user.
    return describe(replace(action, casting=None), draft.name)


def _button(draft: FightDraft, me: int, action: Action, group: Group, occasion: Occasion) -> Button:
    words = _words(draft, action)
    power = using.power_in(draft.who(me), action) if action.uses else None
    question = powers_part.question_for(power) if power else ""
    return Button(words[0].upper() + words[1:], f"+declare {words}", occasion, group, question)


def _maneuvers(
    draft: FightDraft, me: int, target: int | None, spot: Spot | None
) -> Iterator[Choice]:
    def called(action: Action) -> Action:
        return replace(action, spot=action.spot or spot) if action.can_be_called else action

    usual = strikes.with_what_is_in_hand(draft.who(me), target) if target else None
    if usual:
        yield called(usual), "main"
    for action in offered.offered(draft, me):
        if not offered.needs_a_target(action):
            yield action, _group_of(draft, me, action, target)
        elif action.kind in TENDING:
            patients = _patients(draft, me, action, target)
            yield from ((replace(action, target=key), "more") for key in patients)
        elif (
            usual
            and _means(action) != _means(usual)
            and target in [*offered.targets_for(draft, me, action)]
        ):
            yield called(replace(action, target=target)), _group_of(draft, me, action, target)


def _means(action: Action) -> tuple[object, ...]:
    return action.kind, action.weapon, action.natural


def _patients(draft: FightDraft, me: int, action: Action, target: int | None) -> list[int]:
    known, able = sides.Sides(draft), list(offered.targets_for(draft, me, action))
    friends = [key for key in able if key != target and not known.opposed(me, key)]
    return [*friends[:_MOST_OTHERS], *(key for key in able if key == target)]


def _group_of(draft: FightDraft, me: int, action: Action, target: int | None) -> Group:
    if action.kind in (*DEFENSES, Kind.FLEE, Kind.PASS):
        return "defense"
    # With nobody in sight to strike at, as under a sniper's fire.
    if action.cover is Cover.COVER and not target and not sides.decided(draft):
        return "defense"
    fighter = draft.fighters[me]
    gripping = (fighter.holding or fighter.held_by) and action.kind in (*GRABS, Kind.JOINT_LOCK)
    aiming = action.kind is Kind.AIM and draft.who(me).using(*strikes.GUNS)
    urgent = action.kind in _PRESSING or action.natural or action.way is Way.TOWARD
    return "main" if urgent or gripping or aiming else "more"


def _attacks_on_others(draft: FightDraft, me: int, target: int | None) -> Iterator[Choice]:
    for other in islice((key for key in opponents(draft, me) if key != target), _MOST_OTHERS):
        yield strikes.with_what_is_in_hand(draft.who(me), other), "more"


def _shifts_and_powers(draft: FightDraft, me: int, target: int | None) -> Iterator[Choice]:
    who = draft.who(me)
    for form in who.kind.forms:
        if not shifts.is_free(who, form):
            yield Action(Kind.SHIFT, form=form), "more"
    for power in powers.known_by(who):
        if not power.row.reflexive:
            for whom in powers_part.subjects_of(power, me, target):
                yield using.action_for(draft, me, power, whom), "more"
