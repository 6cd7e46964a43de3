"""Doing something to people at once, whether or not they are in a fight."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from maple_shade.rules import combat
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.resulting import Cause
from maple_shade.rules.results import Result
from maple_shade.wording.blocks import Block
from maple_shade.world.fights import records, steps, telling
from maple_shade.world.fights.prompting import prompt
from maple_shade.world.kernel import messages, sheets
from maple_shade.world.kernel.actors import in_sight
from maple_shade.world.kernel.audiences import Audience
from maple_shade.world.models import Fight, Sheet
from maple_shade.world.models.sheets import as_json


def stage(people: Sequence[Sheet]) -> tuple[combat.FightState, combat.Context]:
    """The fight that the first of them is in, or else a stage with only them on it."""
    if fight := records.fight_of(people[0]):
        return records.state_of(fight), records.context_of(fight, people)
    return combat.apart([one.pk for one in people]), records.context_of(Fight(), people)


def play(
    step: steps.Step,
    people: Sequence[Sheet],
    tag: str,
    opening: Sequence[Block] = (),
    audience: Audience | None = None,
    masks: Mapping[int, str] | None = None,
    prompting: bool = True,
) -> None:
    """Play a step on their `stage`, and tell it. It takes nobody's action."""
    state, context = stage(people)
    context = replace(context, aliases={**context.aliases, **(masks or {})})
    result = step(state, context)
    audience = audience or witnesses_of(people[0])
    telling.record(result, context, audience, tag, opening)
    steps.note_attacks(result, context)
    if prompting:
        prompt(FightDraft(state, context), result, context, audience)
    if fight := records.fight_of(people[0]):
        steps.leave_traces(fight, result, context)
        fight.change(state=as_json(result.fight))


def apply_to(
    sheet: Sheet,
    results: Sequence[Result],
    cause: Cause,
    tag: str,
    opening: Sequence[Block] = (),
    audience: Audience | None = None,
    prompting: bool = True,
) -> None:
    step = partial(combat.apply_results, target=sheet.pk, results=results, cause=cause)
    play(step, [sheet, sheets.by_id(cause.user)], tag, opening, audience, prompting=prompting)


def witnesses_of(sheet: Sheet) -> Audience:
    """Those who would see something befall them, and whoever is bringing it about."""
    bodies = telling.concerned_with(sheet)
    if sheet.mask or sheet not in in_sight(sheet.room):
        overseers = messages.storytellers_in(sheet.room)
        return Audience([*bodies, *overseers], sheet.room, private=True)
    fight = records.fight_of(sheet)
    # Before initiative, an ambush is still a secret.
    rooms = fight.rooms if fight and records.state_of(fight).round else []
    return Audience.everyone_in(*dict.fromkeys([sheet.room, *rooms]), also=bodies)
