"""Scenes: finding them, reading their logs, and playing the slow ones."""

from contextlib import suppress
from http import HTTPStatus
from secrets import token_urlsafe

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache

from maple_shade.rules.durations import date_words
from maple_shade.rules.phrases import listed
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.scenes import read_search
from maple_shade.web import scene_forms
from maple_shade.web.acting import act, unsent
from maple_shade.web.markup import explained
from maple_shade.web.visitors import Visitor, holds, not_found, personal, visitor_of
from maple_shade.wording.colour_codes import with_codes
from maple_shade.wording.player_text import LONGEST_LINE, defused, plain, retyped
from maple_shade.wording.scenes.log import Logged, LoggedPose, LoggedThrow, as_text
from maple_shade.world.kernel import outage
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Scene, SceneLine
from maple_shade.world.scenes import describing, editing, joining, logs, members, search, slow
from maple_shade.world.scenes.access import SceneReader

_PER_PAGE = 25
_LINES_PER_PAGE = 300
# The same words whether it is private or was never played.
_NO_SUCH = "There is no such scene that you can read."
_SIGNED_OUT = "You are signed out, or have no character. Sign in, and then send it again."


def _about(scene: Scene) -> str:
    cast = f" With {listed(names)}." if (names := scene.cast) else ""
    return f"{describing.place(scene)}, {date_words(scene.started_at)}.{cast}"


def _reader(request: HttpRequest, visitor: Visitor | None) -> SceneReader:
    return SceneReader(visitor.sheet if visitor else None, holds(request, Role.STORYTELLER))


def _card(scene: Scene, reader: SceneReader) -> dict[str, object]:
    return {
        "scene": scene,
        "about": _about(scene),
        "is": describing.marks(scene),
        "summary": reader.summary_of(scene),
        "news": slow.news_of(scene, reader),
    }


@never_cache
def index(request: HttpRequest) -> HttpResponse:
    reader = _reader(request, visitor_of(request))
    typed, only_own = plain(request.GET.get("q", "")[:LONGEST_LINE]), "mine" in request.GET
    playing = [] if typed else list(reader.own().filter(ended_at=None))
    scenes = reader.own() if only_own else reader.scenes()
    searched, problems = None, tuple[str, ...]()
    if typed:
        try:
            searched = search.SceneSearch(reader, read_search(typed))
            scenes = searched.scenes()
        except Refusal as refusal:
            scenes, problems = scenes.none(), refusal.reasons
    others = scenes.exclude(pk__in=[scene.pk for scene in playing])
    page = Paginator(others, _PER_PAGE).get_page(request.GET.get("page"))
    cards = [_card(scene, reader) for scene in page]
    if searched:
        for card, scene in zip(cards, page, strict=True):
            card["found"] = searched.found_in(scene)
    context = {
        "playing": [_card(scene, reader) for scene in playing],
        "cards": cards,
        "page": page,
        "typed": typed,
        "cut_short": searched and searched.cut_short,
        "only_own": only_own,
        "problems": problems,
        # For a host's own copy of the template.
        "scenes": [(card["scene"], card["about"]) for card in cards],
    }
    return render(request, "maple/scenes.html", context)


@never_cache
def new(request: HttpRequest) -> HttpResponse:
    if request.method == "POST" and not visitor_of(request):
        return unsent(request, _SIGNED_OUT, HTTPStatus.FORBIDDEN)
    return _new(request)


