"""The two sockets of a room: JSON for programs, HTML for the table. Moves go by POST, never this way."""

import asyncio
import time
from contextlib import suppress
from typing import Any, NoReturn

from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.http import Http404
from django.utils import translation
from rest_framework import exceptions

from accounts import quick_json
from accounts.errors import NotFound, Refused
from games.live.credentials import Credential, identify
from games.live.database import in_database
from games.live.handshake import in_its_language, request_of, turn_away
from games.live.hub import hub
from games.presenters.frame import frame
from games.presenters.room_json import room_json
from games.services.table import Table

SHUT_OUT = 4404
SIGN_OF_LIFE = "{}"


class RoomSocket(AsyncWebsocketConsumer):
    channel_layer_alias = ""  # the hub listens for all of them
    credential: Credential
    version = -1
    _writer: asyncio.Task[None] | None = None

    def draw(self, table: Table, seat: int | None) -> str:
        raise NotImplementedError

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would first hop to one shared thread to tidy connections that these sockets don't use.
        await getattr(self, message["type"].replace(".", "_"))(message)

    async def connect(self) -> None:
        self.room_id: str = self.scope["url_route"]["kwargs"]["room_id"]
        try:
            self.credential = await in_database(self._admit)
        except Refused as refusal:
            await _refuse(self, refusal)
        self._latest: asyncio.Queue[str | None] = asyncio.Queue()
        await self.accept()
        self._writer = asyncio.create_task(self._write())
        hub.watch(self.room_id, self)

    async def disconnect(self, code: int) -> None:
        if self._writer:
            hub.forget(self.room_id, self)
            self._writer.cancel()
            self._writer = None  # it refers back to this socket, which would wait for a full collection

    def push(self, frame: str | None) -> None:
        if frame is None:
            hub.forget(self.room_id, self)
        if self._latest.qsize() > 1:  # a stalled phone needs only the newest
            self._latest.get_nowait()
        self._latest.put_nowait(frame)

    async def _write(self) -> None:
        with suppress(OSError, RuntimeError):  # the other end has gone
            while (frame := await self._latest.get()) is not None:
                await self.send(frame)
                del frame  # or every waiting socket would hold a page of HTML
            await self.close(SHUT_OUT)

    def _admit(self) -> Credential:
        with in_its_language(self.scope):
            credential = identify(request_of(self.scope))
        try:
            Table.load(self.room_id).admit(credential.user)
        except Http404:
            with translation.override(credential.language):
                raise _not_found() from None
        return credential


class StreamSocket(RoomSocket):
    def draw(self, table: Table, seat: int | None) -> str:
        return quick_json.dumps(room_json(table, seat))


class TableSocket(RoomSocket):
    quiet_seconds = 8  # a page can't see protocol pings, and gives up on a socket after twelve
    _pushed_at = 0.0
    _reminder: asyncio.TimerHandle | None = None

    def draw(self, table: Table, seat: int | None) -> str:
        return quick_json.dumps(frame(table, seat))

    async def connect(self) -> None:
        await super().connect()
        self._reminder = hub.loop.call_later(self.quiet_seconds, self._remind)

    async def disconnect(self, code: int) -> None:
        await super().disconnect(code)
        if self._reminder:
            self._reminder.cancel()

    def push(self, frame: str | None) -> None:
        self._pushed_at = time.monotonic()
        super().push(frame)

    def _remind(self) -> None:
        if not self._writer or self._writer.done():
            return
        left = self._pushed_at + self.quiet_seconds - time.monotonic()
        if left <= 0 and self._latest.empty():  # behind a stalled phone's frames, it would push one out
            self.push(SIGN_OF_LIFE)
        self._reminder = hub.loop.call_later(left if left > 0 else self.quiet_seconds, self._remind)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """A page that comes back into view asks whether its socket still lives."""
        await self.send(SIGN_OF_LIFE)


class NoSuchSocket(AsyncWebsocketConsumer):
    channel_layer_alias = ""

    async def connect(self) -> None:
        with in_its_language(self.scope):
            await _refuse(self, _not_found())


def _not_found() -> NotFound:
    return NotFound("not_found", str(exceptions.NotFound.default_detail))


async def _refuse(socket: AsyncWebsocketConsumer, refusal: Refused) -> NoReturn:
    await turn_away(socket.base_send, refusal)
    raise StopConsumer
