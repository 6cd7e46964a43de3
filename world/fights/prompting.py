"""Telling whoever is up in a fight what to type, once, and nobody else."""

from maple_shade.rules import combat
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.wording.blocks import MessageKind
from maple_shade.wording.fights import prompts
from maple_shade.world import recording
from maple_shade.world.kernel import messages, sheets
from maple_shade.world.kernel.audiences import Audience


def prompt(
    before: FightDraft, result: combat.StepResult, context: combat.Context, audience: Audience
) -> None:
    cue = prompts.cue_after(result, context)
    if cue is None or cue == prompts.cue_of(before):
        return
    told = [sheet.puppet for sheet in sheets.by_ids(cue.for_fighters)]
    if cue.for_referee:
        typist = recording.current().sheet_id
        players = [one.id for one in result.fight.fighters if not one.npc]
        has_npcs = len(players) < len(result.fight.fighters)
        # With no NPC to run, an outsider who changes the fight may not stay to referee it.
        referees = [typist] if typist and (has_npcs or typist in players) else [typist, *players]
        told += [sheet.puppet for sheet in sheets.by_ids(filter(None, referees))]
        if has_npcs:
            told += messages.storytellers_among(audience.bodies)
    messages.send(told, cue.prompt, kind=MessageKind.COMBAT)
