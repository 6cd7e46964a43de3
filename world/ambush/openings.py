"""Handing an ambush over to a fight, and finding the shooter afterwards."""

from dataclasses import replace
from functools import partial

from maple_shade.rules import combat
from maple_shade.rules.ambush import contest
from maple_shade.rules.ambush.setup import Posture, Setup
from maple_shade.rules.ambush.stages import Sniping, Stalk
from maple_shade.rules.combat.state import CLOSE
from maple_shade.rules.plans import Switches
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.terms import Tally
from maple_shade.wording import ambush as wording
from maple_shade.world import messages, rolls, sheets
from maple_shade.world.fights import records, steps
from maple_shade.world.models import Fight, Sheet
from maple_shade.world.models.sheets import as_json
from maple_shade.world.rolls import Audience

_COVER = {
    Posture.OPEN: combat.Cover.NONE,
    Posture.HALF_COVER: combat.Cover.COVER,
    Posture.PRONE: combat.Cover.PRONE,
}


def attack_words(target: Sheet, setup: Setup) -> str:
    verb = "grapple" if setup.grapple else "shoot" if setup.ranged else "attack"
    return f"{verb} {target.shown_name}"


def _laid_out(
    sheet: Sheet, target: Sheet, setup: Setup, stalk: Stalk | None
) -> tuple[Fight, list[combat.Fighter]]:
    """With a stalk the attack comes from hiding; without one, the ambusher has been noticed."""
    # Within 20 yards, one with no gun has crept up to strike.
    stays_back = setup.ranged or (sheet.character.using("firearm", "taser") and not setup.grapple)
    creeps_up = not stays_back and (stalk or setup.lunging)
    ambusher = combat.Fighter(
        sheet.pk,
        sheet.npc,
        apart=0 if creeps_up or setup.yards <= CLOSE else setup.yards,
        cover=_COVER[setup.posture],
        unlocated_by=(target.pk,) if stalk and setup.ranged else (),
        behind=(target.pk,) if stalk and setup.behind else (),
    )
    fight = Fight(room_ids=list(dict.fromkeys([target.room.id, sheet.room.id])))
    if setup.ranged or sheet.room is not target.room:
        sniping = Sniping(sheet.pk, setup, contest.shot_terms(sheet.character, setup))
        if stalk:
            sniping = replace(sniping, stealth=stalk.stealth, difficulty=stalk.difficulty)
        fight.sniping = as_json(sniping)
    return fight, [ambusher, combat.Fighter(target.pk, target.npc)]


def gather(sheet: Sheet, target: Sheet, setup: Setup, stalk: Stalk | None = None) -> Fight:
    fight, fighters = _laid_out(sheet, target, setup, stalk)
    steps.take(fight, lambda _, context: combat.gather(context, fighters), [sheet, target])
    return fight


def forecast(
    sheet: Sheet, target: Sheet, setup: Setup, switches: Switches, aimed: int = 0
) -> combat.Forecast:
    """The opening attack, tried out. It is refused if it could not be made."""
    fight, (ambusher, defender) = _laid_out(sheet, target, setup, Stalk(setup, 0, 0, Tally()))
    ambusher = replace(ambusher, unlocated_by=(), aiming_at=target.pk, aimed_turns=aimed)
    context = records.context_of(fight, [sheet, target])
    idle = {key: replace(who, fighting=False) for key, who in context.characters.items()}
    context = replace(context, characters=idle)
    state = combat.gather(context, [ambusher, defender]).fight
    return combat.chance_to_hit(state, context, sheet.pk, attack_words(target, setup), switches)


def spot(sheet: Sheet, switches: Switches) -> None:
    fight = records.fight_of(sheet)
    sniping = records.sniping_in(fight) if fight else None
    fighters = records.state_of(fight).fighters if fight else ()
    if not (fight and sniping and any(sheet.pk in one.unlocated_by for one in fighters)):
        raise Refusal("There is no hidden shooter for you to find.")
    trace = next((one for one in sniping.traces if one.target == sheet.pk), None)
    if trace is None:
        raise Refusal("You get one roll for each shot at you, and have none to make now.")
    traces = list(sniping.traces)
    traces.remove(trace)
    fight.change(sniping=as_json(replace(sniping, traces=tuple(traces))))
    made = rolls.throw(sheet, contest.second_request(sniping.difficulty, trace.loud, switches))
    audience = Audience(steps.watchers(fight, fight.fighter_ids), sheet.room)
    found = made.successes > sniping.stealth
    # Its difficulty would tell the range, which only success earns.
    rolls.show(rolls.store(sheet, made, audience, veiled=not found), audience)
    name = sheets.by_id(sniping.sniper).shown_name
    if not found:
        messages.tell(sheet, f"[Combat] You cannot make out where {name} is.")
        return
    steps.take(fight, partial(combat.locate, seeker=sheet.pk, fighter=sniping.sniper))
    messages.tell(sheet, wording.noticed(name, sniping.setup))
