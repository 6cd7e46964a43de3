"""Scene logs, to read or to download."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache

from maple_shade.rules.durations import date_words
from maple_shade.rules.phrases import listed
from maple_shade.web.visitors import holds, not_found, visitor_of
from maple_shade.wording.player_text import defused
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Scene
from maple_shade.world.scenes import logs

_PER_PAGE = 25
_LINES_PER_PAGE = 300


def _about(scene: Scene) -> str:
    cast = f" With {listed(scene.cast)}." if scene.cast else ""
    return f"{scene.place}, {date_words(scene.started_at)}.{cast}"


def index(request: HttpRequest) -> HttpResponse:
    page = Paginator(logs.shared(), _PER_PAGE).get_page(request.GET.get("page"))
    scenes = [(scene, _about(scene)) for scene in page]
    return render(request, "maple/scenes.html", {"scenes": scenes, "page": page})


@never_cache
def log(request: HttpRequest, number: int, download: bool = False) -> HttpResponse:
    scene, visitor = Scene.objects.filter(pk=number).first(), visitor_of(request)
    sheet = visitor.sheet if visitor else None
    if not (scene and logs.may_read(scene, sheet, holds(request, Role.STORYTELLER))):
        # The same words whether it is private or was never played.
        return not_found(request, "There is no such scene that you can read.")
    page = Paginator(scene.lines.order_by("id"), _LINES_PER_PAGE).get_page(request.GET.get("page"))
    lines = [
        (line.kind, _as_in_the_game(line.text) if line.kind == "pose" else line.text)
        for line in (logs.lines(scene) if download else page)
    ]
    if not download:
        context = {"scene": scene, "about": _about(scene), "lines": lines, "page": page}
        return render(request, "maple/scene.html", context)
    paragraphs = [_as_in_the_game(scene.title), _about(scene), *(text for _, text in lines)]
    name = f"{slugify(scene.title)[:60] or 'scene'}-{scene.pk}.txt"
    return HttpResponse(
        "\n\n".join(paragraphs) + "\n",
        content_type="text/plain; charset=utf-8",
        headers={
            "Content-Disposition": content_disposition_header(True, name),
            "X-Content-Type-Options": "nosniff",
        },
    )


def _as_in_the_game(written: str) -> str:
    """So that in a log, too, no line of a pose can pass for a roll."""
    return "\n".join(map(defused, written.split("\n")))
