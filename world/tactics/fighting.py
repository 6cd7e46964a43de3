"""A Tactic that is declared in a fight, as each actor's action."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from maple_shade.rules import health
from maple_shade.rules.combat import teamwork
from maple_shade.rules.combat.state import Action, Kind, Turn
from maple_shade.rules.durations import MINUTE
from maple_shade.rules.phrases import listed
from maple_shade.rules.plans import Switches
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.rules.tactics.catalog import rules_of
from maple_shade.world import fights, house_rules
from maple_shade.world.kernel import sheets
from maple_shade.world.kernel.actors import in_sight
from maple_shade.world.models import Attempt, Fight, Sheet


def takes(attempt: Attempt) -> int:
    """Seconds on the clock before the dice are thrown."""
    book = house_rules.book()
    return (
        book.areas[attempt.area] if attempt.area else book.tactics[attempt.tactic]
    ).minutes * MINUTE


def fight_around(attempt: Attempt) -> Fight | None:
    """The fight that it must be declared in, since an actor or its target is there."""
    found = list(filter(None, map(fights.fight_of, concerned(attempt))))
    if not found and attempt.room and is_aimed_blind(attempt):
        # Any of the fighters might be its host, and no answer may say whether one is.
        nearby = fights.fights_in(attempt.room)
        found = [one for one in nearby if one.fighter_ids[1:] and fights.state_of(one).round]
    return next(iter(found), None)


def is_aimed_blind(attempt: Attempt) -> bool:
    """Whether its entity must be here, and the actors cannot see if it is."""
    if attempt.area or not (attempt.foe_id and rules_of(attempt.tactic).has_foe):
        return False
    return sheets.by_id(attempt.foe_id) not in in_sight(attempt.room)


def concerned(attempt: Attempt) -> list[Sheet]:
    """Its actors and its target. An entity counts only if it is to be faced, and fights here."""
    people, rules = sheets.by_ids(attempt.actor_ids), rules_of(attempt.tactic)
    if not attempt.foe_id or rules.has_area:
        return people
    foe = sheets.by_id(attempt.foe_id)
    fight = fights.fight_of(foe) if rules.has_foe else None
    counts = not rules.has_foe or (fight and attempt.room_id in fight.room_ids)
    return [*people, foe] if counts else people


def hindrances(attempt: Attempt) -> Iterator[str]:
    if not (fight := fight_around(attempt)):
        return
    if takes(attempt):
        yield f"{attempt.tactic} takes more than a turn, and a fight leaves no time for it."
    elif outside := [one.name for one in concerned(attempt) if one.pk not in fight.fighter_ids]:
        yield f"It is part of a fight, so {listed(outside)} must be in that too: +combat/join"


def action_for(attempt: Attempt, willpower: bool) -> Action:
    """The attempt keeps the other switches. The fight must know of this one, as a turn has one."""
    read = house_rules.book().read_tactics[attempt.tactic]
    action = Action(
        Kind.TACTIC,
        attempt.foe_id,
        switches=Switches(willpower=willpower),
        tactic=attempt.tactic,
        leader=attempt.actor_ids[0],
        benign=not read.is_hostile,
        yards=read.row.yards,
    )
    if not rules_of(attempt.tactic).has_foe:
        return action
    foe = sheets.by_id(attempt.foe_id) if attempt.foe_id else None
    # One that has been struck down can still be driven out, though it cannot be attacked.
    faced = foe and foe in concerned(attempt) and not health.is_down(foe.character)
    return replace(
        action,
        target=attempt.foe_id if faced else None,
        benign=False,
        text=foe.name if foe else f"any {attempt.kind}",
    )


def is_part_of(attempt: Attempt, action: Action) -> bool:
    return teamwork.attempt_of(action) == teamwork.attempt_of(action_for(attempt, False))


def drive_out(sheet: Sheet) -> None:
    """Its body is moved only after the round, and it must not act in the meantime."""
    if sheet.fighting:
        fights.play(partial(teamwork.driven_out, fighter=sheet.pk), [sheet], "", prompting=False)


def declare_entering(sheet: Sheet, fight: Fight, instead: bool) -> None:
    turn = turns_in(fight)[sheet.pk]
    if any(map(teamwork.is_entering_circle, turn.actions)):
        raise Refusal("You have declared that already. It comes at your place in the order.")
    if turn.declared and not instead:
        raise Refusal("You have declared something else. To change that: +wards/enter/instead")
    fights.declare(fight, {sheet.pk: [teamwork.entering_circle(sheet.pk)]})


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
        if turns[sheet.pk].declared
    )
    fights.declare(fight, {key: [Action(Kind.TACTIC)] for key in waiting})
