"""The record of warnings, mutes and boots: everyone's for storytellers, or else one's own."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from maple_shade.rules.refusal import Refusal
from maple_shade.web.markup import as_html
from maple_shade.web.visitors import Visitor, personal
from maple_shade.wording.player_text import plain
from maple_shade.world.accounts import logins, sanctions

_PER_PAGE = 50


@personal
def page(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    name = plain(request.GET.get("name", "")) if visitor.is_storyteller else ""
    context: dict[str, object] = {"name": name}
    try:
        found = sanctions.record(visitor, logins.account_named(name) if name else None)
    except Refusal as refusal:
        context["problems"] = refusal.reasons
        return render(request, "maple/conduct.html", context, status=404)
    context["page"] = shown = Paginator(found, _PER_PAGE).get_page(request.GET.get("page"))
    if shown:
        context["record"] = as_html([sanctions.record_table(list(shown))])
    if visitor.is_storyteller and not name and (running := list(sanctions.mutes_running())):
        context["muted"] = as_html([sanctions.mute_table(running)])
    return render(request, "maple/conduct.html", context)
