"""Rolling initiative, and the order that it gives."""

from collections.abc import Collection

from maple_shade.rules import health, planning, turns
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.events import RoundBegan
from maple_shade.rules.combat.state import Fighter, Turn
from maple_shade.rules.terms import Tally, Term, Topic


def begin_round(draft: FightDraft, rolled_already: Collection[int] = ()) -> None:
    draft.round += 1
    draft.under_way = False
    for fighter in draft.fighters:
        if fighter not in rolled_already:
            draft.put(turns.new_turn(draft.who(fighter)))
            roll_for(draft, fighter)
    put_in_order(draft)
    rolled = (fighter for fighter in draft.fighters.values() if fighter.initiative.terms)
    order = tuple((fighter.id, fighter.initiative.total) for fighter in rolled)
    draft.events.append(RoundBegan(draft.round, order))


def roll_for(draft: FightDraft, fighter: int, die: Term | None = None) -> None:
    who = draft.who(fighter)
    initiative = Tally()
    if not health.is_down(who):
        initiative = Tally.of(die or _thrown(draft, fighter), *planning.initiative_terms(who))
    quickness = sum(map(who.value, planning.QUICKNESS.traits))
    draft.change(fighter, initiative=initiative, quickness=quickness, turn=Turn())


def _thrown(draft: FightDraft, fighter: int) -> Term:
    dice = draft.context.dice_for(fighter)
    label = "on a loaded die" if dice.loaded else "on the die"
    return Term(dice.throw(1)[0], label, Topic.INITIATIVE)


def put_in_order(draft: FightDraft) -> None:
    draft.fighters = {fighter.id: fighter for fighter in sorted(draft.fighters.values(), key=_rank)}


def _rank(fighter: Fighter) -> tuple[bool, int, int, int]:
    initiative = fighter.initiative
    return not initiative.terms, -initiative.total, -fighter.quickness, fighter.joined
