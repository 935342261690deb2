"""A request's way through the middleware. Moves, which are nearly all that a busy site gets, take a shorter one."""

import re
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.core import signals
from django.core.handlers.base import BaseHandler
from django.core.handlers.exception import convert_exception_to_response
from django.db import connection
from django.http import HttpRequest
from django.urls import ResolverMatch, resolve
from django.utils import translation
from django.utils.module_loading import import_string

Answer = tuple[int, list[tuple[bytes, bytes]], bytes]

MOVE_PATH = re.compile(r"(/api/v1)?/rooms/[^/]{1,32}/moves?/")  # bounded, since `_resolve` keeps these paths

# A move's answer is a little JSON: never a page or a file, and never cached.
FOR_PAGES = {
    "config.middleware.content_security_policy",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
}
# A key is accepted or refused by itself, whatever cookies come with it.
FOR_COOKIES = {
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "config.middleware.chosen_language",
}

_resolve = lru_cache(maxsize=2048)(resolve)


class Lanes:
    def __init__(self) -> None:
        self.main, self.table, self.program = MainLane(), MoveLane(FOR_PAGES), MoveLane(FOR_PAGES | FOR_COOKIES)

    def choose(self, request: HttpRequest) -> "MainLane | MoveLane":
        if request.method == "POST" and (move := MOVE_PATH.fullmatch(request.path)):
            if move[1] and request.META.get("HTTP_AUTHORIZATION", "").startswith("Token "):
                return self.program
            if request.META.get("HTTP_ACCEPT") == "application/json":
                return self.table
        return self.main


class MainLane(BaseHandler):
    def __init__(self) -> None:
        self.load_middleware()

    def answer(self, request: HttpRequest) -> Answer:
        signals.request_started.send(sender=type(self))
        response = self.get_response(request)
        try:
            return _as_sent(response)
        finally:
            response.close()


class MoveLane(BaseHandler):
    """What `load_middleware` would build if the settings lacked some of it, so new middleware applies here too."""

    def __init__(self, without: set[str]) -> None:
        chain: Any = convert_exception_to_response(self._get_response)  # type: ignore[attr-defined]
        inside_out = []
        for name in reversed(settings.MIDDLEWARE):
            if name not in without:
                inside_out.append(import_string(name)(chain))
                chain = convert_exception_to_response(inside_out[-1])

        def hooks(name: str) -> list[Any]:
            return [getattr(each, name) for each in inside_out if hasattr(each, name)]

        self._middleware_chain = chain
        self._view_middleware = hooks("process_view")[::-1]
        self._template_response_middleware = hooks("process_template_response")
        self._exception_middleware = hooks("process_exception")

    def answer(self, request: HttpRequest) -> Answer:
        connection.close_if_unusable_or_obsolete()  # all that a move needs of the request signals
        translation.activate(translation.get_language_from_request(request))
        response: Any = self.get_response(request)
        request.close()
        return _as_sent(response)

    def resolve_request(self, request: HttpRequest) -> ResolverMatch:
        request.resolver_match = _resolve(request.path_info)
        return request.resolver_match


def _as_sent(response: Any) -> Answer:
    cookies = (("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values())
    headers = [(name.encode("latin-1"), value.encode("latin-1")) for name, value in (*response.items(), *cookies)]
    return response.status_code, headers, b"".join(response)
