"""Who is in a fight: starting, joining, leaving and ending."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from evennia.objects.objects import DefaultObject

from maple_shade.rules import combat, health
from maple_shade.rules.ambush.stages import Sniping
from maple_shade.rules.combat import sides
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.state import CLOSE, NEAR
from maple_shade.rules.durations import MINUTE
from maple_shade.rules.names import fold
from maple_shade.rules.phrases import listed
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.wording.blocks import Prompt
from maple_shade.world import recording
from maple_shade.world.fights import challenges, departures, records, steps
from maple_shade.world.kernel import hooks, lingering, messages, sheets
from maple_shade.world.kernel.actors import Actor, unapproved
from maple_shade.world.models import Fight, Place, Sheet

arriving: hooks.Hook[[combat.Fighter], combat.Fighter] = hooks.Hook()
"""One who is starting or joining a fight, with whatever they have made ready for it."""

_FIRST_BLOW_WITHIN = 10 * MINUTE


def is_spared(sheet: Sheet) -> bool:
    """One whose link is down cannot be drawn into a fight, unless that would be an edge."""
    if sheet.npc or sheet.fighting or sheet.mask or not lingering.is_lingering(sheet):
        return False
    return not any(hooks.at_work(sheet))


def objections_to_fighting(people: Sequence[Sheet], *rooms: DefaultObject | None) -> Iterator[str]:
    if any(Place.of(room).ooc for room in rooms if room):
        yield "There is no fighting in an OOC room."
    for sheet in people:
        yield from unapproved(sheet, masked=True)
        if is_spared(sheet):
            yield f"{sheet.name}'s link is down, so they cannot be drawn into a fight just now."


def reminder(actor: Actor) -> list[str]:
    """For one who has come back. Before initiative, an ambush is still a secret."""
    fight = records.fight_of(actor.sheet)
    if not (fight and (round_ := records.state_of(fight).round)):
        return []
    return [
        f"[Combat] You are still in the fight, in round {round_}. +combat shows who is awaited."
    ]


def open_in(room: DefaultObject) -> Fight | None:
    """The fight that those in a room can see. Before initiative, an ambush is still a secret."""
    return next((one for one in records.fights_in(room) if records.state_of(one).round), None)


def fight_seen_by(actor: Actor) -> Fight | None:
    """The fight that they follow: their own, or else the one in this room."""
    if actor.room is None:
        return None
    fight = records.fight_of(actor.sheet) or open_in(actor.room)
    if fight is None and actor.is_storyteller:
        return next(iter(records.fights_in(actor.room)), None)
    return fight


def enter(room: DefaultObject, people: Mapping[Sheet, str], refereed: bool) -> None:
    """Start a fight here, or join the one that is on. Each comes with any side named."""
    refuse_if_any(objections_to_fighting(list(people), room))
    if (fight := open_in(room)) is None:
        _start(room, people, refereed)
    elif (sniping := records.sniping_in(fight)) and room.id != fight.room_ids[0]:
        _join_beside(fight, sniping, list(people))
    else:
        steps.take_step(fight, partial(combat.join, fighters=_fighters(people)), list(people))


def _fighters(people: Mapping[Sheet, str]) -> list[combat.Fighter]:
    bare = (combat.Fighter(sheet.pk, sheet.npc, side=side) for sheet, side in people.items())
    return [next(iter(arriving(fighter)), fighter) for fighter in bare]


def _start(room: DefaultObject, named: Mapping[Sheet, str], refereed: bool) -> None:
    people = dict(named)
    if not _are_opponents(people):
        waiting = challenges.offered_in(room)
        people = {one: side for one, side in waiting.items() if not is_spared(one)} | people
    if not _are_opponents(people):
        refuse_if_any(f"{one.shown_name} is already in a fight." for one in named if one.fighting)
        challenges.offer(room, people)
        return
    if refereed:
        departures.forget([sheet.pk for sheet in people])
    start = partial(combat.start, fighters=_fighters(people), staged=refereed)
    steps.take_step(Fight.across(room), lambda _, context: start(context), list(people))


def _are_opponents(people: Mapping[Sheet, str]) -> bool:
    return len({fold(side) or sheet.pk for sheet, side in people.items()}) > 1


def draw_out(sheet: Sheet) -> None:
    """Take them out of a fight in which they have no opponent, which shields them from nothing."""
    if (fight := records.fight_of(sheet)) and not is_engaged(sheet):
        steps.take_step(fight, partial(combat.leave, fighter=sheet.pk, force=True))


def is_engaged(sheet: Sheet) -> bool:
    """Whether they are in a fight with an opponent standing, other than an NPC of their own."""
    if not (fight := records.fight_of(sheet)):
        return False
    draft = records.draft_of(fight)
    known = sides.Sides(draft)
    against = known.standing_against(sheet.pk)
    # At first anyone but an ally may prove to be one. Two who only stand about never do.
    if draft.round <= 1 and recording.now() - fight.round_at < _FIRST_BLOW_WITHIN:
        others = (key for key in draft.fighters if key != sheet.pk and draft.standing(key))
        against = [key for key in others if not known.allied(sheet.pk, key)]
    return any(
        not (one.scene and one.scene.runner_id == sheet.pk) for one in sheets.by_ids(against)
    )


def _join_beside(fight: Fight, sniping: Sniping, people: Sequence[Sheet]) -> None:
    """Join at the sniper's end of the line of fire, where there is no missing them."""
    sniper, yards = sniping.sniper, sniping.setup.yards
    new = [combat.Fighter(sheet.pk, sheet.npc, yards, beside=sniper) for sheet in people]
    new = [next(iter(arriving(fighter)), fighter) for fighter in new]
    near = [one for one in records.state_of(fight).fighters if sniper in (one.id, one.beside)]
    gaps = [combat.Gap(a.id, b.id, CLOSE) for a in new for b in (*near, *new) if a.id != b.id]
    steps.take_step(fight, partial(combat.join, fighters=new, gaps=gaps), people)
    for sheet in people if sniper in fight.fighter_ids else ():
        steps.take_step(fight, partial(combat.locate, seeker=sheet.pk, fighter=sniper))


