"""Django behind ASGI, on a fixed set of threads.

Django's own ASGI handler starts a thread, and so a database connection, for every request, and hops between
threads around each middleware. Here a request is read without a thread, then takes one hop.
"""

import asyncio
import json
import logging
import time
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from io import BytesIO
from typing import Any

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.db import connection

from config.lanes import MOVE_PATH, Answer, Lanes
from config.logs import route_of
from config.metrics import MOVE_SECONDS
from games.live.line import Line

logger = logging.getLogger("config.requests")

THREADS = 8


class Pages:
    def __init__(self) -> None:
        self.lanes = Lanes()
        import_module(settings.ROOT_URLCONF)  # every view now, and not during someone's move
        self.threads = ThreadPoolExecutor(THREADS, thread_name_prefix="web")
        # Moves do better to stand in line than to fight over the interpreter, or over SQLite's one lock for writers.
        self.moves = Line("moves", 1 if connection.vendor == "sqlite" else 2)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        body, more = BytesIO(), True
        while more and body.tell() <= settings.MAX_REQUEST_BYTES:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body.write(message.get("body", b""))
            more = message.get("more_body", False)
        if body.tell() > settings.MAX_REQUEST_BYTES:
            detail = f"A request can be at most {settings.MAX_REQUEST_BYTES >> 20} MB."
            status, headers, content = _refusal(413, "too_large", detail)
        elif MOVE_PATH.fullmatch(scope["path"]):
            status, headers, content = await self.moves.run(self.respond, scope, body, time.perf_counter())
        else:
            loop, arrived = asyncio.get_running_loop(), time.perf_counter()
            status, headers, content = await loop.run_in_executor(self.threads, self.respond, scope, body, arrived)
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": content})

    def respond(self, scope: Any, body: BytesIO, arrived: float) -> Answer:
        length = body.tell()
        body.seek(0)
        try:
            request = ASGIRequest(scope, body)
        except (UnicodeDecodeError, LookupError, ValueError):
            return _refusal(400, "bad_request", "The request is malformed.")
        request.META["CONTENT_LENGTH"] = str(length)  # a chunked request doesn't say
        answer = self.lanes.choose(request).answer(request)
        _note(request, answer[0], time.perf_counter() - arrived)
        return answer


def _note(request: ASGIRequest, status: int, seconds: float) -> None:
    if status == 200 and MOVE_PATH.fullmatch(request.path):
        MOVE_SECONDS.observe(seconds)
    logger.info(
        "request",
        extra={"method": request.method, "route": route_of(request), "status": status, "ms": round(1000 * seconds)},
    )


def _refusal(status: int, code: str, detail: str) -> Answer:
    return status, [(b"Content-Type", b"application/json")], json.dumps({"code": code, "detail": detail}).encode()
