"""Changing or withdrawing one's last pose. A roll is never touched."""

from django.db.models import QuerySet

from maple_shade.rules.phrases import listed
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.blocks import Block, Speech
from maple_shade.world.kernel import death, messages
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.models import LineKind, Scene, SceneLine, SceneMember
from maple_shade.world.scenes import members, sharing
from maple_shade.world.scenes.access import player_behind


def _poses_of(actor: Actor) -> QuerySet[SceneLine]:
    own = SceneMember.objects.filter(sheet=player_behind(actor))
    return SceneLine.objects.filter(member__in=own, kind=LineKind.POSE).order_by("-id")


def last_pose(actor: Actor, scene: Scene) -> SceneLine | None:
    return _poses_of(actor).filter(scene=scene).first()


def pose_meant(actor: Actor, scene: Scene | None, usage: str) -> SceneLine:
    """With no scene named, only where there is no doubt of which is meant."""
    if scene:
        if line := last_pose(actor, scene):
            return line
        raise Refusal(f"You have no pose in scene {scene.pk}.")
    poses = _poses_of(actor).filter(scene__ended_at=None)
    if not (line := poses.first()):
        raise Refusal(f"You have no pose in a running scene. For one that is over: {usage}")
    here = Scene.running_in(actor.room.id) if actor.room else None
    numbers = {*poses.order_by().values_list("scene_id", flat=True), (here or line.scene).pk}
    if line.scene != here and len(numbers) > 1:
        which = listed(map(str, sorted(numbers)), "or")
        raise Refusal(f"Do you mean scene {which}? Type: {usage}")
    return line


def name_on(line: SceneLine) -> str:
    return line.author or (line.member.name if line.member else "")


def edit(actor: Actor, line: SceneLine, text: str) -> None:
    death.refuse_speech(actor, narrating=True)
    if not (line.member and line.member.is_playing):
        raise Refusal(
            f"You have left scene {line.scene_id}, so you can only withdraw your last pose: "
            f"+scene/undo {line.scene_id}"
        )
    if text == line.text:
        raise Refusal("Your last pose says just that already.")
    line.text, line.edited, line.withdrawn = text, True, False
    news = f"{line.author} edits their last pose" if line.author else "An emit is edited"
    _changed(actor, line, f"{members.tag(line.scene)} {news}:", Speech(text, "[Edit]"))


def withdraw(actor: Actor, line: SceneLine) -> None:
    if line.withdrawn:
        raise Refusal("Your last pose is withdrawn already, and no earlier one can be.")
    written, line.text, line.withdrawn = line.text, "", True
    news = f"{line.author} withdraws their last pose" if line.author else "An emit is withdrawn"
    _changed(actor, line, f"{members.tag(line.scene)} {news}.")
    messages.send([actor.body], "It is gone from the log. It was:", Speech(written, "[Log]"))


def _changed(actor: Actor, line: SceneLine, *news: Block) -> None:
    scene, sheet = line.scene, player_behind(actor)
    line.save(update_fields=["text", "words", "edited", "withdrawn"])
    # Whoever has read it as it was has not read it as it is.
    scene.members.filter(read_to__gte=line.pk).exclude(sheet=sheet).update(read_to=line.pk - 1)
    members.tell_of_writing(scene, actor, line.member.name if line.member else "", *news)
    sharing.note_change(scene, sheet)
