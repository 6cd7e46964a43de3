"""A Tactic that is declared in a fight, as each actor's action."""

from collections.abc import Iterator

from maple_shade.rules.combat.state import Action, Kind, Turn
from maple_shade.rules.phrases import listed
from maple_shade.rules.plans import Switches
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.rules.tactics.catalog import rules_of
from maple_shade.world import fights, house_rules
from maple_shade.world.kernel import sheets
from maple_shade.world.models import Attempt, Fight, Sheet


def fight_around(attempt: Attempt) -> Fight | None:
    """The fight that it must be declared in, since an actor or its target is there."""
    if not rules_of(attempt.tactic).is_declared:
        return None
    return next(filter(None, map(fights.fight_of, _concerned(attempt))), None)


def _concerned(attempt: Attempt) -> list[Sheet]:
    return sheets.by_ids([*attempt.actor_ids, *filter(None, [attempt.foe_id])])


def hindrances(attempt: Attempt) -> Iterator[str]:
    if not (fight := fight_around(attempt)):
        return
    if house_rules.book().tactics[attempt.tactic].minutes:
        yield f"{attempt.tactic} takes more than a turn, and a fight leaves no time for it."
    elif outside := [one.name for one in _concerned(attempt) if one.pk not in fight.fighter_ids]:
        yield f"It is part of a fight, so {listed(outside)} must be in that too: +combat/join"


def action_for(attempt: Attempt, willpower: bool) -> Action:
    """The attempt keeps the other switches. The fight must know of this one, as a turn has one."""
    read = house_rules.book().read_tactics[attempt.tactic]
    return Action(
        Kind.TACTIC,
        attempt.foe_id,
        switches=Switches(willpower=willpower),
        tactic=attempt.tactic,
        leader=attempt.actor_ids[0],
        benign=not read.is_hostile,
        yards=read.row.yards,
    )


def is_part_of(attempt: Attempt, action: Action) -> bool:
    declared = (action.tactic, action.leader, action.target)
    return declared == (attempt.tactic, attempt.actor_ids[0], attempt.foe_id)


def turns_in(fight: Fight) -> dict[int, Turn]:
    return {one.id: one.turn for one in fights.state_of(fight).fighters}


def undeclared(attempt: Attempt, fight: Fight) -> list[int]:
    """The actors whose action this round it is not."""
    turns = turns_in(fight)
    return [
        key
        for key in attempt.actor_ids
        if not any(is_part_of(attempt, one) for one in turns.get(key, Turn()).actions)
    ]


def is_declared(attempt: Attempt) -> bool:
    fight = fight_around(attempt)
    return fight is not None and not undeclared(attempt, fight)


def refuse_if_under_way(attempt: Attempt) -> None:
    if (fight := fight_around(attempt)) and fights.state_of(fight).under_way:
        raise Refusal("The round is under way. You can do that when the next begins.")


def declare_for_all(attempt: Attempt, fight: Fight) -> None:
    """It replaces nobody's own declaration."""
    refuse_if_under_way(attempt)
    turns, primary = turns_in(fight), sheets.by_id(attempt.actor_ids[0])
    if not (waiting := undeclared(attempt, fight)):
        raise Refusal(f"It is declared already, and comes at {primary.name}'s place in the order.")
    refuse_if_any(
        f"{sheet.name} has declared something else, and can change that with +declare tactic"
        + ("." if sheet == primary else f". To go without them: +tactic/drop {sheet.name}")
        for sheet in sheets.by_ids(waiting)
        if turns[sheet.pk].declared and not turns[sheet.pk].by_default
    )
    fights.declare(fight, {key: [Action(Kind.TACTIC)] for key in waiting})
