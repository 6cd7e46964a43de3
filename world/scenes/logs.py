"""Writing and reading a scene's log, which holds only what the whole room saw."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from django.db.models import QuerySet

from maple_shade.wording.blocks import MessageKind, RollLine, Speech
from maple_shade.wording.scenes.log import Logged, LoggedAccount, LoggedPose, LoggedThrow, replayed
from maple_shade.world import recording, rolls
from maple_shade.world.kernel import messages, roles, sheets
from maple_shade.world.kernel.messages import Message
from maple_shade.world.models import (
    LineKind,
    LoggedRoll,
    Scene,
    SceneLine,
    SceneMember,
    Sheet,
    StoredRoll,
    statements,
)
from maple_shade.world.scenes import members
from maple_shade.world.scenes.access import SceneReader

_BATCH = 100


def record(message: Message) -> None:
    if message.kind.is_story and recording.under_way.get():
        for room in message.audience.public_in:
            if scene := Scene.running_in(room.id):
                _record_in(scene, message)


def _record_in(scene: Scene, message: Message) -> None:
    kind, text = _as_logged(message)
    if not text:
        return
    sheet_id = recording.current().sheet_id
    actor = Sheet.fetch(sheet_id) if sheet_id else None
    # What is done from afar, as a shot along a sightline is, makes nobody a member.
    here = actor and actor.room and actor.room.id == scene.room_id
    player = _player_of(actor) if actor and here else None
    concerned = scene.parts_and_watchers(player.pk if player else None)
    line = SceneLine(scene_id=scene.pk, kind=kind.value, text=text)
    line.member = _part_of(player, scene, concerned) if player else None
    # An emit's author stays as unnamed as the room found it.
    if actor and kind is LineKind.POSE and message.kind is not MessageKind.EMIT:
        line.author = actor.shown_name
    write(line, message.rolls)
    if watchers := members.sheets_of(member for member in concerned if member.watching):
        line.scene = scene
        away = [one for one in messages.connected(watchers) if one not in message.audience.bodies]
        messages.send(away, *replayed(logged(line, message.rolls), members.tag(scene)))


def _as_logged(message: Message) -> tuple[LineKind, str]:
    told = message.kind is MessageKind.COMBAT or message.rolls
    kind, lines = LineKind.ACCOUNT if told else LineKind.NOTICE, []
    for block in message.blocks:
        match block:
            case Speech(text):
                kind = LineKind.POSE
                lines.append(text)
            case RollLine(text, verdict):
                kind = LineKind.ROLL if message.rolls else kind
                lines.append(f"{text} -> {verdict}")
            case str():
                lines.append(block)
    return kind, "\n".join(lines)


def _player_of(actor: Sheet) -> Sheet | None:
    """For an NPC, it is whoever ran it."""
    if actor.puppet and recording.current().driver:
        actor = sheets.sheet_of(roles.player_of(actor.puppet))
    return None if actor.npc else actor


def _part_of(player: Sheet, scene: Scene, among: list[SceneMember]) -> SceneMember:
    own = (one for one in among if one.sheet_id == player.pk and one.is_playing)
    member = next((one for one in own if one.masked == bool(player.mask)), None)
    return member or members.enrol(scene, player, members.mask_in(scene, player))


def write(line: SceneLine, told_of: Sequence[StoredRoll] = ()) -> None:
    line.moment = recording.now()
    statements.insert(line)
    for stored in told_of:
        statements.insert(LoggedRoll(line_id=line.pk, roll_id=stored.pk))
    if line.member:
        line.member.change(acted=True, has_say=True)


def logged(
    line: SceneLine, told_of: Iterable[StoredRoll] = (), reader: SceneReader | None = None
) -> Logged:
    """With its rolls as this reader may see them, or else as any onlooker may."""
    if line.kind == LineKind.POSE:
        posted = line.made if line.scene.is_slow else None
        return LoggedPose(line.text, line.author, line.edited, line.withdrawn, posted)
    reader = reader or SceneReader()
    # Under the name that the room saw, whoever reads it, since a log gets passed on.
    shown = [
        replace(rolls.as_known_to(reader.sheet, reader.storyteller, stored), roller=stored.roller)
        for stored in told_of
    ]
    if line.kind == LineKind.ROLL:
        return LoggedThrow(shown[0])
    return LoggedAccount(line.text.split("\n"), shown)


def read(lines: Sequence[SceneLine], scene: Scene, reader: SceneReader | None) -> list[Logged]:
    told_of: dict[int, list[StoredRoll]] = {line.pk: [] for line in lines}
    for link in LoggedRoll.objects.filter(line__in=lines).select_related("roll").order_by("id"):
        told_of[link.line_id].append(link.roll)
    for line in lines:
        line.scene = scene
    return [logged(line, told_of[line.pk], reader) for line in lines]


def read_through(lines: QuerySet[SceneLine], scene: Scene) -> Iterator[Logged]:
    """Fetched as they are needed, with no cursor left open in between."""
    last = 0
    while batch := list(lines.filter(id__gt=last)[:_BATCH]):
        yield from read(batch, scene, None)
        last = batch[-1].pk


def recap(reader: SceneReader, scene: Scene, count: int) -> list[Logged]:
    """The last so many poses, and no more than as many of the game's lines among them."""
    latest = reader.lines_of(scene).order_by("-id")
    poses = list(latest.filter(kind=LineKind.POSE, withdrawn=False)[:count])
    since = poses[-1].pk if len(poses) == count else 0
    others = latest.exclude(kind=LineKind.POSE).filter(id__gt=since)[:count]
    return read(sorted([*poses, *others], key=lambda line: line.pk), scene, None)
