"""Writing and reading a scene's log, which holds only what the whole room saw."""

from collections.abc import Iterator

from django.db.models import QuerySet

from maple_shade.wording.blocks import MessageKind, RollLine, Speech
from maple_shade.world import recording
from maple_shade.world.kernel.messages import Message
from maple_shade.world.models import Scene, SceneLine, Sheet

_BATCH = 100


def record(message: Message) -> None:
    if message.kind.is_story and recording.under_way.get():
        for room in message.audience.public_in:
            if scene := Scene.running_in(room.id):
                _write(scene, message)


def _write(scene: Scene, message: Message) -> None:
    action = recording.current()
    actor = Sheet.fetch(action.sheet_id) if action.sheet_id else None
    signed = message.kind is not MessageKind.EMIT
    for block in message.blocks:
        line = SceneLine(scene=scene, moment=action.now, kind="game")
        match block:
            case Speech(text):
                # An emit's author stays as unnamed as the room found it.
                line.kind, line.text = "pose", text
                line.author = actor.shown_name if actor and signed else ""
            case RollLine(text, verdict):
                line.text = f"{text} -> {verdict}"
            case str():
                line.text = block
            case _:
                continue
        action.appended.append(line)
    if actor:
        _take_part(scene, actor, action.driver)


def _take_part(scene: Scene, actor: Sheet, driver: str) -> None:
    """Whoever is in the log has a say in sharing it. For an NPC, that is who ran it."""
    player = (
        Sheet.objects.filter(name=driver, npc=False, retired=False).first() if driver else actor
    )
    if player and not player.npc and str(player.pk) not in scene.players:
        scene.players = {**scene.players, str(player.pk): player.shown_name}
        scene.save(update_fields=["players"])


def shared() -> QuerySet[Scene]:
    return Scene.objects.filter(shared=True).order_by("-id")


def may_read(scene: Scene, sheet: Sheet | None, storyteller: bool = False) -> bool:
    return scene.shared or storyteller or (sheet is not None and str(sheet.pk) in scene.players)


def lines(scene: Scene) -> Iterator[SceneLine]:
    """Fetched as they are needed, with no cursor left open in between."""
    last = 0
    while batch := list(scene.lines.filter(id__gt=last).order_by("id")[:_BATCH]):
        yield from batch
        last = batch[-1].pk
