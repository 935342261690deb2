from typing import Any

from celery import Celery, bootsteps

app = Celery("cardclub")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()  # for every thread, not only this one


class Periodic(bootsteps.StartStopStep):
    """Each worker sends the periodic tasks itself. They are safe to repeat, so no single scheduler is needed."""

    requires = ("celery.worker.components:Timer",)

    def start(self, parent: Any) -> None:
        from django.conf import settings

        for name, seconds in settings.PERIODIC_TASKS.items():
            task = app.tasks[name]
            if getattr(task, "queue", app.conf.task_default_queue) in app.amqp.queues.consume_from:
                parent.timer.call_repeatedly(seconds, task.apply_async, (), {"expires": seconds * 10})


app.steps["worker"].add(Periodic)
