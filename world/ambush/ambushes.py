"""An ambush from its first secret roll to the fight that it opens."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import msgspec
from evennia.objects.objects import DefaultObject

from maple_shade.rules import combat, health
from maple_shade.rules import rolls as roll_rules
from maple_shade.rules.ambush import contest, danger_sense, relaying
from maple_shade.rules.ambush.contest import Result
from maple_shade.rules.ambush.setup import Setup
from maple_shade.rules.ambush.stages import AmbushState
from maple_shade.rules.combat.departure import REMEMBERED_FOR
from maple_shade.rules.durations import duration_words
from maple_shade.rules.planning import objections
from maple_shade.rules.plans import Switches
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.rules.terms import Term, Topic
from maple_shade.wording.ambush import contest as wording
from maple_shade.world import fights, recording, rolls
from maple_shade.world.ambush import ground, openings, senses
from maple_shade.world.ambush.placeholders import position_of
from maple_shade.world.kernel import consents, messages, roles
from maple_shade.world.kernel.audiences import Audience
from maple_shade.world.models import Ambush, Sheet
from maple_shade.world.models.sheets import as_json, existing
from maple_shade.world.rolls import dice_for


def state_of(ambush: Ambush) -> AmbushState:
    return msgspec.convert(ambush.stalk, AmbushState)


def under_way(sheet: Sheet) -> Ambush | None:
    laid = Ambush.objects.filter(sheet=sheet).order_by("id")
    return next((ambush for ambush in laid if not state_of(ambush).cancelled), None)


def must_be_under_way(sheet: Sheet) -> Ambush:
    if ambush := under_way(sheet):
        return ambush
    raise Refusal("You are not lying in wait for anyone. See help +ambush.")


def _obstacles(sheet: Sheet, target: Sheet, setup: Setup) -> Iterator[str]:
    yield from fights.objections_to_fighting([sheet, target], sheet.room, position_of(target))
    if sheet == target:
        yield "You cannot ambush yourself."
        return
    yield from health.unable(sheet.character)
    for one in (sheet, target):
        if one.fighting if one == sheet else fights.is_engaged(one):
            yield f"{one.shown_name} is in a fight, and only an attack that opens one is an ambush."
    if target.pk in fights.lately_faced(sheet):
        yield (
            f"You have just left a fight with {target.shown_name}, and cannot ambush them until "
            f"{duration_words(REMEMBERED_FOR)} after it."
        )
    try:
        consents.refuse_unless_may_harm(sheet, target)
    except Refusal as refusal:
        yield from refusal.reasons
    if setup.ranged and not sheet.mask:
        yield (
            "From beyond 20 yards, an ambush needs a placeholder at your position. "
            f"First type: /cnpc 0 Sniper_{sheet.pk}"
        )
    if position_of(target) is not sheet.room and not contest.shoots(sheet.character, setup):
        yield "From another room, an ambush takes a gun in your hand, or the option throw."
        return
    try:
        openings.forecast(sheet, target, setup)
    except Refusal as refusal:
        yield from refusal.reasons


def begin(
    sheet: Sheet, target: Sheet, setup: Setup, claims: tuple[str, ...], switches: Switches
) -> None:
    if waiting := under_way(sheet):
        raise Refusal(
            f"You are already lying in wait for {waiting.target.shown_name}: "
            "+ambush/aim, +ambush/fire or +ambush/cancel."
        )
    request = contest.stealth_request(rolls.roller(sheet), setup, switches, rolls.roller(target))
    refuse_if_any(
        [*_obstacles(sheet, target, setup), *objections(sheet.character, request, recording.now())]
    )
    for text in claims:
        recording.claim(text)
    ambush = _row_for(sheet, target, setup)
    if ambush.pk and not senses.sense_of(target).vigilant:
        messages.tell(sheet, "[Ambush] Your earlier rolls against this target still stand.")
        ambush.room_id = existing(position_of(target)).id
        people = rolls.roller(sheet), rolls.roller(target)
        _proceed(ambush, relaying.laid_again(state_of(ambush), setup, *people))
        return
    sensed, hunch = danger_sense.Sensed(0), None
    if senses.is_wary(target):
        sensed, hunch = senses.sense(target, danger_sense.danger_of(sheet.character, setup))
    if sensed.successes >= danger_sense.MAY_ACT:
        if hunch:
            senses.keep_secret(target, hunch, _overseers(sheet, target))
        _foil(sheet, target, setup, sensed)
        return
    hiding = rolls.throw(sheet, request)
    ambusher = rolls.roller(sheet)
    difficulty = contest.detection_difficulty(ambusher, setup)
    watching = contest.detection_plan(rolls.roller(target), difficulty, setup, ambusher)
    noticing = roll_rules.throw_plan(watching, dice_for(target))
    # Stored ahead of the others, so that its number does not tell the ambusher of them.
    hiding = replace(hiding, plan=replace(hiding.plan, claims=claims + hiding.plan.claims))
    overseers = _overseers(sheet, target)
    stored = rolls.store(sheet, hiding, Audience.only(sheet.room, [sheet], secret=True))
    rolls.show(stored, Audience([existing(sheet.puppet), *overseers]))
    for made in filter(None, (hunch, noticing)):
        senses.keep_secret(target, made, overseers)
    state = AmbushState(
        setup,
        hiding.successes,
        noticing.successes,
        difficulty,
        alert=sensed.successes > 0,
        known_as=target.shown_name,
        hiding=hiding,
        noticing=noticing,
    )
    _proceed(ambush, state)


def _row_for(sheet: Sheet, target: Sheet, setup: Setup) -> Ambush:
    """The one whose rolls still stand, or else a new one.

    Only a ranged ambush waits, so only those are stored, and a close one leaves them as they are.
    """
    if setup.ranged and (kept := Ambush.objects.filter(sheet=sheet, target=target).first()):
        # Rolls that stood under another name would tell whose a placeholder is.
        if state_of(kept).known_as in ("", target.shown_name):
            return kept
        kept.delete()
    room_id = existing(position_of(target)).id
    return Ambush(sheet=sheet, target=target, room_id=room_id, until=ground.scene_ends())


def _overseers(sheet: Sheet, target: Sheet) -> list[DefaultObject]:
    """The storytellers at either end, and one who is running the ambusher from elsewhere."""
    present = messages.storytellers_in(sheet.room, position_of(target))
    by_storyteller = recording.current().driver and roles.holds(
        sheet.puppet, roles.Role.STORYTELLER
    )
    driven = [sheet.puppet] if by_storyteller else []
    return [body for body in (*present, *driven) if body and body is not target.puppet]


def _foil(sheet: Sheet, target: Sheet, setup: Setup, sensed: danger_sense.Sensed) -> None:
    for earlier in Ambush.objects.filter(sheet=sheet, target=target) if setup.ranged else ():
        earlier.delete()
    messages.send(
        [sheet.puppet, *_overseers(sheet, target)],
        f"[Ambush] {target.shown_name} senses it coming, and is not surprised.",
    )
    fights.grant_free_turns(openings.gather(sheet, target, setup), target, sensed.free_turns)


def _proceed(ambush: Ambush, state: AmbushState) -> None:
    sheet, target = ambush.sheet, ambush.target
    if state.setup.ranged:
        ambush.change(stalk=as_json(state))
    messages.tell(sheet, wording.contest_result(target.shown_name, state))
    typist = (sheet.puppet, roles.player_of(existing(sheet.puppet)))
    others = [body for body in _overseers(sheet, target) if body not in typist]
    messages.send(others, wording.overseen(sheet.name, target.name, state))
    if state.result is Result.NOTICED:
        if ambush.pk:
            ambush.delete()
        messages.tell(target, wording.noticed(sheet.shown_name, state.setup))
        fights.take_step(openings.gather(sheet, target, state.setup), combat.roll_initiative)
    elif not state.setup.ranged:
        _strike(sheet, target, state, Switches())


def aim(ambush: Ambush) -> None:
    state, sheet = state_of(ambush), ambush.sheet
    refuse_if_any(_lost_shot(ambush))
    if not state.turns_left:
        raise Refusal("You have no extra turn left to aim in: +ambush/fire or +ambush/cancel.")
    state = replace(state, aimed=state.aimed + 1)
    ambush.change(stalk=as_json(state))
    forecast = openings.forecast(sheet, ambush.target, state.setup, state.aimed)
    messages.tell(sheet, wording.aimed(state, forecast))


def _lost_shot(ambush: Ambush) -> list[str]:
    sheet, target = ambush.sheet, ambush.target
    there = position_of(target)
    if there is None or there.id != ambush.room_id or not ground.overlooks(sheet.room, there):
        return [f"{target.shown_name} is out of your line of fire. Wait, or +ambush/cancel."]
    return list(_obstacles(sheet, target, state_of(ambush).setup))


def fire(ambush: Ambush, switches: Switches) -> None:
    refuse_if_any(_lost_shot(ambush))
    state, sheet, target = state_of(ambush), ambush.sheet, ambush.target
    if senses.is_wary(target) and senses.sense_of(target).vigilant:
        # They have become so since the ambush was laid.
        sensed, _ = senses.sense(target, danger_sense.danger_of(sheet.character, state.setup))
        _foil(sheet, target, state.setup, sensed)
        return
    ambush.delete()
    _strike(sheet, target, state, switches)


def _strike(sheet: Sheet, target: Sheet, state: AmbushState, switches: Switches) -> None:
    fight = openings.gather(sheet, target, state.setup, state)
    strike = partial(
        combat.opening_attack,
        attacker=sheet.pk,
        action=openings.first_blow(
            fights.context_of(fight), sheet.pk, target.pk, state.setup, switches
        ),
        dice=() if state.setup.ranged else (Term(state.margin, "for surprise", Topic.AMBUSH),),
        aimed_turns=state.aimed,
        defended=state.defended,
    )
    sprung = wording.sprung(sheet.shown_name, target.shown_name, state)
    messages.send(fights.audience_of(fight, fight.fighter_ids), sprung)
    fights.take_step(fight, strike)
    fights.take_step(fight, combat.roll_initiative)


def cancel(ambush: Ambush) -> None:
    ambush.change(stalk=as_json(replace(state_of(ambush), cancelled=True)))


def lapse(ambush: Ambush, why: str = "the moment has passed") -> None:
    if not state_of(ambush).cancelled:
        _call_off(ambush, why)
    ambush.delete()


def _call_off(ambush: Ambush, why: str) -> None:
    cancel(ambush)
    name = ambush.target.shown_name
    messages.tell(ambush.sheet, f"[Ambush] Your ambush of {name} is off: {why}.")


def note_move(sheet: Sheet) -> None:
    """The rolls are kept, or either side's stepping out and back would buy new ones."""
    for ambush in Ambush.objects.filter(target=sheet):
        if not (state_of(ambush).cancelled or (sheet.room and sheet.room.id == ambush.room_id)):
            _call_off(ambush, "they have left your line of fire")
    if own := under_way(sheet):
        cancel(own)
        messages.tell(sheet, "[Ambush] You have left your position, so the ambush is off.")


def forget(sheet: Sheet) -> None:
    for ambush in Ambush.objects.filter(sheet=sheet) | Ambush.objects.filter(target=sheet):
        lapse(ambush, "they are gone")
