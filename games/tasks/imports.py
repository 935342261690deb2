from celery import shared_task

from games.services import imports


@shared_task
def work(import_id: int) -> None:
    imports.work(import_id)


@shared_task
def sweep() -> None:
    for import_id in imports.sweep():
        work.delay(import_id)
