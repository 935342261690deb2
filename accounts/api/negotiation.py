from collections.abc import Iterable
from typing import Any

from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request

from accounts import quick_json

JSON = "application/json"


class PlainJson(DefaultContentNegotiation):
    """For a view that speaks only JSON. What nearly every client sends needs no parsing."""

    def select_parser(self, request: Request, parsers: Iterable[Any]) -> Any:
        return next(iter(parsers)) if request.content_type == JSON else super().select_parser(request, parsers)

    def select_renderer(self, request: Request, renderers: Iterable[Any], format_suffix: str | None = None) -> Any:
        if request.META.get("HTTP_ACCEPT", JSON) in (JSON, "*/*") and not request.META.get("QUERY_STRING"):
            return QuickRenderer(), JSON
        return super().select_renderer(request, renderers, format_suffix)


class QuickRenderer(JSONRenderer):
    def render(self, data: Any, accepted_media_type: str | None = None, renderer_context: Any = None) -> bytes:
        return quick_json.dumps(data).encode()
