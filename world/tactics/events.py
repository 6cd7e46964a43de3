"""What cells, attempts, entities and wards do when someone moves or goes, and as time passes."""

from evennia.objects.objects import DefaultObject

from maple_shade.rules.refusal import Refusal
from maple_shade.world import fights
from maple_shade.world.kernel import hooks, messages, schedule
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.models import Attempt, Cell, Entity, Sheet, Ward
from maple_shade.world.tactics import attempts, cells, cues, entities, hunts, performing, wards


def register() -> None:
    schedule.handle(Cell, hunts.lapse_support)
    schedule.handle(Entity, entities.fall_due)
    schedule.handle(Attempt, performing.fall_due)
    schedule.handle(Ward, wards.end)
    hooks.logged_in.add(wards.expel_if_barred)
    hooks.logged_in.add(entities.follow_host)
    hooks.carrying_on.add(lambda actor: list(attempts.reminders(actor.sheet)))
    hooks.logged_out.add(lambda sheet: attempts.drop_from_any(sheet, "has logged out"))
    hooks.entering.add(_refuse_entry)
    hooks.moved.add(_moved)
    hooks.leaving_play.add(attempts.drop_from_any)
    hooks.retiring.add(_retiring)
    hooks.room_deleted.add(_room_deleted)
    hooks.undone.add(cells.refuse_if_mates_again)
    hooks.at_work.add(lambda sheet: bool(attempts.joined_by(sheet)))
    fights.declaring_tactic.add(cues.declared)
    fights.tactic_cued.add(cues.on_cue)
    fights.stepped.add(lambda rooms, *_: attempts.break_off_in(rooms))
    fights.attack_barriers.add(wards.sheltering)


def _refuse_entry(mover: Actor, destination: DefaultObject | None) -> None:
    sheet = mover.sheet
    if destination and (found := wards.barring(sheet, destination)):
        watching = [one for one in messages.storytellers_about() if one is not mover.player]
        messages.send(watching, f"[Ward] Ward {found[0].pk} turns {sheet.name} back.")
        raise Refusal(f"A ward bars the way: {sheet.name} cannot enter {destination.key}.")
    if host := entities.host_of(sheet):
        raise Refusal(f"{sheet.name} is in {host.name}, and goes only where they go.")


def _moved(sheet: Sheet, source: DefaultObject) -> None:
    attempts.note_move(sheet)
    wards.step_out(sheet)
    entities.follow_host(sheet)


def _retiring(sheet: Sheet) -> None:
    for attempt in Attempt.objects.filter(foe=sheet):
        attempts.abandon(attempt, f"{sheet.name} is gone")
    if membership := cells.membership_of(sheet):
        cells.depart(membership)
    for entity in entities.existing_entities().filter(host=sheet):
        entities.withdraw(entity, entity.hosted_by)
    wards.step_out(sheet)


def _room_deleted(room: DefaultObject) -> None:
    if attempt := attempts.attempt_in(room):
        attempts.abandon(attempt, "the room is gone")
    wards.room_gone(room)
