"""The panel's account of a fight: the tracker, and what its viewer can do next."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from maple_shade.rules import combat
from maple_shade.rules.combat import rounds
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.state import Kind
from maple_shade.rules.dice import FairDice
from maple_shade.rules.plans import Switches
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.block_data import Data
from maple_shade.wording.blocks import Heading, Table
from maple_shade.wording.fights.tracker import tracker
from maple_shade.world import fights
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.models import Fight

_MOST_TARGETS = 4
_UNAIMED = (Kind.DODGE, Kind.BLOCK, Kind.FLEE, Kind.PASS)


def part(actor: Actor, fight: Fight) -> Data:
    state, storyteller = fights.state_of(fight), actor.is_storyteller
    # Trying an action out must not use up anyone's loaded dice.
    context = replace(fights.context_of(fight), dice_for=lambda _: FairDice())
    title, table, *rest = tracker(state, context, actor.sheet.pk, storyteller)
    assert isinstance(title, Heading)
    assert isinstance(table, Table)
    columns = [name.lower() for name in table.header]
    notes = [line for line in rest if isinstance(line, str)]
    me = actor.sheet.shown_name
    return {
        "open": True,
        "title": title.text,
        "round": state.round,
        "fighters": [
            {**dict(zip(columns, row, strict=True)), "you": row[0] == me} for row in table.rows
        ],
        "notes": [*notes, fights.awaiting_free_turn(fight)] if fight.free_turns else notes,
        "actions": [
            {"label": label, "command": command}
            for label, command in _actions(fight, state, context, actor.sheet.pk, storyteller)
        ],
    }


def _actions(
    fight: Fight, state: combat.FightState, context: combat.Context, me: int, storyteller: bool
) -> Iterator[tuple[str, str]]:
    draft = FightDraft(state, context)
    awaited = rounds.players_awaited(draft)
    free = str(me) in fight.free_turns
    for typed in _candidates(draft, me) if free or me in awaited else ():
        try:
            if free:
                combat.free_turn(state, context, me, typed, Switches())
            else:
                combat.declare(state, context, [me], typed)
        except Refusal:
            continue
        yield typed[0].upper() + typed[1:], f"+declare {typed}"
    if not (me in draft.fighters or storyteller):
        yield "Join the fight", "+combat/join"
    elif sum(map(draft.standing, draft.fighters)) < 2 and not draft.under_way:
        yield "End the fight", "+combat/end"
    elif draft.round and not awaited:
        yield "Resolve the round", "+combat/resolve"
        yield "Next slot", "+combat/next"


def _candidates(draft: FightDraft, me: int) -> Iterator[str]:
    """Common declarations. The rules then say which of them are legal."""
    fighter = draft.fighters[me]
    if fighter.holding is not None:
        grips = (Kind.HOLD, Kind.CLINCH, Kind.JOINT_LOCK)
        yield from (f"{kind} {draft.name(fighter.holding)}" for kind in grips)
        yield str(Kind.LET_GO)
    if fighter.held_by is not None:
        yield str(Kind.BREAK_FREE)
    # Those whom one has already fought come first, then NPCs, who are seldom on one's side.
    others = sorted(
        draft.fighters.values(), key=lambda one: (one.id not in fighter.foes, not one.npc)
    )
    targets = (
        one.id
        for one in others
        if one.id != me and draft.standing(one.id) and not draft.hidden_from(me, one.id)
    )
    verb = Kind.SHOOT if draft.who(me).using("firearm", "taser") else Kind.ATTACK
    yield from (f"{verb} {draft.name(target)}" for target in islice(targets, _MOST_TARGETS))
    yield from map(str, _UNAIMED)
