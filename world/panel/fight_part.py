"""The panel's account of a fight: the tracker, and what its viewer can do next."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from maple_shade.rules import combat, natural_weapons, powers
from maple_shade.rules.character import Character
from maple_shade.rules.combat import rounds, shifts, strikes, using
from maple_shade.rules.combat.actions import describe
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.state import Action, Kind
from maple_shade.rules.dice import FairDice
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.block_data import Data
from maple_shade.wording.fights import prompts, tracker
from maple_shade.world import fights
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.models import Fight

_MOST_TARGETS = 4
_MOST_POWERS = 3
_UNAIMED = (Kind.DODGE, Kind.BLOCK, Kind.FLEE, Kind.PASS)


def part(actor: Actor, fight: Fight) -> Data:
    state, storyteller = fights.state_of(fight), actor.is_storyteller
    # Trying an action out must not use up anyone's loaded dice.
    context = replace(fights.context_of(fight), dice_for=lambda _: FairDice())
    draft, me = FightDraft(state, context), actor.sheet.pk
    notes = list(prompts.prompts(draft))
    return {
        "open": True,
        "title": tracker.title(draft),
        "round": state.round,
        "fighters": [
            {
                "fighter": row.name,
                "initiative": row.initiative,
                "health": row.health,
                "declared": row.declared,
                "effects": row.effects,
                "you": key == me,
            }
            for key, row in tracker.fighter_rows(draft, me, storyteller).items()
        ],
        "notes": [*notes, fights.free_turn_notice(fight)] if fight.free_turns else notes,
        "actions": [
            {"label": label, "command": command}
            for label, command in _actions(fight, state, draft, me, storyteller)
        ],
    }


def _actions(
    fight: Fight, state: combat.FightState, draft: FightDraft, me: int, storyteller: bool
) -> Iterator[tuple[str, str]]:
    awaited = rounds.players_awaited(draft)
    free = str(me) in fight.free_turns
    for action in _candidates(draft, me) if free or me in awaited else ():
        try:
            if free:
                combat.free_turn(state, draft.context, me, [action])
            else:
                combat.declare(state, draft.context, {me: [action]})
        except Refusal:
            continue
        whom = "" if action.target is None else f" {draft.name(action.target)}"
        # Without its casting, which would keep a power's name from its own user.
        words = (
            describe(replace(action, casting=None), draft.name)
            if action.uses or action.natural or action.form
            else f"{action.kind}{whom}"
        )
        yield words[0].upper() + words[1:], f"+declare {words}"
    if me in draft.fighters and (free or draft.round):
        yield from _instant_shifts(state, draft, me)
    if not (me in draft.fighters or storyteller):
        yield "Join the fight", "+combat/join"
    elif sum(map(draft.standing, draft.fighters)) < 2 and not draft.under_way:
        yield "End the fight", "+combat/end"
    elif draft.round and not awaited:
        yield "Resolve the round", "+combat/resolve"
        yield "Next slot", "+combat/next"


def _instant_shifts(
    state: combat.FightState, draft: FightDraft, me: int
) -> Iterator[tuple[str, str]]:
    who = draft.who(me)
    for form in _forms_offered(who):
        try:
            combat.shift_at_once(
                state, draft.context, [(me, Action(Kind.SHIFT, form=form, instant=True))]
            )
        except Refusal:
            continue
        cost = "free" if shifts.is_free(who, form) else f"1 {who.kind.shifting.instant_with}"
        yield f"Shift {form} now ({cost})", f"+shift/now {form}"


def _forms_offered(who: Character) -> list[str]:
    """Their first form with a weapon, and any that is free."""
    armed = [form for form in who.kind.forms if who.book.forms[form].weapons][:1]
    return [form for form in who.kind.forms if form in armed or shifts.is_free(who, form)]


def _candidates(draft: FightDraft, me: int) -> Iterator[Action]:
    """Common declarations. The rules then say which of them are legal."""
    fighter = draft.fighters[me]
    if fighter.holding is not None:
        grips = (Kind.HOLD, Kind.CLINCH, Kind.JOINT_LOCK)
        yield from (Action(kind, fighter.holding) for kind in grips)
        yield Action(Kind.LET_GO)
    if fighter.held_by is not None:
        yield Action(Kind.BREAK_FREE)
    # Those whom one has already fought come first, then NPCs, who are seldom on one's side.
    others = sorted(
        draft.fighters.values(), key=lambda one: (one.id not in fighter.foes, not one.npc)
    )
    found = (
        one.id
        for one in others
        if one.id != me and draft.standing(one.id) and not draft.hidden_from(me, one.id)
    )
    targets = list(islice(found, _MOST_TARGETS))
    for target in targets:
        yield strikes.with_what_is_in_hand(draft.who(me), target)
    who = draft.who(me)
    for whom in targets[:1] if fighter.holding is None else [fighter.holding]:
        for name, weapon in natural_weapons.held_by(who).items():
            yield Action(Kind.ATTACK, whom, natural=name)
            if weapon.drains:
                yield Action(Kind.DRAIN, whom, natural=name)
    for form in _forms_offered(who):
        if not shifts.is_free(who, form):
            yield Action(Kind.SHIFT, form=form)
    declarable = (power for power in powers.known_by(draft.who(me)) if not power.row.reflexive)
    for power in islice(declarable, _MOST_POWERS):
        aimed = power.is_hostile and power.row.reach != "self"
        for whom in targets[:1] if aimed else [me]:
            yield using.action_for(draft, me, power, whom)
    yield from map(Action, _UNAIMED)
