"""One per web process: loads a changed room once, however many watch it, and draws each viewer's frame."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection
from itertools import count
from typing import Protocol

from django.http import Http404
from django.utils import translation

from accounts.models import Player, Standing
from games.live import broadcast
from games.live.credentials import Credential, lapsed
from games.live.database import in_database
from games.models import Room
from games.services import downtime
from games.services.faults import report
from games.services.table import Table, Unreadable

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 2
CREDENTIALS_EVERY = 3  # heartbeats


class Viewer(Protocol):
    credential: Credential
    version: int  # the last that it was sent

    def draw(self, table: Table, seat: int | None) -> str: ...

    def push(self, frame: str | None) -> None:
        """None shuts the viewer out."""


class Hub:
    def __init__(self) -> None:
        self.viewers: dict[str, set[Viewer]] = {}
        self._changed: set[str] = set()
        self._refreshing: dict[str, asyncio.Task[None]] = {}
        self._chores: list[asyncio.Task[None]] = []
        self._beats = count()

    async def start(self) -> None:
        broadcast.server_loop = asyncio.get_running_loop()
        await in_database(lambda: downtime.beat(starting=True))
        chores = (self._listen, 1), (self._heartbeat, HEARTBEAT_SECONDS), (self._pulse, downtime.BEAT_SECONDS)
        self._chores = [asyncio.create_task(_for_ever(chore, pause)) for chore, pause in chores]

    async def stop(self) -> None:
        for chore in self._chores:
            chore.cancel()
        await asyncio.wait(self._chores)

    def watch(self, room_id: str, viewer: Viewer) -> None:
        self.viewers.setdefault(room_id, set()).add(viewer)
        self.refresh(room_id)

    def forget(self, room_id: str, viewer: Viewer) -> None:
        viewers = self.viewers.get(room_id, set())
        viewers.discard(viewer)
        if not viewers:
            self.viewers.pop(room_id, None)

    def refresh(self, room_id: str) -> None:
        if room_id in self.viewers:
            self._changed.add(room_id)
            if room_id not in self._refreshing:
                self._refreshing[room_id] = asyncio.create_task(self._refresh(room_id))

    async def _refresh(self, room_id: str) -> None:
        try:
            while room_id in self._changed:  # changes that arrive meanwhile are drawn together
                self._changed.discard(room_id)
                for viewer, frame in await in_database(_frames, room_id, list(self.viewers.get(room_id, ()))):
                    viewer.push(frame)
        except Exception as error:  # the heartbeat tries again
            report(logger, f"Room {room_id} could not be drawn", error)
        finally:
            del self._refreshing[room_id]

    async def _listen(self) -> None:
        layer = broadcast.layer()
        channel = await layer.new_channel()
        layer.group_expiry = 10**10  # one channel for the life of the process
        await layer.group_add(broadcast.GROUP, channel)
        while True:
            self.refresh((await layer.receive(channel))["room"])

    async def _pulse(self) -> None:
        await in_database(downtime.beat)

    async def _heartbeat(self) -> None:
        """Heals a lost broadcast, and shuts out whoever has lost the right to watch a quiet table."""
        watched = {room_id: list(viewers) for room_id, viewers in self.viewers.items()}
        if not watched:
            return
        for room_id in await in_database(_behind, watched):
            self.refresh(room_id)
        if next(self._beats) % CREDENTIALS_EVERY == 0:
            everyone = [viewer for viewers in watched.values() for viewer in viewers]
            ended = await in_database(lapsed, [viewer.credential for viewer in everyone])
            for viewer in everyone:
                if viewer.credential in ended:
                    viewer.push(None)


async def _for_ever(chore: Callable[[], Awaitable[None]], pause: float) -> None:
    while True:
        try:
            await chore()
        except Exception as error:  # the database or Redis is away, and will be back
            logger.warning("%s failed: %s", chore.__name__, type(error).__name__)
        await asyncio.sleep(pause)


def _behind(watched: dict[str, list[Viewer]]) -> list[str]:
    rooms = {row[0]: row[1:] for row in Room.objects.filter(pk__in=watched).values_list("pk", "version", "club")}
    clubs = {club for _, club in rooms.values() if club}
    former = set(Player.objects.filter(club__in=clubs).exclude(standing=Standing.ACTIVE).values_list("club", "user"))
    return [
        room_id
        for room_id, viewers in watched.items()
        if room_id not in rooms
        or any(
            each.version < rooms[room_id][0] or (rooms[room_id][1], each.credential.user.pk) in former
            for each in viewers
        )
    ]


def _frames(room_id: str, viewers: Collection[Viewer]) -> list[tuple[Viewer, str | None]]:
    """Access is checked anew for every frame."""
    try:
        table = Table.load(room_id)
        allowed = table.audience({viewer.credential.user.pk for viewer in viewers})
        frames: list[tuple[Viewer, str | None]] = []
        drawn: dict[tuple[type, str, int | None], str] = {}  # spectators share a frame
        for viewer in viewers:
            if viewer.credential.user.pk not in allowed:
                frames.append((viewer, None))
            elif viewer.version < table.room.version:
                seat, language = table.seat_of(viewer.credential.user.pk), viewer.credential.language
                number = seat.number if seat else None
                if (key := (type(viewer), language, number)) not in drawn:
                    with translation.override(language):
                        drawn[key] = viewer.draw(table, number)
                viewer.version = table.room.version
                frames.append((viewer, drawn[key]))
    except (Http404, Unreadable):
        return [(viewer, None) for viewer in viewers]
    return frames


hub = Hub()
