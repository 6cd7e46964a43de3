"""Spending the free turns that Danger Sense gives against a narrated threat."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from maple_shade.rules import combat
from maple_shade.rules.ambush.stages import Readiness
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.state import NEAR, Action, Kind
from maple_shade.rules.phrases import counted
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.wording.fights.account import account
from maple_shade.world import fights
from maple_shade.world.ambush import senses
from maple_shade.world.kernel import consents, messages, sheets
from maple_shade.world.models import Fight, Sheet
from maple_shade.world.models.sheets import as_json, existing


def spend_free_turn(sheet: Sheet, chosen: Sequence[Action]) -> None:
    """Take a free turn outside a fight. An attack starts one, and anything else prepares for it."""
    imagined, context = fights.trial_fight(sheet)
    imagined = _as_they_stand(imagined, sheet)
    trial = combat.free_turn(imagined, context, sheet.pk, chosen)
    if any(action.is_hostile for action in chosen):
        refuse_if_any(_from_too_far(imagined, context, sheet.pk, chosen))
        _attack(sheet, chosen, context)
    else:
        _prepare(sheet, chosen, trial, context)


def _as_they_stand(fight: combat.FightState, sheet: Sheet) -> combat.FightState:
    """With what their earlier turns have readied, and any sniper whom they have yet to locate."""
    hidden = [one.pk for one in sheets.by_ids(fights.lately_unlocated_by(sheet)) if one.mask]

    def placed(one: combat.Fighter) -> combat.Fighter:
        if one.id == sheet.pk:
            return senses.as_readied(one)
        return replace(one, unlocated_by=(sheet.pk,)) if one.id in hidden else one

    return replace(fight, fighters=tuple(map(placed, fight.fighters)))


def _prepare(
    sheet: Sheet, chosen: Sequence[Action], trial: combat.StepResult, context: combat.Context
) -> None:
    """Of the trial, only their aim, their cover and their gear are kept."""
    refuse_if_any(
        f"Outside a fight, {action.uses} takes no free turn. Use it with +use."
        if action.uses
        else "Outside a fight, a casting takes no free turn. Make it with +cast."
        for action in chosen
        if action.is_a_power
    )
    refuse_if_any(
        f"Outside a fight, shifting takes no free turn. Type: +shift {action.form}"
        for action in chosen
        if action.form
    )
    if trial.rolls or trial.characters.keys() - {sheet.pk}:
        raise Refusal(
            "Outside a fight, a free turn can roll dice or act on another only by attacking."
        )
    state = senses.sense_of(sheet)
    stayed = next((one for one in trial.fight.fighters if one.id == sheet.pk), None)
    readied = as_json(Readiness.of(stayed)) if stayed else None
    state.change(free_turns=state.free_turns - 1, readied=readied)
    if after := trial.characters.get(sheet.pk):
        sheets.update(sheet, replace(sheet.character, gear=after.gear))
    told = account(trial, context) or [f"[Combat] {sheet.shown_name} stands ready."]
    messages.announce(
        sheet.room, *told if stayed else [f"[Combat] {sheet.shown_name} runs for it."]
    )
    messages.tell(sheet, f"[Danger Sense] You have {counted(state.free_turns, 'free turn')} left.")


def _from_too_far(
    fight: combat.FightState, context: combat.Context, fighter: int, chosen: Sequence[Action]
) -> Iterator[str]:
    for place, action in enumerate(chosen):
        moves = [earlier for earlier in chosen[:place] if earlier.kind is Kind.MOVE]
        if moves and action.is_hostile and action.target is not None:
            moved = FightDraft(combat.free_turn(fight, context, fighter, moves).fight, context)
            if moved.yards(fighter, action.target) > NEAR:
                yield (
                    f"From beyond {NEAR} yards, an attack that opens a fight is an ambush, and "
                    "needs a placeholder. See help +ambush."
                )


def _attack(sheet: Sheet, chosen: Sequence[Action], context: combat.Context) -> None:
    ids = [action.target for action in chosen if action.is_hostile and action.target]
    targets = sheets.by_ids(dict.fromkeys(ids))
    people = [sheet, *targets]
    refuse_if_any(fights.objections_to_fighting(people, sheet.room))
    for target in targets:
        consents.refuse_unless_may_harm(sheet, target)
    refuse_if_any(
        f"{context.name(action.target)} would not be in the fight. Name only those whom you attack."
        for action in chosen
        if action.target not in (None, *ids)
    )
    fight = Fight.across(existing(sheet.room))
    fight.free_turns = {str(sheet.pk): senses.sense_of(sheet).free_turns}
    fighters = [senses.brought_in(combat.Fighter(one.pk, one.npc)) for one in people]
    fights.take_step(fight, lambda _, at: combat.gather(at, fighters), people)
    fights.declare(fight, {sheet.pk: chosen})
