"""Slow scenes, which are off the grid and played by post. In one, nobody wears a mask."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db.models import F, Q, QuerySet

from maple_shade.rules.durations import MINUTE
from maple_shade.rules.phrases import counted
from maple_shade.rules.planning import RollRequest
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.wording.records.waiting import Errand
from maple_shade.wording.scenes.log import as_text, replayed
from maple_shade.world import community, recording, rolls
from maple_shade.world.kernel import death, messages, mutes
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.kernel.audiences import Audience
from maple_shade.world.models import LineKind, Scene, SceneLine, SceneMember, Sheet, StoredRoll
from maple_shade.world.models.community import real_now
from maple_shade.world.models.statements import Prepared
from maple_shade.world.scenes import joining, logs, members, turns
from maple_shade.world.scenes.access import SceneReader, player_behind, unfit_to_play

MOST_IN_A_MINUTE = 20
_any_part = Prepared(lambda sheet_id: SceneMember.objects.filter(sheet_id=sheet_id)[:1])


def begin(actor: Actor, title: str, guests: Sequence[Sheet]) -> Scene:
    sheet = actor.sheet
    mutes.refuse(actor.body)
    refuse_if_any([*unfit_to_play(sheet), *joining.overbooked(sheet)])
    scene = Scene.objects.create(title=title, runner=sheet, started_at=recording.now())
    members.enrol(scene, sheet)
    members.tell(
        scene,
        f"{members.tag(scene)} You begin {title}, a slow scene. "
        f"To post in it: +scene/pose {scene.pk}=<text>",
    )
    if others := [guest for guest in guests if guest != sheet]:
        joining.invite(actor, scene, others)
    return scene


def _poster(actor: Actor, scene: Scene) -> SceneMember:
    """To post is to join, for whoever may."""
    members.must_be_running(scene)
    if not scene.is_slow:
        raise Refusal(f"Scene {scene.pk} is played in {scene.place}. Pose and roll there.")
    sheet = player_behind(actor)
    refuse_if_any(unfit_to_play(sheet))
    member = members.speaking_part(scene, sheet) or joining.join(actor, scene)
    if scene.lines.filter(member=member, made__gt=real_now() - MINUTE).count() >= MOST_IN_A_MINUTE:
        raise Refusal(
            f"That is over {MOST_IN_A_MINUTE} posts and rolls in a minute. Wait a little."
        )
    return member


def post(actor: Actor, scene: Scene, text: str) -> None:
    death.refuse_speech(actor, narrating=True)
    member = _poster(actor, scene)
    line = SceneLine(scene=scene, kind=LineKind.POSE, member=member, text=text)
    line.author = actor.sheet.name
    _write(line, member)
    up = turns.next_up(scene)
    for sheet in _listeners(scene, member):
        turn = " It is your turn." if up and up.sheet_id == sheet.pk else ""
        messages.send(
            [sheet.puppet],
            f"{members.tag(scene)} {line.author} posts in {scene.title}.{turn} {_to_read(scene)}",
        )
    said = f"Posted. Next is {up.name}." if up else "Posted."
    if missed := unread(scene, member.sheet).count():
        said += f" You have {counted(missed, 'unread post')} there. {_to_read(scene)}"
    messages.send(
        [actor.body],
        *replayed(logs.logged(line), members.tag(scene)),
        f"{members.tag(scene)} {said}",
    )


def roll(actor: Actor, scene: Scene, request: RollRequest) -> None:
    member, sheet = _poster(actor, scene), actor.sheet
    action, others = recording.current(), messages.connected(_listeners(scene, member))
    # It is no part of what happens in the room, and so not for a bare +undo there.
    action.room, action.onlookers = None, others
    witnesses = Audience([actor.body, *others], off_grid=True)
    in_company = any(one.sheet_id != sheet.pk and one.has_say for one in scene.roll_call)
    made = rolls.throw(sheet, request, off_grid=True, public=in_company)
    stored = rolls.store(sheet, made, witnesses)
    rolls.show(stored, Audience([actor.body]))
    line = SceneLine(scene=scene, kind=LineKind.ROLL, member=member)
    thrown = logs.logged(line, [stored])
    line.text = as_text(thrown)
    _write(line, member, stored)
    messages.send(others, *replayed(thrown, members.tag(scene)))


def _write(line: SceneLine, member: SceneMember, *told_of: StoredRoll) -> None:
    logs.write(line, told_of)
    if not unread(line.scene, member.sheet).exists():
        mark_read(line.scene, member.sheet, line.pk)


def _listeners(scene: Scene, poster: SceneMember) -> list[Sheet]:
    others = (one for one in members.followers(scene) if one.pk != poster.sheet_id)
    return community.listening(filter(messages.is_about, others), poster.sheet)


def _to_read(scene: Scene) -> str:
    return f"To read: +scene/unread {scene.pk}"


def unread(scene: Scene, sheet: Sheet | None) -> QuerySet[SceneLine]:
    """What others have put in a slow scene since they last read it."""
    parts = members.parts_of(scene, sheet) if sheet and scene.is_slow else []
    if not (part := next((one for one in parts if one.is_playing or one.watching), None)):
        return SceneLine.objects.none()
    return scene.lines.filter(id__gt=part.read_to).exclude(member=part).order_by("id")


def mark_read(scene: Scene, sheet: Sheet, line_id: int) -> None:
    scene.members.filter(sheet=sheet, read_to__lt=line_id).update(read_to=line_id)


@dataclass(frozen=True, slots=True)
class SceneNews:
    """How a scene stands for one reader."""

    scene: Scene
    unread: int
    next_up: str
    own_turn: bool
    invited: bool

    @property
    def words(self) -> str:
        turn = "your turn" if self.own_turn else self.next_up and f"{self.next_up}'s turn"
        marks = ["invited" if self.invited else "", self.unread and f"{self.unread} unread", turn]
        return ", ".join(str(mark) for mark in marks if mark)


def news_of(scene: Scene, reader: SceneReader) -> SceneNews:
    up, sheet = turns.next_up(scene), reader.sheet
    parts = members.parts_of(scene, sheet) if sheet else []
    return SceneNews(
        scene,
        unread(scene, sheet).count(),
        up.name if up and reader.reads_all_of(scene) else "",
        own_turn=bool(up and sheet and up.sheet_id == sheet.pk),
        invited=any(part.standing == SceneMember.Standing.INVITED for part in parts),
    )


def waiting_for(reader: SceneReader) -> list[SceneNews]:
    """Their slow scenes that have something to read, or wait for them. The oldest is first."""
    behind = reader.parts().filter(scene__room_id=None, scene__lines__id__gt=F("read_to"))
    scenes = reader.own().filter(Q(ended_at=None) | Q(pk__in=behind.values("scene_id")))
    found = (news_of(scene, reader) for scene in scenes.filter(room_id=None).order_by("id"))
    return [news for news in found if news.unread or news.own_turn]


def _what_to_type(news: SceneNews) -> str:
    number = news.scene.pk
    return f"+scene/unread {number}" if news.unread else f"+scene/pose {number}=<text>"


def greeting(actor: Actor) -> list[str]:
    if not _any_part(actor.sheet.pk):
        return []
    lines = joining.invitations_of(actor.sheet)
    for news in waiting_for(SceneReader.of(actor)):
        how = f"To {'read' if news.unread else 'post'}: {_what_to_type(news)}"
        lines.append(f"{members.tag(news.scene)} {news.scene.title}: {news.words}. {how}")
    return lines


def errands(actor: Actor) -> Iterator[Errand]:
    for news in waiting_for(SceneReader.of(actor)):
        text = f"{news.scene.title}: {news.words}."
        yield Errand("Slow scenes", text, _what_to_type(news), page=("scene", news.scene.pk))
