"""Starting, stopping and sharing scenes."""

from evennia.objects.objects import DefaultObject

from maple_shade.rules.phrases import listed
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.world import recording
from maple_shade.world.kernel import hooks, lingering, messages, presence, sheets
from maple_shade.world.kernel.actors import Actor, in_sight, unapproved
from maple_shade.world.models import Place, Scene, Sheet
from maple_shade.world.models.sheets import thing

stopped: hooks.Hook[[Scene], None] = hooks.Hook()
"""For what lasts as long as a scene does."""


def here(room: DefaultObject) -> Scene:
    if scene := Scene.running_in(room.id):
        return scene
    raise Refusal("No scene is running here. To begin one: +scene/start [<title>]")


def start(actor: Actor, title: str) -> None:
    room, sheet = actor.here(), actor.sheet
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
    messages.announce(
        room,
        f"[Scene] {sheet.name} starts scene {scene.pk}, {scene.title}. Poses and public rolls "
        "here are logged, and shared only if everyone in the log agrees.",
    )


def stop(scene: Scene) -> None:
    scene.ended_at = recording.now()
    scene.save(update_fields=["ended_at"])
    # What it ends cannot come back without the scene, so it is not for +undo.
    recording.current().final = True
    for npc in Sheet.objects.filter(scene_id=scene.pk, retired=False):
        presence.retire(npc)
    stopped(scene)
    messages.announce(
        thing(scene.room_id),
        f"[Scene] Scene {scene.pk} is over. To agree to share its log: +scene/share {scene.pk}",
        also=_players(scene),
    )
    if _publish_if_agreed(scene):
        _tell_of_sharing(scene)


def room_deleted(room: DefaultObject) -> None:
    Scene.objects.filter(room_id=room.id, ended_at=None).update(ended_at=recording.now())


def _players(scene: Scene) -> list[Sheet]:
    return sheets.by_ids(map(int, scene.players))


def withholding(scene: Scene) -> list[str]:
    return [name for key, name in scene.players.items() if int(key) not in scene.consents]


def consent(scene: Scene, sheet: Sheet, given: bool) -> str:
    if str(sheet.pk) not in scene.players:
        raise Refusal(f"You are not in the log of scene {scene.pk}, so you have no say in it.")
    scene.consents = sorted(
        {*scene.consents, sheet.pk} if given else {*scene.consents} - {sheet.pk}
    )
    if _publish_if_agreed(scene):
        _tell_of_sharing(scene)
    if not given:
        return f"[Scene] Scene {scene.pk} is private, until you agree to share it."
    agreed = f"[Scene] You agree to share scene {scene.pk}."
    if waiting := withholding(scene):
        return f"{agreed} It is shared once {listed(waiting)} agree{'' if waiting[1:] else 's'}."
    return agreed if scene.shared else f"{agreed} It is shared when it ends."


def _publish_if_agreed(scene: Scene) -> bool:
    """Whether it has just become public."""
    was, scene.shared = scene.shared, scene.ended_at is not None and not withholding(scene)
    scene.save(update_fields=["consents", "shared"])
    return scene.shared and not was


def _tell_of_sharing(scene: Scene) -> None:
    line = f"[Scene] Everyone has agreed, so anyone can read scene {scene.pk}, here or on the site."
    messages.tell(_players(scene), line)


def pose_order(scene: Scene) -> list[tuple[str, int | None]]:
    """Those present, with when each last posed: whoever has waited longest first."""
    poses = scene.lines.filter(kind="pose").order_by("id").values_list("author", "id", "moment")
    latest = {author: (key, moment) for author, key, moment in poses}
    present = in_sight(thing(scene.room_id))
    names = [
        sheet.shown_name
        for sheet in present
        if sheet.shown_name in latest or not (sheet.npc or sheet.mask)
    ]
    names.sort(key=lambda name: latest.get(name, (0, 0))[0])
    down = {one.name for one in present if not one.mask and lingering.is_lingering(one)}
    return [
        (f"{name} (link down)" if name in down else name, latest.get(name, (0, None))[1])
        for name in names
    ]
