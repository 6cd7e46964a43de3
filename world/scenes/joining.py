"""Coming into a scene and going from it by choice: invitations, watching and leaving."""

from collections.abc import Sequence

from maple_shade.rules.phrases import listed
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.world import community
from maple_shade.world.kernel import messages
from maple_shade.world.kernel.actors import Actor, in_sight
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Scene, SceneMember, Sheet
from maple_shade.world.scenes import members, running, sharing
from maple_shade.world.scenes.access import player_behind, unfit_to_play

Standing = SceneMember.Standing
MOST_MEMBERS = 30
MOST_SLOW_SCENES = 20


def invite(actor: Actor, scene: Scene, guests: Sequence[Sheet]) -> None:
    members.must_be_running(scene)
    name, host = members.name_of_member(actor, scene, "invite anyone"), player_behind(actor)
    if name == host.mask or members.mask_in(scene, host):
        raise Refusal("You cannot invite anyone from hiding.")
    runs_it = host == scene.runner or actor.is_storyteller
    refuse_if_any(reason for guest in guests for reason in _uninvitable(scene, guest, runs_it))
    _must_have_room(scene, sum(not _named_part(scene, guest).is_invited for guest in guests))
    # A second invitation is never refused, since the first may be from someone who is ignored.
    untold = [guest for guest in guests if _named_part(scene, guest).standing != Standing.INVITED]
    listening = community.listening(untold, host)
    for guest in untold:
        standing = Standing.INVITED if guest in listening else Standing.UNHEARD
        members.row_for(scene, guest).change(standing=standing)
    invited = listed(guest.name for guest in guests)
    members.tell(scene, f"{members.tag(scene)} {name} invites {invited}.", also=actor)
    messages.send(
        messages.connected(listening), f"{members.tag(scene)} {name} invites you {_to(scene)}"
    )


def _to(scene: Scene) -> str:
    where = "a slow scene" if scene.is_slow else f"in {scene.place}"
    return (
        f"to {scene.title}, {where}. You can +scene/log {scene.pk} to read it, "
        f"+scene/join {scene.pk} or +scene/decline {scene.pk}."
    )


def invitations_of(sheet: Sheet) -> list[str]:
    waiting = SceneMember.objects.filter(sheet=sheet, standing=Standing.INVITED)
    scenes = (member.scene for member in waiting.select_related("scene").order_by("id"))
    return [f"{members.tag(scene)} You are invited {_to(scene)}" for scene in scenes]


def _named_part(scene: Scene, sheet: Sheet) -> SceneMember:
    """Their part under their own name, which is unsaved if they have none."""
    parts = (member for member in members.parts_of(scene, sheet) if not member.masked)
    return next(parts, SceneMember())


def _uninvitable(scene: Scene, guest: Sheet, by_its_runner: bool) -> list[str]:
    part = _named_part(scene, guest)
    if part.is_playing:
        return [f"{guest.name} is in it already."]
    if part.standing == Standing.REMOVED and not by_its_runner:
        return [f"{guest.name} was removed, and only {scene.runner.name} can ask them back."]
    return unfit_to_play(guest)


def _must_have_room(scene: Scene, more: int) -> None:
    taken = sum(not one.masked and (one.is_playing or one.is_invited) for one in scene.roll_call)
    if taken + more > MOST_MEMBERS:
        raise Refusal(f"A scene can have at most {MOST_MEMBERS} members and guests.")


def overbooked(sheet: Sheet) -> list[str]:
    playing = SceneMember.objects.filter(sheet=sheet, standing=Standing.PLAYING)
    if playing.filter(scene__room_id=None, scene__ended_at=None).count() < MOST_SLOW_SCENES:
        return []
    return [f"You can be in at most {MOST_SLOW_SCENES} slow scenes. First stop or leave one."]


def may_come(actor: Actor, scene: Scene) -> bool:
    standing = _named_part(scene, player_behind(actor)).standing
    welcome = scene.open and standing != Standing.REMOVED
    return welcome or standing in (Standing.INVITED, Standing.PLAYING) or actor.is_storyteller


def _must_be_welcome(actor: Actor, scene: Scene) -> None:
    members.must_be_running(scene)
    if not may_come(actor, scene):
        raise Refusal(f"Scene {scene.pk} takes an invitation from one of its members.")
    refuse_if_any(unfit_to_play(player_behind(actor)))


