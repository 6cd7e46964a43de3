"""The site in an outage: pages that can be read are served, and the rest say what is wrong."""

from collections.abc import Callable
from http import HTTPStatus

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from maple_shade.world.kernel import outage
from maple_shade.world.kernel.storage_faults import Trouble

type Handler = Callable[[HttpRequest], HttpResponse]


def middleware(respond: Handler) -> Handler:
    """It goes first, so that it also answers for the other middleware."""

    def guarded(request: HttpRequest) -> HttpResponse:
        changes = request.method not in ("GET", "HEAD", "OPTIONS")
        if changes and (known := outage.current):
            return _unavailable(request, known.trouble)
        outage.met.forget()
        response = respond(request)
        failed = response.status_code >= HTTPStatus.INTERNAL_SERVER_ERROR
        if outage.met.trouble and (changes or failed):
            return _unavailable(request, outage.met.trouble)
        return response

    return guarded


def _unavailable(request: HttpRequest, trouble: Trouble) -> HttpResponse:
    # Without the request, since saying who is signed in would need the database.
    context = {"game_name": settings.SERVERNAME, "trouble": trouble}
    page = render_to_string("maple/outage.html", context | {"draft": request.POST.get("draft")})
    headers = {"Retry-After": "30", "Cache-Control": "no-store"}
    return HttpResponse(page, status=HTTPStatus.SERVICE_UNAVAILABLE, headers=headers)
