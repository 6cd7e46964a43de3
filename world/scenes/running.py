"""Starting, naming and stopping scenes."""

from evennia.objects.objects import DefaultObject

from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.world import recording
from maple_shade.world.kernel import hooks, messages, mutes, presence
from maple_shade.world.kernel.actors import Actor, unapproved
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Place, Scene, Sheet
from maple_shade.world.scenes import members, sharing
from maple_shade.world.scenes.access import player_behind

stopped: hooks.Hook[[int], None] = hooks.Hook()
"""For what lasts as long as a room's scene does. It is given the room's id."""


def start(actor: Actor, title: str) -> None:
    room, sheet = actor.here(), actor.sheet
    if title:
        mutes.refuse(actor.body)
    if scene := Scene.running_in(room.id):
        raise Refusal(f"Scene {scene.pk} is already running here. +scene/recap catches you up.")
    problems = {
        "A scene takes an IC room.": Place.of(room).ooc,
        "An NPC cannot run a scene.": sheet.npc,
        "You cannot run a scene from hiding.": sheet.mask,
    }
    refuse_if_any([*(why for why, applies in problems.items() if applies), *unapproved(sheet)])
    scene = Scene.objects.create(
        title=title or room.key,
        place=room.key,
        room_id=room.id,
        runner=sheet,
        started_at=recording.now(),
    )
    members.enrol(scene, sheet)
    members.enrol_those_present(scene)
    members.tell(
        scene,
        f"[Scene] {sheet.name} starts scene {scene.pk}, {scene.title}. Poses and public rolls "
        "here are logged, and shared only if everyone who was here agrees.",
    )


def stop(actor: Actor, scene: Scene) -> None:
    """Whoever is in the room can, if its runner is not."""
    members.must_be_running(scene)
    runner = scene.runner
    in_the_room = members.is_present(scene, actor.sheet)
    # A runner who has hidden counts as gone, or the refusal would give them away.
    attended = members.is_present(scene, runner) and messages.is_about(runner) and not runner.mask
    if runner != player_behind(actor) and (attended or not in_the_room):
        actor.must_be(Role.STORYTELLER, f"stop a scene that {runner.name} is running")
    end(scene, actor)


def end(scene: Scene, by: Actor | None = None) -> None:
    members.enrol_those_present(scene)
    if not scene.is_slow:
        # What it ends cannot come back without the scene, so it is not for +undo.
        action = recording.current()
        action.final, action.room = True, scene.room
    line = f"[Scene] Scene {scene.pk} is over. To agree to share its log: +scene/share {scene.pk}"
    members.tell(scene, line, also=by)
    messages.keep_for_login(members.followers(scene), [line])
    scene.ended_at, scene.open = recording.now(), False
    scene.save(update_fields=["ended_at", "open"])
    for member in scene.roll_call:
        if member.is_invited:
            members.depart(member)
    scene.members.update(watching=False)
    for npc in Sheet.objects.filter(scene_id=scene.pk, retired=False):
        presence.retire(npc)
    if scene.room_id:
        stopped(scene.room_id)
    sharing.publish_if_agreed(scene)


def room_deleted(room: DefaultObject) -> None:
    if scene := Scene.running_in(room.id):
        end(scene)


def retitle(actor: Actor, scene: Scene, title: str) -> None:
    name = members.name_of_member(actor, scene, "give it a title")
    if title == scene.title:
        raise Refusal(f"Scene {scene.pk} has that title already.")
    scene.title = title
    _described(actor, scene, name, f"gives it a title: {title}")


def summarize(actor: Actor, scene: Scene, summary: str) -> None:
    name = members.name_of_member(actor, scene, "sum it up")
    if summary == scene.summary:
        raise Refusal(
            f"Scene {scene.pk} has {'that summary already' if summary else 'no summary'}."
        )
    scene.summary = summary
    deed = f"sums it up: {summary}" if summary else "removes its summary."
    _described(actor, scene, name, deed)


def _described(actor: Actor, scene: Scene, name: str, deed: str) -> None:
    mutes.refuse(actor.body)
    scene.save(update_fields=["title", "summary", "words"])
    members.tell_of_writing(scene, actor, name, f"{members.tag(scene)} {name} {deed}")
    sharing.note_change(scene, player_behind(actor))
