"""Signing in to the site, under the game's own bans and limit on guesses."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth import logout
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from evennia.utils.ansi import strip_ansi
from evennia.utils.utils import class_from_module

from maple_shade.world.accounts import logins

type _Handler = Callable[[HttpRequest], HttpResponse]


def address_of(request: HttpRequest) -> str:
    """The Portal sets this header on every request, in place of any that came with it."""
    return str(request.headers.get("X-Forwarded-For") or request.META["REMOTE_ADDR"])


def doorkeeper(respond: _Handler) -> _Handler:
    """Middleware that signs out whoever has been banned since they signed in."""

    def guarded(request: HttpRequest) -> HttpResponse:
        # A host's own views may expect what Evennia's middleware would have set.
        address = request.origin_ip = address_of(request)  # type: ignore[attr-defined]
        if request.user.is_authenticated and not logins.may_enter(request.user, address):
            logout(request)
        return respond(request)

    return guarded


class _SignInForm(AuthenticationForm):
    def clean(self) -> dict[str, Any]:
        name, password = self.cleaned_data.get("username"), self.cleaned_data.get("password")
        if name and password and self.request:
            accounts = class_from_module(settings.BASE_ACCOUNT_TYPECLASS)
            address = address_of(self.request)
            account, problems = accounts.authenticate(name, password, ip=address)
            if not account:
                raise ValidationError([str(strip_ansi(problem)) for problem in problems])
            self.confirm_login_allowed(account)
            self.user_cache = account
        return self.cleaned_data


class SignIn(LoginView):
    form_class = _SignInForm
    template_name = "maple/sign_in.html"
