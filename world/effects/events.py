"""How what lasts on a room, or for the scene, follows the clock, fights and scenes."""

from evennia.objects.objects import DefaultObject

from maple_shade.rules import turns
from maple_shade.world import fights, recording, scenes
from maple_shade.world.effects import rooms
from maple_shade.world.kernel import consents, hooks, schedule, sheets
from maple_shade.world.models import Consent, Place, Sheet
from maple_shade.world.models.sheets import thing


def register() -> None:
    schedule.handle(Place, rooms.fall_due)
    schedule.handle(Consent, consents.fall_due)
    hooks.moved.add(lambda sheet, _: _left_the_scene(sheet))
    hooks.logged_out.add(_left_the_scene)
    hooks.retiring.add(consents.forget_attacks_on)
    hooks.room_deleted.add(_room_deleted)
    fights.stepped.add(rooms.follow_fight)
    scenes.stopped.add(_scene_stopped)


def _left_the_scene(sheet: Sheet) -> None:
    sheets.update(sheet, turns.leave_scene(sheet.character, recording.now()))
    consents.due_again(sheet)


def _scene_stopped(room_id: int) -> None:
    if room := thing(room_id):
        rooms.keep(room, turns.due_again(Place.of(room).lasting, recording.now()))
        for sheet in sheets.present_in(room):
            _left_the_scene(sheet)


def _room_deleted(room: DefaultObject) -> None:
    rooms.keep(room, ())
