"""Telling every web process that a room has changed. No card travels this way."""

import asyncio
import threading
from functools import cache
from typing import Any

from channels.layers import get_channel_layer

GROUP = "rooms"

# A layer belongs to one event loop: a send from any other wakes nobody, or opens a connection of its own.
server_loop: asyncio.AbstractEventLoop | None = None


def layer() -> Any:
    return get_channel_layer()


def announce(room_id: str) -> None:
    """From any thread, without waiting. If this is lost, the heartbeat makes up for it."""
    message = {"type": "room.changed", "room": room_id}
    asyncio.run_coroutine_threadsafe(layer().group_send(GROUP, message), server_loop or _own_loop())


@cache
def _own_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="broadcast", daemon=True).start()
    return loop