def join(actor: Actor, scene: Scene) -> SceneMember:
    sheet = player_behind(actor)
    part = _named_part(scene, sheet)
    if members.is_present(scene, sheet) or (part.is_playing and scene.is_running):
        raise Refusal(f"You are in scene {scene.pk} already.")
    _must_be_welcome(actor, scene)
    refuse_if_any(overbooked(sheet) if scene.is_slow else ())
    _must_have_room(scene, 0 if part.is_invited else 1)
    member = members.enrol(scene, sheet)
    members.tell(scene, f"{members.tag(scene)} {sheet.name} joins {scene.title}.")
    return member


def decline(actor: Actor, scene: Scene) -> None:
    part = _named_part(scene, player_behind(actor))
    if part.standing != Standing.INVITED:
        raise Refusal(f"You have no invitation to scene {scene.pk}.")
    members.depart(part)
    members.tell(scene, f"{members.tag(scene)} {part.name} declines to join.", also=actor)


def watch(actor: Actor, scene: Scene) -> None:
    sheet = player_behind(actor)
    if members.is_present(scene, sheet):
        raise Refusal(f"Scene {scene.pk} is played here, so you see all of it.")
    _must_be_welcome(actor, scene)
    part = members.row_for(scene, sheet)
    if part.watching or (part.is_playing and scene.is_slow):
        raise Refusal(f"You are following scene {scene.pk} already.")
    members.tell(scene, f"{members.tag(scene)} {sheet.name} is watching.")
    part.change(watching=True)


def unwatch(actor: Actor, scene: Scene) -> None:
    part = _named_part(scene, player_behind(actor))
    if not part.watching:
        raise Refusal(f"You are not watching scene {scene.pk}.")
    part.change(watching=False)
    members.tell(scene, f"{members.tag(scene)} {part.name} stops watching.", also=actor)


def leave(actor: Actor, scene: Scene) -> None:
    """Whoever has put nothing in its log gives up their say in it."""
    sheet = player_behind(actor)
    if members.is_present(scene, sheet):
        raise Refusal(f"Whoever is in this room is in scene {scene.pk}. Walk out, then leave it.")
    named = _named_part(scene, sheet)
    playing = [member for member in members.parts_of(scene, sheet) if member.is_playing]
    if not playing:
        if not (named.standing == Standing.INVITED or named.watching):
            raise Refusal(f"You are not in scene {scene.pk}.")
        (decline if named.standing == Standing.INVITED else unwatch)(actor, scene)
        return
    for member in playing:
        members.depart(member)
        member.change(has_say=member.acted)
    if named.is_playing:
        members.tell(scene, f"{members.tag(scene)} {named.name} leaves {scene.title}.")
    say = "keep your" if any(member.acted for member in playing) else "have no"
    messages.send(
        [actor.body],
        f"{members.tag(scene)} You leave. You can read its log as far as now, "
        f"and {say} say in sharing it.",
    )
    _carry_on_without(scene, sheet)
    sharing.publish_if_agreed(scene)


def remove(actor: Actor, scene: Scene, member: SceneMember) -> None:
    """They keep their say, so that nobody is removed to get a log shared."""
    members.must_be_running(scene)
    sheet = player_behind(actor)
    if sheet != scene.runner:
        actor.must_be(Role.STORYTELLER, f"remove someone from {scene.runner.name}'s scene")
    if member.sheet == sheet:
        raise Refusal(f"To leave it yourself: +scene/leave {scene.pk}")
    if member.sheet in in_sight(scene.room) and member.masked == bool(member.sheet.mask):
        raise Refusal(f"{member.name} is in the room, and so in the scene.")
    line = f"{members.tag(scene)} {sheet.name} removes {member.name} from {scene.title}."
    told = member.standing != Standing.UNHEARD
    members.depart(member, Standing.REMOVED)
    members.tell(scene, line, also=actor)
    if told and member.sheet not in members.followers(scene):
        messages.tell(member.sheet, line)
    _carry_on_without(scene, member.sheet)


def _carry_on_without(scene: Scene, sheet: Sheet) -> None:
    """A slow scene passes to its oldest member, or ends if it has none."""
    if not (scene.is_slow and scene.is_running and scene.runner == sheet):
        return
    if not (staying := members.sheets_of(one for one in scene.roll_call if one.is_playing)):
        running.end(scene)
        return
    scene.runner = staying[0]
    scene.save(update_fields=["runner"])
    messages.tell(staying, f"{members.tag(scene)} {scene.runner.name} now runs {scene.title}.")


def note_retiring(sheet: Sheet) -> None:
    if sheet.npc:
        return
    for member in SceneMember.objects.filter(sheet=sheet).select_related("scene"):
        if member.scene.is_running:
            members.depart(member)
        _carry_on_without(member.scene, sheet)
        sharing.publish_if_agreed(member.scene, leaving=sheet)
