"""Telling every web process that a room has changed. Only its id goes through Redis."""

import asyncio
import secrets
import threading
from functools import cache
from typing import TYPE_CHECKING, Any

from channels.layers import get_channel_layer
from django.conf import settings

if TYPE_CHECKING:
    from games.live.hub import Hub
    from games.services.table import Table

GROUP = "rooms"
PROCESS = secrets.token_hex(8)
PATIENCE_SECONDS = 2

hub: "Hub | None" = None  # this process's, if it serves sockets


def layer() -> Any:
    """None on the embedded site, where there is no other process to tell."""
    return get_channel_layer() if settings.REDIS_URL else None


def announce(room_id: str, table: "Table | None" = None) -> None:
    """From any thread, without waiting for Redis. If this is lost, the heartbeat makes up for it.

    With the `table` as it was just committed, this process's own viewers need no query.
    """
    if others := layer():
        # A layer belongs to one event loop: a send from any other opens a connection of its own.
        asyncio.run_coroutine_threadsafe(_publish(others, room_id), hub.loop if hub else _own_loop())
    if hub and table:
        hub.show(table)
    elif hub:
        hub.loop.call_soon_threadsafe(hub.refresh, room_id)


async def _publish(others: Any, room_id: str) -> None:
    async with asyncio.timeout(PATIENCE_SECONDS):
        await others.group_send(GROUP, {"type": "room.changed", "room": room_id, "from": PROCESS})


@cache
def _own_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="broadcast", daemon=True).start()
    return loop
