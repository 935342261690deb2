from celery import shared_task

from leagues.services import profiles, reminders

STRETCHES = 10  # of one club in one run; the next run goes on from there


@shared_task(name="leagues.catch_up")
def catch_up() -> None:
    for club in profiles.clubs_behind().values_list("pk", flat=True):
        for _ in range(STRETCHES):
            if profiles.catch_up(club):
                break


@shared_task(name="leagues.remind")
def remind() -> None:
    reminders.send_due()
