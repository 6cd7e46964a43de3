"""Danger Sense in play. A failure leaves no trace that its owner can find."""

from collections.abc import Sequence

import msgspec
from evennia.objects.objects import DefaultObject

from maple_shade.rules import health
from maple_shade.rules import rolls as roll_rules
from maple_shade.rules.ambush import danger_sense
from maple_shade.rules.ambush.danger_sense import WHILE_VIGILANT, Danger, Sensed
from maple_shade.rules.ambush.stages import Readiness
from maple_shade.rules.combat.state import Fighter
from maple_shade.rules.plans import Roll
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.rules.terms import Term, Topic
from maple_shade.wording.ambush import danger_sense as wording
from maple_shade.world import fights, recording, rolls
from maple_shade.world.ambush import ground
from maple_shade.world.kernel import messages
from maple_shade.world.kernel.audiences import Audience
from maple_shade.world.models import Sense, Sheet
from maple_shade.world.models.sheets import as_json, existing
from maple_shade.world.rolls import dice_for


def sense_of(sheet: Sheet) -> Sense:
    found = Sense.objects.filter(sheet=sheet).first()
    return found or Sense(sheet=sheet, room_id=sheet.room.id if sheet.room else 0)


def last_sensed(sheet: Sheet) -> Sensed | None:
    sensed = sense_of(sheet).sensed
    return msgspec.convert(sensed, Sensed) if sensed else None


def free_turns_of(sheet: Sheet) -> int:
    fight = fights.fight_of(sheet)
    return int(fight.free_turns.get(str(sheet.pk), 0)) if fight else sense_of(sheet).free_turns


def as_readied(fighter: Fighter) -> Fighter:
    """With the aim and cover of the free turns that they have taken."""
    state = Sense.objects.filter(sheet_id=fighter.id).first()
    if not (state and state.readied):
        return fighter
    return msgspec.convert(state.readied, Readiness).given_to(fighter)


def brought_in(fighter: Fighter) -> Fighter:
    """As readied, which serves for one fight only."""
    ready = as_readied(fighter)
    if ready != fighter:
        Sense.objects.get(sheet_id=fighter.id).change(readied=None)
    return ready


def is_wary(sheet: Sheet) -> bool:
    who = rolls.roller(sheet)
    return not health.is_down(who) and (danger_sense.has_it(who) or sense_of(sheet).vigilant)


def must_have_it(sheet: Sheet) -> None:
    refuse_if_any(health.unable(sheet.character))
    if not is_wary(sheet):
        raise Refusal(
            f"{sheet.name} has neither the Danger Sense Merit nor a power that grants it."
        )


def allow(sheet: Sheet, traits: Sequence[str], adjustment: int) -> None:
    sense_of(sheet).change(allowed=[*traits], adjustment=adjustment, until=ground.scene_ends())


def sense(
    sheet: Sheet, danger: Danger, allowed: Sequence[str] = (), adjustment: int = 0
) -> tuple[Sensed, Roll | None]:
    """Tell them what they earn. The caller stores the roll, with `keep_secret`."""
    who, state, made = rolls.roller(sheet), sense_of(sheet), None
    if not state.vigilant:
        difficulty = danger_sense.difficulty_of(who, danger)
        plan = danger_sense.plan(
            who, difficulty, (*allowed, *state.allowed), adjustment or state.adjustment
        )
        made = roll_rules.throw_plan(plan, dice_for(sheet))
    sensed = danger_sense.sensed(who, danger, made.successes if made else WHILE_VIGILANT)
    if sensed.successes:
        # Later threats do not make the scene any longer.
        until = state.until if state.vigilant else ground.scene_ends()
        state.change(
            sensed=as_json(sensed), vigilant=state.vigilant or sensed.vigilant, until=until
        )
        messages.tell(sheet, *wording.sensed_lines(sensed))
    return sensed, made


def keep_secret(sheet: Sheet, made: Roll, watching: Sequence[DefaultObject]) -> None:
    """On record and shown to these storytellers, and to nobody else."""
    stored = rolls.store(sheet, made, Audience([], sheet.room, private=True, secret=True))
    rolls.show(stored, Audience(watching))


def narrate(
    sheet: Sheet, danger: Danger, allowed: Sequence[str], adjustment: int, by: DefaultObject
) -> Sensed:
    must_have_it(sheet)
    sensed, made = sense(sheet, danger, allowed, adjustment)
    if made:
        present = (body for body in messages.storytellers_in(sheet.room) if body != sheet.puppet)
        keep_secret(sheet, made, [by, *present])
    if sensed.successes:
        sense_of(sheet).change(free_turns=0 if sheet.fighting else sensed.free_turns)
    return sensed


def call_for(sheet: Sheet, difficulty: int) -> None:
    """A player's own roll, for a threat that was only narrated. It grants nothing lasting."""
    must_have_it(sheet)
    state = sense_of(sheet)
    if state.vigilant:
        messages.tell(sheet, wording.needs_no_roll(), wording.rung(WHILE_VIGILANT))
        return
    called = Term(difficulty, "as called", Topic.DANGERSENSE)
    plan = danger_sense.plan(rolls.roller(sheet), called, (*state.allowed,), state.adjustment)
    made = roll_rules.throw_plan(plan, dice_for(sheet))
    audience = Audience(
        [existing(sheet.puppet), *messages.storytellers_in(sheet.room)], sheet.room, True
    )
    rolls.show(rolls.store(sheet, made, audience), audience)
    messages.send(audience, wording.rung(made.successes))
    recording.claim("faces a threat that has not been rolled for")


def end(state: Sense) -> None:
    if state.vigilant:
        messages.tell(
            state.sheet, "[Danger Sense] The scene is over, and you can be ambushed again."
        )
    state.delete()


def note_move(sheet: Sheet) -> None:
    state = sense_of(sheet)
    if state.pk and not ground.same_area(sheet.room, state.room_id):
        end(state)
    elif state.readied or state.free_turns:
        # They were against a threat in that room, and are no first blow to spend elsewhere.
        state.change(readied=None, free_turns=0)