@personal
def _new(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    problems = tuple[str, ...]()
    if request.method == "POST":
        try:
            number = scene_forms.begin(visitor, request.POST.dict())
        except Refusal as refusal:
            problems = refusal.reasons
        else:
            messages.success(request, "The scene has begun.")
            return redirect("scene", number)
    context = {"problems": problems, "sent": request.POST, "ticket": token_urlsafe()}
    return render(request, "maple/scene_new.html", context, status=_status(problems))


def _status(problems: tuple[str, ...]) -> int:
    return HTTPStatus.UNPROCESSABLE_ENTITY if problems else HTTPStatus.OK


@never_cache
def log(request: HttpRequest, number: int, download: bool = False) -> HttpResponse:
    visitor = visitor_of(request)
    reader, problems = _reader(request, visitor), tuple[str, ...]()
    if request.method == "POST" and not download:
        if visitor is None:
            return unsent(request, _SIGNED_OUT, HTTPStatus.FORBIDDEN)
        try:
            deed = scene_forms.submit(visitor, number, request.POST.dict())
        except Refusal as refusal:
            problems = refusal.reasons
        else:
            messages.success(request, deed.done)
            # A redirect would lose a withdrawn pose, or the post being written beside a roll.
            if "draft" in deed.reads or not request.POST.get("draft", "").strip():
                return _back_to(number, reader)
    if not (scene := reader.scenes().filter(pk=number).first()):
        if request.POST.get("draft"):
            return unsent(request, _NO_SUCH, HTTPStatus.NOT_FOUND)
        return not_found(request, _NO_SUCH)
    return _download(scene, reader) if download else _page(request, scene, visitor, problems)


def _back_to(number: int, reader: SceneReader) -> HttpResponse:
    if reader.scenes().filter(pk=number).exists():
        return redirect(f"{reverse('scene', args=[number])}?page=last#end")
    return redirect("scenes")


def _page(
    request: HttpRequest, scene: Scene, visitor: Visitor | None, problems: tuple[str, ...]
) -> HttpResponse:
    reader = _reader(request, visitor)
    unread = slow.unread(scene, reader.sheet).first()
    page = _page_asked_for(request, scene, reader.lines_of(scene), unread)
    lines = list(page)
    told = logs.read(lines, scene, reader)
    if visitor and unread in lines and not outage.current:
        with suppress(Refusal):
            act(visitor, "reads", lambda actor: slow.mark_read(scene, actor.sheet, lines[-1].pk))
    context = {
        **_card(scene, reader),
        "facts": describing.facts(scene, reader),
        "entries": [
            {"id": line.pk, "first_unread": line == unread, **_entry(logged)}
            for line, logged in zip(lines, told, strict=True)
        ],
        "page": page,
        "cut_short": not reader.reads_all_of(scene),
        "problems": problems,
        "sent": request.POST,
        **(_choices(scene, visitor) if visitor else {}),
        # For a host's own copy of the template.
        "lines": [("pose" if type(one) is LoggedPose else "game", as_text(one)) for one in told],
    }
    return render(request, "maple/scene.html", context, status=_status(problems))


def _page_asked_for(
    request: HttpRequest, scene: Scene, lines: QuerySet[SceneLine], unread: SceneLine | None
) -> Page[SceneLine]:
    """By default, where they left off."""
    pages, asked = Paginator(lines, _LINES_PER_PAGE), request.GET.get("page")
    typed = request.GET.get("line", "")
    line_id = int(typed) if typed.isdecimal() and len(typed) < 16 else unread and unread.pk
    if line_id and not asked:
        return pages.get_page(lines.filter(id__lt=line_id).count() // _LINES_PER_PAGE + 1)
    at_the_end = asked == "last" or (scene.is_slow and scene.is_running and not asked)
    return pages.get_page(pages.num_pages if at_the_end else asked)


def _entry(logged: Logged) -> dict[str, object]:
    if isinstance(logged, LoggedPose):
        return {"pose": logged}
    if isinstance(logged, LoggedThrow):
        return {"rolls": [explained(logged.roll)]}
    return {"account": logged, "rolls": [*map(explained, logged.rolls)]}


def _choices(scene: Scene, visitor: Visitor) -> dict[str, object]:
    """Which forms to offer. Each is checked again when it is sent."""
    parts = members.parts_of(scene, visitor.sheet)
    playing = any(part.is_playing and part.has_say for part in parts)
    welcome = scene.is_running and joining.may_come(visitor, scene)
    pose = editing.last_pose(visitor, scene)
    return {
        "ticket": token_urlsafe(),
        "switches": scene_forms.SWITCHES,
        "is_member": playing,
        "may_join": welcome and not playing,
        "may_post": scene.is_slow and scene.is_running and (playing or welcome),
        "may_stop": scene.is_running and (scene.runner == visitor.sheet or visitor.is_storyteller),
        "has_say": any(part.has_say for part in parts),
        "consents": any(part.consents for part in parts),
        "last_pose": pose,
        "retyped": {
            "pose": with_codes(pose.text) if pose else "",
            "title": retyped(scene.title),
            "summary": retyped(scene.summary),
        },
    }


def _download(scene: Scene, reader: SceneReader) -> HttpResponse:
    head = map(defused, filter(None, (scene.title, _about(scene), reader.summary_of(scene))))
    paragraphs = [*head, *map(as_text, logs.read_through(reader.lines_of(scene), scene))]
    name = f"{slugify(scene.title)[:60] or 'scene'}-{scene.pk}.txt"
    return HttpResponse(
        "\n\n".join(paragraphs) + "\n",
        content_type="text/plain; charset=utf-8",
        headers={
            "Content-Disposition": content_disposition_header(True, name),
            "X-Content-Type-Options": "nosniff",
        },
    )
