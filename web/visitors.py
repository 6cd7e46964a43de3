"""Who is reading the site, as the game knows them. To change anything, see acting.py."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from maple_shade.rules.refusal import Refusal
from maple_shade.world import house_rules
from maple_shade.world.creation import approval
from maple_shade.world.kernel import mutes, roles
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Sheet

CHOSEN = "maple_character"
"""The key, in a browser's session, of the sheet that it has chosen."""


@dataclass(frozen=True, slots=True)
class Visitor(Actor):
    account: Any

    @property
    def is_muted(self) -> bool:
        return mutes.is_muted(self.account)

    def has_rank(self, role: Role) -> bool:
        # While its player is logged out, a body has no account to take permissions from.
        apart = self.sheet.retired or roles.plays_apart(self.body)
        return role is Role.PLAYER or (not apart and roles.holds(self.account, role))


def holds(request: HttpRequest, role: Role) -> bool:
    if not (request.user.is_authenticated and roles.holds(request.user, role)):
        return False
    visitor = visitor_of(request)
    return visitor.holds(role) if visitor else not mutes.is_muted(request.user)


def visitor_of(request: HttpRequest) -> Visitor | None:
    """As the character that they have chosen on the site, or else last played."""
    if not request.user.is_authenticated:
        return None
    account: Any = request.user
    chosen, last = request.session.get(CHOSEN), account.db._last_puppet
    own = Sheet.objects.filter(Q(retired=False) | Q(pk=chosen), account=account).order_by("id")
    for sheet in sorted(own, key=lambda one: (one.pk != chosen, one.puppet != last)):
        if body := sheet.puppet:
            return Visitor(body, sheet, account)
    return None


def personal[**P](
    view: Callable[Concatenate[HttpRequest, Visitor, P], HttpResponse],
) -> Callable[Concatenate[HttpRequest, P], HttpResponse]:
    """For a page about one's own character."""

    @wraps(view)
    def guarded(request: HttpRequest, /, *args: P.args, **options: P.kwargs) -> HttpResponse:
        if not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        if visitor := visitor_of(request):
            return view(request, visitor, *args, **options)
        return not_found(request, "You have no character in play. Make one in the game.")

    return never_cache(guarded)


def for_storytellers[**P](
    view: Callable[Concatenate[HttpRequest, Visitor, P], HttpResponse],
) -> Callable[Concatenate[HttpRequest, P], HttpResponse]:
    """Anyone else gets the same answer, whatever the address names.

    A Refusal that the view lets through means that there is no such thing.
    """

    @wraps(view)
    def guarded(
        request: HttpRequest, visitor: Visitor, /, *args: P.args, **options: P.kwargs
    ) -> HttpResponse:
        if not visitor.has_rank(Role.STORYTELLER):
            context = {"title": "For storytellers", "why": "Only a storyteller can open this page."}
            return render(request, "maple/unsent.html", context, status=403)
        try:
            mutes.refuse(visitor.account, "use a storyteller's pages")
        except Refusal as refusal:
            context = {"why": str(refusal), "draft": request.POST.get("draft", "")}
            return render(request, "maple/unsent.html", context, status=403)
        try:
            return view(request, visitor, *args, **options)
        except Refusal as refusal:
            return not_found(request, str(refusal))

    return personal(guarded)


def not_found(request: HttpRequest, why: str) -> HttpResponse:
    return render(request, "404.html", {"why": why}, status=404)


def page_context(request: HttpRequest) -> dict[str, object]:
    return {
        "game_name": settings.SERVERNAME,
        "game_slogan": settings.GAME_SLOGAN,
        "staff_contact": getattr(settings, "STAFF_CONTACT_EMAIL", None),
        "rehearsal": house_rules.is_rehearsal(),
        "is_storyteller": lambda: holds(request, Role.STORYTELLER),
        "sheets_waiting": lambda: approval.waiting().count(),
        "visiting": lambda: visitor_of(request),
        "is_admin": lambda: holds(request, Role.ADMIN),
    }
