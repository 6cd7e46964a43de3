"""Who is in a scene, and telling them of it."""

from collections.abc import Iterable

from django.db.models import QuerySet
from evennia.objects.objects import DefaultObject

from maple_shade.rules.refusal import Refusal
from maple_shade.wording.blocks import Block
from maple_shade.world import community
from maple_shade.world.kernel import messages, sheets
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.kernel.audiences import occupants
from maple_shade.world.models import Scene, SceneMember, Sheet
from maple_shade.world.scenes.access import player_behind

Standing = SceneMember.Standing


def tag(scene: Scene) -> str:
    return f"[Scene {scene.pk}]"


def parts_of(scene: Scene, sheet: Sheet) -> list[SceneMember]:
    return [member for member in scene.roll_call if member.sheet_id == sheet.pk]


def row_for(scene: Scene, sheet: Sheet, mask: str = "") -> SceneMember:
    """Under their own name, or else this mask. If it is new, it gives them nothing yet."""
    return SceneMember.objects.get_or_create(
        scene=scene, sheet=sheet, masked=bool(mask), defaults={"name": mask or sheet.name}
    )[0]


def enrol(scene: Scene, sheet: Sheet, mask: str = "") -> SceneMember:
    """A hidden listener is on no list and has no say, until they give themselves away."""
    member = row_for(scene, sheet, mask)
    member.change(standing=Standing.PLAYING, left_at=None, has_say=member.has_say or not mask)
    return member


def depart(member: SceneMember, standing: SceneMember.Standing = Standing.OUTSIDE) -> None:
    if member.is_playing:
        lines = member.scene.lines.order_by("-id").values_list("id", flat=True)
        member.change(left_at=lines.first() or 0)
    member.change(standing=standing, watching=False)


def is_present(scene: Scene, sheet: Sheet) -> bool:
    return sheet.room is not None and sheet.room is scene.room


def mask_in(scene: Scene, sheet: Sheet) -> str:
    # Not the sheet's own field, which is set only once a sniper has finished arriving.
    return sheets.mask_of(sheet.puppet) if sheet.puppet and is_present(scene, sheet) else ""


def enrol_those_present(scene: Scene) -> None:
    for sheet in sheets.present_in(scene.room):
        if not sheet.npc:
            enrol(scene, sheet, mask_in(scene, sheet))


def note_arrival(sheet: Sheet) -> None:
    if not (sheet.room and not sheet.npc and (scene := Scene.running_in(sheet.room.id))):
        return
    if not any(member.is_playing for member in parts_of(scene, sheet)):
        messages.postscript(
            sheet,
            f"{tag(scene)} {scene.title} is being played here. Poses and public rolls are logged, "
            "and shared only if all agree. To catch up: +scene/recap",
        )
    enrol(scene, sheet, mask_in(scene, sheet))


def note_move(sheet: Sheet, source: DefaultObject) -> None:
    if source is not sheet.room and (scene := Scene.running_in(source.id)):
        _stop_eavesdropping(scene.members.filter(sheet=sheet))
    note_arrival(sheet)


def note_logout(sheet: Sheet) -> None:
    _stop_eavesdropping(SceneMember.objects.filter(sheet=sheet, scene__ended_at=None))


def _stop_eavesdropping(parts: QuerySet[SceneMember]) -> None:
    """A hidden listener reads no further, since nobody could remove one they do not know of."""
    for member in parts.filter(standing=Standing.PLAYING, has_say=False):
        depart(member)


def speaking_part(scene: Scene, sheet: Sheet) -> SceneMember | None:
    """The part under whose name they act on the scene."""
    parts = [one for one in parts_of(scene, sheet) if one.is_playing and one.has_say]
    hidden = bool(mask_in(scene, sheet))
    return min(parts, key=lambda member: member.masked != hidden, default=None)


def name_of_member(actor: Actor, scene: Scene, to: str) -> str:
    """Refuse unless they are a member or a storyteller."""
    sheet = player_behind(actor)
    if member := speaking_part(scene, sheet):
        return member.name
    if actor.is_storyteller:
        return sheet.name
    if mask_in(scene, sheet):
        raise Refusal(f"You cannot {to} from hiding.")
    raise Refusal(f"You must be in scene {scene.pk} to {to}.")


def must_be_running(scene: Scene) -> None:
    if not scene.is_running:
        raise Refusal(f"Scene {scene.pk} is over. To read it: +scene/log {scene.pk}")


def sheets_of(members: Iterable[SceneMember]) -> list[Sheet]:
    found = sheets.by_ids(dict.fromkeys(member.sheet_id for member in members))
    return [sheet for sheet in found if not sheet.retired]


def followers(scene: Scene) -> list[Sheet]:
    return sheets_of(one for one in scene.roll_call if one.is_playing or one.watching)


def tell(scene: Scene, *blocks: Block, also: Actor | None = None) -> None:
    """To its room, and to its members and watchers who are online. No log keeps it."""
    bodies = [*occupants(scene.room), *messages.connected(followers(scene))]
    messages.send([*bodies, also.body if also else None], *blocks)


def tell_of_writing(scene: Scene, writer: Actor, name: str, *blocks: Block) -> None:
    """As tell, but outside its room not to those who ignore the writer, who goes by this name."""
    listening = followers(scene)
    # If ignoring someone silenced their mask, it would link the two.
    if not any(member.masked and member.name == name for member in scene.roll_call):
        listening = community.listening(listening, player_behind(writer))
    messages.send([*occupants(scene.room), *messages.connected(listening), writer.body], *blocks)
