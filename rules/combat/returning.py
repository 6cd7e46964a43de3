"""Leaving a fight resets nothing: what is noted of one who goes, and given back if they return."""

from dataclasses import replace

from maple_shade.rules.combat import initiative
from maple_shade.rules.combat.departure import Departure
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.events import Note
from maple_shade.rules.combat.state import Action, Kind, Shock

DEFAULT_GUARD = (Action(Kind.DODGE),)


def note_departure(draft: FightDraft, key: int, chosen: bool) -> None:
    fighter = draft.fighters[key]
    others = [*draft.fighters.values(), *(gone.fighter for gone in draft.departures.values())]
    draft.departures[key] = Departure(
        fighter,
        draft.round,
        chosen,
        faced=tuple(sorted({*(one.id for one in others), *fighter.foes} - {key})),
        unlocated=tuple(one.id for one in others if key in one.unlocated_by),
        gaps=tuple(gap for pair, gap in draft.gaps.items() if key in pair),
        spent_this_turn=draft.who(key).spent_this_turn,
    )


def restore_harm(draft: FightDraft, key: int) -> None:
    """The stuns and penalties that they had, whichever fight this is."""
    if not (earlier := draft.context.departures.get(key)):
        return
    was, now = earlier[-1].fighter, draft.fighters[key]
    later_by = max(1, draft.round) - max(1, earlier[-1].round)
    draft.change(
        key,
        # A lasting stun has been on the clock meanwhile.
        stun=max(now.stun, 0 if was.lasting_stun else was.stun),
        shocks=tuple(
            Shock(one.dice, one.first + later_by, one.last + later_by) for one in was.shocks
        ),
    )


def resume(draft: FightDraft, key: int) -> Departure | None:
    """If they are back among those whom they left, take up where they were."""
    earlier = reversed(draft.context.departures.get(key, ()))
    left = next((one for one in earlier if draft.fighters.keys() & one.faced), None)
    if left is None:
        return None
    was, now = left.fighter, draft.fighters[key]
    foes = tuple(dict.fromkeys([*now.foes, *filter(draft.fighters.__contains__, was.foes)]))
    draft.change(key, foes=foes, thrown=was.thrown, side=now.side or was.side)
    for foe in foes:
        draft.change(foe, foes=tuple(dict.fromkeys([*draft.fighters[foe].foes, key])))
    return left


def take_old_place(draft: FightDraft, key: int, left: Departure) -> None:
    """In a fight that went on without them."""
    was = left.fighter
    if was.beside == draft.fighters[key].beside:
        draft.change(key, apart=was.apart, cover=was.cover)
        for gap in left.gaps:
            draft.set_yards(gap.one, gap.other, gap.yards)


def sit_out(draft: FightDraft, key: int, left: Departure) -> None:
    """They keep their die and what they had used up, and only dodge until the next round."""
    was = left.fighter
    initiative.roll_for(draft, key, die=next(iter(was.initiative.terms), None))
    draft.change_turn(
        key,
        actions=DEFAULT_GUARD,
        declared=True,
        by_default=True,
        had_slot=True,
        sitting_out=True,
        spent_willpower=was.turn.spent_willpower,
        dropped=was.turn.dropped,
    )
    draft.put(replace(draft.who(key), spent_this_turn=left.spent_this_turn))
    draft.note(Note.RETURNED, key, number=draft.fighters[key].initiative.total)