def _engaged(state: combat.FightState) -> dict[int, list[int]]:
    """Each standing fighter's standing foes, for those who have any."""
    up = {key for key in state.ids if not health.is_down(sheets.by_id(key).character)}
    foes = {
        one.id: [foe for foe in one.foes if foe in up] for one in state.fighters if one.id in up
    }
    return {key: standing for key, standing in foes.items() if standing}


def leave(fight: Fight, sheet: Sheet, force: bool) -> None:
    if not force and sheet.pk in _engaged(records.state_of(fight)):
        raise Refusal("You have an opponent still standing. To get away: +declare flee")
    result = steps.take_step(fight, partial(combat.leave, fighter=sheet.pk, force=force))
    if str(sheet.pk) in fight.free_turns and not result.fight.over:
        fight.change(free_turns={})
        steps.take_step(fight, combat.roll_initiative)


def end(fight: Fight, winners: Sequence[Sheet] | None = None) -> None:
    """As a storyteller does, which leaves a clean slate."""
    named, were_in = None if winners is None else [one.pk for one in winners], fight.fighter_ids
    steps.take_step(fight, partial(combat.end, winners=named))
    departures.forget(were_in)


def ask_to_end(fight: Fight, sheet: Sheet) -> None:
    """Offer to stop. The fight ends once all with an opponent, or an attack to come, agree."""
    state = records.state_of(fight)
    threatening = [
        one.id
        for one in state.fighters
        if any(action.pending and action.target is not None for action in one.turn.actions)
    ]
    agreed = sorted({*fight.for_ending, sheet.pk})
    others = sheets.by_ids(dict.fromkeys([*_engaged(state), *threatening]))
    waiting = [other for other in others if other.pk not in agreed]
    if not waiting:
        steps.take_step(fight, partial(combat.end, ended_by=agreed))
        return
    fight.change(for_ending=agreed)
    messages.send(
        steps.audience_of(fight, fight.fighter_ids),
        Prompt(
            f"[Combat] {sheet.shown_name} would stop here. It takes +combat/end from "
            f"{listed(other.shown_name for other in waiting)} too, or from a storyteller."
        ),
    )


def refuse_if_pinned(sheet: Sheet) -> None:
    """Raise Refusal if they cannot walk out of the room."""
    if health.is_down(sheet.character) and not (sheet.is_dead or sheet.staked):
        raise Refusal(f"{sheet.name} is down, and cannot walk. A storyteller can move them.")
    if not (fight := records.fight_of(sheet)):
        if sheet.stunned_until:
            raise Refusal("You are stunned, and cannot move. See +timers.")
        return
    state, context = records.state_of(fight), records.context_of(fight)
    draft = FightDraft(state, context)

    def within_reach(other: Sheet) -> bool:
        # Across a line of fire, walking away is escape enough, unless a shot is on its way.
        far_off = other.room not in (None, sheet.room) or draft.yards(sheet.pk, other.pk) > NEAR
        return other != sheet and draft.standing(other.pk) and not (fight.sniping and far_off)

    if any(map(within_reach, sheets.by_ids(state.ids))):
        raise Refusal(
            "You are in a fight. To get away: +declare flee, or +combat/leave if nobody minds."
        )
    # Only tried: it refuses if they may not.
    combat.leave(state, context, sheet.pk)


def was_taken_away(sheet: Sheet, source: DefaultObject) -> bool:
    """Whether a move took them away, as one by which an undo returns them to a fight does not."""
    fight = records.fight_of(sheet)
    rooms = fight.room_ids if fight else ()
    returned = sheet.room and sheet.room.id in rooms and source.id not in rooms
    return sheet.room is not source and not returned


def drop(sheet: Sheet) -> None:
    challenges.withdraw(sheet)
    if fight := records.fight_of(sheet):
        leave(fight, sheet, force=True)
