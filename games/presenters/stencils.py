"""Rendering a template once for each shape of its context, and after that only filling in the blanks.

Every string and number is a blank: the template may print it, or ask whether it is empty or zero, but may not
filter or compare it. The shape is all the rest: flags, lengths and names. So no stencil holds a card.
"""

import re
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache, lru_cache
from html import escape
from itertools import count
from operator import attrgetter
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

BLANK = ...
ZERO = "0"  # in a key, 0 would be the same as False
MARK = re.compile("\0([0-9]+)\0")

_escaped = lru_cache(maxsize=256)(escape)  # a move's frames have most of their words in common


def render(template: str, context: dict[str, Any]) -> str:
    """What `render_to_string` gives, for a context of strings, integers, flags, lists, dicts and dataclasses."""
    fillings: list[str] = []
    texts, blanks = _stencil(template, get_language(), _shape(context, fillings))
    pieces = list(texts)
    pieces[1::2] = [fillings[number] for number in blanks]
    return SafeString("".join(pieces))


def _shape(whole: Any, fillings: list[str]) -> tuple[tuple[str, ...] | None, tuple[Any, ...]]:
    kind: Any = type(whole)
    names = None
    if kind is dict:
        names, whole = tuple(whole), whole.values()
    elif kind is not list and kind is not tuple:
        names, values_of = _layout(kind)
        whole = values_of(whole)
    parts = []
    for part in whole:
        kind = type(part)
        if kind is bool:
            parts.append(part)
        elif not part:
            parts.append(ZERO if kind is int else (None, ()) if kind is list or kind is dict else part)
        elif kind is SafeString or kind is str or kind is int:
            fillings.append(_escaped(part) if kind is str else part if kind is SafeString else str(part))
            parts.append(BLANK)
        else:
            parts.append(_shape(part, fillings))
    return names, tuple(parts)


@cache
def _layout(kind: type) -> tuple[tuple[str, ...], Callable[[Any], tuple[Any, ...]]]:
    if not is_dataclass(kind):
        raise TypeError(f"A stencil can't hold a {kind.__name__}.")
    properties = (name for name, value in vars(kind).items() if isinstance(value, property))
    names = (*(field.name for field in fields(kind)), *properties)
    return names, attrgetter(*names) if len(names) > 1 else lambda whole: (getattr(whole, *names),)


@lru_cache(maxsize=2048)
def _stencil(template: str, language: str, shape: Any) -> tuple[list[str], list[int]]:
    numbers = count()

    def marked(part: Any) -> Any:
        if part is BLANK:
            return f"\0{next(numbers)}\0"
        if part is ZERO:
            return 0
        if not part or part is True:
            return part
        names, parts = part
        inner = [marked(each) for each in parts]
        return inner if names is None else dict(zip(names, inner, strict=True))

    texts = MARK.split(render_to_string(template, marked(shape)))
    return texts, [int(number) for number in texts[1::2]]
