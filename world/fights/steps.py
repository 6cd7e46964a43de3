"""Taking one step of a fight: storing its rolls and wounds, and telling it."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from evennia.objects.objects import DefaultObject

from maple_shade.rules import combat, health
from maple_shade.rules.ambush.contest import is_loud
from maple_shade.rules.ambush.stages import Trace
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.events import Attacked, PowerUsed, RoundBegan
from maple_shade.wording.fights.prompts import TAG
from maple_shade.world import recording
from maple_shade.world.fights import challenges, departures, mates, records, telling
from maple_shade.world.fights.prompting import prompt
from maple_shade.world.kernel import consents, messages, sheets
from maple_shade.world.kernel.audiences import Audience
from maple_shade.world.kernel.hooks import Hook
from maple_shade.world.models import Fight, Sense, Sheet
from maple_shade.world.models.sheets import as_json

type Step = Callable[[combat.FightState, combat.Context], combat.StepResult]

stepped: Hook[[Sequence[DefaultObject], int, bool], None] = Hook()
"""A fight in these rooms has gone on: so many rounds have ended, and it may be over."""


def take_step(fight: Fight, step: Step, newcomers: Sequence[Sheet] = ()) -> combat.StepResult:
    """Play a step, store what it changed and tell it. The fight is deleted if this ends it."""
    before, context = records.state_of(fight), records.context_of(fight, newcomers)
    if newcomers:
        mates.refuse_a_second(fight, newcomers)
        context = replace(context, departures=departures.of(newcomers))
    result = step(before, context)
    deserted = len(result.fight.ids) == 1 < len(before.ids)
    if deserted:
        result = _and_end(result, context)
    audience = audience_of(fight, context.characters)
    telling.record(result, context, audience, TAG, briefly=True)
    prompt(FightDraft(before, context), result, context, audience)
    note_attacks(result, context)
    departures.remember(result.departures)
    if newcomers:
        challenges.withdraw(*newcomers)
    for sense in Sense.objects.filter(sheet__in=newcomers, free_turns__gt=0) if newcomers else ():
        # They were for before the threat came, and do not keep until after the fight.
        sense.change(free_turns=0)
    stepped(fight.rooms, max(0, result.fight.round - max(1, before.round)), result.fight.over)
    if result.fight.over:
        fight.delete()
        return result
    if result.fight.round != before.round or not fight.pk:
        fight.round_at, fight.round_began, fight.for_ending = recording.now(), time.time(), []
    leave_traces(fight, result, context)
    fight.departed_ids = sorted({*fight.departed_ids, *result.departures})
    fight.change(state=as_json(result.fight), fighter_ids=sorted(result.fight.ids))
    return result


def audience_of(fight: Fight, fighter_ids: Iterable[int]) -> Audience:
    fighters = (sheet.puppet for sheet in sheets.by_ids(fighter_ids))
    return Audience.everyone_in(*fight.rooms, also=fighters)


def _and_end(result: combat.StepResult, context: combat.Context) -> combat.StepResult:
    after = replace(context, characters={**context.characters, **result.characters})
    ended = combat.end(result.fight, after, also_faced=result.departures)
    characters = {**result.characters, **ended.characters}
    played = (event for event in result.events if not isinstance(event, RoundBegan))
    return replace(
        result,
        fight=ended.fight,
        characters=characters,
        events=(*played, *ended.events),
        departures=ended.departures,
    )


def note_attacks(result: combat.StepResult, context: combat.Context) -> None:
    """A runner's NPC may answer a player who has attacked it."""
    for attacker, target in result.attacks:
        if target in context.runners:
            consents.note_attack(sheets.by_id(attacker), sheets.by_id(target))


def leave_traces(fight: Fight, result: combat.StepResult, context: combat.Context) -> None:
    """Each shot or power from hiding earns its target, if still standing, one roll to find it."""
    sniping = records.sniping_in(fight)
    sniper = next(
        (one for one in result.fight.fighters if sniping and one.id == sniping.sniper), None
    )
    if not (sniping and sniper):
        return
    shots = [
        Trace(event.target, is_loud(context.characters[sniper.id], event.action.weapon))
        for event in result.events
        if isinstance(event, Attacked) and event.actor == sniper.id
        if event.target in sniper.unlocated_by
    ]
    shots += [
        Trace(event.target, loud=False)
        for event in result.events
        if isinstance(event, PowerUsed) and event.user == sniper.id
        if event.target is not None and event.target in sniper.unlocated_by
    ]
    if not shots:
        return
    targets = {shot.target for shot in shots}
    earlier = [trace for trace in sniping.traces if trace.target not in targets]
    fight.sniping = as_json(replace(sniping, traces=(*earlier, *shots)))
    for sheet in sheets.by_ids(targets):
        if not health.is_down(sheet.character):
            _offer_spot(fight, sheet, context.name(sniper.id))


def _offer_spot(fight: Fight, sheet: Sheet, sniper: str) -> None:
    if sheet.npc:
        messages.send(
            messages.storytellers_in(*fight.rooms),
            f"[Combat] {sheet.name} has not located {sniper}. To try: +as {sheet.name}=+spot",
        )
    else:
        messages.tell(
            sheet,
            f"[Combat] You have not located {sniper}. Try to with +spot, which takes no action, "
            "or run with +declare flee.",
        )
