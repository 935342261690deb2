"""Who is behind a socket. A socket outlives its handshake, so what it showed is checked again and again."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.access import Anyone
from accounts.bulk import Among
from accounts.codes import digest
from accounts.errors import Forbidden, Refused
from accounts.models import ApiKey, User
from accounts.services.users import key_holder
from accounts.sessions import SessionStore


@dataclass(frozen=True, slots=True, eq=False)
class Credential:
    user: Anyone
    language: str
    key_digest: str = ""
    session_key: str = ""


class BadKey(Refused):
    status = 401
    headers = {"WWW-Authenticate": "Token"}


def identify(request: HttpRequest) -> Credential:
    """Refuses a bad key, and a cookie sent from another site's page."""
    language = translation.get_language()
    if "Authorization" in request.headers:
        scheme, _space, key = request.headers["Authorization"].partition(" ")
        if scheme.lower() != "token" or not (holder := key_holder(key.strip())):
            raise BadKey("authentication_failed", _("This API key is unknown or revoked."))
        return Credential(holder, holder.language or language, key_digest=digest(key.strip()))
    if not _from_this_site(request.headers):
        raise Forbidden("bad_origin", _("Without an API key, a socket must come from this site's own pages."))
    request.session = SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    user = auth.get_user(request)
    if not isinstance(user, User):
        return Credential(AnonymousUser(), language)
    return Credential(user, user.language or language, session_key=request.session.session_key or "")


def lapsed(credentials: Collection[Credential]) -> set[Credential]:
    """Those ended by a revoked key, a log-out, a new password or a closed account."""
    named = [each for each in credentials if each.user.pk]
    users = User.objects.filter(Among("pk", {each.user.pk for each in named}), is_active=True)
    passwords = dict(users.values_list("pk", "password"))
    keys = ApiKey.objects.filter(Among("digest", {each.key_digest for each in named if each.key_digest}))
    sessions = Session.objects.filter(Among("pk", {each.session_key for each in named if each.session_key}))
    alive = {*keys.values_list("digest", flat=True), *sessions.values_list("pk", flat=True)}
    return {
        each
        for each in named
        if (each.key_digest or each.session_key) not in alive
        or passwords.get(each.user.pk or 0) != getattr(each.user, "password", "")
    }


def _from_this_site(headers: Mapping[str, str]) -> bool:
    origin = headers.get("origin", "")
    try:
        return bool(origin) and (origin == settings.SITE_URL or urlsplit(origin).netloc == headers.get("host"))
    except ValueError:
        return False
