"""The embedded site's Celery broker: Kombu's memory transport, waiting for a task instead of polling for one."""

from typing import Any

from kombu.transport import memory

WAIT_SECONDS = 2


class Channel(memory.Channel):
    def _get(self, queue: str, timeout: float | None = None) -> Any:
        return self._queue_for(queue).get(timeout=WAIT_SECONDS)  # each worker has only this queue to watch


class Transport(memory.Transport):
    Channel = Channel
    polling_interval = None
