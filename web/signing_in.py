"""Signing in to the site, under the game's own bans and limit on guesses."""

from typing import Any

from django.conf import settings
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView
from django.core.exceptions import ValidationError
from evennia.utils.ansi import strip_ansi
from evennia.utils.utils import class_from_module


class _Form(AuthenticationForm):
    def clean(self) -> dict[str, Any]:
        name, password = self.cleaned_data.get("username"), self.cleaned_data.get("password")
        if name and password:
            accounts = class_from_module(settings.BASE_ACCOUNT_TYPECLASS)
            address = getattr(self.request, "origin_ip", "")
            account, problems = accounts.authenticate(name, password, ip=address)
            if not account:
                raise ValidationError([str(strip_ansi(problem)) for problem in problems])
            self.confirm_login_allowed(account)
            self.user_cache = account
        return self.cleaned_data


class SignIn(LoginView):
    form_class = _Form
    template_name = "maple/sign_in.html"
