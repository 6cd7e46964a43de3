"""The web client's page, and the cookie with which its socket shares the site's login."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie

from maple_shade.rules import chronicles
from maple_shade.wording.player_text import LONGEST_LINE
from maple_shade.world.kernel import outage


@never_cache
@ensure_csrf_cookie
def page(request: HttpRequest) -> HttpResponse:
    config = {
        "keyUrl": reverse("webclient-key"),
        "signOutUrl": reverse("logout"),
        "csrfCookie": settings.CSRF_COOKIE_NAME,
        "socketUrl": settings.WEBSOCKET_CLIENT_URL,
        "socketPort": settings.WEBSOCKET_CLIENT_PORT,
        "chroniclesTarget": chronicles.TARGET,
        "longestLine": LONGEST_LINE,
    }
    return render(request, "maple/client.html", {"config": config})


@never_cache
def key(request: HttpRequest) -> HttpResponse:
    """Asked before each connection, so that the browser has a cookie for its socket to send."""
    # In an outage no key can be stored, and the socket is where the player is told why.
    if not (outage.current or request.user.is_authenticated):
        # A login on the socket cannot change the key, so none that was known before may do.
        request.session.cycle_key()
    # A tab that an earlier version served puts this in its socket's address, where it is ignored.
    return JsonResponse({"key": "cookie"})
