"""The web client's page, and the key with which its socket shares the site's login."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from maple_shade.rules import chronicles
from maple_shade.wording.player_text import LONGEST_LINE


@never_cache
def page(request: HttpRequest) -> HttpResponse:
    config = {
        "keyUrl": reverse("webclient-key"),
        "socketUrl": settings.WEBSOCKET_CLIENT_URL,
        "socketPort": settings.WEBSOCKET_CLIENT_PORT,
        "chroniclesTarget": chronicles.TARGET,
        "longestLine": LONGEST_LINE,
    }
    return render(request, "maple/client.html", {"config": config})


@never_cache
def key(request: HttpRequest) -> HttpResponse:
    """Asked before each connection: a login changes the key, and this request renews it."""
    return JsonResponse({"key": request.session.session_key})
