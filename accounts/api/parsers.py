import json
from collections.abc import Mapping
from typing import IO, Any

from django.conf import settings
from django.utils.translation import gettext as _
from rest_framework.exceptions import ParseError
from rest_framework.parsers import JSONParser

from accounts.errors import TooLarge


class JsonObjectParser(JSONParser):
    """Every body in this API is one modest JSON object."""

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> dict[str, Any]:
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if parser_context and int(parser_context["request"].META.get("CONTENT_LENGTH") or 0) > limit:
            raise TooLarge("too_large", _("A request's body can be at most %(limit)s bytes.") % {"limit": limit})
        try:
            body = json.loads(stream.read(), object_pairs_hook=_each_key_once)
            # Python also reads NaN and half a surrogate pair, which could be neither stored nor quoted in an answer.
            json.dumps(body, ensure_ascii=False, allow_nan=False).encode()
        except RecursionError as error:
            raise ParseError(_("The JSON is nested too deeply.")) from error
        except ValueError as error:
            raise ParseError(_("This is not JSON: %(cause)s.") % {"cause": error}) from error
        if not isinstance(body, dict):
            raise ParseError(_("The body must be a JSON object."))
        return body


def _each_key_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Of a player who is named twice, the first points would be lost without a word."""
    found = {}
    for key, value in pairs:
        if key in found:
            raise ParseError(_("The JSON has the key %(key)s twice in one object.") % {"key": repr(key[:60])})
        found[key] = value
    return found
