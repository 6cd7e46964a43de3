"""What a fight does when someone moves, goes or rolls by themselves."""

from evennia.objects.objects import DefaultObject

from maple_shade.rules.combat import stun
from maple_shade.rules.effects import Source
from maple_shade.world import rolls
from maple_shade.world.fights import records, roster
from maple_shade.world.kernel import hooks, schedule
from maple_shade.world.models import Challenge, FightDeparture, Sheet


def register() -> None:
    schedule.handle(Challenge, _lapse)
    schedule.handle(FightDeparture, _lapse)
    hooks.walking.add(lambda mover, _: roster.refuse_if_pinned(mover.sheet))
    hooks.carrying_on.add(roster.reminder)
    hooks.moved.add(_moved)
    hooks.leaving_play.add(lambda sheet, _: roster.drop(sheet))
    hooks.room_deleted.add(_room_deleted)
    rolls.spending_willpower.add(records.count_willpower)
    rolls.rooms_followed.add(_rooms_fought_in)
    rolls.imposed_on.add(_shocks)


def _lapse(row: Challenge | FightDeparture) -> None:
    row.delete()


def _moved(sheet: Sheet, source: DefaultObject) -> None:
    if roster.was_taken_away(sheet, source):
        roster.drop(sheet)


def _room_deleted(room: DefaultObject) -> None:
    for fight in records.fights_in(room):
        roster.end(fight)


def _shocks(sheet: Sheet) -> list[Source]:
    if not (fight := records.fight_of(sheet)):
        return []
    state = records.state_of(fight)
    theirs = (fighter for fighter in state.fighters if fighter.id == sheet.pk)
    return [source for fighter in theirs for source in stun.shocks_felt(fighter, state.round)]


def _rooms_fought_in(sheet: Sheet) -> list[DefaultObject]:
    """A fight's rolls belong to the room where it began, which a sniper need not be in."""
    fight = records.fight_of(sheet)
    return fight.rooms if fight else []
