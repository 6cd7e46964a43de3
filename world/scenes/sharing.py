"""Consent to share a scene's log, and to open a running scene to other players."""

from maple_shade.rules.phrases import listed
from maple_shade.rules.refusal import Refusal
from maple_shade.world import recording
from maple_shade.world.kernel import messages
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.models import Scene, SceneMember, Sheet
from maple_shade.world.scenes import members
from maple_shade.world.scenes.access import player_behind


def _with_a_say(scene: Scene) -> list[SceneMember]:
    """Nobody waits for a character who has left the game, but their refusal stands."""
    voices = scene.members.filter(has_say=True).select_related("sheet").order_by("id")
    return [one for one in voices if not one.sheet.retired or one.consents is not None]


def awaited(scene: Scene) -> str:
    """Who has yet to agree, as in "Bob agrees". Empty if nobody has."""
    voices = _with_a_say(scene)
    names = [one.name for one in voices if not one.consents]
    if names and any(one.masked for one in voices):
        # Two names that came off the list together would be one person's.
        return "everyone in it agrees"
    return f"{listed(names)} agree{'' if names[1:] else 's'}" if names else ""


def consent(scene: Scene, sheet: Sheet, given: bool) -> str:
    if not scene.members.filter(sheet=sheet, has_say=True).exists():
        raise Refusal(f"You are not in the log of scene {scene.pk}, so you have no say in it.")
    scene.members.filter(sheet=sheet).update(consents=given)
    if not given:
        _set_shared(scene, False)
        return f"[Scene] Scene {scene.pk} is not shared, until you agree to share it."
    publish_if_agreed(scene)
    agreed = f"[Scene] You agree to share scene {scene.pk}."
    if scene.shared:
        return agreed
    if waiting := awaited(scene):
        return f"{agreed} It is shared once {waiting}."
    return f"{agreed} It is shared when it ends."


def publish_if_agreed(scene: Scene, leaving: Sheet | None = None) -> None:
    """`leaving` is about to be out of the game."""
    voices = [one for one in _with_a_say(scene) if one.sheet != leaving or one.consents is not None]
    if voices and all(one.consents for one in voices) and not (scene.shared or scene.is_running):
        _publish(scene, "Everyone has agreed")


def force(actor: Actor, scene: Scene) -> None:
    if scene.is_running:
        raise Refusal(f"Scene {scene.pk} is still running. A log is shared once it is over.")
    if scene.shared:
        raise Refusal(f"Scene {scene.pk} is shared already.")
    action = recording.current()
    action.final, action.room = True, None
    _publish(scene, f"{player_behind(actor).name}, a storyteller, shares it")


def _publish(scene: Scene, why: str) -> None:
    _set_shared(scene, True)
    messages.tell(
        members.sheets_of(_with_a_say(scene)),
        f"[Scene] {why}, so anyone can read scene {scene.pk}, here or on the site. "
        f"To take it back: +scene/unshare {scene.pk}",
    )


def _set_shared(scene: Scene, shared: bool) -> None:
    scene.shared = shared
    scene.save(update_fields=["shared"])


def note_change(scene: Scene, by: Sheet) -> None:
    """What the others agreed to share is no longer what there is, so they are asked again."""
    others = [one for one in _with_a_say(scene) if one.sheet != by and not one.sheet.retired]
    asked = [one for one in others if one.consents or scene.shared]
    scene.members.filter(pk__in=[one.pk for one in asked], consents=True).update(consents=None)
    if not asked:
        return
    _set_shared(scene, False)
    messages.tell(
        members.sheets_of(asked),
        f"[Scene] Scene {scene.pk} has changed, and is not shared unless you agree to it as it "
        f"now is: +scene/share {scene.pk}",
    )
    messages.postscript(by, f"[Scene] The others are asked again to share scene {scene.pk}.")


def open_up(actor: Actor, scene: Scene) -> None:
    """It takes the runner, and everyone whose words or rolls others would then read."""
    members.must_be_running(scene)
    name, sheet = members.name_of_member(actor, scene, "open it"), player_behind(actor)
    if scene.open:
        raise Refusal(f"Scene {scene.pk} is open already.")
    scene.members.filter(sheet=sheet).update(would_open=True)
    needed = (one for one in _with_a_say(scene) if one.acted or one.sheet_id == scene.runner_id)
    if all(one.would_open or one.sheet.retired for one in needed):
        scene.open = True
        scene.save(update_fields=["open"])
        news = (
            "It is open: while it runs, any approved player can read, watch and join it. "
            f"Any member can close it: +scene/private {scene.pk}"
        )
    else:
        news = (
            f"{name} would let any approved player read, watch and join it. That takes the "
            f"runner, and all who have posed or rolled in it: +scene/open {scene.pk}"
        )
    members.tell(scene, f"{members.tag(scene)} {news}", also=actor)


def close_off(actor: Actor, scene: Scene) -> None:
    if not scene.is_running:
        raise Refusal(f"Scene {scene.pk} is over. To keep it private: +scene/unshare {scene.pk}")
    name = members.name_of_member(actor, scene, "make it private")
    if not (scene.members.filter(would_open=True).update(would_open=False) or scene.open):
        raise Refusal(f"Scene {scene.pk} is private already.")
    news = f"{name} keeps it private: only its members, their guests and storytellers read it."
    members.tell(scene, f"{members.tag(scene)} {news}", also=actor)
    scene.open = False
    scene.save(update_fields=["open"])
    guests = (SceneMember.Standing.PLAYING, SceneMember.Standing.INVITED)
    scene.members.exclude(standing__in=guests).update(watching=False)
