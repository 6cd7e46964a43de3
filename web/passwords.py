"""The pages for changing a password, and for choosing one after a reset."""

from typing import Any

from django.contrib.auth.forms import PasswordChangeForm
from django.contrib.auth.views import PasswordChangeView, PasswordResetConfirmView
from django.contrib.messages.views import SuccessMessageMixin
from django.core.exceptions import ValidationError
from django.urls import reverse_lazy
from evennia.accounts.accounts import LOGIN_THROTTLE

from maple_shade.world.accounts.passwords import TOO_MANY_GUESSES


class ChangeForm(PasswordChangeForm):
    """Whoever finds a browser signed in gets no more guesses than at the sign-in page."""

    def clean_old_password(self) -> str:
        # Django's admin gives its form no request, so these are counted by account.
        guesser = f"account-{self.user.pk}"
        if LOGIN_THROTTLE.check(guesser):
            raise ValidationError(TOO_MANY_GUESSES)
        try:
            return super().clean_old_password()
        except ValidationError:
            LOGIN_THROTTLE.update(guesser, "Too many wrong old passwords.")
            raise


class ChangePassword(SuccessMessageMixin, PasswordChangeView):  # type: ignore[type-arg]
    form_class = ChangeForm
    template_name = "maple/password.html"
    success_url = reverse_lazy("password")
    success_message = "Your password is changed, and your other logins have ended."


class ResetPassword(SuccessMessageMixin, PasswordResetConfirmView):  # type: ignore[type-arg]
    template_name = "maple/password.html"
    success_url = reverse_lazy("login")
    success_message = "Your password is set. Use it here, or in the game."

    def get_user(self, uidb64: str) -> Any:
        account: Any = super().get_user(uidb64)
        if hasattr(account, "refresh_password"):
            # The link is checked against the password, which the launcher may have set since.
            account.refresh_password()
        return account
