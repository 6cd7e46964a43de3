"""How far each player is through the tutorial. It is stored, so that it outlasts a restart."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from evennia.objects.models import ObjectDB
from evennia.objects.objects import DefaultObject

from maple_shade.rules.refusal import Refusal
from maple_shade.world import recording
from maple_shade.world.kernel import messages, schedule, storing
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.kernel.landmarks import CATEGORY
from maple_shade.world.models import Sheet
from maple_shade.world.tutorial import practice

_KEY = "lesson"
_COMMANDS = "maple_shade.commands.tutorial.lesson.PracticeCmdSet"


@dataclass(frozen=True, slots=True)
class Lesson:
    yard: practice.Yard
    done: int = 0


def of(player: DefaultObject) -> Lesson | None:
    room, trainee_id, done = player.attributes.get(_KEY, (None, 0, 0), CATEGORY)
    return Lesson(practice.Yard(room, trainee_id), done) if room else None


def must_be_in(player: DefaultObject) -> Lesson:
    """If a builder has deleted their yard, they are not."""
    if lesson := of(player):
        return lesson
    player.cmdset.remove(_COMMANDS)
    raise Refusal("You are not in the tutorial. To begin it: +tutorial")


def _store(player: DefaultObject, lesson: Lesson) -> None:
    player.attributes.add(_KEY, (lesson.yard.room, lesson.yard.trainee_id, lesson.done), CATEGORY)


def begin(player: DefaultObject, lesson: Lesson) -> None:
    _store(player, lesson)
    player.cmdset.add(_COMMANDS, persistent=False)


def advance(player: DefaultObject) -> Lesson:
    lesson = must_be_in(player)
    _store(player, lesson := replace(lesson, done=lesson.done + 1))
    return lesson


def end(player: DefaultObject) -> Iterator[None]:
    """They are themselves again at once. The steps that this returns clear the yard."""
    lesson = of(player)
    player.attributes.remove(_KEY, category=CATEGORY)
    storing.when_stored(lambda: player.cmdset.remove(_COMMANDS))
    return practice.closing(lesson.yard.room) if lesson else iter(())


def lapse(sheet: Sheet) -> None:
    if sheet.npc or not ((player := sheet.puppet) and of(player)):
        return
    clearing = end(player)
    recording.after_commit(lambda: schedule.stepwise(clearing, player))
    messages.tell(sheet, "[Tutorial] You were away too long, so it is over. To begin: +tutorial")


def reminder(actor: Actor) -> list[str]:
    if not (lesson := of(actor.body)):
        return []
    return [
        f"[Tutorial] You are still the trainee, at step {lesson.done + 1}. "
        "+tutorial repeats it, and +tutorial/stop ends it."
    ]


def resume_all() -> None:
    """At start-up. A yard that is nobody's was being set up or cleared."""
    in_use = []
    for player in ObjectDB.objects.get_by_attribute(key=_KEY, category=CATEGORY):
        if lesson := of(player):
            player.cmdset.add(_COMMANDS, persistent=False)
            in_use.append(lesson.yard.room)
    for room in practice.yards():
        if room not in in_use:
            for _ in practice.closing(room):
                pass
