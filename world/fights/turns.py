"""Declaring and resolving, with the free turns that come before initiative."""

import re
import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from maple_shade.rules import combat
from maple_shade.rules.combat.state import MOST_FIGHTERS
from maple_shade.rules.dice import FairDice
from maple_shade.rules.durations import MINUTE, duration_words
from maple_shade.rules.phrases import counted
from maple_shade.rules.plans import Switches
from maple_shade.rules.refusal import Refusal
from maple_shade.world import house_rules, recording
from maple_shade.world.fights import records, steps
from maple_shade.world.kernel import messages, sheets
from maple_shade.world.kernel.actors import in_sight
from maple_shade.world.models import Fight, Sheet

AWAY = 10 * MINUTE


def declare(
    fight: Fight, people: Sequence[Sheet], typed: str, switches: Switches, extra: bool
) -> None:
    ids = [sheet.pk for sheet in people]
    typed = by_shown_names(fight, ids[0], typed)
    if fight.free_turns and not extra:
        for sheet in people:
            _take_free_turn(fight, sheet, typed, switches)
    else:
        step = partial(combat.declare, fighters=ids, typed=typed, switches=switches, extra=extra)
        steps.take_step(fight, step)


def by_shown_names(fight: Fight, speaker: int, typed: str) -> str:
    """One who has located a sniper may call them by their own name too."""
    people = sheets.by_ids(fight.fighter_ids)
    if not any(sheet.mask for sheet in people):
        return typed
    known = {one.id for one in records.state_of(fight).fighters if speaker not in one.unlocated_by}
    shown = {sheet.name.lower(): sheet.shown_name for sheet in people if sheet.pk in known}
    # Longest first, so that Ann Lee is not taken for Ann.
    names = "|".join(map(re.escape, sorted(shown, key=len, reverse=True)))
    return re.sub(rf"(?i)\b(?:{names})\b", lambda name: shown.get(name[0].lower(), name[0]), typed)


def _take_free_turn(fight: Fight, sheet: Sheet, typed: str, switches: Switches) -> None:
    if not (left := fight.free_turns.get(str(sheet.pk))):
        raise Refusal(f"Initiative is not rolled yet. {awaiting_free_turn(fight)}")
    outcome = steps.take_step(
        fight, partial(combat.free_turn, fighter=sheet.pk, typed=typed, switches=switches)
    )
    if not outcome.fight.over:
        grant_free_turns(fight, sheet, left - 1 if sheet.pk in fight.fighter_ids else 0)


def grant_free_turns(fight: Fight, sheet: Sheet, turns: int) -> None:
    """With none left to take, initiative is rolled."""
    fight.change(free_turns={str(sheet.pk): turns} if turns else {})
    if not turns:
        steps.take_step(fight, combat.roll_initiative)
        return
    told = [one.puppet for one in sheets.by_ids(fight.fighter_ids)]
    messages.send(
        [*told, *messages.storytellers_in(*fight.rooms)], f"[Combat] {awaiting_free_turn(fight)}"
    )


def awaiting_free_turn(fight: Fight) -> str:
    ((key, turns),) = fight.free_turns.items()
    holder = sheets.by_id(int(key))
    how = (
        f"A storyteller can +declare {holder.shown_name}=<action>, or +combat/next goes on."
        if holder.npc
        else "Each is one +declare <action>."
    )
    return f"{holder.shown_name} has {counted(turns, 'free turn')} before initiative. {how}"


def resolve(fight: Fight, whole_round: bool, force: bool) -> None:
    if fight.free_turns:
        holder = sheets.by_id(int(next(iter(fight.free_turns))))
        if not (force or holder.npc or holder.pk == recording.current().sheet_id):
            raise Refusal(awaiting_free_turn(fight))
        grant_free_turns(fight, holder, 0)
        return
    steps.take_step(
        fight, partial(combat.resolve_round if whole_round else combat.next_slot, force=force)
    )


def _seconds_away(fight: Fight, sheet: Sheet) -> float:
    """Since the round began, or since they last typed or logged out if that is longer."""
    sessions = sheet.puppet.sessions.all() if sheet.puppet else []
    last_seen = max((session.cmd_last_visible for session in sessions), default=sheet.seen_at)
    real = time.time() - min(fight.round_began, last_seen or fight.round_began)
    # A rehearsal's clock is paused, and advancing it stands for waiting.
    return max(real, (recording.now() - fight.round_at) * house_rules.is_rehearsal())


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


def forecast(
    sheet: Sheet, typed: str, switches: Switches
) -> tuple[combat.Forecast, combat.Context]:
    """Outside a fight, as if one had just begun among those in the room."""
    if fight := records.fight_of(sheet):
        state, context = records.state_of(fight), records.context_of(fight)
        typed = by_shown_names(fight, sheet.pk, typed)
    else:
        state, context = as_if_fighting(sheet)
    return combat.chance_to_hit(state, context, sheet.pk, typed, switches), context


def as_if_fighting(sheet: Sheet) -> tuple[combat.FightState, combat.Context]:
    """A fight among everyone in sight, for trying an action out. It throws no loaded dice."""
    present = in_sight(sheet.room)[: MOST_FIGHTERS - 1]
    context = records.context_of(Fight(), [*present, sheet])
    idle = {key: replace(who, fighting=False) for key, who in context.characters.items()}
    context = replace(context, characters=idle, dice_for=lambda _: FairDice())
    return combat.gather(context, [combat.Fighter(key) for key in idle]).fight, context
