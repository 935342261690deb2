import signal
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser

from config.workers import QUEUES, Workers


class Command(BaseCommand):
    help = "Run a Celery worker, with the sweep."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--queue", action="append", choices=list(QUEUES), help="only this one (default: all)")

    def handle(self, *args: Any, queue: list[str] | None, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("A separate worker needs REDIS_URL. Without it, `cardclub serve` runs its own.")
        call_command("migrate", verbosity=0, skip_checks=True)
        workers = Workers(queue or QUEUES)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        workers.start()
        self.stdout.write(f"Working on: {', '.join(queue or QUEUES)}")
        self.stdout.flush()
        with suppress(KeyboardInterrupt):
            for thread in workers.threads:
                thread.join()
        workers.stop()
