from typing import Any

from celery import Celery
from celery.signals import task_prerun
from django.db import close_old_connections

app = Celery("cardclub", fixups=[])  # Django's fix-up would reconnect to the database for every task
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks(["games", "leagues"])
app.set_default()  # for every thread, not only this one


@task_prerun.connect
def drop_broken_connections(**kwargs: Any) -> None:
    """A worker's threads keep their connections, which a restart of the database breaks."""
    close_old_connections()
