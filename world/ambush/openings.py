"""Handing an ambush over to a fight, and finding the shooter afterwards."""

from dataclasses import replace
from functools import partial

from maple_shade.rules import combat
from maple_shade.rules.ambush import contest
from maple_shade.rules.ambush.setup import Posture, Setup
from maple_shade.rules.ambush.stages import AmbushState, Sniping
from maple_shade.rules.character import Character
from maple_shade.rules.combat import strikes
from maple_shade.rules.combat.state import CLOSE, Action
from maple_shade.rules.phrases import listed
from maple_shade.rules.plans import Switches
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.terms import Tally
from maple_shade.wording.ambush import contest as wording
from maple_shade.world import fights, rolls
from maple_shade.world.ambush import senses
from maple_shade.world.ambush.placeholders import position_of
from maple_shade.world.kernel import messages, sheets
from maple_shade.world.models import Fight, Sheet
from maple_shade.world.models.sheets import as_json, existing

_COVER = {
    Posture.OPEN: combat.Cover.NONE,
    Posture.HALF_COVER: combat.Cover.COVER,
    Posture.PRONE: combat.Cover.PRONE,
}


def first_blow(
    context: combat.Context, ambusher: int, target: int, setup: Setup, switches: Switches
) -> Action:
    if setup.grapple:
        blow = Action(combat.Kind.GRAPPLE, target)
    elif weapon := _to_throw(context.characters[ambusher], setup):
        blow = Action(combat.Kind.THROW, target, weapon)
    elif setup.ranged:
        blow = strikes.with_their_gun(context, ambusher, target)
    else:
        blow = strikes.with_what_is_in_hand(context.characters[ambusher], target)
    return replace(blow, switches=switches)


def _to_throw(who: Character, setup: Setup) -> str:
    """The weapon that they throw, if they do: from afar, anyone with no gun does."""
    if not (setup.thrown or (setup.ranged and not strikes.carried(who, *strikes.GUNS))):
        return ""
    if in_hand := who.using("melee"):
        return in_hand.name
    options = strikes.carried(who, "melee")
    if len(options) > 1:
        raise Refusal(f"First +wield the weapon to throw: {listed(options, 'or')}.")
    if setup.thrown and not options:
        raise Refusal("You carry no weapon that can be thrown.")
    return next(iter(options), "")


def _laid_out(
    sheet: Sheet, target: Sheet, setup: Setup, hiding: AmbushState | None
) -> tuple[Fight, list[combat.Fighter]]:
    """The fight that an ambush opens. With no `hiding`, the ambusher has been noticed."""
    creeps_up = not contest.shoots(sheet.character, setup) and (hiding or setup.lunging)
    ambusher = combat.Fighter(
        sheet.pk,
        sheet.npc,
        apart=0 if creeps_up or setup.yards <= CLOSE else setup.yards,
        cover=_COVER[setup.posture],
        unlocated_by=(target.pk,) if hiding and setup.ranged else (),
        behind=(target.pk,) if hiding and setup.behind else (),
        # Opponents from the start, or one who is noticed could end the fight and roll again.
        foes=(target.pk,),
    )
    fight = Fight.across(existing(position_of(target)), existing(sheet.room))
    if setup.ranged or len(fight.room_ids) > 1:
        sniping = Sniping(sheet.pk, setup, contest.shot_terms(sheet.character, setup))
        if hiding:
            sniping = replace(sniping, stealth=hiding.stealth, difficulty=hiding.difficulty)
        fight.sniping = as_json(sniping)
    return fight, [ambusher, combat.Fighter(target.pk, target.npc, foes=(sheet.pk,))]


def gather(sheet: Sheet, target: Sheet, setup: Setup, hiding: AmbushState | None = None) -> Fight:
    fights.draw_out(target)
    fight, (ambusher, defender) = _laid_out(sheet, target, setup, hiding)
    # An ambusher's aim and cover are those of the ambush, so what they had readied is lost.
    senses.brought_in(ambusher)
    fighters = [ambusher, senses.brought_in(defender)]
    fights.take_step(fight, lambda _, context: combat.gather(context, fighters), [sheet, target])
    return fight


def forecast(sheet: Sheet, target: Sheet, setup: Setup, aimed: int = 0) -> combat.Forecast:
    """The opening attack, tried out. It is refused if it could not be made."""
    fight, (ambusher, defender) = _laid_out(sheet, target, setup, AmbushState(setup, 0, 0, Tally()))
    ambusher = replace(ambusher, unlocated_by=(), aiming_at=target.pk, aimed_turns=aimed)
    state, context = fights.trial_fight(sheet, [ambusher, defender], fight)
    blow = first_blow(context, sheet.pk, target.pk, setup, Switches())
    return combat.chance_to_hit(state, context, sheet.pk, [blow])


def may_spot(sheet: Sheet) -> bool:
    fight = fights.fight_of(sheet)
    if not (fight and (sniping := fights.sniping_in(fight))):
        return False
    seeking = any(sheet.pk in one.unlocated_by for one in fights.state_of(fight).fighters)
    return seeking and any(trace.target == sheet.pk for trace in sniping.traces)


def spot(sheet: Sheet, switches: Switches) -> None:
    fight = fights.fight_of(sheet)
    sniping = fights.sniping_in(fight) if fight else None
    fighters = fights.state_of(fight).fighters if fight else ()
    if not (fight and sniping and any(sheet.pk in one.unlocated_by for one in fighters)):
        raise Refusal("There is no hidden shooter for you to find.")
    trace = next((one for one in sniping.traces if one.target == sheet.pk), None)
    if trace is None:
        raise Refusal("You get one roll for each shot at you, and have none to make now.")
    traces = list(sniping.traces)
    traces.remove(trace)
    fight.change(sniping=as_json(replace(sniping, traces=tuple(traces))))
    sniper = sheets.by_id(sniping.sniper)
    request = contest.second_request(sniping.difficulty, trace.loud, switches, rolls.roller(sniper))
    made = rolls.throw(sheet, request)
    audience = replace(fights.audience_of(fight, fight.fighter_ids), room=sheet.room)
    found = made.successes > sniping.stealth
    # Its difficulty tells the range, which is only for those who have found the shooter.
    others_seek = any(set(one.unlocated_by) - {sheet.pk} for one in fighters)
    rolls.show(rolls.store(sheet, made, audience, veiled=others_seek or not found), audience)
    if found:
        locate(fight, sheet, sniper)
    else:
        messages.tell(sheet, f"[Combat] You cannot make out where {sniper.shown_name} is.")


def locate(fight: Fight, sheet: Sheet, hidden: Sheet) -> None:
    draft = fights.draft_of(fight)
    sniping = fights.sniping_in(fight)
    if not (sniping and draft.hidden_from(sheet.pk, hidden.pk)):
        raise Refusal(f"{hidden.shown_name} is not hidden from {sheet.shown_name}.")
    fights.take_step(fight, partial(combat.locate, seeker=sheet.pk, fighter=hidden.pk))
    as_it_is_now = replace(sniping.setup, yards=draft.yards(sheet.pk, hidden.pk))
    messages.tell(sheet, wording.made_out(hidden.shown_name, as_it_is_now))
