"""Declaring and resolving, with the free turns that come before initiative."""

import time
from collections.abc import Sequence
from functools import partial

from maple_shade.rules import combat
from maple_shade.rules.combat.actions import describe
from maple_shade.rules.combat.declaring import Orders, sitting_out
from maple_shade.rules.combat.events import Cued
from maple_shade.rules.combat.state import Action, Kind
from maple_shade.rules.combat.teamwork import cue_in
from maple_shade.rules.durations import MINUTE, duration_words
from maple_shade.rules.phrases import counted
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.wording.blocks import Prompt
from maple_shade.world import house_rules, recording
from maple_shade.world.fights import records, steps
from maple_shade.world.kernel import messages, sheets
from maple_shade.world.kernel.hooks import Hook
from maple_shade.world.models import Fight, Sheet

AWAY = 10 * MINUTE

declaring_tactic: Hook[[Sheet, Action], Action] = Hook()
"""The bare action with the fighter's Tactic filled in. Raise Refusal if it cannot be declared."""
tactic_cued: Hook[[Cued], None] = Hook()
"""Perform it now. The round goes on afterwards."""


def declare(fight: Fight, orders: Orders, extra: bool = False, referee: bool = False) -> None:
    """Declare for the round. Before initiative it is a free turn, and is played at once."""
    orders = {fighter: _with_tactics(fighter, chosen) for fighter, chosen in orders.items()}
    if not (orders := _after_instant_shifts(fight, orders)):
        return
    if extra or not fight.free_turns:
        steps.take_step(fight, partial(combat.declare, orders=orders, extra=extra, referee=referee))
        return
    sheet, left = _free_turns(fight)
    if orders.keys() != {sheet.pk}:
        raise Refusal(f"Initiative is not rolled yet. {free_turn_notice(fight)}")
    if isinstance(chosen := orders[sheet.pk], Refusal):
        raise chosen
    result = steps.take_step(fight, partial(combat.free_turn, fighter=sheet.pk, chosen=chosen))
    if not result.fight.over:
        grant_free_turns(fight, sheet, left - 1 if sheet.pk in fight.fighter_ids else 0)


def declare_in_short(fight: Fight, sheet: Sheet, action: Action, *hints: str) -> None:
    """For a command that is short for declaring this. It never replaces a declaration."""
    draft = records.draft_of(fight)
    refuse_if_any(draft.unable(sheet.pk) or sitting_out(draft, sheet.pk))
    words = describe(action, draft.name)
    if draft.under_way:
        raise Refusal(f"It is too late this round. In the next: +declare {words}", *hints)
    if draft.fighters[sheet.pk].turn.declared:
        raise Refusal(f"You have already declared. To do this instead: +declare {words}", *hints)
    declare(fight, {sheet.pk: [action]})


def _after_instant_shifts(fight: Fight, orders: Orders) -> Orders:
    """Make each shift that takes no action, and return what is left to declare."""
    left, shifts = dict(orders), list[tuple[int, Action]]()
    for fighter, chosen in orders.items():
        if isinstance(chosen, Refusal) or not any(action.instant for action in chosen):
            continue
        if not (str(fighter) in fight.free_turns or records.state_of(fight).round):
            continue
        shifts += [(fighter, action) for action in chosen if action.instant]
        left[fighter] = [action for action in chosen if not action.instant]
        if not left[fighter]:
            del left[fighter]
    if shifts:
        steps.take_step(fight, partial(combat.shift_at_once, shifts=shifts))
    return left


def _with_tactics(fighter: int, chosen: Sequence[Action] | Refusal) -> Sequence[Action] | Refusal:
    def filled(action: Action) -> Action:
        found = (
            declaring_tactic(sheets.by_id(fighter), action) if action.kind is Kind.TACTIC else []
        )
        return next(iter(found), action)

    try:
        return chosen if isinstance(chosen, Refusal) else [*map(filled, chosen)]
    except Refusal as refusal:
        return refusal


def grant_free_turns(fight: Fight, sheet: Sheet, turns: int) -> None:
    """Set how many free turns they have left. With none, initiative is rolled."""
    fight.change(free_turns={str(sheet.pk): turns} if turns else {})
    if not turns:
        steps.take_step(fight, combat.roll_initiative)
        return
    told = [one.puppet for one in sheets.by_ids(fight.fighter_ids)]
    messages.send(
        [*told, *messages.storytellers_in(*fight.rooms)],
        Prompt(f"[Combat] {free_turn_notice(fight)}"),
    )


def _free_turns(fight: Fight) -> tuple[Sheet, int]:
    """Who has free turns to take, and how many."""
    ((key, turns),) = fight.free_turns.items()
    return sheets.by_id(int(key)), turns


def free_turn_notice(fight: Fight) -> str:
    holder, turns = _free_turns(fight)
    how = (
        f"A storyteller can +declare {holder.shown_name}=<action>, or +combat/next goes on."
        if holder.npc
        else "Each is one +declare <action>."
    )
    return f"{holder.shown_name} has {counted(turns, 'free turn')} before initiative. {how}"


def resolve(fight: Fight, whole_round: bool, force: bool) -> None:
    if fight.free_turns:
        holder, _ = _free_turns(fight)
        if not (force or holder.npc or holder.pk == recording.current().sheet_id):
            raise Refusal(free_turn_notice(fight))
        grant_free_turns(fight, holder, 0)
        return
    step = partial(combat.resolve_round if whole_round else combat.next_slot, force=force)
    result = steps.take_step(fight, step)
    while cue := cue_in(result.events):
        tactic_cued(cue)
        if result.fight.over:
            return
        result = steps.take_step(fight, step if whole_round else combat.after_slot)


def _seconds_away(fight: Fight, sheet: Sheet) -> float:
    """How long they have been awaited: since the round began, or since last seen if earlier."""
    sessions = sheet.puppet.sessions.all() if sheet.puppet else []
    last_seen = max((session.cmd_last_visible for session in sessions), default=sheet.seen_at)
    real = time.time() - min(fight.round_began, last_seen or fight.round_began)
    # A rehearsal's clock is paused, and advancing it stands for waiting.
    return max(real, recording.now() - fight.round_at) if house_rules.is_rehearsal() else real


def skip(fight: Fight, sheet: Sheet, force: bool) -> None:
    wait = AWAY - int(_seconds_away(fight, sheet))
    if not force and wait > 0:
        raise Refusal(
            f"A storyteller can skip {sheet.shown_name} now, and anyone can once they have been "
            f"away for 10 minutes. That is in {duration_words(wait)}."
            if not sheet.mask
            else f"Only a storyteller can skip {sheet.mask} before they have been away 10 minutes."
        )
    if str(sheet.pk) in fight.free_turns:
        grant_free_turns(fight, sheet, 0)
    else:
        steps.take_step(fight, partial(combat.skip, fighter=sheet.pk))
