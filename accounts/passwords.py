"""Every form that logs someone in, the admin's too, checks the password here."""

import unicodedata
from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from accounts import prepared, throttle
from accounts.models import User

_active = prepared.Select(lambda pk: User.objects.filter(pk=pk, is_active=True).defer("last_login", "date_joined"))


class ThrottledPasswords(ModelBackend):
    def authenticate(
        self, request: HttpRequest | None, username: str | None = None, password: str | None = None, **kwargs: Any
    ) -> User | None:
        """Counted first, so that guesses sent all at once gain nothing. An unknown name is counted like any other."""
        address = throttle.address(request) if request else ""
        name = unicodedata.normalize("NFKC", username or "").upper().casefold()
        throttle.GUESSES.spend(name, address)
        throttle.LOG_INS.spend(address)
        throttle.GUESSES_FROM_ANYWHERE.spend(name)
        if user := super().authenticate(request, username, password, **kwargs):
            throttle.GUESSES.forgive(name, address)
            throttle.GUESSES_FROM_ANYWHERE.forgive(name)
        return user

    def get_user(self, user_id: int) -> User | None:
        return next(iter(_active(user_id)), None)
