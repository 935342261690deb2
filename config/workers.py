"""Celery workers on threads of this process: beside the web server when embedded, or alone in a cluster."""

import threading
from collections.abc import Iterable
from typing import Any

from celery import bootsteps
from celery.worker import WorkController, state
from django.conf import settings

from config.celery import app
from games.services import thinking

QUEUES = {"tables": 4, "background": 1}
"""Threads for each queue. Each queue has a worker of its own, so that a long job never delays a table."""

STOP_SECONDS = 5


class OneQueue(bootsteps.StartStopStep):
    """Celery selects queues for a whole process; this narrows them to one for each worker in it."""

    requires = ("celery.worker.consumer.tasks:Tasks",)

    def start(self, parent: Any) -> None:
        consumer = parent.task_consumer
        consumer.queues = [app.amqp.queues[parent.controller.options["queue"]](consumer.channel)]


app.steps["consumer"].add(OneQueue)


class Workers:
    def __init__(self, queues: Iterable[str]) -> None:
        self.threads = [threading.Thread(target=_worker(queue).start, name=queue, daemon=True) for queue in queues]

    def start(self) -> None:
        for thread in self.threads:
            thread.start()
        if self.threads:
            thinking.warming()

    def stop(self) -> None:
        """Lets running tasks end. Those that were still waiting are found again by the sweep."""
        state.should_stop = 0  # type: ignore[assignment]  # the exit status
        for thread in self.threads:
            thread.join(STOP_SECONDS)


def _worker(queue: str) -> Any:
    worker: Any = WorkController(
        app=app,
        hostname=f"{queue}@cardclub",
        queue=queue,
        pool_cls="threads",
        concurrency=QUEUES[queue],
        use_eventloop=False,
        without_mingle=True,
        without_gossip=True,
        without_heartbeat=True,
    )
    # Every worker sends the periodic tasks itself. They are safe to repeat, so no single scheduler is needed.
    for name, seconds in settings.PERIODIC_TASKS.items():
        task = app.tasks[name]
        if (getattr(task, "queue", None) or app.conf.task_default_queue) == queue:
            worker.timer.call_repeatedly(seconds, task.delay)
    return worker
