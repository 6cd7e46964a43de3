"""What ambushes, placeholders and Danger Sense do when someone moves or goes, or time passes."""

from evennia.objects.objects import DefaultObject

from maple_shade.world import fights, scenes
from maple_shade.world.ambush import ambushes, ground, placeholders, senses, sights
from maple_shade.world.kernel import hooks, schedule
from maple_shade.world.models import Ambush, Placeholder, Sense, Sheet


def register() -> None:
    schedule.handle(Placeholder, placeholders.fall_due)
    schedule.handle(Ambush, ground.unless_in_a_scene(ambushes.lapse))
    schedule.handle(Sense, ground.unless_in_a_scene(senses.end))
    hooks.carrying_on.add(lambda actor: placeholders.reminder(actor.sheet))
    hooks.logged_out.add(placeholders.note_logout)
    hooks.moved.add(_moved)
    hooks.made_public.add(sights.relay)
    hooks.leaving_play.add(_leaving_play)
    hooks.room_deleted.add(_room_deleted)
    fights.arriving.add(senses.brought_in)
    scenes.stopped.add(_scene_stopped)


def _moved(sheet: Sheet, source: DefaultObject) -> None:
    if fights.was_taken_away(sheet, source):
        ambushes.note_move(sheet)
    placeholders.note_move(sheet)
    if sheet.room is not source:
        senses.note_move(sheet)
        sights.note_move(sheet, source)


def _leaving_play(sheet: Sheet, why: str) -> None:
    ambushes.forget(sheet)
    if placeholder := placeholders.of(sheet):
        placeholders.remove(placeholder)


def _room_deleted(room: DefaultObject) -> None:
    for placeholder in Placeholder.objects.filter(room_id=room.id):
        placeholders.remove(placeholder)


def _scene_stopped(room_id: int) -> None:
    """Only what has outlived its hour, or anyone could end another's by starting and stopping."""
    for ambush in Ambush.objects.filter(room_id=room_id, until=None):
        ambushes.lapse(ambush, "the scene is over")
    for sense in Sense.objects.filter(room_id=room_id, until=None):
        senses.end(sense)
