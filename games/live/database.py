"""The sockets' own few database threads, so that a slow page never stalls the tables."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import close_old_connections

T = TypeVar("T")

_threads = ThreadPoolExecutor(max_workers=2, thread_name_prefix="live")


async def in_database(work: Callable[..., T], *args: Any) -> T:
    def run() -> T:
        close_old_connections()  # those that a restart of the database has broken
        return work(*args)

    return await asyncio.get_running_loop().run_in_executor(_threads, run)
