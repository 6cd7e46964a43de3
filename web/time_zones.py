"""The reader's time zone: every page follows it, and one page sets it."""

import time
from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.time_zones import read_zone
from maple_shade.web.acting import act
from maple_shade.web.visitors import Visitor, personal
from maple_shade.wording.community.stamps import stamp_words
from maple_shade.wording.player_text import plain
from maple_shade.world.kernel import time_zones

type _View = Callable[[HttpRequest], HttpResponse]


def middleware(respond: _View) -> _View:
    def in_their_zone(request: HttpRequest) -> HttpResponse:
        with time_zones.reading_as(lambda: request.user if request.user.is_authenticated else None):
            return respond(request)

    return in_their_zone


@personal
def page(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    problems: tuple[str, ...] = ()
    if request.method == "POST":
        try:
            name = read_zone(plain(request.POST.get("zone", "")), time_zones.names())
            act(visitor, "+timezone", lambda _: time_zones.choose(visitor.account, name))
            messages.success(request, f"Your time zone is {name}.")
            return redirect("time-zone")
        except Refusal as refusal:
            problems = tuple(refusal.reasons)
    context = {
        "problems": problems,
        "zone": time_zones.zone_of(visitor.account).key,
        "names": time_zones.names(),
        "now": stamp_words(time.time()),
    }
    return render(request, "maple/time_zone.html", context, status=400 if problems else 200)
