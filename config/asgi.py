import asyncio
import os
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from django.conf import settings  # noqa: E402
from django.urls import path  # noqa: E402

from config.handler import Pages  # noqa: E402
from config.socket_limits import SocketLimits  # noqa: E402
from config.workers import QUEUES, Workers  # noqa: E402
from games.live.consumers import NoSuchSocket, StreamSocket, TableSocket  # noqa: E402
from games.live.hub import hub  # noqa: E402


async def lifespan(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    workers = await asyncio.to_thread(Workers, [] if settings.REDIS_URL else QUEUES)
    await hub.start()  # first, so that the downtime is given back before any clock is looked at
    workers.start()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await asyncio.to_thread(workers.stop)
    await hub.stop()
    await send({"type": "lifespan.shutdown.complete"})


route: Any = path  # its annotations know only of pages
sockets = [
    route("rooms/<slug:room_id>/live/", TableSocket.as_asgi()),
    route("api/v1/rooms/<slug:room_id>/stream/", StreamSocket.as_asgi()),
    route("<path:anything>", NoSuchSocket.as_asgi()),
    route("", NoSuchSocket.as_asgi()),
]
application = ProtocolTypeRouter({"http": Pages(), "websocket": SocketLimits(URLRouter(sockets)), "lifespan": lifespan})
