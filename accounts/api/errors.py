"""Every error of the API is `{"code", "detail"}`."""

from collections.abc import Iterator
from typing import Any

from django.http import Http404
from rest_framework import exceptions
from rest_framework.response import Response
from rest_framework.settings import api_settings
from rest_framework.views import exception_handler

from accounts.errors import Refused


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Refused):
        return Response({"code": error.code, "detail": error.detail}, error.status, headers=error.headers)
    if isinstance(error, Http404):
        error = exceptions.NotFound()  # the same words whether it is hidden or missing
    response = exception_handler(error, context)
    if response is not None and isinstance(error, exceptions.APIException):
        response.data = {"code": error.default_code, "detail": " ".join(_sentences(error.detail))}
    return response


def _sentences(detail: Any, path: tuple[str, ...] = ()) -> Iterator[str]:
    if isinstance(detail, dict):
        for field, inner in detail.items():
            yield from _sentences(inner, path if field == api_settings.NON_FIELD_ERRORS_KEY else (*path, str(field)))
    elif isinstance(detail, list):
        for inner in detail:
            yield from _sentences(inner, path)
    else:
        yield f"{'.'.join(path)}: {detail}" if path else str(detail)
