"""Sending a Celery task by name. That only cuts the delay: if it is lost, a sweep finds the work in the database."""

import logging
import threading
from contextlib import suppress
from datetime import datetime, timedelta
from functools import cache
from queue import Full, Queue
from typing import Any

from celery import current_app
from django.conf import settings
from django.db import transaction
from django.utils import timezone

logger = logging.getLogger(__name__)

Errand = tuple[str, tuple[object, ...], datetime | None]


def after_commit(task: str, *args: object, wait: float = 0) -> None:
    """Never waits for Redis, so a move is answered promptly whatever state that is in."""
    errand = task, args, timezone.now() + timedelta(seconds=wait) if wait > 0 else None

    def send() -> None:
        if not settings.REDIS_URL:
            _send(errand)
            return
        with suppress(Full):
            _outbox().put_nowait(errand)

    transaction.on_commit(send, robust=True)


@cache
def task_named(name: str) -> Any:
    current_app.loader.import_default_modules()
    return current_app.tasks[name]


def _send(errand: Errand) -> None:
    name, args, eta = errand
    task_named(name).apply_async(args, eta=eta)


@cache
def _outbox() -> Queue[Errand]:
    outbox: Queue[Errand] = Queue(1000)

    def empty() -> None:
        while True:
            errand = outbox.get()
            try:
                _send(errand)
            except Exception as error:
                logger.warning("%s is left to the sweep: %s", errand[0], type(error).__name__)

    threading.Thread(target=empty, name="outbox", daemon=True).start()
    return outbox
