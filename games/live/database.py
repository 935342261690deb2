"""The sockets' own few database threads, so that a slow page never stalls the tables."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import Error, connection

T = TypeVar("T")

_threads = ThreadPoolExecutor(max_workers=3, thread_name_prefix="live")


async def in_database(work: Callable[..., T], *args: Any) -> T:
    def run() -> T:
        try:
            return work(*args)
        except Error:
            connection.close()  # the next job on this thread connects afresh
            raise

    return await asyncio.get_running_loop().run_in_executor(_threads, run)
