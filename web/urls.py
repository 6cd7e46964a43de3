"""The site: Evennia's pages, web client and admin."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import include, path, re_path


def only_in_the_game(request: HttpRequest) -> HttpResponse:
    messages.info(request, "Characters are made and changed in the game. Choose Play Online.")
    return redirect("index")


urlpatterns = [
    # Evennia's forms would store a name or a description without cleaning it.
    re_path(r"^characters/(?:create|update|delete)/", only_in_the_game),
    path("admin/", include("evennia.web.admin.urls")),
    path("", include("evennia.web.urls")),
]
