"""Celery workers on threads of this process: beside the web server when embedded, or alone in a cluster."""

import logging
import os
import threading
import time
from collections.abc import Iterable
from concurrent.futures import Future
from itertools import count
from typing import Any

from celery import bootsteps
from celery.worker import WorkController, state
from celery.worker.consumer import Consumer
from django.conf import settings
from django.db import InterfaceError, OperationalError, close_old_connections
from kombu.exceptions import OperationalError as BrokerError

from config.celery import app
from games.services import minds
from games.services.errands import task_named

logger = logging.getLogger(__name__)

QUEUES = {
    "tables": 3,  # timeouts, deals, settlement and the easy bot
    "bots": min(4, max(1, (os.cpu_count() or 1) // 2)),  # the other bots, and hints
    "analysis": 1,  # someone is waiting at the analysis board or the trainer
    "reviews": 1,
    "background": 1,  # imports, leagues and tidying
}
"""Threads for each queue. Each queue has a worker of its own, so that no kind of job delays another."""

STOP_SECONDS = 5


class OneQueue(bootsteps.StartStopStep):
    """Celery selects queues for a whole process; this narrows them to one for each worker in it."""

    requires = ("celery.worker.consumer.tasks:Tasks",)

    def start(self, parent: Any) -> None:
        consumer = parent.task_consumer
        consumer.queues = [app.amqp.queues[parent.controller.options["queue"]](consumer.channel)]
        consumer.channel.qos.restore_at_shutdown = False  # the sweeps find what was not done


app.steps["consumer"].add(OneQueue)


class Persistent(Consumer):
    def ensure_connected(self, conn: Any) -> Any:
        """Celery would back off to half a minute between tries, and tables would wait that long after an outage."""
        return conn.ensure_connection(interval_start=0.5, interval_step=0, callback=state.maybe_shutdown)


class Workers:
    def __init__(self, queues: Iterable[str]) -> None:
        self.workers = {queue: _worker(queue) for queue in queues}
        self.threads = [
            threading.Thread(target=worker.start, name=queue, daemon=True) for queue, worker in self.workers.items()
        ]
        self._stopping = threading.Event()

    def start(self) -> None:
        for thread in self.threads:
            thread.start()
        if "bots" in self.workers:
            self.workers["bots"].pool.executor.submit(minds.own)
        if self.workers:
            threading.Thread(target=self._keep_time, name="periodic", daemon=True).start()

    def stop(self) -> None:
        """Gives running tasks a moment to end. Whatever is cut off or still waiting is found again by a sweep."""
        state.should_stop = 0  # type: ignore[assignment]  # the exit status
        self._stopping.set()
        minds.dismiss()
        limit = time.monotonic() + STOP_SECONDS
        while state.active_requests and time.monotonic() < limit:
            time.sleep(0.02)

    def _keep_time(self) -> None:
        """Every worker runs the periodic tasks itself: they are safe to repeat, so no single scheduler is needed.

        Each waits its turn behind the queue's backlog, and is not added again meanwhile, so a backlog can't snowball.
        """
        runs: dict[str, Future[None]] = {}
        for second in count(1):
            if self._stopping.wait(1):
                return
            for name, every in settings.PERIODIC_TASKS.items():
                task = task_named(name)
                worker = self.workers.get(getattr(task, "queue", None) or app.conf.task_default_queue)
                # A rare task runs soon after the start too, or a site that is often restarted would never run it.
                if worker and second % every == min(every, 60) % every and (name not in runs or runs[name].done()):
                    runs[name] = worker.pool.executor.submit(_run, task)


def _run(task: Any) -> None:
    try:
        close_old_connections()
        task.run()
    except (OperationalError, InterfaceError, BrokerError) as error:  # the database or Redis is away, and will be back
        logger.warning("%s failed: %s", task.name, type(error).__name__)
    except Exception:
        logger.exception("%s failed", task.name)


def _worker(queue: str) -> Any:
    return WorkController(
        app=app,
        hostname=f"{queue}@cardclub",
        queue=queue,
        pool_cls="threads",
        consumer_cls=Persistent,
        concurrency=QUEUES[queue],
        use_eventloop=False,
        without_mingle=True,
        without_gossip=True,
        without_heartbeat=True,
    )
