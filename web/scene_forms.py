"""What the forms on a scene's page do: each calls what its switch of +scene calls."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.rolls import ROLL_FLAGS
from maple_shade.syntax.scenes import read_pose, read_posted_roll, read_title
from maple_shade.web.acting import act, form_digest
from maple_shade.web.visitors import Visitor
from maple_shade.wording.player_text import LONGEST_LINE, inline, plain
from maple_shade.world import house_rules
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.models import Scene, SceneLine, SentForm
from maple_shade.world.scenes import editing, joining, running, sharing, slow
from maple_shade.world.scenes.access import SceneReader

type Sent = Mapping[str, str]

SWITCHES = {"wp": "Willpower", "spec": "Specialty", "lucky": "Lucky", "cofd": "Chronicles dice"}


@dataclass(frozen=True, slots=True)
class Deed:
    do: Callable[[Actor, Scene, Sent], object]
    done: str
    reads: tuple[str, ...] = ()
    """The fields that it is given. The same values from the same form are the same deed."""


def _post(actor: Actor, scene: Scene, sent: Sent) -> None:
    slow.post(actor, scene, read_pose(sent["draft"], actor.sheet.name))


def _roll(actor: Actor, scene: Scene, sent: Sent) -> None:
    if not (pool := plain(sent["pool"])):
        raise Refusal("Say what to roll, such as dex + stealth vs 7.")
    flags = {ROLL_FLAGS.get(name, name) for name in SWITCHES if sent[name]}
    slow.roll(actor, scene, read_posted_roll(house_rules.book(), pool, flags))


def _shown_pose(actor: Actor, scene: Scene, sent: Sent) -> SceneLine:
    line = editing.pose_meant(actor, scene, "")
    if str(line.pk) != sent["pose"]:
        raise Refusal("You have posed again since, and only your last pose can be changed.")
    return line


def _edit(actor: Actor, scene: Scene, sent: Sent) -> None:
    line = _shown_pose(actor, scene, sent)
    editing.edit(actor, line, read_pose(sent["draft"], editing.name_on(line)))


def _undo(actor: Actor, scene: Scene, sent: Sent) -> None:
    editing.withdraw(actor, _shown_pose(actor, scene, sent))


def _invite(actor: Actor, scene: Scene, sent: Sent) -> None:
    joining.invite(actor, scene, actor.find_all(plain(sent["names"])))


def _describe(actor: Actor, scene: Scene, sent: Sent) -> None:
    title, summary = read_title(plain(sent["title"])), inline(plain(sent["summary"]), "A summary")
    if (title, summary) == (scene.title, scene.summary):
        raise Refusal("That is its title and summary already.")
    if title != scene.title:
        running.retitle(actor, scene, title)
    if summary != scene.summary:
        running.summarize(actor, scene, summary)


def _plainly(do: Callable[[Actor, Scene], object], done: str) -> Deed:
    return Deed(lambda actor, scene, _: do(actor, scene), done)


DEEDS = {
    "pose": Deed(_post, "Posted.", ("draft",)),
    "roll": Deed(_roll, "Rolled.", ("pool", *SWITCHES)),
    "edit": Deed(_edit, "Your pose is changed, and marked as edited.", ("pose", "draft")),
    "undo": Deed(_undo, "Your pose is withdrawn.", ("pose",)),
    "invite": Deed(_invite, "Invited.", ("names",)),
    "title": Deed(_describe, "Saved.", ("title", "summary")),
    "join": _plainly(joining.join, "You have joined."),
    "decline": _plainly(joining.decline, "You have declined."),
    "leave": _plainly(joining.leave, "You have left."),
    "stop": _plainly(running.stop, "The scene is over."),
    "open": _plainly(sharing.open_up, "You agree to open it."),
    "private": _plainly(sharing.close_off, "It is private."),
    "share": _plainly(
        lambda actor, scene: sharing.consent(scene, actor.sheet, True), "You agree to share it."
    ),
    "unshare": _plainly(
        lambda actor, scene: sharing.consent(scene, actor.sheet, False), "It is not shared."
    ),
}


def submit(visitor: Visitor, number: int, form: Sent) -> Deed:
    verb = form.get("do", "")
    if not (deed := DEEDS.get(verb)):
        raise Refusal("The form did not say what to do.")
    sent = _fields(form, deed.reads)

    def work(actor: Actor) -> Scene:
        scene = SceneReader.of(actor).numbered(number)
        deed.do(actor, scene, sent)
        return scene

    typed = f"={plain(sent['pool'])}" if verb == "roll" else ""
    _once(visitor, f"+scene/{verb} {number}{typed}", form, sent, work)
    return deed


def begin(visitor: Visitor, form: Sent) -> int:
    """The new scene's number."""
    sent = _fields(form, ("title", "names", "draft"))

    def work(actor: Actor) -> Scene:
        names = plain(sent["names"])
        guests = actor.find_all(names) if names else []
        scene = slow.begin(actor, read_title(plain(sent["title"])), guests)
        if sent["draft"].strip():
            _post(actor, scene, sent)
        return scene

    return _once(visitor, "+scene/new", form, sent, work)


def _fields(form: Sent, names: tuple[str, ...]) -> Sent:
    # A browser sends each new line as two characters.
    sent = {name: form.get(name, "").replace("\r\n", "\n") for name in names}
    if (longest := max(map(len, sent.values()), default=0)) > LONGEST_LINE:
        raise Refusal(f"That can be at most {LONGEST_LINE:,} characters long, not {longest:,}.")
    return sent


def _once(
    visitor: Visitor, line: str, form: Sent, sent: Sent, work: Callable[[Actor], Scene]
) -> int:
    """A form that is sent again, by a second tap or a reload, has no second effect."""
    digest = form_digest(visitor, form, line, sent)

    def unless_done(actor: Actor) -> int:
        earlier = SentForm.objects.filter(digest=digest).first()
        done = earlier or SentForm.objects.create(digest=digest, scene=work(actor))
        assert done.scene_id
        return done.scene_id

    return act(visitor, f"{line} (on the site)", unless_done)
