"""The sockets' own few database threads, so that a slow page never stalls the tables."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.db import connection

from games.live.line import Line

T = TypeVar("T")

_line = Line("live", 2)


async def in_database(work: Callable[..., T], *args: Any) -> T:
    def run() -> T:
        connection.close_if_unusable_or_obsolete()  # a restart of the database breaks it
        return work(*args)

    return await _line.run(run)
