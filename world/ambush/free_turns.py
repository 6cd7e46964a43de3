"""Spending the free turns that Danger Sense gives against a narrated threat."""

from collections.abc import Sequence

from maple_shade.rules import combat
from maple_shade.rules.combat.state import Action
from maple_shade.rules.phrases import counted
from maple_shade.rules.refusal import refuse_if_any
from maple_shade.wording.fights.account import account
from maple_shade.world import fights
from maple_shade.world.ambush.senses import sense_of
from maple_shade.world.kernel import messages, sheets
from maple_shade.world.models import Fight, Sheet
from maple_shade.world.models.sheets import existing


def spend_free_turn(sheet: Sheet, chosen: Sequence[Action]) -> None:
    """Take a free turn outside a fight. An attack starts one, and anything else is just told."""
    state = sense_of(sheet)
    left = state.free_turns - 1
    imagined, context = fights.trial_fight(sheet)
    trial = combat.free_turn(imagined, context, sheet.pk, chosen)
    targets = [action.target for action in chosen if action.is_hostile and action.target]
    if not targets:
        # The trial's results are thrown away.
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
        state.change(free_turns=left)
        told = account(trial, context) or [f"[Combat] {sheet.shown_name} stands ready."]
        if sheet.pk not in trial.fight.ids:
            told = [f"[Combat] {sheet.shown_name} runs for it."]
        messages.announce(sheet.room, *told)
        messages.tell(sheet, f"[Danger Sense] You have {counted(left, 'free turn')} left.")
        return
    people = [sheet, *sheets.by_ids(dict.fromkeys(targets))]
    refuse_if_any(fights.objections_to_fighting(people, sheet.room))
    refuse_if_any(
        f"{context.name(action.target)} would not be in the fight. Name only those whom you attack."
        for action in chosen
        if action.target not in (None, *targets)
    )
    fight = Fight.across(existing(sheet.room))
    fight.free_turns = {str(sheet.pk): left + 1}
    fighters = [combat.Fighter(one.pk, one.npc) for one in people]
    fights.take_step(fight, lambda _, at: combat.gather(at, fighters), people)
    fights.declare(fight, {sheet.pk: chosen})
