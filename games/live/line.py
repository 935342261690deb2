"""Where work waits for a thread. An executor would do, but its two linked futures cost a thirtieth of a move."""

import asyncio
import threading
from collections.abc import Callable
from functools import cached_property
from queue import SimpleQueue
from typing import Any, TypeVar

T = TypeVar("T")


class Line:
    def __init__(self, name: str, threads: int) -> None:
        self.name, self.threads = name, threads

    def run(self, work: Callable[..., T], *args: Any) -> asyncio.Future[T]:
        future = asyncio.get_running_loop().create_future()
        self._waiting.put((future, work, args))
        return future

    @cached_property
    def _waiting(self) -> SimpleQueue[Any]:
        waiting: SimpleQueue[Any] = SimpleQueue()
        for _ in range(self.threads):
            threading.Thread(target=_serve, args=[waiting], name=self.name, daemon=True).start()
        return waiting


def _serve(waiting: SimpleQueue[Any]) -> None:
    while True:
        _do(*waiting.get())  # so that a waiting thread holds nothing of its last work


def _do(future: asyncio.Future[Any], work: Callable[..., Any], args: tuple[Any, ...]) -> None:
    try:
        outcome: Any = future.set_result, work(*args)
    except Exception as error:
        outcome = future.set_exception, error
    if not future.cancelled():  # as it is when the site stops, and its loop may be gone
        future.get_loop().call_soon_threadsafe(_settle, future, *outcome)


def _settle(future: asyncio.Future[Any], settle: Callable[[Any], None], value: Any) -> None:
    if not future.cancelled():
        settle(value)
