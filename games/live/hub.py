"""One per web process: draws each viewer's frame from one copy of a changed room, however many watch it."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import nullcontext
from typing import Protocol

from django.http import Http404
from django.utils import translation

from accounts.bulk import Among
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
CREDENTIALS_SECONDS = 6
ROOMS_AT_ONCE = 200


class Viewer(Protocol):
    credential: Credential
    version: int  # the last that it was sent

    def draw(self, table: Table, seat: int | None) -> str: ...

    def push(self, frame: str | None) -> None:
        """None shuts the viewer out."""


Frames = list[tuple[Viewer, int, str | None]]


class Hub:
    def __init__(self) -> None:
        self.viewers: dict[str, set[Viewer]] = {}
        self._changed: set[str] = set()
        self._refreshing: dict[str, asyncio.Task[None]] = {}
        self._chores: list[asyncio.Task[None]] = []
        self._channel = ""
        self._was_down = False

    async def start(self) -> None:
        self.loop, broadcast.hub = asyncio.get_running_loop(), self
        await in_database(lambda: downtime.beat(starting=True))
        chores = [(self._heartbeat, 1), (self._check_credentials, 1), (self._pulse, downtime.BEAT_SECONDS)]
        if broadcast.layer():
            chores.append((self._listen, 1))
        self._chores = [asyncio.create_task(_for_ever(chore, pause)) for chore, pause in chores]

    async def stop(self) -> None:
        broadcast.hub = None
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

    def show(self, table: Table) -> None:
        """On the thread that has just committed it."""
        if viewers := list(self.viewers.get(table.room.pk, ())):
            try:
                self.loop.call_soon_threadsafe(_deliver, _frames(table, viewers))
            except Exception:  # the move stands; the usual way reports this, or shuts the viewers out
                self.loop.call_soon_threadsafe(self.refresh, table.room.pk)

    def refresh(self, room_id: str) -> None:
        if room_id in self.viewers:
            self._changed.add(room_id)
            if room_id not in self._refreshing:
                self._refreshing[room_id] = asyncio.create_task(self._refresh(room_id))

    async def _refresh(self, room_id: str) -> None:
        try:
            while room_id in self._changed:  # changes that arrive meanwhile are drawn together
                self._changed.discard(room_id)
                _deliver(await in_database(_load_frames, room_id, list(self.viewers.get(room_id, ()))))
        except Exception as error:  # the heartbeat tries again
            report(logger, f"Room {room_id} could not be drawn", error)
        finally:
            del self._refreshing[room_id]

    async def _listen(self) -> None:
        layer = broadcast.layer()
        self._channel = self._channel or await layer.new_channel()
        await layer.group_add(broadcast.GROUP, self._channel)
        while True:
            message = await layer.receive(self._channel)
            if message["from"] != broadcast.PROCESS:
                self.refresh(message["room"])

    async def _pulse(self) -> None:
        starting, self._was_down = self._was_down, True
        await in_database(lambda: downtime.beat(starting=starting))
        self._was_down = False

    async def _heartbeat(self) -> None:
        """Heals a lost broadcast, and shuts out whoever has lost the right to watch a quiet table."""
        async for watched in self._rounds(HEARTBEAT_SECONDS):
            for room_id in await in_database(_behind, watched):
                self.refresh(room_id)

    async def _check_credentials(self) -> None:
        async for watched in self._rounds(CREDENTIALS_SECONDS):
            everyone = [viewer for viewers in watched.values() for viewer in viewers]
            ended = await in_database(lapsed, [viewer.credential for viewer in everyone])
            _deliver([(viewer, 0, None) for viewer in everyone if viewer.credential in ended])

    async def _rounds(self, seconds: float) -> AsyncIterator[dict[str, list[Viewer]]]:
        """Every watched room in that time, again and again: in slices, evenly spaced, so that moves don't queue."""
        while True:
            rooms = list(self.viewers)
            slices = len(rooms) // ROOMS_AT_ONCE + 1
            for number in range(slices):
                if still_watched := self.viewers.keys() & rooms[number::slices]:
                    yield {room_id: list(self.viewers[room_id]) for room_id in still_watched}
                await asyncio.sleep(seconds / slices)


async def _for_ever(chore: Callable[[], Awaitable[None]], pause: float) -> None:
    while True:
        try:
            await chore()
        except Exception as error:  # the database or Redis is away, and will be back
            logger.warning("%s failed: %s", chore.__name__, type(error).__name__)
        await asyncio.sleep(pause)


def _deliver(frames: Frames) -> None:
    for viewer, version, frame in frames:
        if frame is None or version > viewer.version:  # two threads' frames can arrive out of order
            viewer.version = max(version, viewer.version)
            viewer.push(frame)


def _behind(watched: dict[str, list[Viewer]]) -> list[str]:
    found = Room.objects.filter(Among("pk", watched)).values_list("pk", "version", "club")
    rooms = {room_id: (version, club) for room_id, version, club in found}
    players = Player.objects.filter(Among("club", {club for _, club in rooms.values() if club}))
    former = set(players.exclude(standing=Standing.ACTIVE).values_list("club", "user"))
    return [
        room_id
        for room_id, viewers in watched.items()
        if room_id not in rooms
        or any(
            each.version < rooms[room_id][0] or (rooms[room_id][1], each.credential.user.pk) in former
            for each in viewers
        )
    ]


def _load_frames(room_id: str, viewers: Collection[Viewer]) -> Frames:
    try:
        return _frames(Table.load(room_id), viewers)
    except (Http404, Unreadable):
        return [(viewer, 0, None) for viewer in viewers]


def _frames(table: Table, viewers: Collection[Viewer]) -> Frames:
    """Access is checked anew for every frame."""
    version, allowed = table.room.version, table.audience({viewer.credential.user.pk for viewer in viewers})
    frames: Frames = []
    drawn: dict[tuple[type, str, int | None], str] = {}  # spectators share a frame
    for viewer in viewers:
        if viewer.credential.user.pk not in allowed:
            frames.append((viewer, 0, None))
        elif viewer.version < version:
            seat, language = table.seat_of(viewer.credential.user.pk), viewer.credential.language
            number = seat.number if seat else None
            if (key := (type(viewer), language, number)) not in drawn:
                with nullcontext() if language == translation.get_language() else translation.override(language):
                    drawn[key] = viewer.draw(table, number)
            frames.append((viewer, version, drawn[key]))
    return frames


hub = Hub()
